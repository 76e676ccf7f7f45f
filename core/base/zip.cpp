#include "core/base/zip.hpp"

#include <zip.h>

#include <memory>
#include <new>

namespace permlens {

std::string zipped(const std::vector<ZipEntry>& entries) {
  const auto check = [](bool worked) {
    if (!worked) throw std::bad_alloc();  // all of it is in memory
  };
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  check(buffer != nullptr);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  check(archive != nullptr);
  zip_source_keep(buffer.get());  // the archive frees it too
  for (const auto& [name, bytes] : entries) {
    zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, 0);
    check(index >= 0);
    constexpr zip_uint16_t first_of_january_1980 = (1 << 5) + 1;
    zip_file_set_dostime(archive.get(), index, 0, first_of_january_1980, 0);
    zip_set_file_compression(archive.get(), index,
                             name.ends_with(".png") ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 5);
  }
  check(zip_close(archive.get()) == 0);
  static_cast<void>(archive.release());

  zip_stat_t status;
  check(zip_source_stat(buffer.get(), &status) == 0 && zip_source_open(buffer.get()) == 0);
  std::string bytes(status.size, '\0');
  check(zip_source_read(buffer.get(), bytes.data(), bytes.size()) ==
        static_cast<zip_int64_t>(bytes.size()));
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace permlens
