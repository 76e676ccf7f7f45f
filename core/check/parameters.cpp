#include "core/check/parameters.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// One option's text, in the numbers of its spelling.
class OptionText {
 public:
  OptionText(const std::string& key, std::string text, Spelling spelling)
      : key_(key),
        name_(option_name(key, spelling)),
        text_(std::move(text)),
        origin_(origin_of(spelling)) {
    if (text_.size() > max_setting_bytes) fail_on_form();
  }

  [[nodiscard]] std::vector<int> positions(int count) const {
    std::vector<int> numbers;
    for (const auto [first, last] : spans(count)) {
      for (int position = first; position <= last; ++position) numbers.push_back(position);
    }
    return numbers;
  }

  /// A row's parent comes before it. The number before the first row's stands for none.
  [[nodiscard]] std::vector<int> parents() const {
    std::vector<int> numbers = parse_integers(text_, name_);
    if (numbers.empty()) fail_on_form();
    for (int row = 0; row < count_of(numbers); ++row) {
      if (numbers[row] < origin_ - 1 || numbers[row] >= row + origin_)
        fail(
            "In {option}, row {row} has the parent {parent}. Give an earlier row, or {none} for "
            "none.",
            {{"option", name_},
             {"row", row + origin_},
             {"parent", numbers[row]},
             {"none", origin_ - 1}});
      numbers[row] -= origin_;
    }
    return numbers;
  }

  [[nodiscard]] Order order(int count, int seed) const {
    if (origin_ == 1) return Order::parse(text_, count, seed);
    // The list is checked without its ties, so that a mistake is named as this door counts.
    OptionText flat = *this;
    flat.text_ = replaced(text_, "+", ",");
    const std::vector<int> steps = flat.positions(count);
    if (count_of(steps) != count)
      fail_with(tr_plural("The order has {count} step, but the input’s length is {length}.",
                          "The order has {count} steps, but the input’s length is {length}.",
                          count_of(steps), {{"length", count}}));
    return Order::parse(text_, count, seed, origin_);
  }

  [[nodiscard]] std::vector<int> lengths(int total) const {
    std::vector<int> numbers = parse_integers(text_, name_);
    if (numbers.empty() || std::ranges::min(numbers) < 1) fail_on_form();
    if (const long long sum = std::accumulate(numbers.begin(), numbers.end(), 0LL); sum > total)
      fail("The lengths in {option} add up to {sum}, but the text’s is {length}.",
           {{"option", name_}, {"sum", sum}, {"length", total}});
    return numbers;
  }

  [[nodiscard]] std::vector<Span> spans(int count) const {
    std::vector<Span> list;
    std::vector<bool> is_taken(count);
    if (text_ == empty_list && key_ != "spans") return list;
    for (const std::string& item : items()) {
      const auto ends =
          item.starts_with('-') ? std::vector<std::string_view>{item} : split(item, '-');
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
    for (const char* separator : {"->", "→", ",", "、", ";", "[", "]", "(", ")", "\t", "\r", "\n"})
      plain = replaced(std::move(plain), separator, " ");
    std::vector<std::string> words;
    for (const std::string_view word : split(plain, ' ')) {
      if (!word.empty()) words.emplace_back(word);
    }
    if (words.empty() || count_of(words) > max_mask_side) fail_on_form();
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

std::optional<int> read_count(const CheckOptions& options, const std::string& key,
                              Spelling spelling, int highest, int lowest) {
  const auto found = options.find(key);
  if (found == options.end() || found->second.empty()) return std::nullopt;
  return parse_bounded_integer(normalized(found->second, NormalForm::nfkc), lowest, highest,
                               option_name(key, spelling));
}

void read_parameters(Parameters& parameters, const CheckOptions& options, Spelling spelling) {
  const int length = parameters.length;
  const int seed = options.contains("seed")
                       ? parse_bounded_integer(options.at("seed"), 0, INT_MAX, verbatim("--seed"))
                       : 0;
  for (const auto& [key, value] : options) {
    if (key == "recipe") parameters.recipe = parse_name<Recipe>(value, option_name(key, spelling));
    if (std::ranges::count(check_options(), key, &CheckOption::key) == 0 || value.empty()) continue;
    const OptionText text(key, value, spelling);
    if (key == "order") parameters.order = text.order(length, seed);
    if (key == "targets") parameters.targets = text.positions(length);
    if (key == "replaced") parameters.replaced = text.positions(length);
    if (key == "kept") parameters.kept = text.positions(length);
    if (key == "forbidden") parameters.forbidden = text.positions(length);
    if (key == "documents") parameters.rules.documents = text.lengths(length);
    if (key == "blocks") parameters.rules.blocks = text.spans(length);
    if (key == "parents") parameters.rules.parents = text.parents();
    if (key == "spans") parameters.spans = text.spans(length);
    if (key == "slots") parameters.slots = text.tokens(length);
    if (key == "predicts") parameters.predicts = text.losses(max_mask_side, length);
  }
  if (options.contains("predict"))
    parameters.predict = read_count(options, "predict", spelling, length);
  parameters.prefix = read_count(options, "prefix", spelling, length);
  parameters.rules.window = read_count(options, "window", spelling, INT_MAX - 1);
  if (!parameters.cache)
    parameters.cache = read_count(options, "cache", spelling, max_mask_side, 0);
  parameters.block = read_count(options, "block", spelling, length);
  parameters.reuse_len = read_count(options, "reuse-len", spelling, std::max(1, length - 1));
  parameters.perm_size = read_count(options, "perm-size", spelling, length);
}

std::string parameter_text(const Parameters& parameters, std::string_view key, Spelling spelling) {
  const int origin = origin_of(spelling);
  const auto number = [](std::optional<int> value) { return value ? std::to_string(*value) : ""; };
  const auto place = [&](int index) { return std::to_string(index + origin); };
  if (key == "order") return parameters.order ? parameters.order->text(",", origin) : "";
  if (key == "targets")
    return parameters.targets ? positions_text(*parameters.targets, origin) : "";
  if (key == "replaced") return numbers_text(parameters.replaced, origin);
  if (key == "kept") return numbers_text(parameters.kept, origin);
  if (key == "forbidden") return numbers_text(parameters.forbidden, origin);
  const Rules& rules = parameters.rules;
  if (key == "documents") return numbers_text(rules.documents, 0);
  if (key == "window") return number(rules.window);
  if (key == "blocks") return rules.blocks ? spans_text(*rules.blocks, origin) : "";
  if (key == "parents") return numbers_text(rules.parents, origin);
  if (key == "cache") return number(parameters.cache);
  if (key == "spans") return spans_text(parameters.spans, origin);
  if (key == "length") return number(parameters.length);
  if (key == "prefix") return number(parameters.prefix);
  if (key == "block") return number(parameters.block);
  if (key == "reuse-len") return number(parameters.reuse_len);
  if (key == "perm-size") return number(parameters.perm_size);
  std::vector<std::string> items;
  if (key == "slots") {
    for (const int token : parameters.slots)
      items.push_back(token == no_token ? "-" : place(token));
  } else if (key == "predicts") {
    for (const auto [slot, token] : parameters.predicts)
      items.push_back(place(slot) + ":" + place(token));
  }
  return joined(items, ",");
}

}  // namespace permlens
