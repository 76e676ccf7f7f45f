# The sources of the libraries that are compiled into the page and the Windows program. Each is its
# maker's archive as Debian keeps it, pinned by SHA-256. They come from the Debian mirror that this
# system uses, or from the one that the variable DEBIAN_MIRROR names.
#
# As a script, `cmake -DNAME=glib -P cmake/Sources.cmake` prints that library's folder.

macro(permlens_pin name licence pool_file hash)
  set(permlens_pin_${name} ${licence} ${pool_file} ${hash})
endmacro()

# These serve both.
permlens_pin(imgui LICENSE.txt i/imgui/imgui_1.86+ds.orig.tar.xz
  0dace0e8e57d298eb6e93af12dc19420cb96330832f6495c733b90aeeef11f64)
permlens_pin(glfw LICENSE.md g/glfw3/glfw3_3.4.orig.tar.gz
  c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)
permlens_pin(highway LICENSE h/highway/highway_1.0.3.orig.tar.gz
  566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
permlens_pin(sentencepiece LICENSE s/sentencepiece/sentencepiece_0.2.0.orig.tar.gz
  d72556a0cb343d6ea23264ecdbc0ff04dfecd879be4d2d7a7026b9de1af2e4d1)
permlens_pin(utf8proc LICENSE.md u/utf8proc/utf8proc_2.8.0.orig.tar.gz
  a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
permlens_pin(fmt LICENSE.rst f/fmtlib/fmtlib_9.1.0+ds1.orig.tar.gz
  84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583)
permlens_pin(glm copying.txt g/glm/glm_0.9.9.8+ds.orig.tar.xz
  0e678af38374a9d49dbd19f206bbc31564ddcd91449fe48ea8967a51ab3ccd69)
permlens_pin(nlohmann-json LICENSE.MIT n/nlohmann-json3/nlohmann-json3_3.11.2.orig.tar.gz
  d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
permlens_pin(libzip LICENSE libz/libzip/libzip_1.11.3.orig.tar.xz
  9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b)
permlens_pin(zlib LICENSE z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb)
permlens_pin(giflib COPYING g/giflib/giflib_5.2.2.orig.tar.gz
  be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb)
permlens_pin(Inter usr/share/doc/fonts-inter/copyright f/fonts-inter/fonts-inter_4.0~beta7+ds-1_all.deb
  6afd9014550e04b58bccf64b94f92ae1dbfd8018489b92de835408970234c24c)

# Only Windows needs these.
permlens_pin(cli11 LICENSE c/cli11/cli11_2.1.2+ds.orig.tar.xz
  8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d)
permlens_pin(catch2 LICENSE.txt c/catch2/catch2_2.13.10.orig.tar.gz
  2f4fe284449cf17394350e027ae21958973a61b9161197d416e2dfca16167686)
permlens_pin(meson COPYING m/meson/meson_1.7.0.orig.tar.gz
  08efbe84803eed07f863b05092d653a9d348f7038761d900412fddf56deb0284)
permlens_pin(libffi LICENSE libf/libffi/libffi_3.4.4.orig.tar.gz
  d66c56ad259a82cf2a9dfc408b32bf5da52371500b84745f7fb8b645712df676)
permlens_pin(pcre2 LICENCE.md p/pcre2/pcre2_10.46.orig.tar.gz
  8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07)
permlens_pin(glib LICENSES/LGPL-2.1-or-later.txt g/glib2.0/glib2.0_2.84.4.orig.tar.xz
  8a9ea10943c36fc117e253f80c91e477b673525ae45762942858aef57631bb90)
permlens_pin(expat COPYING e/expat/expat_2.9.0.orig.tar.gz
  6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27)
permlens_pin(libpng LICENSE libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz
  b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0)
permlens_pin(freetype docs/FTL.TXT f/freetype/freetype_2.13.3+dfsg.orig.tar.xz
  686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de)
permlens_pin(fontconfig COPYING f/fontconfig/fontconfig_2.15.0.orig.tar.xz
  63a0658d0e06e0fa886106452b58ef04f21f58202ea02a94c39de0d3335d7c0e)
permlens_pin(pixman COPYING p/pixman/pixman_0.44.0.orig.tar.gz
  89a4c1e1e45e0b23dffe708202cb2eaffde0fe3727d7692b2e1739fec78a7dac)
permlens_pin(cairo COPYING-MPL-1.1 c/cairo/cairo_1.18.4.orig.tar.xz
  445ed8208a6e4823de1226a74ca319d3600e83f6369f99b14265006599c32ccb)
permlens_pin(fribidi COPYING f/fribidi/fribidi_1.0.16.orig.tar.xz
  1b1cde5b235d40479e91be2f0e88a309e3214c8ab470ec8a2744d82a5a9ea05c)
permlens_pin(harfbuzz COPYING h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz
  620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227)
permlens_pin(pango COPYING p/pango1.0/pango1.0_1.56.3.orig.tar.xz
  2606252bc25cd8d24e1b7f7e92c3a272b37acd6734347b73b47a482834ba2491)
permlens_pin(curl COPYING c/curl/curl_8.14.1.orig.tar.gz
  6766ada7101d292b42b8b15681120acd68effa4a9660935853cf6d61f0d984d4)

# Sets NAME_SOURCE_DIR, and adds the library's licence to `permlens_notices`.
function(permlens_fetch name)
  list(POP_FRONT permlens_pin_${name} licence pool_file hash)
  set(cache $ENV{XDG_CACHE_HOME})
  if(NOT cache)
    set(cache $ENV{HOME}/.cache)
  endif()
  string(SUBSTRING ${hash} 0 8 short_hash)
  set(folder ${cache}/permlens-sources/${name}-${short_hash})
  if(NOT EXISTS ${folder})
    execute_process(COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/debian-mirror
      OUTPUT_VARIABLE mirror OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(work ${folder}.part)
    file(REMOVE_RECURSE ${work})
    file(DOWNLOAD ${mirror}/pool/main/${pool_file} ${work}/archive EXPECTED_HASH SHA256=${hash})
    if(pool_file MATCHES "deb$")
      file(ARCHIVE_EXTRACT INPUT ${work}/archive DESTINATION ${work})
      file(RENAME ${work}/data.tar.xz ${work}/archive)
    endif()
    file(ARCHIVE_EXTRACT INPUT ${work}/archive DESTINATION ${work}/unpacked)
    # Most archives hold one folder, and a few hold their files directly.
    file(GLOB top ${work}/unpacked/*)
    if(EXISTS ${work}/unpacked/${licence})
      set(top ${work}/unpacked)
    endif()
    file(RENAME ${top} ${folder})
    file(REMOVE_RECURSE ${work})
  endif()
  set(${name}_SOURCE_DIR ${folder} PARENT_SCOPE)
  string(REGEX MATCH "_([0-9.]*[0-9])" version ${pool_file})
  set(permlens_notices ${permlens_notices} "${name} ${CMAKE_MATCH_1}=${folder}/${licence}" PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  permlens_fetch(${NAME})
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${${NAME}_SOURCE_DIR})
endif()
