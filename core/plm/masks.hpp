#pragma once

#include <vector>

#include "core/base/names.hpp"
#include "core/plm/order.hpp"
#include "core/plm/visibility.hpp"

namespace permlens {

enum class Stream { content, query };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Stream>{"content", "query"};
inline constexpr std::array both_streams{Stream::content, Stream::query};

/// What the tokens that are not predicted may see.
enum class Recipe { paper, released };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Recipe>{"paper", "released"};

/// What a query row with nothing in view attends to. `uniform` is transformers' leaking answer.
enum class EmptyRow { zero, uniform };
template <>
inline constexpr std::array<std::string_view, 2> names_of<EmptyRow>{"zero", "uniform"};

/// Why a cell is visible or hidden.
enum class Reason {
  earlier_step,
  later_step,
  same_step,
  own_content,
  own_answer,
  no_query_row,
  shared_context,     // released: everyone sees the ordinary non-targets
  kept_from_context,  // released: they in turn see no target, <sep> or <cls>
  unread,             // a pad or an open blank
  set_visible,        // by a custom mask
  set_hidden,
};

/// What decides XLNet's mask beside the order.
struct XlnetRoles {
  std::vector<int> targets;
  Recipe recipe = Recipe::paper;
  std::vector<int> separators;  // the positions of <sep> and <cls>
  std::vector<int> unread;      // pads and open blanks
  int cut = 0;                  // `reuse_len`. The order must take the positions before it first
  int memory = 0;               // how many columns on the left every row sees
};

/// The one table from which both streams' masks follow.
Visibility xlnet_mask(const Order& order, const XlnetRoles& roles);

/// Both streams' masks and the targets. Rows and columns are positions, from 0.
class Masks {
 public:
  Masks() = default;
  /// The last `target_count` positions of the row are targets. `separators` are the positions of
  /// <sep> and <cls>, which the released recipe orders like targets but never predicts. Nothing
  /// reads the `pads`, and their steps do not count.
  Masks(Order order, int target_count, Recipe recipe, const std::vector<int>& separators = {},
        const std::vector<int>& pads = {});
  /// The last `blank_count` steps are blanks, and the rest is given. Nothing reads those that are
  /// `open`. The targets are the filled ones, and the open ones of the first step that has any.
  static Masks for_blanks(Order order, int blank_count, const std::vector<int>& open,
                          const std::vector<int>& pads);
  /// A custom mask. Its order only sorts the display: rows that see less come first.
  Masks(Visibility visibility, std::vector<int> targets);

  /// One stream that reads just these cells, so that a row may even be hidden from itself.
  static Masks of_one_stream(Visibility visibility);

  [[nodiscard]] int size() const { return visibility_.size(); }
  [[nodiscard]] const Order& order() const { return order_; }
  [[nodiscard]] bool is_custom() const { return is_custom_; }
  /// In step order.
  [[nodiscard]] const std::vector<int>& targets() const { return targets_; }
  [[nodiscard]] bool is_target(int position) const { return is_target_[position] != 0; }
  [[nodiscard]] bool is_unread(int position) const { return is_unread_[position] != 0; }
  [[nodiscard]] bool has_row(Stream stream, int position) const {
    return stream == Stream::content || is_target(position);
  }
  /// The complement of transformers' `perm_mask`, from which both streams' masks follow.
  [[nodiscard]] const Visibility& visibility() const { return visibility_; }

  [[nodiscard]] bool sees(Stream stream, int row, int column) const {
    if (stream == Stream::content)
      return (row == column && reads_itself_) || visibility_.sees(row, column);
    return is_target(row) && visibility_.sees(row, column);
  }
  [[nodiscard]] Reason reason(Stream stream, int row, int column) const;
  /// The columns that a row sees, in step order.
  [[nodiscard]] std::vector<int> context(Stream stream, int row) const;

  bool operator==(const Masks&) const = default;

 private:
  Order order_;
  Visibility visibility_;
  std::vector<int> targets_;
  std::vector<std::uint8_t> is_target_;
  std::vector<std::uint8_t> is_shared_;
  std::vector<std::uint8_t> is_unread_;
  bool is_custom_ = false;
  bool reads_itself_ = true;
};

/// Throws unless the mask has a row for every token.
void check_mask_size(int side, int token_count);

}  // namespace permlens
