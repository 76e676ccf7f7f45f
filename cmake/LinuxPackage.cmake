# An installation under a prefix, with the library, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set_target_properties(permlens PROPERTIES INSTALL_RPATH $ORIGIN/../lib/permlens)
install(TARGETS permlens RUNTIME_DEPENDENCY_SET program_libraries)
install(FILES assets/desktop/permlens.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES assets/desktop/permlens.desktop DESTINATION share/applications)
install(FILES assets/desktop/permlens.xml DESTINATION share/mime/packages)
install(FILES docs/permlens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md README.zh-CN.md CHANGELOG.md THIRD-PARTY.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN permlens.1 EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/permlens)
install(TARGETS permlens_core EXPORT permlensTargets)
install(DIRECTORY core/include/permlens TYPE INCLUDE)
install(EXPORT permlensTargets NAMESPACE permlens:: DESTINATION ${package_folder})
configure_file(cmake/permlensConfig.cmake.in permlensConfig.cmake @ONLY)
write_basic_package_version_file(permlensConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/permlensConfig.cmake
  ${PROJECT_BINARY_DIR}/permlensConfigVersion.cmake DESTINATION ${package_folder})

# These libraries change their names or their interfaces between Debian's releases. The package
# carries its own, so that it installs on later releases too.
install(RUNTIME_DEPENDENCY_SET program_libraries
  PRE_INCLUDE_REGEXES "^lib(fmt|hwy|sentencepiece|protobuf-lite|utf8proc|zip)\\." PRE_EXCLUDE_REGEXES .
  DESTINATION lib/permlens COMPONENT carried EXCLUDE_FROM_ALL)
# Their notices, and those of what is compiled in.
foreach(name libfmt libhwy libsentencepiece libprotobuf libutf8proc libzip libimgui libcli11 libglm
    nlohmann-json3)
  install(FILES /usr/share/doc/${name}-dev/copyright RENAME ${name}
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/carried COMPONENT carried EXCLUDE_FROM_ALL)
endforeach()
set(CPACK_INSTALL_CMAKE_PROJECTS
  "${PROJECT_BINARY_DIR};permlens;ALL;/;${PROJECT_BINARY_DIR};permlens;carried;/")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The permlens contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Drag tokens to change the factorization order, and watch both attention streams follow.")
# Libraries are found from the program itself. Fonts and an OpenGL driver cannot be.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji, \
xclip | wl-clipboard, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "zenity | kdialog")
