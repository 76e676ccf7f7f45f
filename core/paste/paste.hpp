#pragma once

#include <optional>

#include "core/base/names.hpp"
#include "core/plm/visibility.hpp"

// What a user's paste or file says, before any family gives it a meaning.

namespace permlens {

/// What a 1 or True stands for. transformers' `perm_mask` has 1 for hidden.
enum class Ones { hidden, visible };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Ones>{"hidden", "visible"};

enum class Notation {
  numbers,   // 0 and 1, or booleans, whose meaning is a convention
  additive,  // −∞ or a large negative number hides, and 0 or 1 shows
  marks,     // such as ✓ and ✗
};

template <>
inline constexpr std::array<std::string_view, 3> names_of<Notation>{"numbers", "additive", "marks"};

struct PastedMask {
  /// Set where a number is above 0. In the other notations, set where the row may read.
  Visibility cells;
  /// If the paste holds both streams' masks, `cells` is the query's, and this the content's in the
  /// same sense.
  std::optional<Visibility> content;
  /// From 0, if the paste names them.
  std::optional<std::vector<int>> targets;
  /// The targets whose input id is not their label, if the paste holds both.
  std::optional<std::vector<int>> replaced;
};

struct Paste {
  std::vector<PastedMask> masks;  // of one shape. Several for a batch
  Notation notation = Notation::numbers;
  std::optional<Ones> ones;  // if a comment or a heading says
  std::string name;          // of the mask, such as "perm_mask", if it has one
  std::string targets_name;  // of what gave the targets, such as "labels"
  /// The rest of the line from "--family" on, with which permlens marks the masks that it writes.
  std::string options;
  /// Whether it has a padding mask's axes: one or two, or (batch, 1, length) with any more ones,
  /// which is read as one mask with a row for each sequence.
  bool may_be_padding = false;
  /// Whether its name, or ids of the same shape, say that it is one. `sequences` then has the
  /// targets of each row.
  bool is_named_padding = false;
  std::vector<PastedMask> sequences;
  Message targets_fault;  // why the targets are unclear, which matters only if they are needed
  /// Whether each column but the first has the label of the row before it.
  bool has_shifted_labels = false;
  /// Names the first number that is above 0 but not 1, and its place. Empty if there is none.
  Message odd_value;
  std::vector<Message> notes;  // what was chosen or passed over, such as a title
};

/// Reads masks as people have them: printed tensors, code, logs, tables, LaTeX or .npy.
Paste read_paste(std::string_view bytes);

}  // namespace permlens
