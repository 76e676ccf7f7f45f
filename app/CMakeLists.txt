file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp gui/*.cpp)
add_library(permlens_app STATIC ${sources})
target_link_libraries(permlens_app PUBLIC permlens_core imgui::imgui glfw OpenGL::GL
  PRIVATE CLI11::CLI11 ${CMAKE_DL_LIBS})
target_compile_definitions(permlens_app PUBLIC GLFW_INCLUDE_NONE)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS PERMLENS_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
permlens_precompile(permlens_app)

add_executable(permlens main.cpp)
target_link_libraries(permlens PRIVATE permlens_app)

add_executable(permlens_frame_bench frame_bench.cpp)
target_link_libraries(permlens_frame_bench PRIVATE permlens_app)
