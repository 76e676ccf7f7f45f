# permlens.app in a disk image, with the libraries and fonts of the conda-forge environment.
set(contents permlens.app/Contents)
configure_file(assets/desktop/Info.plist.in Info.plist @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/Info.plist DESTINATION ${contents})
set_target_properties(permlens PROPERTIES INSTALL_RPATH @executable_path/../Frameworks)
install(TARGETS permlens RUNTIME_DEPENDENCY_SET program_libraries DESTINATION ${contents}/MacOS)
install(RUNTIME_DEPENDENCY_SET program_libraries DESTINATION ${contents}/Frameworks
  DIRECTORIES $ENV{CONDA_PREFIX}/lib
  PRE_EXCLUDE_REGEXES "^/usr/lib/" "^/System/" POST_EXCLUDE_REGEXES "^/usr/lib/" "^/System/")
install(DIRECTORY $ENV{CONDA_PREFIX}/fonts/ DESTINATION ${permlens_assets_place}/fonts FILES_MATCHING
  REGEX "/(Inter|DejaVuSans|NotoColorEmoji|NotoSansCJK(sc|tc)?-(Regular|Bold))[^/]*$")
install(FILES LICENSE THIRD-PARTY.md DESTINATION ${contents}/Resources)

set(CPACK_GENERATOR DragNDrop)
set(CPACK_STRIP_FILES OFF)  # Stripping would undo the linker's signature.
set(CPACK_PACKAGE_FILE_NAME permlens-${PROJECT_VERSION}-macos-${CMAKE_SYSTEM_PROCESSOR})
