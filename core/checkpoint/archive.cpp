#include "core/checkpoint/archive.hpp"

#include <zip.h>

#include <fstream>
#include <memory>

#include "core/checkpoint/tensor_index.hpp"

namespace permlens {
namespace {

std::shared_ptr<zip_t> open_zip(const Path& file) {
  zip_t* opened = zip_open(file.string().c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr) fail_damaged_weights(file, tr("Its zip directory is missing."));
  return {opened, zip_discard};
}

class EntryReader {
 public:
  EntryReader(const Path& file, std::string name)
      : file_(file), name_(std::move(name)), zip_(open_zip(file)) {
    zip_stat_t entry;
    is_stored_ =
        zip_stat(zip_.get(), name_.c_str(), 0, &entry) == 0 && entry.comp_method == ZIP_CM_STORE;
  }

  void operator()(std::uint64_t offset, std::span<char> bytes) {
    if (!entry_ || (!is_stored_ && offset < offset_)) rewind();
    if (is_stored_ && offset != offset_ &&
        zip_fseek(entry_.get(), static_cast<zip_int64_t>(offset), SEEK_SET) == 0)
      offset_ = offset;
    for (std::vector<char> skipped; offset_ < offset; read(skipped))
      skipped.resize(std::min<std::uint64_t>(offset - offset_, 1 << 16));
    read(bytes);
  }

 private:
  void rewind() {
    zip_file_t* opened = zip_fopen(zip_.get(), name_.c_str(), 0);
    if (opened == nullptr) fail_damaged_weights(file_, tr("An entry cannot be opened."));
    entry_.reset(opened, zip_fclose);
    offset_ = 0;
  }

  void read(std::span<char> bytes) {
    if (zip_fread(entry_.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
      fail_damaged_weights(file_, tr("It ends within a tensor."));
    offset_ += bytes.size();
  }

  Path file_;
  std::string name_;
  std::shared_ptr<zip_t> zip_;
  std::shared_ptr<zip_file_t> entry_;
  bool is_stored_ = false;
  std::uint64_t offset_ = 0;
};

}  // namespace

std::vector<ArchiveEntry> archive_entries(const Path& file) {
  const auto zip = open_zip(file);
  std::vector<ArchiveEntry> all;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
    zip_stat_t entry;
    if (zip_stat_index(zip.get(), index, 0, &entry) != 0)
      fail_damaged_weights(file, tr("An entry cannot be opened."));
    all.push_back({entry.name, entry.size});
  }
  return all;
}

ReadBytes open_bytes(const Path& file, const std::string& entry) {
  if (!entry.empty()) return EntryReader(file, entry);
  // It keeps its buffer, since libc++ would otherwise read a few bytes at a time.
  const auto stream = std::make_shared<std::ifstream>(file, std::ios::binary);
  return [stream, file](std::uint64_t offset, std::span<char> bytes) {
    if (!stream->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes)))
      fail_damaged_weights(file, tr("It ends within a tensor."));
  };
}

}  // namespace permlens
