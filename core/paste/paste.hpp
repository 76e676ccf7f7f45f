#pragma once

#include <optional>

#include "core/base/files.hpp"
#include "core/base/names.hpp"
#include "core/paste/number_table.hpp"
#include "core/plm/visibility.hpp"

// What a user's paste or file says, before any family gives it a meaning.

namespace permlens {

/// What a 1 or True stands for. transformers' `perm_mask` has 1 for hidden. PyTorch adds a mask of
/// floats to the scores, so that neither 0 nor 1 hides anything.
enum class Ones { hidden, visible, added };
template <>
inline constexpr std::array<std::string_view, 3> names_of<Ones>{"hidden", "visible", "added"};

enum class Notation {
  numbers,   // 0 and 1, or booleans, whose meaning is a convention
  additive,  // −∞ or a huge negative number hides, and other numbers are biases
  marks,     // such as ✓ and ✗
  weights,   // those of attention, in which what is not 0 was read
};

template <>
inline constexpr std::array<std::string_view, 4> names_of<Notation>{"numbers", "additive", "marks",
                                                                    "weights"};

struct PastedMask {
  /// Set where a number is above 0. In the other notations, set where the row may read.
  Visibility cells;
  /// If the paste holds both streams' masks, `cells` is the query's, and this the content's in the
  /// same sense.
  std::optional<Visibility> content;
};

/// What a paste says about one sequence of its batch, beside the mask. Positions count from 0.
struct PastedSequence {
  std::optional<std::vector<int>> targets;
  /// The targets whose input id is not their label, if the paste holds both.
  std::optional<std::vector<int>> replaced;
  std::vector<int> documents;  // their lengths
};

struct Paste {
  /// They are of one shape. The heads of one sequence follow each other.
  std::vector<PastedMask> masks;
  int heads = 1;
  /// One for each sequence. In a named padding mask, each row is a sequence.
  std::vector<PastedSequence> sequences;

  Notation notation = Notation::numbers;
  std::optional<Ones> ones;  // if a comment or a heading says
  bool is_float = false;
  bool hides_by_constant = false;  // and not by −∞ alone
  std::string name;                // of the mask, such as "perm_mask", if it has one
  std::string targets_name;        // of what gave the targets, such as "labels"
  bool has_next_labels = false;    // Each label is the id of the next position.
  std::optional<int> window;       // from a line such as "sliding_window = 3"
  /// The rest of the line from "--family" on, with which permlens marks the masks that it writes.
  std::string options;

  /// Whether it has a padding mask's axes: one or two, or (batch, 1, length) with any more ones,
  /// which is read as one mask with a row for each sequence.
  bool may_be_padding = false;
  /// Whether its name, or ids of the same shape, say that it is one.
  bool is_named_padding = false;
  /// Whether those rows, if they are no padding mask, are a batch of masks with one row each.
  bool has_row_batch = false;

  // Each says why something is unclear, which matters only if the family needs it.
  Message targets_fault;
  Message documents_fault;
  /// Names the first number that is above 0 but not 1, and its place. Empty if there is none.
  Message odd_value;
  std::vector<Message> notes;  // what was chosen or passed over, such as a title
};

/// Reads masks as people have them: printed tensors, code, logs, tables, LaTeX or .npy.
Paste read_paste(std::string_view bytes);
/// The same from arrays: a mask, and any companions under names such as "position_ids".
Paste read_tables(std::vector<NumberTable> tables);
/// The bytes of a file that holds no array. Throws if it is too long for text.
std::string read_mask_text(const Path& file);
/// `read_paste` for a file, which may also be a long or a zipped one.
Paste read_paste_file(const Path& file);

}  // namespace permlens
