#pragma once

#include <stdexcept>

#include "core/base/message.hpp"

namespace permlens {

/// Bad input. The message is for the user: it names the cause and, where it can, the next step.
/// `what` gives it in English.
class Error : public std::runtime_error {
 public:
  explicit Error(Message message);
  [[nodiscard]] const Message& message() const { return message_; }

 private:
  Message message_;
};

[[noreturn]] void fail(Literal english, ArgumentList arguments = {});
[[noreturn]] void fail_with(Message message);

/// What to tell the user about any exception, a lack of memory included.
Message message_of(const std::exception& error);

}  // namespace permlens
