#pragma once

#include <memory>
#include <optional>

#include "core/base/names.hpp"
#include "core/plm/masks.hpp"
#include "core/train/corpus.hpp"

namespace permlens::train {

inline constexpr int most_layers = 6;
inline constexpr int most_steps = 100000;
inline constexpr int usual_steps = 600;

/// Which mask each sentence is trained under.
enum class Scheme { left_to_right, permutation, diagonal, custom };

/// A user's own mask, in XLNet's layout.
struct OwnMask {
  Visibility visibility;
  std::vector<int> targets;
  EmptyRow empty_row = EmptyRow::zero;

  /// Throws unless a model can be trained under it.
  void check() const;
  /// Its `perm_mask`, targets and rule for empty rows, as in "100/010/001 1,2,3 zero".
  [[nodiscard]] std::string text() const;
  /// An empty text is no mask.
  static std::optional<OwnMask> parse(std::string_view text);
  bool operator==(const OwnMask&) const = default;
};

/// All that decides a trained model, but for the number of steps.
struct Recipe {
  Scheme scheme = Scheme::permutation;
  std::string corpus = "en";  // It is a built-in grammar's name, or else the text.
  int layers = 2;
  int seed = 0;
  /// The scheme `custom` trains under it. The others only take its length, to have the same data.
  std::optional<OwnMask> mask;

  [[nodiscard]] std::shared_ptr<const Corpus> read_corpus() const;
  bool operator==(const Recipe&) const = default;
};

/// A trained model's name holds all that it takes to train it again. So whatever can keep a model's
/// name, such as a document, a slide or a link, can keep that model.
struct ModelName {
  Recipe recipe;
  int steps = 0;

  static bool is_one(std::string_view name) { return name.starts_with("trained;"); }
  static ModelName parse(std::string_view name);
  [[nodiscard]] std::string text() const;
};

}  // namespace permlens::train

namespace permlens {

template <>
inline constexpr std::array<std::string_view, 4> names_of<train::Scheme>{
    "left-to-right", "permutation", "diagonal", "mask"};

}  // namespace permlens
