#include "core/hub/download.hpp"

#include "core/checkpoint/hub_cache.hpp"
#include "tests/support/mock_server.hpp"

namespace {

const std::string commit(40, 'c');

std::string reply(int status, const std::string& headers, std::optional<std::size_t> length = 0,
                  const std::string& body = "") {
  return fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\n{}{}\r\n{}", status,
                     length ? fmt::format("Content-Length: {}\r\n", *length) : "", headers, body);
}

std::string checksum(GChecksumType type, const std::string& bytes) {
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_compute_checksum_for_string(type, bytes.data(), std::ssize(bytes)), g_free);
  return text.get();
}

/// A hub that serves a fixture, and redirects its weights to a file server at another origin.
struct MockHub {
  explicit MockHub(std::string fixture_name = "xlnet") : model(std::move(fixture_name)) {
    g_setenv("HF_HUB_CACHE", cache.path.string().c_str(), TRUE);
    g_setenv("HF_ENDPOINT", hub.url.c_str(), TRUE);
    g_setenv("HF_TOKEN", "test-token", TRUE);
  }
  ~MockHub() {
    g_unsetenv("HF_TOKEN");
    g_setenv("HF_HUB_CACHE", g_getenv("HF_HOME"), TRUE);
    g_setenv("HF_ENDPOINT", "none", TRUE);
  }

  static std::string file_in(const std::string& request) {
    const std::string_view path = split(request, ' ')[1];
    return std::string(path.substr(path.rfind('/') + 1));
  }

  std::string answer_hub(const std::string& request) {
    hub_saw_token = request.find("Bearer test-token") != std::string::npos;
    if (!refusal.empty() && refusals_left-- > 0) return refusal;
    const std::string name = file_in(request);
    if (!exists(fixture(model) / name)) return reply(404, "X-Error-Code: EntryNotFound\r\n");
    const std::string bytes = contents(fixture(model) / name);
    const std::string revision = "X-Repo-Commit: " + commit + "\r\n";
    if (!name.ends_with(".json")) {
      return reply(302,
                   revision +
                       (tells_sizes ? fmt::format("X-Linked-Size: {}\r\n", bytes.size()) : "") +
                       fmt::format("X-Linked-Etag: \"{}\"\r\nLocation: {}/{}\r\n",
                                   checksum(G_CHECKSUM_SHA256, bytes), files.url, name),
                   5, request.starts_with("GET") ? "Found" : "");
    }
    if (request.find("/api/") == std::string::npos)
      return reply(307, "Location: /api/resolve-cache/" + name + "\r\n");
    const std::string etag =
        checksum(G_CHECKSUM_SHA1, fmt::format("blob {}", bytes.size()) + '\0' + bytes);
    return reply(200, revision + "ETag: W/\"" + etag + "\"\r\n",
                 tells_sizes ? std::optional(bytes.size()) : std::nullopt,
                 request.starts_with("GET") ? bytes : "");
  }

  std::string answer_files(const std::string& request) {
    if (ascii_lowercase(request).find("authorization") != std::string::npos) files_saw_token = true;
    const auto range = request.find("bytes=");
    const std::size_t from =
        range == std::string::npos || ignores_range ? 0 : std::stoul(request.substr(range + 6));
    last_start = from;
    const std::string body = contents(fixture(model) / file_in(request)).substr(from);
    return reply(from > 0 ? 206 : 200, "", body.size(), spoil(body));
  }

  Path download() { return download_model("test/model", model_types(), progress); }

  std::string model;
  TemporaryFolder cache;
  Progress progress;
  std::string refusal;
  std::atomic<int> refusals_left = 1000;
  std::atomic<bool> tells_sizes = true;
  std::function<std::string(std::string)> spoil = [](std::string body) { return body; };
  std::atomic<bool> ignores_range = false, hub_saw_token = false, files_saw_token = false;
  std::atomic<std::size_t> last_start = 0;
  MockServer files{[this](const std::string& request) { return answer_files(request); }};
  MockServer hub{[this](const std::string& request) { return answer_hub(request); }};
};

}  // namespace

TEST_CASE("a download lands in the standard layout, and the token stays with the hub") {
  MockHub mock(GENERATE("xlnet", "xlnet-legacy", "xlnet-shards"));
  const Path repository = mock.cache / "models--test--model";
  CHECK(mock.download() == repository / "snapshots" / commit);
  CHECK(contents(repository / "refs" / "main") == commit);
#if !defined(_WIN32)  // There a snapshot holds the files themselves.
  CHECK(read_symlink(repository / "snapshots" / commit / "config.json").parent_path() ==
        "../../blobs");
#endif
  CHECK(load_language_model("test/model").network->info().layers == 3);
  CHECK(cached_models(model_types()) == std::vector<std::string>{"test/model"});
  CHECK(mock.hub_saw_token);
  CHECK_FALSE(mock.files_saw_token);
}

TEST_CASE("a download that is cut resumes, or starts again if the server ignores the range") {
  MockHub mock;
  mock.ignores_range = GENERATE(false, true);
  mock.tells_sizes = GENERATE(true, false);
  mock.spoil = [count = 0](std::string body) mutable {
    return ++count <= 2 ? body.substr(0, 5000) : body;
  };
  CHECK((contents(mock.download() / "model.safetensors") ==
         contents(fixture("xlnet/model.safetensors"))));
  CHECK(mock.last_start == (mock.ignores_range ? 0 : 10000));
}

