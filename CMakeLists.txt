cmake_minimum_required(VERSION 3.22)
project(permlens VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "See XLNet's permutation language modelling")

option(PERMLENS_TESTS "Build the tests" ON)
option(PERMLENS_WERROR "Treat warnings as errors" OFF)
option(PERMLENS_FUZZ "Build the fuzzer, with Clang" OFF)
option(PERMLENS_UNITY "Compile source files in groups, which is faster" ON)
set(PERMLENS_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Options.cmake)
if(EMSCRIPTEN)
  include(cmake/PageLibraries.cmake)
  add_subdirectory(core)
  add_subdirectory(app)
  return()
endif()
include(cmake/Dependencies.cmake)

# The build folder mirrors an installation, so the program finds its assets the same way in both.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/permlens SYMBOLIC RESULT link)
if(NOT link EQUAL 0)
  file(COPY assets/model assets/model-zh assets/lessons DESTINATION ${PROJECT_BINARY_DIR}/share/permlens)
endif()

add_subdirectory(core)
add_subdirectory(app)
include(cmake/Install.cmake)
if(PERMLENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
