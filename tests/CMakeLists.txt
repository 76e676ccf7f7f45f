if(NOT TARGET Catch2::Catch2)
  find_package(Catch2 REQUIRED)
endif()

permlens_sources(numbers GROUP numbers numbers/*.cpp support/*.cpp)
permlens_sources(core GROUP core core/*.cpp)
permlens_sources(app GROUP app app/*.cpp)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(FILTER app EXCLUDE REGEX /window_test.cpp)  # It drives the X server.
endif()
add_executable(permlens_tests ${numbers} ${core} ${app} ${permlens_resources})
permlens_group_units(permlens_tests)
target_link_libraries(permlens_tests PRIVATE permlens_desktop Catch2::Catch2 GIF::GIF)
target_compile_definitions(permlens_tests PRIVATE
  PERMLENS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures" PERMLENS_PROGRAM="$<TARGET_FILE_NAME:permlens>")
target_compile_options(permlens_tests PRIVATE ${permlens_unoptimized})  # builds in half the time
add_dependencies(permlens_tests permlens)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(permlens_portable_test portable/portable_test.cpp)
target_link_libraries(permlens_portable_test PRIVATE permlens_shell)
target_compile_options(permlens_portable_test PRIVATE ${permlens_unoptimized})
add_test(NAME without_a_platform COMMAND permlens_portable_test)

add_executable(permlens_tokenize_lines published/tokenize_lines.cpp)
target_link_libraries(permlens_tokenize_lines PRIVATE permlens_core)

# Always compiled, so that it stays current and is linted.
add_library(permlens_fuzz_target OBJECT fuzz/parsers.cpp)
target_link_libraries(permlens_fuzz_target PUBLIC permlens_figures)
if(PERMLENS_FUZZ)
  add_executable(permlens_fuzz)
  target_link_libraries(permlens_fuzz PRIVATE permlens_fuzz_target -fsanitize=fuzzer)
endif()

# Two halves, which can run side by side. A sweep goes through every figure, or many random inputs.
add_test(NAME without_a_display COMMAND permlens_tests "~[window]~[sweep]")
add_test(NAME sweeps COMMAND permlens_tests "[sweep]")

set(sanitizer_options LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0)
if(PERMLENS_SANITIZE STREQUAL "thread")
  # ThreadSanitizer cannot see the locks inside GLib's allocator and the font libraries.
  set(sanitizer_options G_SLICE=always-malloc TSAN_OPTIONS=ignore_noninstrumented_modules=1)
endif()
set_tests_properties(without_a_display sweeps PROPERTIES ENVIRONMENT "${sanitizer_options}")

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME real_window COMMAND ${XVFB_RUN} --auto-servernum
    "--server-args=-screen 0 1600x900x24 -noreset" $<TARGET_FILE:permlens_tests> "[window]")
  set_tests_properties(real_window PROPERTIES ENVIRONMENT "${sanitizer_options}" RUN_SERIAL ON)
else()
  message(WARNING "xvfb-run was not found, so the real window will not be tested.")
endif()
