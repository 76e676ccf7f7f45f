#include "core/paste/statements.hpp"

#include "core/base/ascii.hpp"
#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

bool continues_identifier(char letter) { return is_ascii_alphanumeric(letter) || letter == '_'; }

bool ends_with_one(std::string_view text) {
  const std::string last = ascii_lowercase(trimmed(text));
  const std::size_t length = last.ends_with("true") ? 4 : (last.ends_with('1') ? 1 : 0);
  if (length == 0 || length == last.size()) return length > 0;
  const char previous = last[last.size() - length - 1];
  return !continues_identifier(previous) && previous != '.' && previous != '-';
}

/// After a colon, as in "layer 1: hidden", only a whole sentence counts.
std::optional<Ones> meaning_at_start(std::string_view text, bool may_be_one_word) {
  constexpr std::array<std::pair<std::string_view, Ones>, 7> meanings{
      {{"the row may attend to the column", Ones::visible},
       {"the row may not attend to the column", Ones::hidden},
       {"the row may read the column", Ones::visible},
       {"the row may not read the column", Ones::hidden},
       {"visible", Ones::visible},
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
    if (!has_any_of(line, "=:")) continue;
    for (std::size_t sign = 0; sign < line.size(); ++sign) {
      if (line[sign] != '=' && line[sign] != ':') continue;
      const auto length = std::min<std::size_t>(sign, 12);
      if (!ends_with_one(line.substr(sign - length, length))) continue;
      if (const auto ones = meaning_at_start(line.substr(sign + 1, reach), line[sign] == '='))
        statements.push_back({*ones, number});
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

std::string find_family_options(std::string_view text) {
  const auto start = text.find("--family");
  if (start == text.npos) return {};
  text = text.substr(start, max_text_bytes);
  return std::string(trimmed(text.substr(0, text.find_first_of("\"\n"))));
}

}  // namespace permlens
