#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/base/progress.hpp"

namespace permlens {

struct HttpReply {
  long status = 0;
  std::map<std::string, std::string> headers;  // names in lower case
  std::string redirect;                        // absolute, if there is one
  std::string failure;                         // why the transfer broke off, if it did
  bool is_untrusted = false;                   // the failure is about certificates

  [[nodiscard]] std::string header(const std::string& name) const {
    return headers.contains(name) ? headers.at(name) : "";
  }
};

/// Gets the reply so far and the next bytes of its body. It may throw.
using BodyReader = std::function<void(const HttpReply&, std::string_view)>;

/// One GET, or a HEAD if there is no `read_body`. It follows no redirect, so that the caller
/// decides which host sees which header.
HttpReply http_request(const std::string& url, const std::vector<std::string>& headers,
                       const BodyReader& read_body, const Progress& progress);

struct WebOrigin {
  std::string scheme, host, port;

  bool operator==(const WebOrigin&) const = default;
};
/// Empty if the address is malformed.
WebOrigin origin_of(const std::string& url);

}  // namespace permlens
