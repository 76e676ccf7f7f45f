#include "core/check/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace permlens {
namespace {

std::string python_value(const std::string& key, const std::string& value) {
  if (key == "family" || key == "ones" || key == "empty-row") return "\"" + value + "\"";
  if (std::string_view(check_option(key).placeholder).find(',') == std::string_view::npos)
    return value;
  std::vector<std::string> items;
  for (const std::string_view item : split(value, ',')) {
    if (item == empty_list) break;
    const auto ends = split(item, '-');
    const bool is_range = key == "blocks" || (ends.size() == 2 && !ends[0].empty());
    items.push_back(is_range ? fmt::format("{}range({}, {})", key == "blocks" ? "" : "*", ends[0],
                                           parse_integer(ends.back()).value_or(0) + 1)
                             : std::string(item));
  }
  return "[" + joined(items, ", ") + "]";
}

}  // namespace

const std::vector<CheckOption>& check_options() {
  static const std::vector<CheckOption> all{
      {"targets", "4,2", tr("Targets"), tr("The positions that are predicted, such as 4,2")},
      {"replaced", "2,5", tr("Replaced"), tr("Positions whose input is <mask> in your code")},
      {"order", "3,2,4,1", tr("Order meant"), tr("The order that the mask was meant to give")},
      {"kept", "2", tr("Kept"), tr("Targets whose input keeps its token")},
      {"prefix", "P", tr("Prefix"), tr("How many slots at the start all read each other")},
      {"documents", "3,2", tr("Documents"), tr("The lengths of the packed documents")},
      {"window", "W", tr_context("rule", "Window"),
       tr("How many slots a row reads, up to and including its own")},
      {"blocks", "3-5,9-12", tr("Blocks"),
       tr("Runs of slots that all read each other and are not predicted, as in an image")},
      {"parents", "0,1,1,2", tr("Tree"),
       tr("Each row’s parent in a tree of drafts, with 0 for none")},
      {"cache", "N", tr("Cache"), tr("How many columns come before the first row’s own")},
      {"length", "N", tr("Length"), tr("How many tokens the text has")},
      {"spans", "4,2-3", tr("Spans"), tr("The spans to generate, in their order, such as 4,2-3")},
      {"block", "B", tr("Block"), tr("How many tokens a block has")},
      {"reuse-len", "N", verbatim("reuse_len"),
       tr("XLNet’s cut: this many positions come first, and see none of the rest")},
      {"perm-size", "N", verbatim("perm_size"),
       tr("XLNet shuffles blocks of this size alike, and takes them from left to right")},
      {"slots", "1,-,2", tr("Slots"), tr("The token that each slot carries, or - for none")},
      {"predicts", "2:2", tr("Predicts"), tr("Which slot predicts which token, as slot:token")},
      {"forbidden", "3,4", tr("Forbidden"), tr("Tokens that no prediction may know")},
      {"layers", "N", tr("Layers"), tr("The model’s depth (default: any, but 1 for PARSeq)")}};
  return all;
}

const CheckOption& check_option(std::string_view key) {
  const auto found = std::ranges::find(check_options(), key, &CheckOption::key);
  if (found == check_options().end()) throw std::logic_error("No such option");
  return *found;
}

CheckOptions merged(CheckOptions first, const CheckOptions& second) {
  first.insert(second.begin(), second.end());
  return first;
}

Message option_name(const std::string& key, Spelling spelling) {
  if (spelling == Spelling::python) return replaced(key, "-", "_");
  const auto found = std::ranges::find(check_options(), key, &CheckOption::key);
  if (spelling == Spelling::command_line || found == check_options().end()) return "--" + key;
  return tr_context("field", "“{name}”", {{"name", found->label}});
}

std::string options_text(const CheckOptions& options, Spelling spelling) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : options) {
    const std::string part = spelling == Spelling::python
                                 ? replaced(key, "-", "_") + "=" + python_value(key, value)
                                 : fmt::format("--{} {}", key, value);
    parts.insert(key == "family" ? parts.begin() : parts.end(), part);
  }
  return joined(parts, spelling == Spelling::python ? ", " : " ");
}

CheckOptions parse_options_text(std::string_view text) {
  CheckOptions options;
  std::string key;
  for (const std::string_view word : split(trimmed(text), ' ')) {
    if (word.starts_with("--")) {
      key = word.substr(2);
    } else if (!word.empty()) {
      if (key.empty()) break;
      options[std::exchange(key, "")] = word;
    }
  }
  return options;
}

std::string numbers_text(const std::vector<int>& indices, int origin) {
  std::vector<std::string> numbers;
  numbers.reserve(indices.size());
  for (const int index : indices) numbers.push_back(std::to_string(index + origin));
  return joined(numbers, ",");
}

std::vector<Span> runs_of(const std::vector<int>& positions, int most_single) {
  std::vector<Span> runs;
  for (const int position : positions) {
    if (count_of(positions) > most_single && !runs.empty() && runs.back().last + 1 == position) {
      ++runs.back().last;
    } else {
      runs.push_back({position, position});
    }
  }
  return runs;
}

std::string positions_text(const std::vector<int>& positions, int origin) {
  return spans_text(runs_of(positions, 16), origin);
}

std::string spans_text(const std::vector<Span>& spans, int origin) {
  std::vector<std::string> items;
  items.reserve(spans.size());
  for (const auto [first, last] : spans)
    items.push_back(first == last ? std::to_string(first + origin)
                                  : fmt::format("{}-{}", first + origin, last + origin));
  return items.empty() ? empty_list : joined(items, ",");
}

}  // namespace permlens
