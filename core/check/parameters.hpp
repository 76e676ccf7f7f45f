#pragma once

#include <algorithm>

#include "core/check/options.hpp"

namespace permlens {

/// What narrows or widens a causal mask. Any of them may be combined.
struct Rules {
  std::optional<int> window;
  std::vector<int> documents;  // their lengths
  std::optional<std::vector<Span>> blocks;
  std::vector<int> parents;  // each row's, or -1 for none

  bool operator==(const Rules&) const = default;
};

/// All that a family may need to lay out its slots and build its mask. Positions count from 0.
struct Parameters {
  int length = 0;  // of the text
  // Of the mask that is checked, or 0 where one is built.
  int rows = 0;
  int columns = 0;
  bool has_content_mask = false;

  std::optional<Order> order;
  std::optional<std::vector<int>> targets;
  bool has_labels =
      false;  // The targets are those that are trained, and not only those that may be.
  std::optional<int> predict;  // how many of the last steps are targets
  std::optional<Recipe> recipe;
  std::vector<int> replaced;
  std::vector<int> kept;
  std::vector<int> forbidden;
  std::vector<int> separators;  // XLNet's <sep> and <cls>
  std::vector<int> padding;
  std::optional<int> reuse_len;
  std::optional<int> perm_size;
  std::optional<int> prefix;
  std::optional<int> block;
  std::optional<int> cache;
  std::optional<bool> ends_first;  // PARSeq's end symbol
  std::vector<Span> spans;
  std::vector<int> slots;  // the token that each carries
  std::vector<Loss> predicts;

  /// A mask that breaks these has a fault.
  Rules rules;
  /// These add what the mask itself shows. They only describe it.
  std::optional<Rules> found;
  /// The keys of the options that are needed or switched on, but have no value.
  std::vector<std::string> wanted;

  /// Columns beyond one for each row.
  [[nodiscard]] int extra_columns() const { return std::max(0, columns - rows); }
  [[nodiscard]] bool wants(std::string_view key) const {
    return std::ranges::find(wanted, key) != wanted.end();
  }
  [[nodiscard]] Order order_or_default() const {
    return order ? *order : Order::left_to_right(length);
  }
  /// `targets`, or else the last `predict` steps, or else all.
  [[nodiscard]] std::vector<int> targets_or_default() const;
};

/// A whole number from `lowest` to `highest`, if the option has a value.
std::optional<int> read_count(const CheckOptions& options, const std::string& key,
                              Spelling spelling, int highest, int lowest = 1);
/// Fills in what the options name. `length` must be set.
void read_parameters(Parameters& parameters, const CheckOptions& options, Spelling spelling);
/// One parameter as a user would type it, or nothing if it is unset.
std::string parameter_text(const Parameters& parameters, std::string_view key, Spelling spelling);

}  // namespace permlens
