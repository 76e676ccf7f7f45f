
#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/plm/number_text.hpp"

namespace permlens {
namespace {

bool opens(char letter) { return letter == '[' || letter == '('; }
bool closes(char letter) { return letter == ']' || letter == ')'; }

/// Reads from the first bracket to its partner, and checks that lists at one depth are equally
/// long.
NumberTable parse_nested(std::string_view text) {
  NumberTable table;
  std::vector<long long> open;  // items so far in each unclosed list
  std::size_t value_depth = 0;
  int row = 1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (opens(letter)) {
      if (!open.empty()) ++open.back();
      open.push_back(0);
      if (count_of(open) > max_nesting)
        fail("The mask's brackets are nested more than {limit} deep.", {{"limit", max_nesting}});
      if (open.size() > table.shape.size()) table.shape.push_back(-1);
    } else if (closes(letter)) {
      long long& expected = table.shape[open.size() - 1];
      if (expected >= 0 && expected != open.back()) {
        fail_with(
            tr_plural("Row {row} of the mask has {count} value, but the first has {expected}.",
                      "Row {row} of the mask has {count} values, but the first has {expected}.",
                      open.back(), {{"row", row}, {"expected", expected}}));
      }
      expected = open.back();
      if (open.size() == value_depth) ++row;
      open.pop_back();
      if (open.empty()) return table;
    } else if (letter != ',' && !is_ascii_space(letter)) {
      const auto cell = text.substr(index, text.find_first_of(",[]() \t\n", index) - index);
      const auto value = parse_value(cell);
      if (!value) fail_on_cell(cell, CountedIn::rows, row, open.back() + 1);
      if (value_depth == 0) value_depth = table.shape.size();
      if (open.size() != value_depth)
        fail("The mask's brackets do not match at row {row}.", {{"row", row}});
      if (count_of(table.values) == max_tokens * max_tokens) fail_too_large();
      table.values.push_back(*value);
      ++open.back();
      index += cell.size() - 1;
    }
  }
  fail("The mask breaks off at row {row}: a closing bracket is missing.", {{"row", row}});
}

/// A list of lists within a longer text.
struct Candidate {
  std::string_view text;
  bool is_named = false;  // "perm_mask" stands before it
  bool has_rows = false;  // unlike input ids, or the index in "mask[[0]]"
};

/// The start of "[[" or "[(", with or without blanks between; titles may hold single brackets.
std::size_t find_nested(std::string_view text) {
  for (auto index = text.find('['); index != std::string_view::npos;
       index = text.find('[', index + 1)) {
    const auto next = text.find_first_not_of(" \t\n", index + 1);
    if (next != std::string_view::npos && opens(text[next])) return index;
  }
  return std::string_view::npos;
}

std::vector<Candidate> find_candidates(std::string_view text) {
  std::vector<Candidate> found;
  for (auto start = find_nested(text); start != std::string_view::npos; start = find_nested(text)) {
    if (count_of(found) == max_tokens) fail_too_large();
    Candidate& candidate = found.emplace_back();
    candidate.is_named = text.substr(0, start).find("perm_mask") != std::string_view::npos;
    std::size_t end = start;
    bool has_closed = false;
    for (int depth = 0; end < text.size() && (end == start || depth > 0); ++end) {
      depth += opens(text[end]) ? 1 : (closes(text[end]) ? -1 : 0);
      has_closed = has_closed || closes(text[end]);
      candidate.has_rows = candidate.has_rows || (has_closed && opens(text[end]));
    }
    candidate.text = text.substr(start, end - start);
    text.remove_prefix(end);
  }
  return found;
}

}  // namespace

std::optional<NumberTable> parse_nested_lists(std::string_view text) {
  std::vector<Candidate> candidates = find_candidates(text);
  if (candidates.empty()) return std::nullopt;
  const int count = count_of(candidates);
  for (const auto mark : {&Candidate::has_rows, &Candidate::is_named}) {
    if (std::ranges::any_of(candidates, mark))
      std::erase_if(candidates, [&](const Candidate& each) { return !(each.*mark); });
  }
  const auto line_of = [&](int index) {
    return std::count(text.data(), candidates[index].text.data(), '\n') + 1;
  };
  if (candidates.size() > 1) {
    fail(
        "There are {count} matrices here, the first two at lines {first} and {second}. Give only "
        "the mask.",
        {{"count", candidates.size()}, {"first", line_of(0)}, {"second", line_of(1)}});
  }
  NumberTable table = parse_nested(candidates[0].text);
  if (count > 1) {
    table.notes.push_back(candidates[0].is_named
                              ? tr("Of {count} matrices, perm_mask was read.", {{"count", count}})
                              : tr("Of {count} matrices, the one at line {line} was read.",
                                   {{"count", count}, {"line", line_of(0)}}));
  }
  return table;
}

}  // namespace permlens
