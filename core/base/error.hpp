#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace permlens {

/// Bad input. The message is for the user: it names the cause and, where it can, the next step.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw Error(fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace permlens
