execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

permlens_sources(binding GROUP binding *.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${binding})
permlens_group_units(_core)
foreach(library nanobind-static nanobind-static-abi3)
  if(TARGET ${library} AND NOT MSVC)
    target_compile_options(${library} PRIVATE -w)  # its sources are not ours
  endif()
endforeach()
target_link_libraries(_core PRIVATE permlens_cli)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(_core PRIVATE -Wl,--exclude-libs,ALL)  # other modules have their own fmt
endif()
if(NOT SKBUILD)
  return()
endif()

set(assets ${PROJECT_SOURCE_DIR}/assets)
install(TARGETS _core DESTINATION permlens)
install(DIRECTORY ${assets}/model ${assets}/model-en ${assets}/model-zh ${assets}/lessons DESTINATION permlens/assets)
install(FILES ${PROJECT_SOURCE_DIR}/build-page/permlens.html DESTINATION permlens/assets OPTIONAL)

# A build for this machine alone uses the system's fonts.
if(PERMLENS_OWN_FONTS)
  foreach(font Inter-Regular.otf Inter-Medium.otf Inter-SemiBold.otf NotoSans-Regular.ttf
      NotoSansMath-Regular.ttf NotoSansCJK-Regular.ttc NotoSansCJK-Bold.ttc)
    find_file(font_${font} ${font} REQUIRED PATHS /usr/share/fonts
      PATH_SUFFIXES opentype/inter opentype/noto truetype/noto)
    install(FILES ${font_${font}} DESTINATION permlens/assets/fonts)
  endforeach()
endif()
