#pragma once

#include "core/check/parameters.hpp"
#include "core/paste/paste.hpp"

namespace permlens {

/// Why something is taken to be so.
enum class Basis { assumed, option, paste, cells };
template <>
inline constexpr std::array<std::string_view, 4> names_of<Basis>{"default", "option", "paste",
                                                                 "cells"};

/// What is known of how a mask was written down.
struct Source {
  Notation notation = Notation::numbers;
  std::optional<Notation> content_notation;  // if the content mask came by itself
  /// What 1 was taken for, to get the cells. A reading may take it the other way.
  Ones ones = Ones::hidden;
  Basis family_basis = Basis::assumed;
  Basis ones_basis = Basis::assumed;
  std::string targets_name;  // of what gave the targets in the paste
  bool is_pasted = false;    // If not, permlens or a click made it, and the rest says nothing.
  bool is_named_content = false;
  bool is_named_hidden = false;  // It has a name from nn.Transformer, in which True is hidden.
  bool is_float = false;
  bool hides_by_constant = false;  // An empty row then reads every column.
  bool has_next_labels = false;
  bool has_plain_expected = false;  // The expected mask is 0 and 1, with no word of their meaning.

  [[nodiscard]] bool has_numbers(bool is_content) const {
    return (is_content ? content_notation.value_or(notation) : notation) == Notation::numbers;
  }
  bool operator==(const Source&) const = default;
};

/// The masks of one sequence of a batch.
struct Sequence {
  std::vector<StreamMasks> heads;  // Every layer mixes them, so their union counts.
  /// These hold for this sequence alone. They count where the family takes them and the batch has
  /// no option of that name.
  CheckOptions options;
  // These are its places in Python's arrays, such as "1, 0, ".
  std::string index;
  std::string content_index;

  bool operator==(const Sequence&) const = default;
};

/// A mask or a batch with all that is said about it, as a plain value. What is not said stays open.
struct CheckedMask {
  CheckOptions options;
  std::vector<Sequence> batch;  // empty for a family's own example
  Source source;
  std::vector<Visibility> expected;  // none, one for all sequences, or one for each
  bool shows_mistake = false;        // in that example

  /// Whether permlens's own model runs with it, so that no reading is open.
  bool is_run = false;
  bool has_memory = false;  // That model has one, though the mask has no columns for it.
  std::optional<Order> order_on_screen;  // The mask may have been meant to give it.

  [[nodiscard]] bool is_example() const { return batch.empty(); }
  bool operator==(const CheckedMask&) const = default;
};

/// The same masks, as they are if 1 means `ones`. Only `hidden` and `visible` change them.
StreamMasks with_ones(const StreamMasks& masks, const Source& source, Ones ones);
/// Adds the options as the user's word, in place of any others of their names.
CheckedMask with_options(CheckedMask mask, const CheckOptions& options, Spelling spelling);

/// The masks that may come with the one that is checked.
struct CompanionMasks {
  std::optional<Paste> content;
  std::optional<Paste> expected;
};

/// The options override what the paste says. What was passed over is added to `notes`.
CheckedMask mask_from_paste(Paste paste, const CompanionMasks& companions, CheckOptions options,
                            Spelling spelling, std::vector<Message>& notes);
/// Throws if there are not as many of them as the mask needs.
void add_companions(CheckedMask& mask, const CompanionMasks& companions);

}  // namespace permlens
