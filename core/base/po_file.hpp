#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace permlens {

enum class PluralRule { one_form, plural_unless_one, plural_above_one };

struct PoEntry {
  std::string context;
  std::string english;
  std::vector<std::string> forms;
};

/// The translations of a gettext .po file, without those that are fuzzy or obsolete.
struct PoFile {
  PluralRule plural_rule = PluralRule::plural_unless_one;
  std::vector<PoEntry> entries;
};

/// `tag` names it in errors.
PoFile parse_po(std::string_view text, const std::string& tag);

}  // namespace permlens
