# The page's libraries, compiled from source by Emscripten. They come from PERMLENS_SOURCES, where
# scripts/page-sources has unpacked Debian's, or else from their makers.
include(FetchContent)
set(PERMLENS_SOURCES "" CACHE PATH "A folder with the source of each of the page's libraries")

# Sets NAME_SOURCE_DIR, and adds the library's licence to the page's notices.
macro(permlens_library name repository tag licence)
  if(PERMLENS_SOURCES)
    set(${name}_SOURCE_DIR ${PERMLENS_SOURCES}/${name})
  else()
    # A folder that does not exist keeps the library's own CMake files out.
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON
      SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
  endif()
  list(APPEND permlens_notices "${name} ${tag}=${${name}_SOURCE_DIR}/${licence}")
endmacro()

permlens_library(imgui https://github.com/ocornut/imgui v1.86 LICENSE.txt)
permlens_library(glfw3 https://github.com/glfw/glfw 3.3.8 LICENSE.md)
permlens_library(highway https://github.com/google/highway 1.0.3 LICENSE)
permlens_library(sentencepiece https://github.com/google/sentencepiece v0.1.97 LICENSE)
permlens_library(utf8proc https://github.com/JuliaStrings/utf8proc v2.8.0 LICENSE.md)
permlens_library(fmtlib https://github.com/fmtlib/fmt 9.1.0 LICENSE.rst)
permlens_library(glm https://github.com/g-truc/glm 0.9.9.8 copying.txt)
permlens_library(nlohmann-json3 https://github.com/nlohmann/json v3.11.2 LICENSE.MIT)
permlens_library(libzip https://github.com/nih-at/libzip v1.7.3 LICENSE)
permlens_library(zlib https://github.com/madler/zlib v1.2.13 LICENSE)
permlens_library(giflib https://git.code.sf.net/p/giflib/code 5.2.1 COPYING)
foreach(part absl darts_clone protobuf-lite)
  list(APPEND permlens_notices
    "${part}, in sentencepiece=${sentencepiece_SOURCE_DIR}/third_party/${part}/LICENSE")
endforeach()
list(APPEND permlens_notices "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE"
  "musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT"
  "libc++=${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT")

if(PERMLENS_SOURCES)
  set(permlens_fonts /usr/share/fonts/opentype/inter)
  list(APPEND permlens_notices "Inter=/usr/share/doc/fonts-inter/copyright")
else()
  FetchContent_Declare(inter URL https://github.com/rsms/inter/releases/download/v4.0/Inter-4.0.zip)
  FetchContent_MakeAvailable(inter)
  set(permlens_fonts ${inter_SOURCE_DIR}/extras/otf)
  list(APPEND permlens_notices "Inter=${inter_SOURCE_DIR}/LICENSE.txt")
endif()

# A target under the name that the desktop's package has. FILES are patterns below FOLDER.
function(permlens_from_source name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "FILES;INCLUDES;DEFINES")
  list(TRANSFORM given_FILES PREPEND ${folder}/)
  list(TRANSFORM given_INCLUDES PREPEND ${folder}/)
  string(MAKE_C_IDENTIFIER built_${name} target)
  if(given_FILES)
    file(GLOB sources ${given_FILES})
    add_library(${target} STATIC ${sources})
    target_compile_options(${target} PRIVATE -w -Os)
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} SYSTEM ${scope} ${given_INCLUDES})
  target_compile_definitions(${target} ${scope} ${given_DEFINES})
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${name} INTERFACE ${target})
endfunction()

permlens_from_source(glm::glm ${glm_SOURCE_DIR} INCLUDES .)
permlens_from_source(nlohmann_json::nlohmann_json ${nlohmann-json3_SOURCE_DIR} INCLUDES include)
permlens_from_source(fmt::fmt ${fmtlib_SOURCE_DIR} FILES src/format.cc INCLUDES include)
permlens_from_source(GIF::GIF ${giflib_SOURCE_DIR} INCLUDES .
  FILES egif_lib.c gifalloc.c gif_hash.c openbsd-reallocarray.c)
permlens_from_source(imgui::imgui ${imgui_SOURCE_DIR} INCLUDES . backends
  FILES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
  DEFINES IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW)
permlens_from_source(glfw ${glfw3_SOURCE_DIR} INCLUDES include)
permlens_from_source(hwy::hwy ${highway_SOURCE_DIR} FILES hwy/targets.cc hwy/per_target.cc INCLUDES .)
permlens_from_source(utf8proc::utf8proc ${utf8proc_SOURCE_DIR} FILES utf8proc.c INCLUDES .
  DEFINES UTF8PROC_STATIC)
permlens_from_source(ZLIB::ZLIB ${zlib_SOURCE_DIR} INCLUDES .
  FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)

permlens_from_source(sentencepiece::processor ${sentencepiece_SOURCE_DIR}
  INCLUDES . src src/builtin_pb third_party/protobuf-lite DEFINES HAVE_PTHREAD=1
  FILES src/bpe_model.cc src/char_model.cc src/word_model.cc src/unigram_model.cc src/error.cc
    src/filesystem.cc src/model_factory.cc src/model_interface.cc src/normalizer.cc src/util.cc
    src/sentencepiece_processor.cc src/builtin_pb/*.cc third_party/protobuf-lite/*.cc
    third_party/absl/flags/flag.cc)
set(made ${PROJECT_BINARY_DIR}/sentencepiece)
configure_file(${sentencepiece_SOURCE_DIR}/config.h.in ${made}/config.h)
target_include_directories(built_sentencepiece__processor PRIVATE ${made})
set_target_properties(built_sentencepiece__processor PROPERTIES CXX_STANDARD 17)

# libzip has to find out about its system, so it builds itself.
foreach(part COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA)
  set(ENABLE_${part} OFF CACHE BOOL "")
endforeach()
foreach(part TOOLS REGRESS EXAMPLES DOC SHARED_LIBS)
  set(BUILD_${part} OFF CACHE BOOL "")
endforeach()
set(LIBZIP_DO_INSTALL OFF CACHE BOOL "")
set(ZLIB_INCLUDE_DIR ${zlib_SOURCE_DIR})
set(ZLIB_LIBRARY ZLIB::ZLIB)
add_subdirectory(${libzip_SOURCE_DIR} libzip EXCLUDE_FROM_ALL)
target_compile_options(zip PRIVATE -w -Os)
target_compile_options(zip INTERFACE -Wno-nullability-completeness)

# What the desktop gets from its system, and the page from its C library.
foreach(name Threads::Threads Iconv::Iconv)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()
add_library(PkgConfig::PermlensNumbers INTERFACE IMPORTED GLOBAL)
target_link_libraries(PkgConfig::PermlensNumbers
  INTERFACE hwy::hwy utf8proc::utf8proc sentencepiece::processor zip)
