find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Iconv REQUIRED)  # part of the C library on Linux
set(permlens_numbers_modules sentencepiece libhwy libzip libutf8proc)
pkg_check_modules(PermlensNumbers REQUIRED IMPORTED_TARGET ${permlens_numbers_modules})
pkg_check_modules(PermlensText REQUIRED IMPORTED_TARGET glib-2.0>=2.72 gio-2.0 pangocairo)
pkg_check_modules(PermlensHub REQUIRED IMPORTED_TARGET libcurl)

find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

# conda-forge's Dear ImGui comes with a CMake package, and Debian's with a pkg-config file.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(DebianImgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
  add_library(imgui::imgui ALIAS PkgConfig::DebianImgui)
endif()
