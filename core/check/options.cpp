#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/check/parameters.hpp"

// The options' names, and how each door spells them.

namespace permlens {

const std::vector<CheckOption>& check_options() {
  static const std::vector<CheckOption> all{
      {"targets", "4,2", tr("Targets"), tr("The positions that are predicted, such as 4,2")},
      {"replaced", "2,5", tr("Replaced"), tr("Positions whose input is <mask> in your code")},
      {"order", "3,2,4,1", tr("Order meant"), tr("The order that the mask was meant to give")},
      {"kept", "2", tr("Kept"), tr("Targets whose input keeps its token")},
      {"prefix", "P", tr("Prefix"), tr("How many slots at the start all read each other")},
      {"documents", "3,2", tr("Documents"), tr("The lengths of the packed documents")},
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

Message option_name(const std::string& key, Door door) {
  if (door == Door::python) return replaced(key, "-", "_");
  const auto found = std::ranges::find(check_options(), key, &CheckOption::key);
  if (door == Door::command_line || found == check_options().end()) return "--" + key;
  return tr_context("field", "“{name}”", {{"name", found->label}});
}

std::string options_text(const CheckOptions& options, Door door) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : options) {
    std::string part = fmt::format("--{} {}", key, value);
    if (door == Door::python) {
      const bool is_list = key == "documents" || key == "targets" || key == "order";
      const bool is_number = parse_integer(value).has_value();
      part = replaced(key, "-", "_") + "=" +
             (is_list ? "[" + replaced(value, ",", ", ") + "]"
                      : (is_number ? value : "\"" + value + "\""));
    }
    parts.insert(key == "family" ? parts.begin() : parts.end(), part);
  }
  return joined(parts, door == Door::python ? ", " : " ");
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

}  // namespace permlens
