#pragma once

#include <cstdint>

#include "core/base/message.hpp"
#include "core/hub/http.hpp"

namespace permlens {

/// Requests for the files of one model, to the hub or mirror that the environment names.
class HubClient {
 public:
  HubClient(std::string model, const Progress& progress);

  /// A GET from byte `from` on, or a HEAD if there is no `read_body`. It follows redirects, but a
  /// HEAD stops at the first answer that describes the file. While the hub is busy, it waits.
  [[nodiscard]] HttpReply request(const std::string& revision, const std::string& file,
                                  std::uint64_t from, const BodyReader& read_body) const;
  /// Says why a request for `file` failed.
  [[noreturn]] void refuse(const HttpReply& reply, const std::string& file) const;

 private:
  [[nodiscard]] HttpReply request_patiently(const std::string& url, std::uint64_t from,
                                            const BodyReader& read_body) const;

  std::string model_;
  const Progress& progress_;
  std::string endpoint_;
  std::string token_;
  std::string token_source_;  // a variable or a file
};

/// Whether an environment variable says yes, as huggingface_hub reads it.
bool is_switched_on(const char* variable);

}  // namespace permlens
