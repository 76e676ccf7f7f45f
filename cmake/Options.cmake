set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT EMSCRIPTEN AND NOT WIN32)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # for the Python module, and for users of the library
endif()

if(NOT MSVC)
  # Only the numerical code gains from -O3; it asks for that itself.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports these falsely inside std::string and std::optional.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
    # GCC 13 and 14 take any reference that comes from a call with a temporary for a dangling one.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
    # Otherwise it inlines no exported function into position-independent code.
    add_compile_options(-fno-semantic-interposition)
    # It takes a coroutine's own frame, and any file of a unity build, for a header's class.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  endif()
  if(PERMLENS_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 $<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions>)
  add_link_options(-msimd128 -fwasm-exceptions)
  add_compile_definitions(ImDrawIdx=unsigned)  # see app/opengl/renderer.cpp
endif()

if(MINGW)
  # GCC aligns the stack to only 16 bytes on Windows, and yet spills wider vectors as if it did more.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>
    $<$<NOT:$<COMPILE_LANGUAGE:RC>>:-ffile-prefix-map=$ENV{HOME}=>)
  add_link_options(-static -Wl,--gc-sections,--stack,8388608)  # That is the stack of Linux.
  link_libraries(synchronization)  # It has WaitOnAddress.
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN CAIRO_WIN32_STATIC_BUILD)
endif()

if(PERMLENS_FUZZ)
  set(PERMLENS_SANITIZE address,undefined,fuzzer-no-link)
endif()
if(PERMLENS_SANITIZE)
  add_compile_options(-fsanitize=${PERMLENS_SANITIZE} -fno-sanitize-recover=all -g1 -O1)
  # Clang 14 cannot compile coroutines with that one check.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PERMLENS_SANITIZE})
endif()

find_program(PERMLENS_CCACHE ccache)
if(PERMLENS_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${PERMLENS_CCACHE})
endif()

# Options for single files.
string(REPLACE "," "+" sanitizers "${PERMLENS_SANITIZE}")  # a comma would end the expression
set(permlens_fastest
  $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>,$<NOT:$<BOOL:${sanitizers}>>>:-O3>)
# For code that has no hot loop. It compiles in little more than half the time.
set(permlens_light $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
set(permlens_unoptimized $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# Most of a file's compile time goes to its headers, so files are compiled in groups.
# Usage: permlens_sources(VARIABLE GROUP name PATTERN...)
function(permlens_sources variable)
  cmake_parse_arguments(PARSE_ARGV 1 given "" GROUP "")
  file(GLOB files CONFIGURE_DEPENDS ${given_UNPARSED_ARGUMENTS})
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${given_GROUP})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

function(permlens_group_units target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PERMLENS_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
