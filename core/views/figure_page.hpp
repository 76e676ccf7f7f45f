#pragma once

#include "core/panels/result.hpp"

namespace permlens {

/// A result's figure as a page of its own, with its title, order and caption. It has the panels and
/// the width that its settings name.
Scene figure_page(const Result& result, TextShaper& shaper, const Language& language);
/// The size without the title, order and caption. The model need not have run. It throws if the
/// settings ask for a width that is too small.
Point smallest_page_size(const Snapshot& snapshot);

}  // namespace permlens
