#pragma once

#include <optional>
#include <string>

#include "core/draw/theme.hpp"
#include "core/plm/masks.hpp"

namespace permlens {

enum class FigureKind { masks, attention, steps, heads, orders, compare, flow };
template <>
inline constexpr std::array<std::string_view, 7> names_of<FigureKind>{
    "masks", "attention", "steps", "heads", "orders", "compare", "flow"};

/// The way of one row through a layer, and on to the prediction.
enum class Stage { inputs, vectors, terms, sum, mask, softmax, values, feed_forward, prediction };
template <>
inline constexpr std::array<std::string_view, 9> names_of<Stage>{
    "inputs", "qkv", "terms", "sum", "mask", "softmax", "values", "feed-forward", "prediction"};
inline constexpr int stage_count = names_of<Stage>.size();

enum class Term { content, position, segment };
template <>
inline constexpr std::array<std::string_view, 3> names_of<Term>{"content", "position", "segment"};

enum class StepsMode { row, grids, factorization };
template <>
inline constexpr std::array<std::string_view, 3> names_of<StepsMode>{"row", "grids",
                                                                     "factorization"};

enum class HeadsMode { thumbnails, lines, difference };
template <>
inline constexpr std::array<std::string_view, 3> names_of<HeadsMode>{"thumbnails", "lines",
                                                                     "difference"};

enum class OrdersMode { distribution, context, word_order };
template <>
inline constexpr std::array<std::string_view, 3> names_of<OrdersMode>{"distribution", "context",
                                                                      "word-order"};
inline constexpr int most_accumulated = 1000;

/// What an export holds: the view, a page for each factorization step or score stage, or exercises.
enum class Frames { single, steps, stages, worksheet };
template <>
inline constexpr std::array<std::string_view, 4> names_of<Frames>{"single", "steps", "stages",
                                                                  "worksheet"};

inline constexpr int mean_of_heads = -1;

/// The part of the grids that is shown.
struct Viewport {
  float zoom = 1;      // 1 fits everything
  Point corner{0, 0};  // the top left, in cells

  bool operator==(const Viewport&) const = default;
};

/// How the document is looked at. Nothing here changes its numbers, and undo leaves it alone.
struct View {
  FigureKind figure = FigureKind::masks;
  bool sorted = false;
  int layer = 0;
  int head = 0;  // or `mean_of_heads`
  Stream stream = Stream::query;
  std::optional<int> row;     // the selected position
  std::optional<int> column;  // with `row`, the pinned cell; memory columns are negative
  bool memory_collapsed = false;
  Viewport viewport;

  StepsMode steps_mode = StepsMode::row;
  Stage stage = Stage::softmax;
  std::optional<Term> term;  // with `column`, the dot product that is open

  HeadsMode heads_mode = HeadsMode::thumbnails;
  std::vector<int> heads_off;  // in the line view

  OrdersMode orders_mode = OrdersMode::distribution;
  int samples = 200;      // where there are too many orders to try all
  int accumulated = 100;  // the orders counted for each token's context
  int depth = 1;          // the layers in the word-order experiment
  int seed = 0;

  std::vector<int> compared_targets;  // empty: the last steps
  bool compares_attention = false;
  std::array<std::string, 2> compared_models;  // a GPT-2 and a BERT, or empty
  std::vector<int> replaced;  // positions whose input is <mask> in the checked code

  // For exports.
  Frames frames = Frames::single;
  ThemeKind theme = ThemeKind::light;
  std::string title;
  bool transparent = false;
  float scale = 2;  // pixels a unit

  bool operator==(const View&) const = default;
};

}  // namespace permlens
