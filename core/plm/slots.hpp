#pragma once

#include <optional>

#include "core/plm/masks.hpp"

// One description for the masks of every family of model. A slot is one state vector. In each layer
// it keeps what it knew, and learns what the slots that it reads knew a layer before.

namespace permlens {

inline constexpr int no_token = -1;

struct Slot {
  int token = no_token;     // the position of the token that it carries
  const char* symbol = "";  // what it holds instead, such as "M" for <mask>
  int claim = no_token;     // the position that it stands for. That never causes a leak
  bool is_padding = false;  // no token reads it, so its own row does not matter
};

/// A prediction that is trained.
struct Loss {
  int slot = 0;  // or, where there are queries, the query's row
  int token = 0;
};

enum class Streams {
  one,
  tied,  // queries, and one mask for both streams, in which the content always reads itself
  two,   // queries, and a mask for each stream
};

/// The predictions of the tokens `predicted` must not know any of `tokens`.
struct OffLimits {
  std::vector<int> tokens;
  Span predicted{0, INT_MAX};
};

struct SlotLayout {
  std::vector<Slot> slots;  // one for each column. A query carries nothing, and nothing reads it
  std::vector<Loss> losses;
  Streams streams = Streams::one;
  /// This many slots come before the first that has a row. They are a cache or XLNet's memory, and
  /// read nothing.
  int cache = 0;
  std::vector<OffLimits> off_limits;
  /// The cells of the first mask that may be visible. Unset if any may.
  std::optional<Visibility> allowed;
  Message remark;  // what a reader should know about this layout

  [[nodiscard]] bool has_queries() const { return streams != Streams::one; }
  /// The row of the first mask that makes this prediction.
  [[nodiscard]] int row_of(const Loss& loss) const {
    return loss.slot - (has_queries() ? 0 : cache);
  }
  [[nodiscard]] bool is_padding_row(int row) const {
    return !has_queries() && slots[cache + row].is_padding;
  }
};

/// One entry of a mask.
struct Cell {
  int row = 0;
  int column = 0;
  bool is_in_content = false;  // in the content mask, of two

  bool operator==(const Cell&) const = default;
};

/// The mask of a model with one stream, or the masks of one with two.
struct StreamMasks {
  Visibility mask;                    // the queries', if there are any
  std::optional<Visibility> content;  // for `Streams::two`. One layer needs none

  [[nodiscard]] const Visibility& table(bool is_content) const {
    return is_content && content ? *content : mask;
  }
  [[nodiscard]] bool sees(const Cell& cell) const {
    return table(cell.is_in_content).sees(cell.row, cell.column);
  }
  [[nodiscard]] StreamMasks with(const Cell& cell, bool visible) const {
    const Visibility changed = table(cell.is_in_content).with(cell.row, cell.column, visible);
    return cell.is_in_content && content ? StreamMasks{mask, changed}
                                         : StreamMasks{changed, content};
  }
  [[nodiscard]] StreamMasks inverted() const {
    return {mask.inverted(), content ? std::optional(content->inverted()) : std::nullopt};
  }

  bool operator==(const StreamMasks&) const = default;
};

/// The model that the mask is used in.
struct Depth {
  int layers = 0;  // 0: any number
  EmptyRow empty_row = EmptyRow::zero;
};

/// A way by which a token reaches a prediction that must not know it.
struct Leak {
  /// From the slot or query that predicts to a slot that carries the token. Each reads the next.
  std::vector<int> path;
  int target = 0;  // the token that is predicted
  int token = 0;   // the one that arrives: the target itself, or one that is off limits

  /// Each layer carries the token one step, so this is the first depth that leaks.
  [[nodiscard]] int layers() const { return count_of(path) - 1; }
};

}  // namespace permlens
