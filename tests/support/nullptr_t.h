// For the linter: Emscripten's val.h takes this name from libc++, and libstdc++ lacks it.
using nullptr_t = decltype(nullptr);
