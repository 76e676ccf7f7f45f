#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <glib.h>

#include <filesystem>

int main(int count, char** words) {
  // Tests must neither read nor change the user's own settings and models.
  char* home = g_dir_make_tmp("permlens-home-XXXXXX", nullptr);
  for (const char* name : {"XDG_STATE_HOME", "XDG_DATA_HOME", "HF_HUB_CACHE", "HF_HOME"})
    g_setenv(name, home, TRUE);
  // Nor reach any hub but their own mock.
  for (const char* name :
       {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "HF_TOKEN", "HUGGING_FACE_HUB_TOKEN",
        "HF_TOKEN_PATH", "HF_HUB_DISABLE_IMPLICIT_TOKEN"})
    g_unsetenv(name);
  g_setenv("HF_ENDPOINT", "none", TRUE);
  g_setenv("no_proxy", "127.0.0.1", TRUE);
  const int status = Catch::Session().run(count, words);
  std::filesystem::remove_all(home);
  g_free(home);
  return status;
}
