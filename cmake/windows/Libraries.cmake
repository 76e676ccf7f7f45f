# What the Windows program is built with. scripts/windows-libraries has built the large libraries.

# GCC 12 writes a std::filesystem::path as UTF-8, but reads one as Latin-1, which garbles every Chinese
# name. This copy of its header reads UTF-8 too.
find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(READ ${path_header} text)
string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
  "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/utf8/bits/fs_path.h CONTENT "@text@" @ONLY)
include_directories(BEFORE SYSTEM ${PROJECT_BINARY_DIR}/utf8)

include(${PROJECT_SOURCE_DIR}/cmake/SourceLibraries.cmake)
foreach(name cli11 libffi pcre2 glib expat libpng freetype fontconfig pixman cairo fribidi harfbuzz
    pango curl)
  permlens_fetch(${name})
endforeach()
permlens_from_source(CLI11::CLI11 ${cli11_SOURCE_DIR} INCLUDES include)

foreach(part DOCS EXAMPLES TESTS)
  set(GLFW_BUILD_${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${glfw_SOURCE_DIR} glfw EXCLUDE_FROM_ALL)
target_compile_options(glfw PRIVATE -w)

find_package(Threads REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PermlensText REQUIRED IMPORTED_TARGET gio-2.0 pangocairo fontconfig libpng)
pkg_check_modules(PermlensHub REQUIRED IMPORTED_TARGET libcurl)
permlens_from_source(Iconv::Iconv ${CMAKE_CURRENT_LIST_DIR} INCLUDES include)
target_link_libraries(Iconv::Iconv INTERFACE PkgConfig::PermlensText)

if(PERMLENS_TESTS)
  block()  # Catch2 is not handed out, so its notice is not kept.
    permlens_fetch(catch2)
    permlens_from_source(Catch2::Catch2 ${catch2_SOURCE_DIR} INCLUDES single_include)
  endblock()
endif()

# Each program gets the manifest and the icon.
enable_language(RC)
set(icon ${PROJECT_BINARY_DIR}/icon)
foreach(side 16 32 48 256)
  execute_process(COMMAND rsvg-convert -w ${side} -o ${icon}-${side}.png
    ${PROJECT_SOURCE_DIR}/assets/desktop/permlens.svg COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND icon_pictures ${icon}-${side}.png)
endforeach()
execute_process(COMMAND icotool --create -o ${icon}.ico ${icon_pictures} COMMAND_ERROR_IS_FATAL ANY)
set(permlens_resources ${PROJECT_BINARY_DIR}/permlens.rc)
file(CONFIGURE OUTPUT ${permlens_resources} CONTENT
  "GLFW_ICON ICON \"${icon}.ico\"\n1 24 \"${PROJECT_SOURCE_DIR}/assets/desktop/permlens.manifest\"\n")
