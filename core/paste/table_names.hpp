#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace permlens {

/// Each query mask's name, with that of its usual content mask.
inline constexpr std::array<std::array<std::string_view, 2>, 5> stream_mask_names{
    {{"query_visible", "content_visible"},
     {"query_mask", "content_mask"},
     {"mask", "content_mask"},
     {"tgt_query_mask", "tgt_mask"},
     {"M_g", "M_h"}}};

/// Whether it names what comes with a mask, such as "labels".
bool is_companion_name(std::string_view name);

/// The last line of `text` that is not empty. It looks back no further than a heading is long.
std::string_view last_filled_line(std::string_view text);

/// The name with which `text` ends, and which so belongs to the table that follows. May be empty.
std::string name_at_end(std::string_view text);

/// The headings of permlens's own grids in every language, each with the name that it stands for.
const std::vector<std::array<std::string, 2>>& own_stream_headings();

}  // namespace permlens
