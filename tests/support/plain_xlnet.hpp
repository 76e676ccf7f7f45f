#pragma once

#include "core/base/files.hpp"
#include "core/model/request.hpp"

namespace permlens::test {

/// XLNet in double precision and plain loops, sharing no arithmetic with the product.
struct PlainResult {
  using Vector = std::vector<double>;
  std::array<std::vector<std::vector<std::vector<Vector>>>, 2>
      attention;                  // [stream][layer][head][row]
  std::vector<Vector> log_probs;  // [position][id]
};

/// Without memory or segments, which the fixtures from transformers cover.
PlainResult plain_xlnet(const Path& folder, const Request& request);

}  // namespace permlens::test
