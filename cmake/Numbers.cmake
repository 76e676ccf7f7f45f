# permlens_core, the numbers: what builds anywhere, and links into a shared object.
include(${CMAKE_CURRENT_LIST_DIR}/Translations.cmake)
set(core ${PROJECT_SOURCE_DIR}/core)
set(generated ${PROJECT_BINARY_DIR}/generated)
permlens_embed_translations(${generated})

file(GLOB general CONFIGURE_DEPENDS ${core}/base/*.cpp ${core}/plm/*.cpp)
file(GLOB checking CONFIGURE_DEPENDS ${core}/paste/*.cpp ${core}/check/*.cpp ${core}/audit/*.cpp)
file(GLOB models CONFIGURE_DEPENDS ${core}/checkpoint/*.cpp ${core}/model/*.cpp ${core}/library/*.cpp)
# nlohmann/json.hpp is slow to compile, so all that include it share one unit.
file(GLOB json CONFIGURE_DEPENDS ${core}/text/*.cpp ${core}/base/json.cpp
  ${core}/model/trained.cpp ${core}/checkpoint/config.cpp
  ${core}/checkpoint/safetensors.cpp ${core}/checkpoint/shards.cpp)
file(GLOB numerical CONFIGURE_DEPENDS ${core}/kernels/*.cpp ${core}/model/attention.cpp
  ${core}/model/blocks.cpp ${core}/model/pass.cpp ${core}/checkpoint/weights.cpp ${core}/plm/masks.cpp
  ${core}/audit/black_box.cpp ${core}/audit/cover.cpp
  ${core}/plm/bits.cpp ${core}/paste/mask_values.cpp ${core}/checkpoint/stored_numbers.cpp)
file(GLOB training CONFIGURE_DEPENDS ${core}/train/*.cpp)
foreach(group general checking models)
  list(REMOVE_ITEM ${group} ${json} ${numerical})
endforeach()
foreach(group general checking models json numerical training)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
# Highway includes the kernels again for each instruction set. The last has the system's macros.
set_source_files_properties(${core}/kernels/kernels.cpp ${core}/kernels/product.cpp
  ${core}/kernels/limits.cpp ${core}/base/platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A target of its own, because CMake keeps files with their own options out of unity builds.
add_library(permlens_numerical OBJECT ${numerical} ${training})
# The last three let the compiler vectorise plain loops with sums, roots and choices.
target_compile_options(permlens_numerical PRIVATE ${permlens_fastest}
  "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fopenmp-simd;-fno-math-errno;-fno-trapping-math>"
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)

add_library(permlens_core STATIC ${general} ${checking} ${models} ${json}
  $<TARGET_OBJECTS:permlens_numerical>)
set_target_properties(permlens_core PROPERTIES EXPORT_NAME core)
target_include_directories(permlens_core
  PUBLIC $<BUILD_INTERFACE:${core}/include> $<INSTALL_INTERFACE:include> PRIVATE ${generated})

foreach(target permlens_numerical permlens_core)
  permlens_group_units(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${target}
    PUBLIC fmt::fmt Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE PkgConfig::PermlensNumbers Iconv::Iconv)
endforeach()
