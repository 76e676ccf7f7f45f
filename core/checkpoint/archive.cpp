#include "core/checkpoint/archive.hpp"

#include <zip.h>

#include "core/checkpoint/tensor_index.hpp"

namespace permlens {

Archive::Archive(Path file) : file_(std::move(file)) {
  zip_t* opened = zip_open(file_.string().c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr) fail_damaged_weights(file_, tr("Its zip directory is missing."));
  zip_.reset(opened, zip_discard);
}

std::vector<Archive::Entry> Archive::entries() const {
  std::vector<Entry> all;
  const std::uint64_t whole = file_size(file_);
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
    zip_stat_t entry;
    // PyTorch never compresses, so no entry can be larger than the file.
    if (zip_stat_index(zip_.get(), index, 0, &entry) != 0 || entry.comp_method != ZIP_CM_STORE ||
        entry.size > whole) {
      fail_damaged_weights(file_, tr("An entry is compressed or has an impossible size."));
    }
    all.push_back({entry.name, entry.size});
  }
  return all;
}

void Archive::open(const std::string& name, std::uint64_t offset) {
  zip_file_t* opened = zip_fopen(zip_.get(), name.c_str(), 0);
  if (opened == nullptr) fail_damaged_weights(file_, tr("An entry cannot be opened."));
  entry_.reset(opened, zip_fclose);
  if (offset > 0 && zip_fseek(opened, static_cast<zip_int64_t>(offset), SEEK_SET) != 0)
    fail_damaged_weights(file_, tr("It ends within a tensor."));
}

void Archive::read(char* bytes, std::size_t count) {
  if (zip_fread(entry_.get(), bytes, count) != static_cast<zip_int64_t>(count))
    fail_damaged_weights(file_, tr("It ends within a tensor."));
}

}  // namespace permlens
