#include "core/base/po_file.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

PluralRule plural_rule_in(std::string_view header, const std::string& tag) {
  constexpr std::string_view field = "Plural-Forms:";
  for (const std::string_view line : split(header, '\n')) {
    if (!line.starts_with(field)) continue;
    const std::string_view written = trimmed(line.substr(field.size()));
    std::string rule(written);
    std::erase_if(rule, [](char letter) {
      return letter == ' ' || letter == '(' || letter == ')' || letter == ';';
    });
    if (rule == "nplurals=1plural=0") return PluralRule::one_form;
    if (rule == "nplurals=2plural=n!=1") return PluralRule::plural_unless_one;
    if (rule == "nplurals=2plural=n>1") return PluralRule::plural_above_one;
    fail(
        "The translation {tag} has the plural rule \"{rule}\". permlens knows a single form, "
        "n != 1 and n > 1.",
        {{"tag", tag}, {"rule", verbatim(written)}});
  }
  return PluralRule::plural_unless_one;
}

class PoReader {
 public:
  explicit PoReader(const std::string& tag) : tag_(tag) {}

  PoFile read(std::string_view text) && {
    for (const std::string_view line : split(text, '\n')) {
      ++line_number_;
      read_line(trimmed(line));
    }
    if (last_ != Field::none && last_ != Field::form) refuse_line();
    finish_entry();
    return std::move(file_);
  }

 private:
  /// In the sequence in which an entry has them.
  enum class Field { none, context, english, english_plural, form };

  [[noreturn]] void refuse_line() const {
    fail("The translation {tag} is damaged at line {line}.",
         {{"tag", tag_}, {"line", line_number_}});
  }

  void read_line(std::string_view line) {
    if (line.empty()) return;
    if (line.starts_with('#')) {
      finish_entry();
      if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) is_fuzzy_ = true;
      if (line.starts_with("#~")) is_fuzzy_ = false;  // the flag was the obsolete entry's
      return;
    }
    const auto quote = line.find('"');
    if (quote == std::string_view::npos) refuse_line();
    if (quote > 0) begin_field(trimmed(line.substr(0, quote)));
    const std::string text = unquoted(line.substr(quote));
    if (last_ == Field::none) refuse_line();
    if (last_ == Field::context) entry_.context += text;
    if (last_ == Field::english) entry_.english += text;
    if (last_ == Field::form) entry_.forms.back() += text;
  }

  void begin_field(std::string_view keyword) {
    if (keyword == "msgctxt" || keyword == "msgid") finish_entry();
    const std::string next_form = "msgstr[" + std::to_string(entry_.forms.size()) + "]";
    if (keyword == "msgctxt" && last_ == Field::none) {
      last_ = Field::context;
    } else if (keyword == "msgid" && last_ < Field::english) {
      last_ = Field::english;
    } else if (keyword == "msgid_plural" && last_ == Field::english) {
      last_ = Field::english_plural;
    } else if ((keyword == "msgstr" && last_ == Field::english) ||
               (keyword == next_form && last_ > Field::english)) {
      last_ = Field::form;
      entry_.forms.emplace_back();
    } else {
      refuse_line();
    }
  }

  [[nodiscard]] std::string unquoted(std::string_view quoted) const {
    constexpr std::string_view escapes = "abfnrtv\\\"";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\\"";
    std::string text;
    std::size_t index = 1;
    for (; index + 1 < quoted.size() && quoted[index] != '"'; ++index) {
      if (quoted[index] != '\\') {
        text += quoted[index];
        continue;
      }
      const auto escape = escapes.find(quoted[++index]);
      if (escape == std::string_view::npos) refuse_line();
      text += meanings[escape];
    }
    if (quoted.substr(index) != "\"") refuse_line();
    return text;
  }

  void finish_entry() {
    if (last_ != Field::form) return;
    // As in gettext, the header counts even while it is fuzzy.
    if (entry_.english.empty() && entry_.context.empty()) {
      file_.plural_rule = plural_rule_in(entry_.forms[0], tag_);
    } else if (!is_fuzzy_) {
      file_.entries.push_back(std::move(entry_));
    }
    entry_ = {};
    last_ = Field::none;
    is_fuzzy_ = false;
  }

  const std::string& tag_;
  PoFile file_;
  PoEntry entry_;
  Field last_ = Field::none;
  bool is_fuzzy_ = false;
  int line_number_ = 0;
};

}  // namespace

PoFile parse_po(std::string_view text, const std::string& tag) {
  return PoReader(tag).read(decode_text(text, tag));
}

}  // namespace permlens
