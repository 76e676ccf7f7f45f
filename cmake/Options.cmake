set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT MSVC)
  # Only the numerical code gains from -O3; it asks for that itself.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports these falsely inside std::string and std::optional.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  endif()
  if(PERMLENS_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

if(PERMLENS_FUZZ)
  set(PERMLENS_SANITIZE address,undefined,fuzzer-no-link)
endif()
if(PERMLENS_SANITIZE)
  add_compile_options(-fsanitize=${PERMLENS_SANITIZE} -fno-sanitize-recover=all -g1 -O1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PERMLENS_SANITIZE})
endif()

function(permlens_precompile target)
  if(PERMLENS_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <cmath> <filesystem>
      <functional> <map> <memory> <mutex> <optional> <span> <string> <variant> <vector>
      <fmt/format.h> <glm/vec2.hpp> ${ARGN})
  endif()
endfunction()
