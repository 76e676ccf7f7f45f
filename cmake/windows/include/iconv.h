/* Windows has no iconv, and GLib's does the same. */
#pragma once

#include <glib.h>

#define iconv_t GIConv
#define iconv_open g_iconv_open
#define iconv g_iconv
#define iconv_close g_iconv_close