TEST_CASE("a mirror that passes requests on is followed, and only the mirror gets the token") {
  MockHub mock("bert");
  std::atomic<bool> mirror_saw_token = false;
  const MockServer mirror([&](const std::string& request) {
    mirror_saw_token = request.find("Bearer test-token") != std::string::npos;
    return reply(308, fmt::format("Location: {}{}\r\n", mock.hub.url, split(request, ' ')[1]));
  });
  g_setenv("HF_ENDPOINT", mirror.url.c_str(), TRUE);
  CHECK((contents(mock.download() / "model.safetensors") ==
         contents(fixture("bert/model.safetensors"))));
  CHECK(mirror_saw_token);
  CHECK_FALSE(mock.hub_saw_token);
  CHECK_FALSE(mock.files_saw_token);
}

TEST_CASE("a mirror may keep the files at its own origin") {
  MockHub mock;
  const MockServer mirror([&](const std::string& request) {
    if (request.find("/store/") != std::string::npos) return mock.answer_files(request);
    return replaced(mock.answer_hub(request), mock.files.url, "/store");
  });
  g_setenv("HF_ENDPOINT", mirror.url.c_str(), TRUE);
  CHECK(exists(mock.download() / "model.safetensors"));
}

TEST_CASE("a download brings the files of added tokens") {
  const TemporaryFolder model;
  copy(fixture("bert"), model.path);
  for (const char* name : {"added_tokens.json", "special_tokens_map.json"})
    write_file(model / name, "{}");
  MockHub mock(model.path.string());
  const Path folder = mock.download();
  CHECK(contents(folder / "added_tokens.json") == "{}");
  CHECK(contents(folder / "special_tokens_map.json") == "{}");
}

TEST_CASE("a busy hub is asked again, and the wait can be cancelled") {
  MockHub mock;
  const int status = GENERATE(429, 503);
  mock.refusal = reply(status, "Retry-After: 0\r\n");
  mock.refusals_left = 2;
  CHECK(exists(mock.download() / "model.safetensors"));
  mock.refusal = reply(status, "Retry-After: 60\r\n");
  mock.refusals_left = 1;
  const std::jthread canceller([&] {
    while (mock.refusals_left > 0) std::this_thread::yield();
    mock.progress.cancel();
  });
  CHECK_THROWS_AS(mock.download(), Cancelled);
}

TEST_CASE("the hub's variables may name the home folder and other variables") {
  const std::string home = g_get_home_dir();
  g_setenv("HOME", home.c_str(), TRUE);
  CHECK(expanded_path("~") == home);
  CHECK(expanded_path("$HOME/hf") == home + "/hf");
  CHECK(expanded_path("${HOME}x/~/$NO_SUCH_VARIABLE") == home + "x/~/$NO_SUCH_VARIABLE");
  const MockHub restoring;
  g_setenv("HF_HUB_CACHE", "$HOME/hf", TRUE);
  CHECK(hub_cache() == home + "/hf");
}

TEST_CASE("a cancelled download keeps its part, and names no revision") {
  MockHub mock;
  mock.spoil = [&, count = 0](std::string body) mutable {
    if (++count == 2) mock.progress.cancel();
    return count <= 2 ? body.substr(0, 5000) : body;
  };
  CHECK_THROWS_AS(mock.download(), Cancelled);
  CHECK_FALSE(find_cached_model("test/model"));
  CHECK(cli({"download", "test/model"}).status == 0);
  CHECK(mock.last_start >= 5000);
}

TEST_CASE("a failed download names the cause, and leaves no model") {
  MockHub mock;
  SECTION("wrong bytes") {
    mock.spoil = [](std::string body) { return body.replace(100, 1, "!"); };
    CHECK_REFUSED(mock.download(), "checksum");
  }
  SECTION("no bytes") {
    mock.spoil = [](const std::string&) { return ""; };
    CHECK_REFUSED(mock.download(), "it resumes");
  }
  SECTION("error replies") {
    for (const auto& each : std::vector<std::pair<std::string, std::string>>{
             {reply(401, ""), "Check the spelling"},
             {reply(403, "X-Error-Code: GatedRepo\r\n"), "gated"},
             {reply(503, "Retry-After: 0\r\n"), "503"},
             {reply(429, "Retry-After: 3600\r\n"), "429"},
             {reply(401, "X-Error-Message: Invalid credentials in Authorization header\r\n"),
              "rejected the token from HF_TOKEN"},
             {reply(307, "Location: /again\r\n"), "circles"},
             {reply(200, "X-Repo-Commit: ../..\r\nETag: x\r\n"), "not from a Hugging Face hub"}}) {
      mock.refusal = each.first;
      CHECK_REFUSED(mock.download(), each.second);
    }
  }
  SECTION("offline") {
    g_setenv("HF_HUB_OFFLINE", "Yes", TRUE);
    CHECK_REFUSED(mock.download(), "HF_HUB_OFFLINE");
    g_unsetenv("HF_HUB_OFFLINE");
  }
  CHECK_FALSE(find_cached_model("test/model"));
}
