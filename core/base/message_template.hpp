#pragma once

#include "core/base/message.hpp"

namespace permlens {

/// What `tr` and its relatives record for `Language`. The pointers are to string literals.
struct Message::Template {
  const char* context = "";
  const char* english = "";
  const char* english_plural = nullptr;  // null unless `count` chooses the form
  long long count = 0;
  std::vector<Argument> arguments;
};

}  // namespace permlens
