#include <array>

#include "core/base/ascii.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {
namespace {

constexpr std::size_t longest_log_prefix = 200;

/// The length of the start of `text` that is `pattern` but for its numbers, or 0.
std::size_t match_but_for_numbers(std::string_view text, std::string_view pattern) {
  std::size_t length = 0;
  for (std::size_t index = 0; index < pattern.size();) {
    if (length == text.size()) return 0;
    if (is_ascii_digit(pattern[index]) && is_ascii_digit(text[length])) {
      while (index < pattern.size() && is_ascii_digit(pattern[index])) ++index;
      while (length < text.size() && is_ascii_digit(text[length])) ++length;
    } else if (pattern[index++] != text[length++]) {
      return 0;
    }
  }
  return length;
}

bool starts_with_log_level(std::string_view word) {
  constexpr std::array levels{"INFO", "DEBUG", "WARN", "ERROR", "CRITICAL", "TRACE"};
  return std::ranges::any_of(levels, [&](const char* level) { return word.starts_with(level); });
}

bool starts_with_timestamp(std::string_view word) {
  return match_but_for_numbers(word, "0:0:0") > 0 || match_but_for_numbers(word, "0-0-0") > 0 ||
         (match_but_for_numbers(word, "0/0/0") > 0 && !consists_of(word, "01/"));
}

/// The length of the field of a log line with which `text` starts, or 0.
std::size_t log_field_length(std::string_view text, bool is_first) {
  const auto word = text.substr(0, text.find_first_of(" \t"));
  if (const auto tag = match_but_for_numbers(text, "[0,0]<stdout>:"); tag > 0)
    return tag;  // mpirun's
  if (word.starts_with('[') || word.starts_with('(')) {
    const auto end = text.find_first_of("[]()", 1);
    if (end == text.npos || text[end] == '[' || text[end] == '(') return 0;
    const auto inside = trimmed(text.substr(1, end - 1));
    const bool is_field = starts_with_log_level(inside) || starts_with_timestamp(inside) ||
                          has_part(ascii_lowercase(inside), "rank") || has_part(inside, "pid=") ||
                          has_part(inside, ".py");
    return is_field ? end + (text.substr(end + 1).starts_with(':') ? 2 : 1) : 0;
  }
  if (starts_with_timestamp(word)) return word.size();
  if (starts_with_log_level(word)) {  // alone, or as in "INFO:root:message"
    const auto colon = word.find(':');
    if (colon == word.npos) return std::ranges::all_of(word, is_ascii_letter) ? word.size() : 0;
    const auto second = word.find(':', colon + 1);
    return (second == word.npos ? colon : second) + 1;
  }
  if (is_first || word.empty()) return 0;
  if (word == "-" || word == "|" || word == ">>" || has_part(word, ".py:")) return word.size();
  const auto next = trimmed(text.substr(word.size()));
  const bool is_logger = (is_ascii_letter(word[0]) || word[0] == '_') && !parse_value(word) &&
                         (next.starts_with("- ") || starts_with_log_level(next));
  return is_logger ? word.size() : 0;
}

std::size_t log_prefix_length(std::string_view line) {
  line = line.substr(0, longest_log_prefix);
  std::size_t length = 0;
  for (std::size_t start = 0; start < line.size(); start = line.find_first_not_of(" \t", length)) {
    const auto field = log_field_length(line.substr(start), length == 0);
    if (field == 0) break;
    length = start + field;
  }
  return length;
}

/// What stands before the first list of values on a line.
std::string_view before_first_list(std::string_view line) {
  line = line.substr(0, longest_log_prefix);
  for (auto open = line.find('['); open != line.npos; open = line.find('[', open + 1)) {
    const auto start = line.find_first_not_of("[ ", open);
    if (start == line.npos) break;
    const auto end = line.find_first_of(", ]", start);
    const bool is_tag = end != line.npos && line[end] == ']';  // such as a process's "[3]"
    if (!is_tag && parse_value(line.substr(start, end - start)))
      return line.substr(0, line.substr(0, open).find_last_not_of(' ') + 1);
  }
  return {};
}

/// A prefix of any other form shows where it is repeated in the middle of a list of lists.
std::string_view prefix_within_list(std::string_view text) {
  for (auto line = take_line(text); !text.empty();) {
    const auto next = take_line(text);
    if (has_part(line, "[") && std::ranges::count(line, '[') > std::ranges::count(line, ']')) {
      const auto prefix = before_first_list(next);
      const bool is_code = has_part(prefix, "#") || prefix.ends_with('(') || prefix.ends_with(',');
      if (!is_code && !consists_of(prefix, " \t\"'.") && match_but_for_numbers(line, prefix) > 0)
        return prefix;
    }
    line = next;
  }
  return {};
}

}  // namespace

std::string without_log_prefixes(std::string_view text) {
  std::string bare;
  bare.reserve(text.size() + 1);
  for (std::string_view rank; !text.empty();) {
    const auto line = take_line(text);
    const auto prefix = line.substr(0, log_prefix_length(line));
    if (const auto start = prefix.find("rank"); start != prefix.npos) {
      // Another process's rows are set apart, as by an empty line.
      const auto next = prefix.substr(start, prefix.find(']', start) - start);
      if (!rank.empty() && next != rank) bare += row_break;
      rank = next;
    }
    bare.append(line.substr(prefix.size())) += '\n';
  }
  const auto prefix = prefix_within_list(bare);
  if (prefix.empty()) return bare;
  std::string barer;
  for (std::string_view rest = bare; !rest.empty();) {
    const auto line = take_line(rest);
    barer.append(line.substr(match_but_for_numbers(line, prefix))) += '\n';
  }
  return barer;
}

}  // namespace permlens
