#pragma once

#include "tests/support/support.hpp"

namespace permlens::test {

/// Each figure, in each value of each of its view's settings that has words for values. A new view
/// is in this list without a change here.
std::vector<Settings> every_figure();
/// The settings that differ from their defaults, for a failure's message.
std::string described(const Settings& settings);

/// Each language, and each together with English.
std::vector<Language> every_export_language();

/// A line for each text that leaves `page` or runs into another.
std::string layout_faults(const Scene& scene, const Box& page);

}  // namespace permlens::test
