#include "core/check/parameters.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// One option's text, read in the door's own numbers.
class OptionText {
 public:
  OptionText(const std::string& key, std::string text, Door door)
      : key_(key), name_(option_name(key, door)), text_(std::move(text)), origin_(origin_of(door)) {
    if (text_.size() > max_text_bytes) fail_on_form();
  }

  [[nodiscard]] std::vector<int> positions(int count) const {
    std::vector<int> numbers = parse_integers(text_, name_);
    if (numbers.empty())
      fail("{option} is empty. Give positions such as 4,2.", {{"option", name_}});
    std::vector<bool> is_taken(count);
    for (int& number : numbers) {
      number = index(number, count);
      if (is_taken[number])
        fail("{option} repeats {position}.", {{"option", name_}, {"position", number + origin_}});
      is_taken[number] = true;
    }
    return numbers;
  }

  [[nodiscard]] Order order(int count, int seed) const {
    if (origin_ == 1) return Order::parse(text_, count, seed);
    const std::vector<int> steps = positions(count);
    if (count_of(steps) != count)
      fail_with(tr_plural("The order has {count} step, but the input’s length is {length}.",
                          "The order has {count} steps, but the input’s length is {length}.",
                          count_of(steps), {{"length", count}}));
    return Order(steps);
  }

  [[nodiscard]] std::vector<int> lengths(int total) const {
    std::vector<int> numbers = parse_integers(text_, name_);
    if (numbers.empty() || std::ranges::min(numbers) < 1) fail_on_form();
    if (const long long sum = std::accumulate(numbers.begin(), numbers.end(), 0LL); sum != total)
      fail("The lengths in {option} add up to {sum}, but the text’s is {length}.",
           {{"option", name_}, {"sum", sum}, {"length", total}});
    return numbers;
  }

  [[nodiscard]] std::vector<Span> spans(int count) const {
    std::vector<Span> list;
    std::vector<bool> is_taken(count);
    for (const std::string& item : items()) {
      const auto ends = split(item, '-');
      const Span span{index(ends.front(), count), index(ends.back(), count)};
      if (ends.size() > 2 || span.last < span.first) fail_on_form();
      for (int position = span.first; position <= span.last; ++position) {
        if (is_taken[position])
          fail("{option} repeats {position}.",
               {{"option", name_}, {"position", position + origin_}});
        is_taken[position] = true;
      }
      list.push_back(span);
    }
    return list;
  }

  [[nodiscard]] std::vector<int> tokens(int count) const {
    std::vector<int> list;
    for (const std::string& item : items())
      list.push_back(item == "-" ? no_token : index(item, count));
    return list;
  }

  [[nodiscard]] std::vector<Loss> losses(int slots, int count) const {
    std::vector<Loss> list;
    for (const std::string& item : items()) {
      const auto halves = split(item, ':');
      if (halves.size() != 2) fail_on_form();
      list.push_back({index(halves[0], slots), index(halves[1], count)});
    }
    return list;
  }

 private:
  [[noreturn]] void fail_on_form() const {
    fail("{option} is \"{text}\". Write it like {example}.",
         {{"option", name_},
          {"text", excerpt(text_)},
          {"example", verbatim(check_option(key_).placeholder)}});
  }

  [[nodiscard]] int index(int number, int count) const {
    if (number < origin_ || number - origin_ >= count)
      fail("{position} in {name} is out of range: positions run from {first} to {last}.",
           {{"position", number},
            {"name", name_},
            {"first", origin_},
            {"last", count - 1 + origin_}});
    return number - origin_;
  }

  [[nodiscard]] int index(std::string_view word, int count) const {
    const std::optional<int> number = parse_integer(word);
    if (!number) fail_on_form();
    return index(*number, count);
  }

