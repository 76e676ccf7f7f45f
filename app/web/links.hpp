#pragma once

#include <string>

// What a link's fragment holds is a document's text, compressed by zlib.

namespace permlens {

std::string compressed_for_link(std::string_view text);
/// Throws if it is cut short or damaged.
std::string text_of_link(std::string_view bytes);

}  // namespace permlens
