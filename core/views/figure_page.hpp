#pragma once

#include "core/views/result.hpp"

namespace permlens {

/// A result's figure as a page of its own, with its title, order and caption.
Scene figure_page(const Result& result, TextShaper& shaper, const Language& language);
/// Without those three. The model need not have run.
Point smallest_page_size(const Snapshot& snapshot);

}  // namespace permlens
