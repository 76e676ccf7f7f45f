if(NOT EMSCRIPTEN)
  # The subcommands, which the desktop program and the Python module share.
  permlens_sources(cli GROUP cli cli/*.cpp)
  add_library(permlens_cli STATIC ${cli})
  target_link_libraries(permlens_cli PUBLIC permlens_native PRIVATE CLI11::CLI11)
  target_compile_options(permlens_cli PRIVATE ${permlens_light})
  permlens_group_units(permlens_cli)
  # CLI11 is slow to optimize, and runs once.
  set_source_files_properties(cli/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS PERMLENS_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS "${permlens_unoptimized}")
endif()
if(PERMLENS_MODULE)
  add_subdirectory(python)
endif()
if(NOT PERMLENS_WINDOW)
  return()
endif()

# The window's contents, for any platform. Of GLFW it takes only the codes of keys.
permlens_sources(toolkit GROUP toolkit toolkit/*.cpp)
add_library(permlens_toolkit STATIC ${toolkit})
target_link_libraries(permlens_toolkit PUBLIC permlens_figures imgui::imgui)
target_include_directories(permlens_toolkit SYSTEM PUBLIC
  $<TARGET_PROPERTY:glfw,INTERFACE_INCLUDE_DIRECTORIES>)
if(EMSCRIPTEN)
  target_compile_definitions(permlens_toolkit PUBLIC GLFW_INCLUDE_NONE)
endif()
permlens_group_units(permlens_toolkit)

permlens_sources(shell GROUP shell shell/*.cpp)
permlens_sources(session GROUP session session/*.cpp lecture/*.cpp window/*.cpp)
add_library(permlens_shell STATIC ${shell} ${session})
target_link_libraries(permlens_shell PUBLIC permlens_toolkit)
target_compile_options(permlens_shell PRIVATE ${permlens_light})
permlens_group_units(permlens_shell)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

permlens_sources(desktop GROUP desktop desktop/*.cpp opengl/*.cpp)
# Its headers define many names, so each system's file is compiled alone.
if(WIN32)
  list(APPEND desktop desktop/system/windows.cpp)
else()
  list(APPEND desktop desktop/system/unix.cpp)
endif()
add_library(permlens_desktop STATIC ${desktop})
target_link_libraries(permlens_desktop PUBLIC permlens_shell permlens_cli glfw OpenGL::GL
  PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(permlens_desktop PRIVATE ${permlens_light})
permlens_group_units(permlens_desktop)

add_executable(permlens main.cpp ${permlens_resources})
target_link_libraries(permlens PRIVATE permlens_desktop)

if(WIN32)
  target_link_libraries(permlens_desktop PRIVATE imm32 ole32 uuid)
  # A Windows program has either a console or none, so there are two.
  add_executable(permlens_windowed WIN32 windows_main.cpp ${permlens_resources})
  set_target_properties(permlens_windowed PROPERTIES OUTPUT_NAME permlens)
  target_link_libraries(permlens_windowed PRIVATE permlens_desktop)
endif()

add_executable(permlens_frame_bench frame_bench.cpp)
target_link_libraries(permlens_frame_bench PRIVATE permlens_desktop)
