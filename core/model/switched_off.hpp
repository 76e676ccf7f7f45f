#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/names.hpp"

namespace permlens {

/// The parts of XLNet's attention score. BERT and GPT-2 have only the first.
enum class Term { content, position, segment };
template <>
inline constexpr std::array<std::string_view, 3> names_of<Term>{"content", "position", "segment"};

struct HeadId {
  int layer = 0;
  int head = 0;

  auto operator<=>(const HeadId&) const =
      default;  // NOLINT(modernize-use-nullptr): a false finding
};

/// The parts of a model that a pass goes without.
struct SwitchedOff {
  std::vector<HeadId> heads;  // sorted. They still attend, but their output is zero in both streams
  std::optional<Term> term;   // left out of the query stream's scores, in every layer

  [[nodiscard]] bool is_empty() const { return heads.empty() && !term; }
  [[nodiscard]] bool has(HeadId head) const { return std::ranges::binary_search(heads, head); }
  void set(HeadId head, bool is_off);

  bool operator==(const SwitchedOff&) const = default;
};

/// "1:1,3:2": layer and head, from 1. `name` is the option or key that holds the list.
std::vector<HeadId> parse_heads(std::string_view text, const Message& name);
std::string heads_text(const std::vector<HeadId>& heads);

}  // namespace permlens
