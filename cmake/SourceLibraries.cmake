# The libraries that the page and the Windows program both compile from source, as targets with the
# names that a desktop's packages give them.
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)
foreach(name imgui glfw highway sentencepiece utf8proc fmt glm nlohmann-json libzip zlib giflib Inter)
  permlens_fetch(${name})
endforeach()
foreach(part absl darts_clone protobuf-lite)
  list(APPEND permlens_notices
    "${part}, in sentencepiece=${sentencepiece_SOURCE_DIR}/third_party/${part}/LICENSE")
endforeach()
set(permlens_fonts ${Inter_SOURCE_DIR}/usr/share/fonts/opentype/inter)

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
permlens_from_source(nlohmann_json::nlohmann_json ${nlohmann-json_SOURCE_DIR} INCLUDES include)
permlens_from_source(fmt::fmt ${fmt_SOURCE_DIR} FILES src/format.cc INCLUDES include)
permlens_from_source(GIF::GIF ${giflib_SOURCE_DIR} INCLUDES .
  FILES egif_lib.c dgif_lib.c gifalloc.c gif_hash.c openbsd-reallocarray.c)
permlens_from_source(imgui::imgui ${imgui_SOURCE_DIR} INCLUDES . backends
  FILES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
  DEFINES $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3> IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW)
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
foreach(part COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA ZSTD)
  set(ENABLE_${part} OFF CACHE BOOL "")
endforeach()
foreach(part TOOLS REGRESS OSSFUZZ EXAMPLES DOC SHARED_LIBS)
  set(BUILD_${part} OFF CACHE BOOL "")
endforeach()
set(LIBZIP_DO_INSTALL OFF CACHE BOOL "")
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(ZLIB_INCLUDE_DIR ${zlib_SOURCE_DIR})
set(ZLIB_LIBRARY ZLIB::ZLIB)
add_subdirectory(${libzip_SOURCE_DIR} libzip EXCLUDE_FROM_ALL)
target_compile_options(zip PRIVATE -w -Os)
target_compile_options(zip INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-nullability-completeness>)

add_library(PkgConfig::PermlensNumbers INTERFACE IMPORTED GLOBAL)
target_link_libraries(PkgConfig::PermlensNumbers
  INTERFACE hwy::hwy utf8proc::utf8proc sentencepiece::processor zip)
