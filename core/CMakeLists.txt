file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(permlens_core STATIC ${sources})
set_target_properties(permlens_core PROPERTIES EXPORT_NAME core)
target_compile_features(permlens_core PUBLIC cxx_std_20)
target_include_directories(permlens_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_link_libraries(permlens_core
  PUBLIC fmt::fmt PkgConfig::PermlensText Threads::Threads
    $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE PkgConfig::PermlensInternal GIF::GIF)
permlens_precompile(permlens_core)

file(GLOB numerical kernels/*.cpp model/attention.cpp model/blocks.cpp model/pass.cpp
  checkpoint/weights.cpp plm/masks.cpp figures/grid_image.cpp figures/stream_grids.cpp)
set_source_files_properties(${numerical} PROPERTIES
  COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3>
  SKIP_PRECOMPILE_HEADERS ON)
