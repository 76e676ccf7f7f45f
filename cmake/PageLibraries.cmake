# What the page is built with, by Emscripten.
include(${CMAKE_CURRENT_LIST_DIR}/SourceLibraries.cmake)
permlens_from_source(glfw ${glfw_SOURCE_DIR} INCLUDES include)  # for the codes of keys alone
list(APPEND permlens_notices "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE"
  "musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT"
  "libc++=${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT")

# A desktop gets these from its system, and the page from its C library.
foreach(name Threads::Threads Iconv::Iconv)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()
