#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace permlens {

/// The runs within which GPT-2 merges bytes: the matches of its pattern
/// 's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
std::vector<std::string> split_gpt2_chunks(std::string_view text);

}  // namespace permlens
