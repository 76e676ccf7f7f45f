#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace permlens {

/// A place in the sentence, from 0.
struct Position {
  int index = 0;
  bool operator==(const Position&) const = default;
};

/// A place in the factorization order, from 0.
struct Step {
  int index = 0;
  bool operator==(const Step&) const = default;
};

/// The steps in which positions are predicted. A step is a group of one or more positions, which
/// are then tied: none of them sees another. Every position is in one step.
class Order {
 public:
  using Groups = std::vector<std::vector<int>>;

  Order() = default;
  /// A step for each of `positions`, which count from 0. Throws unless each occurs once.
  explicit Order(const std::vector<int>& positions);
  static Order of_groups(const Groups& groups);

  static Order left_to_right(int size);
  /// The same seed gives the same order on every system.
  static Order random(int size, std::uint64_t seed);
  static Order random(int size, std::mt19937_64& engine);
  /// As users write it: "3,2,4,1", "3→1+2→4", "[3, [1, 2], 4]", "reverse" or "random". `origin` is
  /// the number of the first position.
  static Order parse(std::string_view text, int size, std::uint64_t seed = 0, int origin = 1);
  /// "3,1+2,4".
  [[nodiscard]] std::string text(std::string_view between_steps = ",", int origin = 1) const;

  /// The number of positions.
  [[nodiscard]] int size() const { return static_cast<int>(positions_.size()); }
  /// All groups in one row, and each position's place in that row.
  [[nodiscard]] const std::vector<int>& positions() const { return positions_; }
  [[nodiscard]] const std::vector<int>& ranks() const { return ranks_; }

  [[nodiscard]] int step_count() const {
    return positions_.empty() ? 0 : steps_[positions_.back()] + 1;
  }
  [[nodiscard]] Step step_of(Position position) const { return {steps_[position.index]}; }
  /// The position, and those that are tied to it.
  [[nodiscard]] std::span<const int> group_of(Position position) const;
  [[nodiscard]] Groups groups() const;
  [[nodiscard]] bool has_ties() const { return step_count() < size(); }
  [[nodiscard]] bool are_tied(int first, int second) const {
    return first != second && steps_[first] == steps_[second];
  }
  /// The number of steps that the last `count` places of the row take.
  [[nodiscard]] int rounds_of_last(int count) const;

  /// The position leaves its group, and becomes that step by itself.
  [[nodiscard]] Order moved(Position position, Step destination) const;
  /// The same, for the step that brings it nearest to a place in the row.
  [[nodiscard]] Order moved_to_place(Position position, int place) const;
  /// The position joins the group of another.
  [[nodiscard]] Order tied(Position position, Position other) const;
  /// The places from `first` up to `end` are divided into groups of nearly equal size, larger ones
  /// first.
  [[nodiscard]] Order in_rounds(int rounds, int first, int end) const;
  /// The positions that are `chosen` come last. A group is parted only if some of it is chosen.
  [[nodiscard]] Order with_last(const std::function<bool(int)>& chosen) const;
  /// Another row, in groups of the same sizes.
  [[nodiscard]] Order with_positions(const std::vector<int>& positions) const;
  [[nodiscard]] Order reversed() const;
  /// The row's neighbours in dictionary order, which wraps around.
  [[nodiscard]] Order next() const;
  [[nodiscard]] Order previous() const;
  /// The row's place in dictionary order, from 0, while n! fits 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> dictionary_index() const;

  bool operator==(const Order&) const = default;

 private:
  /// Neighbours are tied if they have the same key. `keys` go by place.
  Order(std::vector<int> positions, const std::vector<int>& keys);
  /// The same, with keys that go by position.
  static Order keyed(std::vector<int> positions, const std::vector<int>& keys);
  [[nodiscard]] std::vector<int> steps_by_place() const;

  std::vector<int> positions_;
  std::vector<int> ranks_;
  std::vector<int> steps_;  // They go by position.
};

/// n!, while it fits 64 bits.
std::optional<std::uint64_t> order_count(int size);

}  // namespace permlens
