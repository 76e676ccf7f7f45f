#pragma once

#include <functional>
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

struct SlotLayout {
  std::vector<Slot> slots;  // one for each column. A query carries nothing, and nothing reads it
  std::vector<Loss> losses;
  Streams streams = Streams::one;
  int memory = 0;  // the first slots, if positions are counted from after them
  /// Whether the prediction of one token must not know another. May be null.
  std::function<bool(int predicted, int known)> is_off_limits;
  Message remark;  // what a reader should know about this layout

  [[nodiscard]] bool has_queries() const { return streams != Streams::one; }
};

/// One entry of a mask.
struct Cell {
  int row = 0;
  int column = 0;
  bool is_in_content = false;  // in the content mask, of two

  bool operator==(const Cell&) const = default;
};

/// Where slots outnumber their rows, the first are a cache or a memory, and read nothing.
struct Reads {
  Visibility mask;                    // the queries', if there are any
  std::optional<Visibility> content;  // for `Streams::two`. One layer needs none

  [[nodiscard]] bool sees(const Cell& cell) const {
    return (cell.is_in_content && content ? *content : mask).sees(cell.row, cell.column);
  }
  void flip(const Cell& cell) {
    (cell.is_in_content && content ? *content : mask).set(cell.row, cell.column, !sees(cell));
  }
  [[nodiscard]] Reads inverted() const {
    return {mask.inverted(), content ? std::optional(content->inverted()) : std::nullopt};
  }

  bool operator==(const Reads&) const = default;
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
