#include "core/hub/download.hpp"

#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/config.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/checkpoint/weights.hpp"
#include "core/hub/hub_client.hpp"
#include "core/native/disk.hpp"
#include "core/text/tokenizer.hpp"

namespace permlens {
namespace {

constexpr int most_fruitless_tries = 3;

struct RemoteFile {
  std::string name;
  std::string etag;
  std::optional<std::uint64_t> size;  // a mirror may not say
};

/// The server's hashes become file names, so they must be nothing else.
bool is_hash(const std::string& text) {
  return (text.size() == 40 || text.size() == 64) &&
         text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// A large file is named by its SHA-256, and a small one by Git's SHA-1 of it as a blob.
bool matches_checksum(const Path& file, const RemoteFile& remote, const Progress& progress) {
  const bool is_git = remote.etag.size() == 40;
  const std::unique_ptr<GChecksum, decltype(&g_checksum_free)> sum(
      g_checksum_new(is_git ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256), g_checksum_free);
  const auto feed = [&](const char* bytes, std::streamsize count) {
    g_checksum_update(sum.get(), reinterpret_cast<const guchar*>(bytes), count);
  };
  const std::string blob = fmt::format("blob {}", file_size(file));
  if (is_git) feed(blob.c_str(), std::ssize(blob) + 1);
  std::ifstream stream(file, std::ios::binary);
  std::vector<char> block(1 << 20);
  while (stream.read(block.data(), std::ssize(block)) || stream.gcount() > 0) {
    feed(block.data(), stream.gcount());
    progress.throw_if_cancelled();
  }
  return remote.etag == g_checksum_get_string(sum.get());
}

class Download {
 public:
  Download(std::string name, Progress& progress)
      : name_(std::move(name)),
        progress_(progress),
        repository_(repository_folder(name_)),
        hub_(name_, progress) {}

  Path run(const std::vector<std::string>& types) {
    const auto config_file = look_up("config.json");
    if (!config_file)
      fail("{model} has no config.json, so it is not a transformers model.", {{"model", name_}});
    fetch(*config_file);
    const Config config(snapshot() / "config.json");
    if (config.has("model_type") && std::ranges::count(types, config.text("model_type", "")) == 0)
      config.refuse_type(types);

    std::vector<RemoteFile> files = look_up_weights();
    for (const char* name : tokenizer_file_names) {
      if (const auto file = look_up(name)) files.insert(files.begin(), *file);
    }
    for (const RemoteFile& file : files) total_bytes_ += file.size.value_or(0);
    for (const RemoteFile& file : files) {
      fetch(file);
      done_bytes_ += file.size.value_or(0);
    }
    // Last, so that a revision is never named before it is whole.
    create_directories(repository_ / "refs");
    write_file(repository_ / "refs" / "main", commit_);
    return snapshot();
  }

 private:
  [[nodiscard]] Path snapshot() const { return repository_ / "snapshots" / commit_; }

  std::optional<RemoteFile> look_up(const std::string& file) {
    const HttpReply reply = hub_.request(commit_.empty() ? "main" : commit_, file, 0, nullptr);
    const std::string code = reply.header("x-error-code");
    if (reply.status == 404 && (code.empty() || code == "EntryNotFound")) return std::nullopt;
    if (!reply.failure.empty() || reply.status >= 400) hub_.refuse(reply, file);
    const auto either = [&](const char* linked, const char* plain) {
      return reply.header(reply.header(linked).empty() ? plain : linked);
    };
    const std::string etag =
        replaced(replaced(either("x-linked-etag", "etag"), "W/", ""), "\"", "");
    if (commit_.empty()) commit_ = reply.header("x-repo-commit");
    if (!is_hash(etag) || !is_hash(commit_))
      fail(
          "The answer for {file} has no revision or checksum, so it is not from a Hugging Face "
          "hub. Check HF_ENDPOINT and any proxy.",
          {{"file", file}});
    // A redirect's own length is not the file's.
    const std::string size = reply.redirect.empty() ? either("x-linked-size", "content-length")
                                                    : reply.header("x-linked-size");
    RemoteFile remote{file, etag};
    if (!size.empty()) remote.size = g_ascii_strtoull(size.c_str(), nullptr, 10);
    return remote;
  }

  std::vector<RemoteFile> look_up_weights() {
    for (const std::string name : weight_files) {
      const auto file = look_up(name);
      if (!file) continue;
      if (!name.ends_with(".json")) return {*file};
      fetch(*file);
      std::vector<RemoteFile> shards;
      for (const std::string& shard : shard_names(snapshot() / name)) {
        const auto remote = look_up(shard);
        if (!remote) fail("{model} lacks its shard {shard}.", {{"model", name_}, {"shard", shard}});
        shards.push_back(*remote);
      }
      return shards;
    }
    fail("{model} has no PyTorch or safetensors weights.", {{"model", name_}});
  }

  void fetch(const RemoteFile& file) {
    const Path blob = repository_ / "blobs" / file.etag;
    const Path locks = hub_cache() / ".locks" / repository_.filename();
    std::error_code problem;
    for (const Path& folder : {blob.parent_path(), snapshot(), locks}) {
      create_directories(folder, problem);
      if (problem)
        fail("Cannot write to the model cache {folder}: {reason}. Set HF_HOME to another folder.",
             {{"folder", shown(hub_cache())}, {"reason", problem.message()}});
    }
    const FileLock lock(locks / (file.etag + ".lock"));
    if (!lock.is_held())
      fail(
          "Another program is downloading {model} just now, or the cache is read-only. Try again "
          "when it is done.",
          {{"model", name_}});
    if (!exists(blob) || (file.size && file_size(blob) != file.size)) {
      const Path partial = blob.string() + ".incomplete";
      transfer(file, partial);
      if (!matches_checksum(partial, file, progress_)) {
        remove(partial);
        fail(
            "{file} of {model} arrived damaged: its checksum is wrong. It was discarded; try "
            "again.",
            {{"file", file.name}, {"model", name_}});
      }
      rename(partial, blob);
    }
    remove(snapshot() / file.name, problem);
    create_symlink(Path("../../blobs") / file.etag, snapshot() / file.name, problem);
    if (problem) copy_file(blob, snapshot() / file.name);  // where there are no links
  }

  [[nodiscard]] double share_done(std::uint64_t have) const {
    const auto done = static_cast<double>(done_bytes_ + have);
    return total_bytes_ > 0 ? std::min(1.0, done / static_cast<double>(total_bytes_)) : 0;
  }

  void transfer(const RemoteFile& file, const Path& partial) {
    std::ofstream out(partial, std::ios::binary | std::ios::app);
    std::uint64_t have = file_size(partial);
    std::uint64_t furthest = have;
    for (int fruitless = 0; !file.size || have < file.size;) {
      bool has_begun = false;
      const HttpReply reply = hub_.request(
          commit_, file.name, have, [&](const HttpReply& so_far, std::string_view bytes) {
            if (so_far.status != 200 && so_far.status != 206) return;
            if (!std::exchange(has_begun, true) && so_far.status == 200)
              resize_file(partial, have = 0);  // the range was ignored
            if (file.size && have + bytes.size() > file.size)
              fail("The hub sent more of {file} than it announced. Try again.",
                   {{"file", file.name}});
            if (!out.write(bytes.data(), std::ssize(bytes)).flush())
              fail("Cannot write to {folder}. Free some disk space and try again; it resumes.",
                   {{"folder", shown(hub_cache())}});
            have += bytes.size();
            progress_.report(share_done(have));
          });
      // With no size, the file has ended once a reply does, or a range lies beyond it.
      const bool is_whole = reply.failure.empty() && (reply.status < 300 || reply.status == 416);
      if (!file.size && is_whole) return;
      fruitless = have > furthest ? 0 : fruitless + 1;
      furthest = std::max(furthest, have);
      if (reply.status >= 400 || reply.is_untrusted || fruitless == most_fruitless_tries)
        hub_.refuse(reply, file.name);
    }
  }

  std::string name_;
  Progress& progress_;
  Path repository_;
  HubClient hub_;
  std::string commit_;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t done_bytes_ = 0;
};

}  // namespace

Path download_model(const std::string& name, const std::vector<std::string>& types,
                    Progress& progress) {
  if (!is_hub_name(name))
    fail("\"{name}\" is not a Hugging Face name. They look like openai-community/gpt2.",
         {{"name", excerpt(name)}});
  for (const char* variable : {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"}) {
    if (!is_switched_on(variable)) continue;
    if (const auto folder = find_cached_model(name)) return *folder;
    fail("{variable} is set, so {name} cannot be downloaded. Unset it and try again.",
         {{"variable", verbatim(variable)}, {"name", name}});
  }
  return Download(name, progress).run(types);
}

}  // namespace permlens
