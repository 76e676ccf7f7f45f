#pragma once

#include "core/base/language.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

/// A page's tables as TikZ that a person can edit: a loop over the cells with named styles, in the
/// font of the document that it is pasted into. It is no wider than the page. There is none if the
/// page has no tables, or if their labels would be too small or need a font that TeX may lack.
std::optional<std::string> tables_as_tikz(const Scene& page, const Theme& theme, TextShaper& shaper,
                                          const Language& language);

}  // namespace permlens
