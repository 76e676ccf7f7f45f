#include "core/base/message.hpp"

#include <algorithm>
#include <span>

#include "core/base/message_template.hpp"

namespace permlens {
namespace {

Message from_template(Message::Template pattern) {
  return Message(std::make_shared<const Message::Template>(std::move(pattern)));
}

using JoinTwo = Message (*)(const Message&, const Message&);

/// By halves, so that a long list does not nest deeply.
Message join_all(std::span<const Message> parts, JoinTwo join) {
  if (parts.size() < 2) return parts.empty() ? Message() : parts[0];
  const std::size_t half = parts.size() / 2;
  return join(join_all(parts.first(half), join), join_all(parts.subspan(half), join));
}

std::vector<Message> without_empty(std::vector<Message> parts) {
  std::erase_if(parts, [](const Message& part) { return part.empty(); });
  return parts;
}

}  // namespace

Message::Message() = default;
Message::Message(std::string text) : text_(std::move(text)) {}
Message::Message(std::shared_ptr<const Template> pattern) : template_(std::move(pattern)) {}
Message::Message(const Message& other) = default;
Message::Message(Message&& other) noexcept = default;
Message& Message::operator=(const Message& other) = default;
Message& Message::operator=(Message&& other) noexcept = default;
Message::~Message() = default;

Message verbatim(std::string_view text) { return std::string(text); }

Message tr(Literal english, ArgumentList arguments) {
  return from_template({"", english.text, nullptr, 0, arguments});
}

Message tr_plural(Literal one, Literal many, long long count, ArgumentList arguments) {
  return from_template({"", one.text, many.text, count, arguments});
}

Message tr_context(Literal context, Literal english, ArgumentList arguments) {
  return from_template({context.text, english.text, nullptr, 0, arguments});
}

Message sentences(const std::vector<Message>& parts) {
  return join_all(without_empty(parts), [](const Message& first, const Message& second) {
    // Translators: what stands between two sentences.
    return tr_context("sentences", "{first} {second}", {{"first", first}, {"second", second}});
  });
}

Message lines_of(const std::vector<Message>& parts) {
  return join_all(without_empty(parts), [](const Message& first, const Message& second) {
    return from_template(
        {"", "{first}\n{second}", nullptr, 0, {{"first", first}, {"second", second}}});
  });
}

Message listed(std::vector<Message> items, int most) {
  if (items.size() < 2) return items.empty() ? Message() : std::move(items[0]);
  const auto first_items = [&](std::size_t count) {
    return join_all(std::span(items).first(count), [](const Message& first, const Message& second) {
      // Translators: what stands between two items of a list.
      return tr_context("list", "{first}, {second}", {{"first", first}, {"second", second}});
    });
  };
  if (std::ssize(items) > most) {
    const int named = std::max(most - 1, 1);
    return tr_plural("{items} and {count} more", "{items} and {count} more",
                     std::ssize(items) - named, {{"items", first_items(named)}});
  }
  return tr_context("list", "{items} and {last}",
                    {{"items", first_items(items.size() - 1)}, {"last", items.back()}});
}

}  // namespace permlens
