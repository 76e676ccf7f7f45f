#pragma once

#include "core/check/parameters.hpp"
#include "core/paste/paste.hpp"

namespace permlens {

/// Why something is taken to be so.
enum class Basis { assumed, option, paste };
template <>
inline constexpr std::array<std::string_view, 3> names_of<Basis>{"default", "option", "paste"};

/// How a user's mask was understood.
struct Reading {
  Notation notation = Notation::numbers;
  Ones ones = Ones::hidden;
  Basis family_basis = Basis::assumed;
  Basis ones_basis = Basis::assumed;
  std::string targets_name;  // of what gave the targets in the paste
  bool is_named_content = false;
  bool has_shifted_labels = false;

  /// Whether 1 might as well mean the opposite.
  [[nodiscard]] bool may_be_inverted() const {
    return notation == Notation::numbers && ones_basis == Basis::assumed;
  }
  bool operator==(const Reading&) const = default;
};

/// A mask with all that is said about it, as a plain value.
struct CheckedMask {
  CheckOptions options;
  std::optional<Reads> reads;  // unset for a family's own example
  Reading reading;
  bool shows_mistake = false;  // in that example

  /// Whether it adds nothing to a document's own XLNet masks but how they were read.
  [[nodiscard]] bool is_plain_xlnet() const {
    return !reads && !shows_mistake &&
           (options.empty() || options == CheckOptions{{"family", "xlnet"}});
  }
  bool operator==(const CheckedMask&) const = default;
};

/// One for each mask of a batch. `content` is the paste of the content mask, if it comes apart. The
/// options override what the paste says. What was passed over is added to `notes`.
std::vector<CheckedMask> masks_in(Paste paste, std::optional<Paste> content, CheckOptions options,
                                  Door door, std::vector<Message>& notes);

}  // namespace permlens
