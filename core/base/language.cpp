#include "core/base/language.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/message_template.hpp"
#include "core/base/po_file.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// A Chinese translation puts spaces around an argument that is usually a name or a number. Where
/// it turns out to be Chinese, the space at `index` has to go.
void drop_space_between_characters(std::string& text, std::size_t index) {
  constexpr std::size_t bytes = 3;  // of a Chinese character
  if (index < bytes || index + bytes >= text.size() || text[index] != ' ') return;
  const auto is_character = [&](std::size_t start) {
    return is_unspaced_letter(decode_utf8(text.substr(start, bytes))[0]);
  };
  if (is_character(index - bytes) && is_character(index + 1)) text.erase(index, 1);
}

}  // namespace

struct Language::Catalogue {
  PoFile file;
  std::unordered_multimap<std::string_view, const PoEntry*> by_english;  // points into `file`

  [[nodiscard]] std::size_t form_for(long long count) const {
    if (file.plural_rule == PluralRule::one_form) return 0;
    return (file.plural_rule == PluralRule::plural_above_one ? count > 1 : count != 1) ? 1 : 0;
  }

  /// Empty if there is no translation.
  [[nodiscard]] std::string_view find(const Message::Template& wanted) const {
    const std::size_t form = wanted.english_plural != nullptr ? form_for(wanted.count) : 0;
    for (auto [each, end] = by_english.equal_range(wanted.english); each != end; ++each) {
      const PoEntry& entry = *each->second;
      if (entry.context == wanted.context && form < entry.forms.size()) return entry.forms[form];
    }
    return {};
  }
};

Language Language::from_po(std::string tag, std::string_view po) {
  auto catalogue = std::make_shared<Catalogue>();
  catalogue->file = parse_po(po, tag);
  for (const PoEntry& entry : catalogue->file.entries)
    catalogue->by_english.emplace(entry.english, &entry);
  Language language;
  language.tag_ = std::move(tag);
  language.catalogue_ = std::move(catalogue);
  return language;
}

const std::vector<Language>& Language::all() {
  static const std::vector<Language> languages{
      Language(),
#include "translations.inc"  // a call of from_po for each file, from cmake/Translations.cmake
  };
  return languages;
}

Language Language::nearest(std::string_view name) {
  std::string wanted =
      replaced(ascii_lowercase(name.substr(0, name.find_first_of(".@"))), "_", "-");
  if (wanted.starts_with("zh-hant") || wanted == "zh-hk" || wanted == "zh-mo") wanted = "zh-tw";
  const Language* relative = nullptr;
  for (const Language& language : all()) {
    const std::string tag = ascii_lowercase(language.tag());
    if (tag == wanted) return language;
    if (relative == nullptr && split(tag, '-')[0] == split(wanted, '-')[0]) relative = &language;
  }
  return relative != nullptr ? *relative : Language();
}

Language Language::english_and(const Language& other) {
  Language both;
  const auto found = std::ranges::find(all(), other);
  if (found != all().begin() && found != all().end()) both.second_ = &*found;
  return both;
}

Language Language::named(std::string_view name) {
  const std::string wanted = replaced(ascii_lowercase(name), "_", "-");
  std::vector<std::string> tags;
  for (const Language& language : all()) {
    const std::string tag = ascii_lowercase(tags.emplace_back(language.tag()));
    if (wanted == tag) return language;
    if (wanted == "en+" + tag) return english_and(language);
  }
  fail(
      "There is no language \"{name}\". Give one of {languages}, or for an export two, as in "
      "en+zh-CN.",
      {{"name", excerpt(name)}, {"languages", joined(tags, ", ")}});
}

std::string Language::text_in_both(const Message& message, std::string_view separator) const {
  std::string first = text(message);
  if (second_ == nullptr) return first;
  const std::string other = second_->text(message);
  return other == first ? first : first.append(separator).append(other);
}

std::string Language::text(const Message& message) const {
  std::string result;
  append(message, result);
  return result;
}

void Language::append(const Message& message, std::string& result) const {
  if (!message.template_) {
    result += message.text_;
    return;
  }
  const Message::Template& pattern = *message.template_;
  const bool has_count = pattern.english_plural != nullptr;
  std::string_view rest = catalogue_ ? catalogue_->find(pattern) : std::string_view();
  if (rest.empty())
    rest = has_count && pattern.count != 1 ? pattern.english_plural : pattern.english;

  std::vector<std::size_t> seams;  // just outside each argument
  for (auto close = rest.find('}'); close != std::string_view::npos; close = rest.find('}')) {
    const auto open = std::min(rest.rfind('{', close), close);
    const auto name = open < close ? rest.substr(open + 1, close - open - 1) : std::string_view();
    const auto argument = std::ranges::find_if(
        pattern.arguments, [&](const Argument& each) { return name == each.name; });
    result += rest.substr(0, open);
    if (argument != pattern.arguments.end()) {
      const std::size_t start = result.size();
      append(argument->value, result);
      if (is_chinese() && open > 0) seams.push_back(start - 1);
      if (is_chinese()) seams.push_back(result.size());
    } else if (has_count && name == "count") {
      result += std::to_string(pattern.count);
    } else {
      result += rest.substr(open, close + 1 - open);  // braces that name no argument are text
    }
    rest.remove_prefix(close + 1);
  }
  result += rest;
  std::for_each(seams.rbegin(), seams.rend(),
                [&](std::size_t index) { drop_space_between_characters(result, index); });
}

}  // namespace permlens
