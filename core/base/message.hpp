#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Everything that a person reads is a `Message`: a whole English sentence with named arguments,
// which a `Language` turns into text when it is shown. xgettext collects the calls of `tr`,
// `tr_plural`, `tr_context` and `fail`.

namespace permlens {

/// A string literal. Only literals can be extracted for translation.
struct Literal {
  template <std::size_t Size>
  constexpr Literal(const char (&literal)[Size]) : text(literal) {}  // NOLINT(*-avoid-c-arrays)

  const char* text;
};

class Message {
 public:
  struct Template;

  Message();
  /// Text that no language changes: a token, a path, a number, a formula.
  Message(std::string text);
  template <std::integral Number>
  Message(Number number) : Message(std::to_string(number)) {}
  /// A literal has to say what it is, with `tr` or `verbatim`.
  Message(const char*) = delete;
  explicit Message(std::shared_ptr<const Template> pattern);

  // Not inline: there are thousands of calls, and they would take much of the compile time.
  Message(const Message& other);
  Message(Message&& other) noexcept;
  Message& operator=(const Message& other);
  Message& operator=(Message&& other) noexcept;
  ~Message();

  [[nodiscard]] bool empty() const { return !template_ && text_.empty(); }

 private:
  friend class Language;

  std::string text_;
  std::shared_ptr<const Template> template_;
};

/// Fills "{name}" in a message. Its value is never searched for further names.
struct Argument {
  const char* name;
  Message value;
};
using ArgumentList = std::initializer_list<Argument>;

Message tr(Literal english, ArgumentList arguments = {});
/// `count` chooses the form, and fills "{count}".
Message tr_plural(Literal one, Literal many, long long count, ArgumentList arguments = {});
/// For words that are translated differently from place to place.
Message tr_context(Literal context, Literal english, ArgumentList arguments = {});
Message verbatim(std::string_view text);

/// Whole sentences, one after another. Empty ones are passed over.
Message sentences(const std::vector<Message>& parts);
/// The same, each on a line of its own.
Message lines_of(const std::vector<Message>& parts);
/// "a, b and c"; past `most` items, "a, b and 7 more".
Message listed(std::vector<Message> items, int most = 6);

}  // namespace permlens