  [[nodiscard]] std::vector<std::string> items() const {
    std::string plain = normalized(text_, NormalForm::nfkc);
    for (const char* dash : {"–", "−"}) plain = replaced(std::move(plain), dash, "-");
    for (const char* separator : {",", "、", ";", "[", "]"})
      plain = replaced(std::move(plain), separator, " ");
    std::vector<std::string> words;
    for (const std::string_view word : split(plain, ' ')) {
      if (!word.empty()) words.emplace_back(word);
    }
    if (words.empty() || count_of(words) > max_tokens) fail_on_form();
    return words;
  }

  std::string key_;
  Message name_;
  std::string text_;
  int origin_;
};

}  // namespace

std::vector<int> Parameters::targets_or_default() const {
  if (targets) return *targets;
  const Order steps = order_or_default();
  return {steps.positions().end() - predict.value_or(length), steps.positions().end()};
}

std::optional<int> read_count(const CheckOptions& options, const std::string& key, Door door,
                              int highest) {
  const auto found = options.find(key);
  if (found == options.end()) return std::nullopt;
  return parse_bounded_integer(normalized(found->second, NormalForm::nfkc), 1, highest,
                               option_name(key, door));
}

void read_parameters(Parameters& parameters, const CheckOptions& options, Door door) {
  const int length = parameters.length;
  const int seed = options.contains("seed")
                       ? parse_bounded_integer(options.at("seed"), 0, INT_MAX, verbatim("--seed"))
                       : 0;
  for (const auto& [key, value] : options) {
    if (key == "recipe") parameters.recipe = parse_name<Recipe>(value, option_name(key, door));
    if (std::ranges::count(check_options(), key, &CheckOption::key) == 0) continue;
    const OptionText text(key, value, door);
    if (key == "order") parameters.order = text.order(length, seed);
    if (key == "targets") parameters.targets = text.positions(length);
    if (key == "replaced") parameters.replaced = text.positions(length);
    if (key == "kept") parameters.kept = text.positions(length);
    if (key == "forbidden") parameters.forbidden = text.positions(length);
    if (key == "documents") parameters.documents = text.lengths(length);
    if (key == "spans") parameters.spans = text.spans(length);
    if (key == "slots") parameters.slots = text.tokens(length);
    if (key == "predicts") parameters.predicts = text.losses(max_tokens, length);
  }
  if (options.contains("predict"))
    parameters.predict = read_count(options, "predict", door, length);
  parameters.prefix = read_count(options, "prefix", door, length);
  parameters.block = read_count(options, "block", door, length);
  parameters.reuse_len = read_count(options, "reuse-len", door, std::max(1, length - 1));
  parameters.perm_size = read_count(options, "perm-size", door, length);
}

std::string parameter_text(const Parameters& parameters, std::string_view key, Door door) {
  const int origin = origin_of(door);
  const auto number = [](std::optional<int> value) { return value ? std::to_string(*value) : ""; };
  const auto place = [&](int index) { return std::to_string(index + origin); };
  if (key == "order")
    return parameters.order ? numbers_text(parameters.order->positions(), origin) : "";
  if (key == "targets") return parameters.targets ? numbers_text(*parameters.targets, origin) : "";
  if (key == "replaced") return numbers_text(parameters.replaced, origin);
  if (key == "kept") return numbers_text(parameters.kept, origin);
  if (key == "forbidden") return numbers_text(parameters.forbidden, origin);
  if (key == "documents") return numbers_text(parameters.documents, 0);
  if (key == "length") return number(parameters.length);
  if (key == "prefix") return number(parameters.prefix);
  if (key == "block") return number(parameters.block);
  if (key == "reuse-len") return number(parameters.reuse_len);
  if (key == "perm-size") return number(parameters.perm_size);
  std::vector<std::string> items;
  if (key == "spans") {
    for (const auto [first, last] : parameters.spans)
      items.push_back(first == last ? place(first) : place(first) + "-" + place(last));
  } else if (key == "slots") {
    for (const int token : parameters.slots)
      items.push_back(token == no_token ? "-" : place(token));
  } else if (key == "predicts") {
    for (const auto [slot, token] : parameters.predicts)
      items.push_back(place(slot) + ":" + place(token));
  }
  return joined(items, ",");
}

}  // namespace permlens
