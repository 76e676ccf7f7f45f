#pragma once

#include "core/setup/setup.hpp"

namespace permlens {

/// The text given for each option, by its long name.
using OptionValues = std::map<std::string, std::string>;

/// What the options say about those of `settings` that have one. `document` is the one that they
/// will change: its view decides whose an option is that several views share.
Setup setup_from_options(const OptionValues& given, const SettingList& settings,
                         const Document& document);

}  // namespace permlens
