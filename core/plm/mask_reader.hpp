#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.hpp"
#include "core/plm/visibility.hpp"

namespace permlens {

/// What a 1 or True stands for. transformers' `perm_mask` has 1 for hidden.
enum class Ones { hidden, visible };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Ones>{"hidden", "visible"};

struct ReadMask {
  Visibility visibility;
  bool is_additive = false;  // 0 and −∞, whose meaning does not depend on `Ones`
  std::vector<Message> notes;
};

/// Reads a mask as people have it: a printed tensor, nested lists, CSV, TSV or .npy.
ReadMask read_mask(std::string_view bytes, Ones ones = Ones::hidden);

/// Throws unless the mask has a row for every token.
void check_mask_size(const Visibility& mask, int token_count);

}  // namespace permlens
