permlens_sources(web GROUP web *.cpp ../opengl/*.cpp)
add_executable(permlens_program ${web})
permlens_group_units(permlens_program)
target_link_libraries(permlens_program PRIVATE permlens_shell ZLIB::ZLIB embind)
target_link_options(permlens_program PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=startProgram
  -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=64MB -sSTACK_SIZE=2MB
  -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString -sINCOMING_MODULE_JS_API=wasmBinary)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB_RECURSE parts CONFIGURE_DEPENDS page/* ${assets}/model*/* ${assets}/lessons/*)
set(page ${PROJECT_BINARY_DIR}/permlens.html)
add_custom_command(OUTPUT ${page} VERBATIM
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/pack_page.py
    $<TARGET_FILE:permlens_program> ${permlens_fonts} ${page} ${permlens_notices}
  DEPENDS permlens_program ${parts} ${PROJECT_SOURCE_DIR}/scripts/pack_page.py)
add_custom_target(page ALL DEPENDS ${page})
