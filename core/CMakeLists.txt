include(${PROJECT_SOURCE_DIR}/cmake/Numbers.cmake)

# Documents, views and the engine. Like the numbers, they build for any platform.
permlens_sources(state GROUP state document/*.cpp engine/*.cpp draw/*.cpp export/*.cpp)
permlens_sources(charts GROUP charts charts/*.cpp panels/*.cpp)
permlens_sources(teaching GROUP teaching slides/*.cpp homework/*.cpp)
permlens_sources(setup GROUP setup setup/*.cpp export/json_output.cpp)  # all that reads JSON
file(GLOB_RECURSE views CONFIGURE_DEPENDS views/*.cpp)
add_library(permlens_figures STATIC ${state} ${charts} ${teaching} ${setup} ${views})
target_link_libraries(permlens_figures PUBLIC permlens_core glm::glm PRIVATE GIF::GIF)
permlens_group_units(permlens_figures)
set_source_files_properties(${views} PROPERTIES UNITY_GROUP views)
# These two fill every cell of a large grid.
set_source_files_properties(charts/grid_image.cpp charts/stream_grids.cpp PROPERTIES
  COMPILE_OPTIONS "${permlens_fastest}")

if(EMSCRIPTEN)
  return()
endif()

# Text, writers, the disk and downloads on a desktop.
permlens_sources(native GROUP native native/*.cpp hub/*.cpp)
add_library(permlens_native STATIC ${native})
target_link_libraries(permlens_native
  PUBLIC permlens_figures PkgConfig::PermlensText PRIVATE PkgConfig::PermlensHub )
permlens_group_units(permlens_native)
