# The portable zip. Everything is linked statically, so it holds two programs and their assets.
set_target_properties(permlens PROPERTIES OUTPUT_NAME permlens-cli)
install(TARGETS permlens permlens_windowed DESTINATION .)

set(fonts /usr/share/fonts)
install(FILES ${permlens_fonts}/Inter-Regular.otf ${permlens_fonts}/Inter-Medium.otf
  ${permlens_fonts}/Inter-SemiBold.otf ${fonts}/truetype/noto/NotoColorEmoji.ttf
  ${fonts}/opentype/noto/NotoSansCJK-Regular.ttc ${fonts}/opentype/noto/NotoSansCJK-Bold.ttc
  ${fonts}/truetype/noto/NotoSans-Bold.ttf DESTINATION share/permlens/fonts)
foreach(script "" Math Symbols Symbols2 Arabic Armenian Bengali Devanagari Ethiopic Georgian Gujarati
    Gurmukhi Hebrew Kannada Khmer Lao Malayalam Myanmar Sinhala Tamil Telugu Thai)
  install(FILES ${fonts}/truetype/noto/NotoSans${script}-Regular.ttf DESTINATION share/permlens/fonts)
endforeach()

set(docs /usr/share/doc)
foreach(notice IN LISTS permlens_notices ITEMS "Noto=${docs}/fonts-noto-core/copyright"
    "Noto CJK=${docs}/fonts-noto-cjk/copyright" "Noto Emoji=${docs}/fonts-noto-color-emoji/copyright"
    "MinGW-w64=${docs}/mingw-w64-common/copyright" "GCC runtime=${docs}/gcc-mingw-w64-base/copyright")
  string(REGEX MATCH "([^=]*)=(.*)" notice ${notice})
  file(REAL_PATH ${CMAKE_MATCH_2} licence)
  install(FILES ${licence} DESTINATION notices RENAME ${CMAKE_MATCH_1}.txt)
endforeach()
install(FILES LICENSE THIRD-PARTY.md DESTINATION notices)
install(FILES README.md README.zh-CN.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION . PATTERN permlens.1 EXCLUDE)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME permlens-${PROJECT_VERSION}-windows)
