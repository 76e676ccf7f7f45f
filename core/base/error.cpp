#include "core/base/error.hpp"

#include <new>

#include "core/base/language.hpp"
#include "core/base/progress.hpp"
#include "core/base/unicode.hpp"

namespace permlens {

Error::Error(Message message)
    : std::runtime_error(in_english(message)), message_(std::move(message)) {}

void fail(Literal english, ArgumentList arguments) { throw Error(tr(english, arguments)); }

void fail_with(Message message) { throw Error(std::move(message)); }

Message message_of(const std::exception& error) {
  if (const auto* own = dynamic_cast<const Error*>(&error)) return own->message();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return tr("There is not enough memory. Use a shorter text or a smaller model.");
  if (dynamic_cast<const Cancelled*>(&error) != nullptr) return tr("The work was cancelled.");
  return encode_utf8(decode_utf8(error.what()));
}

}  // namespace permlens
