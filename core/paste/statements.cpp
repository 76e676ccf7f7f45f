#include "core/paste/statements.hpp"

#include "core/base/ascii.hpp"
#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

bool continues_identifier(char letter) { return is_ascii_alphanumeric(letter) || letter == '_'; }

/// The 1 or 0, or True or False, with which the text ends.
std::optional<bool> bit_at_end(std::string_view text) {
  const std::string last = ascii_lowercase(trimmed(text));
  for (const std::string_view word : {"1", "true", "0", "false"}) {
    if (!last.ends_with(word)) continue;
    const char previous = last.size() > word.size() ? last[last.size() - word.size() - 1] : ' ';
    if (!continues_identifier(previous) && previous != '.' && previous != '-')
      return word == "1" || word == "true";
  }
  return std::nullopt;
}

bool has_one_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return has_part(text, part); });
}

/// Whether a statement gives the variable another value from its own.
bool changes_variable(std::string_view line, std::string_view name) {
  line = trimmed(line);
  if (name.empty() || !line.starts_with(name)) return false;
  line = trimmed(line.substr(name.size()));
  if (line.starts_with('=')) {
    const bool is_cast = has_one_of(line, {".to(", ".cuda(", "unsqueeze", "[None"});
    return has_part(line, name) && !is_cast;
  }
  if (line.starts_with('[')) return has_one_of(line, {"] = ", "]=0", "]=1"});
  return line.starts_with('.')
             ? has_part(line, "_(")
             : line.size() > 1 && line[1] == '=' && has_any_of(line.substr(0, 1), "*+-|&^");
}

/// After a colon, as in "layer 1: hidden", only a whole sentence counts.
std::optional<Ones> meaning_at_start(std::string_view text, bool may_be_one_word) {
  constexpr std::array<std::pair<std::string_view, Ones>, 11> meanings{
      {{"the row may attend to the column", Ones::visible},
       {"the row may not attend to the column", Ones::hidden},
       {"the row may read the column", Ones::visible},
       {"the row may not read the column", Ones::hidden},
       {"visible", Ones::visible},
       {"attend", Ones::visible},
       {"allowed", Ones::visible},
       {"keep", Ones::visible},
       {"blocked", Ones::hidden},
       {"hidden", Ones::hidden},
       {"masked", Ones::hidden}}};
  const std::string words = ascii_lowercase(trimmed(text)) + ' ';
  for (const auto& [phrase, ones] : meanings) {
    if (words.starts_with(phrase) && !continues_identifier(words[phrase.size()]) &&
        (may_be_one_word || has_part(phrase, " ")))
      return ones;
  }
  return std::nullopt;
}

/// The table on the statement's line, or else the next that is some kind of mask, or else the last.
const NumberTable* subject_of(const OnesStatement& statement, const ChosenTables& chosen) {
  const NumberTable* subject = nullptr;
  for (const NumberTable& table : chosen.all) {
    const bool is_mask = &table == chosen.mask || has_part(table.name, "mask") ||
                         (!table.is_minor && !is_companion_name(table.name));
    if (is_mask) subject = &table;
    if (is_mask && table.last_line >= statement.line) break;
  }
  return subject;
}

}  // namespace

std::vector<OnesStatement> find_ones_statements(std::string_view text) {
  constexpr std::size_t reach = 48;
  std::vector<OnesStatement> statements;
  for (int number = 1; !text.empty(); ++number) {
    const auto line = take_line(text);
    constexpr std::string_view verb = " means ";
    if (!has_any_of(line, "=:") && !has_part(line, verb)) continue;
    for (std::size_t sign = 0; sign < line.size(); ++sign) {
      const bool is_verb = line.substr(sign).starts_with(verb);
      if (line[sign] != '=' && line[sign] != ':' && !is_verb) continue;
      const auto length = std::min<std::size_t>(sign, 12);
      const std::optional<bool> bit = bit_at_end(line.substr(sign - length, length));
      if (!bit) continue;
      if (const auto ones = meaning_at_start(line.substr(sign + (is_verb ? verb.size() : 1), reach),
                                             line[sign] != ':'))
        statements.push_back(
            {*bit == (*ones == Ones::hidden) ? Ones::hidden : Ones::visible, number});
      if (count_of(statements) > max_pasted_masks) return statements;
    }
  }
  return statements;
}

std::optional<Ones> stated_ones(const NumberTable& table, const ChosenTables& chosen,
                                std::span<const OnesStatement> statements) {
  if (table.name.ends_with("_visible")) return Ones::visible;
  const NumberTable* partner = &table == chosen.mask ? chosen.content : chosen.mask;
  for (const NumberTable* subject : {&table, partner}) {
    const OnesStatement* first = nullptr;
    for (const OnesStatement& statement : statements) {
      if (subject_of(statement, chosen) != subject) continue;
      if (first == nullptr) first = &statement;
      if (first->ones == statement.ones) continue;
      const bool hides = first->ones == Ones::hidden;
      fail(
          "Line {hidden} says that 1 is hidden, but line {visible} that it is visible. Leave out "
          "the wrong one.",
          {{"hidden", hides ? first->line : statement.line},
           {"visible", hides ? statement.line : first->line}});
    }
    if (first != nullptr) return first->ones;
  }
  return std::nullopt;
}

void refuse_changed_table(std::string_view text, const NumberTable& table) {
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (number < table.line) continue;
    line = line.substr(0, line.find('#'));
    bool is_changed = number > table.last_line && changes_variable(line, table.name);
    if (const auto start = line.find('['); number == table.line && start != line.npos) {
      const auto before = line.substr(0, start);
      is_changed = has_one_of(
          before.substr(before.find_last_of("=:") + 1),
          {"~", "1 -", "1-", "1. -", "1.0 -", "triu", "tril", "logical_not", "transpose"});
    }
    if (const auto end = line.rfind("]]"); number == table.last_line && has_part(line, "]")) {
      const auto after = line.substr(end != line.npos ? end : line.rfind(']'));
      is_changed =
          is_changed || has_one_of(after, {").T", "].T", ".mT", ".t(", ".transpose", ".permute",
                                           "== 0", "==0", "!= 1", "< 0", ".triu", ".tril",
                                           ".logical_not", ".masked_fill", ".fill_", "* -", "*-"});
    }
    if (is_changed)
      fail(
          "Line {line} changes the mask, and permlens runs no code. Print the result, and give "
          "that.",
          {{"line", number}});
  }
}

std::optional<int> find_window(std::string_view text) {
  constexpr std::string_view name = "sliding_window";
  const auto start = text.find(name);
  if (start == text.npos || (start > 0 && continues_identifier(text[start - 1])))
    return std::nullopt;
  text = text.substr(start + name.size(), 32);
  text.remove_prefix(std::min(text.find_first_not_of("\"' =:"), text.size()));
  return parse_integer(text.substr(0, text.find_first_not_of("0123456789")));
}

bool is_typed_float(std::string_view text, const NumberTable& table) {
  for (int number = 1; number <= table.last_line && !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if ((number == table.line || number == table.last_line) && has_one_of(line, {"float", "Float"}))
      return true;
  }
  return false;
}

std::string find_family_options(std::string_view text) {
  auto start = text.find("--family");
  // Another program may have such an option too.
  while (start != text.npos &&
         !has_one_of(last_filled_line(text.substr(0, start + 1)), {"permlens", "\"options\""}))
    start = text.find("--family", std::min(text.find('\n', start), text.size()));
  if (start == text.npos) return {};
  text = text.substr(start, max_text_bytes);
  return std::string(trimmed(text.substr(0, text.find_first_of("\"\n"))));
}

}  // namespace permlens
