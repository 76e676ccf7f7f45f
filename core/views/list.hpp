#pragma once

#include "core/panels/view.hpp"

namespace permlens {

/// In the order of their tabs.
const std::vector<const View*>& all_views();

/// Every value of --figure.
std::vector<std::string> figure_names();
/// Throws, with the choices, if there is no such figure.
const View& view_named(const std::string& figure);
inline const View& view_of(const Settings& settings) {
  return view_named(settings[setting::figure]);
}

}  // namespace permlens
