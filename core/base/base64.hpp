#pragma once

#include <string>
#include <string_view>

namespace permlens {

std::string encode_base64(std::string_view bytes);
/// Passes over padding and line breaks.
std::string decode_base64(std::string_view text);

}  // namespace permlens
