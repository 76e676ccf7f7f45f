#include "core/setup/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/views/list.hpp"

namespace permlens {
namespace {

std::vector<int> parse_option_list(const AnySetting& setting, const std::string& text) {
  const std::string option = setting.option;
  std::vector<int> numbers = parse_integers(text, option);
  if (setting.origin() == 0) return numbers;
  if (numbers.empty()) fail("{option} is empty. Give positions such as 4,2.", {{"option", option}});
  for (int& number : numbers) {
    if (number < 1)
      fail("{number} is too small for {option}: positions count from 1.",
           {{"number", number}, {"option", option}});
    --number;
  }
  return numbers;
}

SettingValue parse_option(const AnySetting& setting, const std::string& text) {
  using Kind = AnySetting::Kind;
  const std::string option = setting.option;
  if (setting.kind == Kind::flag) return true;
  if (setting.kind == Kind::word) return parse_word(text, setting.words, option);
  if (setting.kind == Kind::integers) return parse_option_list(setting, text);
  if (setting.kind == Kind::text) return checked_text(text, option);
  if (setting.kind == Kind::integer) {
    if (!text.empty() && text == setting.word_for_none) return -1;
    return parse_bounded_integer(text, static_cast<int>(setting.lowest) + setting.origin(),
                                 static_cast<int>(setting.highest), option) -
           setting.origin();
  }
  const std::optional<double> number = parse_decimal(text);
  if (number && *number >= setting.lowest && *number <= setting.highest)
    return static_cast<float>(*number);
  fail("{option} is \"{text}\". Give a number from {lowest} to {highest}, such as 2 or 1.5.",
       {{"option", option},
        {"text", excerpt(text)},
        {"lowest", fmt::to_string(setting.lowest)},
        {"highest", fmt::to_string(setting.highest)}});
}

/// Of several settings with one option, the selected view's. --targets is a mask's unless the
/// options choose a figure and give no mask.
const AnySetting& meant_by(const SettingList& candidates, const OptionValues& given,
                           const Document& document) {
  if (candidates.size() == 1) return *candidates[0];
  const bool names_figure = given.contains(setting::figure.option);
  const std::string figure = names_figure ? ascii_lowercase(given.at(setting::figure.option))
                                          : document.settings[setting::figure];
  const bool may_be_masks = std::ranges::count(candidates, &setup_key::targets) > 0;
  if (may_be_masks && (!names_figure || given.contains("--mask"))) return setup_key::targets;
  const auto own = std::ranges::find_first_of(candidates, view_named(figure).declared.settings);
  if (own != candidates.end()) return **own;
  if (may_be_masks) return setup_key::targets;
  fail("The figure {figure} has no {option}. Leave it out.",
       {{"figure", figure}, {"option", verbatim(candidates[0]->option)}});
}

}  // namespace

Setup setup_from_options(const OptionValues& given, const SettingList& settings,
                         const Document& document) {
  Setup setup;
  for (const auto& entry : given) {
    SettingList candidates = settings;
    std::erase_if(candidates, [&](const AnySetting* each) { return entry.first != each->option; });
    if (candidates.empty()) continue;
    const AnySetting& setting = meant_by(candidates, given, document);
    setup.values[&setting] = parse_option(setting, entry.second);
  }
  return setup;
}

}  // namespace permlens
