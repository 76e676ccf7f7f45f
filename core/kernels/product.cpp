#include <algorithm>
#include <array>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/kernels/targets.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/product.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/cache_control.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace permlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, panel_width>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));

// A tile's sums, weights and input fill the registers: 24 + 4 + 1 of 32 with AVX-512 and on Arm,
// and 12 + 2 + 1 of 16 elsewhere. A browser keeps some for itself.
constexpr int tile_rows = HWY_ARCH_WASM != 0 ? 5 : 6;
constexpr int tile_vectors = lanes == panel_width || HWY_ARCH_ARM_A64 != 0 ? 4 : 2;
constexpr int tile_panels = std::max(1, tile_vectors* lanes / panel_width);

HWY_INLINE Vector load_weights(const float* weights) { return hn::LoadU(tag, weights); }
template <typename Narrow>
HWY_INLINE Vector load_weights(const Narrow* weights) {
  return hn::PromoteTo(tag, hn::Load(hn::Rebind<Narrow, Tag>(), weights));
}

template <typename Weight>
struct Tile {
  Rows input;
  const Weight* weights;
  int inputs;
  std::ptrdiff_t panel_size;
  const float* start;           // what the sums begin with, or null for zeros
  std::ptrdiff_t start_stride;  // 0 for a bias
  Rows output;
  // Each step also fetches `ahead_step` more weights for the next panels, so that memory keeps
  // flowing while these are multiplied.
  const Weight* ahead;
  int ahead_step;
  // Only a product of views has other steps than these.
  std::ptrdiff_t input_step = 1;
  std::ptrdiff_t weight_step = panel_width;
};

/// `Height` rows of `Panels` panels. Each sum runs through the inputs in order, whatever the tile.
template <typename Weight, bool IsPacked, int Height, int Panels>
HWY_NOINLINE void multiply_tile(const Tile<Weight>& tile) {
  constexpr int vectors = std::min(tile_vectors, Panels * panel_width / lanes);
  const std::ptrdiff_t panel_size = tile.panel_size;
  const std::ptrdiff_t vector_step = lanes == panel_width ? panel_size : lanes;
  const std::ptrdiff_t stride = tile.input.stride;
  const std::ptrdiff_t input_step = IsPacked ? 1 : tile.input_step;
  const std::ptrdiff_t weight_step = IsPacked ? panel_width : tile.weight_step;
  for (int column = 0; column < Panels * panel_width; column += vectors * lanes) {
    // NOLINTBEGIN(*-avoid-c-arrays): std::array drops the vector attributes
    Vector sums[Height][vectors];
    Vector loaded[vectors];
    // NOLINTEND(*-avoid-c-arrays)
#pragma GCC unroll 24
    for (int sum = 0; sum < Height * vectors; ++sum) {
      sums[sum / vectors][sum % vectors] =
          tile.start != nullptr ? hn::LoadU(tag, tile.start + sum / vectors * tile.start_stride +
                                                     column + sum % vectors * lanes)
                                : hn::Zero(tag);
    }
    const float* input = tile.input.data;
    const Weight* weights = tile.weights + column;
    const Weight* next = tile.ahead;
    const std::ptrdiff_t ahead_step = tile.ahead_step;
#pragma GCC unroll 1  // or it runs out of registers
    for (const Weight* end = weights + tile.inputs * weight_step; weights < end;
         input += input_step, weights += weight_step, next += ahead_step) {
#pragma GCC unroll 4
      for (int panel = 0; panel < (IsPacked ? Panels : 0); ++panel)
        hwy::Prefetch(next + panel * panel_size);
#pragma GCC unroll 4
      for (int part = 0; part < vectors; ++part)
        loaded[part] = load_weights(weights + part * vector_step);
#pragma GCC unroll 6
      for (int row = 0; row < Height; ++row) {
        const Vector value = hn::Set(tag, input[row * stride]);
#pragma GCC unroll 4
        for (int part = 0; part < vectors; ++part)
          sums[row][part] = hn::MulAdd(value, loaded[part], sums[row][part]);
      }
    }
#pragma GCC unroll 24
    for (int sum = 0; sum < Height * vectors; ++sum)
      hn::StoreU(sums[sum / vectors][sum % vectors], tag,
                 tile.output[sum / vectors] + column + sum % vectors * lanes);
  }
}

/// By panels and then rows, each less 1.
template <typename Weight, bool IsPacked, int... Index>
constexpr auto all_tiles(std::integer_sequence<int, Index...> /*indices*/) {
  return std::array{
      multiply_tile<Weight, IsPacked, Index % tile_rows + 1, Index / tile_rows + 1>...};
}

template <typename Weight>
void multiply_as(Rows input, const PackedMatrix& matrix, int first_panel, int panel_count,
                 const float* bias, Rows output) {
  constexpr auto tiles =
      all_tiles<Weight, true>(std::make_integer_sequence<int, tile_panels * tile_rows>());
  const int tile_count = (input.count + tile_rows - 1) / tile_rows;
  if (tile_count == 0) return;
  const int inputs = matrix.inputs();
  const auto panel_at = [&](int panel) { return static_cast<const Weight*>(matrix.panel(panel)); };
  const int ahead_step = (panel_width + tile_count - 1) / tile_count;
  // Some inputs at a time, so that these weights and the next stay in the second-level cache.
  constexpr int most_inputs = 384;
  const int parts = (inputs + most_inputs - 1) / most_inputs;
  for (int index = 0; index < panel_count; index += tile_panels) {
    const int panel = first_panel + index;
    const int panels = std::min(tile_panels, panel_count - index);
    for (int part = 0; part < parts; ++part) {
      const int first = inputs * part / parts;
      const int count = inputs * (part + 1) / parts - first;
      const Weight* weights = panel_at(panel) + first * panel_width;
      const Weight* next = part + 1 < parts
                               ? weights + count * panel_width
                               : panel_at(std::min(panel + panels, matrix.panel_count() - panels));
      // Tiles of nearly equal height: a short one cannot hide the latency of its additions.
      for (int tile = 0, row = 0; tile < tile_count; ++tile) {
        const int height = (input.count - row) / (tile_count - tile);
        const int fetched = std::min(tile * ahead_step, panel_width - ahead_step);
        const Rows sums{output[row] + index * panel_width, height, output.stride};
        const float* biases = bias != nullptr ? bias + panel * panel_width : nullptr;
        tiles[(panels - 1) * tile_rows + height - 1]({{input[row] + first, height, input.stride},
                                                      weights,
                                                      count,
                                                      std::ptrdiff_t{inputs} * panel_width,
                                                      part == 0 ? biases : sums.data,
                                                      part == 0 ? 0 : sums.stride,
                                                      sums,
                                                      next + fetched * count,
                                                      ahead_step});
        row += height;
      }
    }
  }
}

void multiply(Rows input, const PackedMatrix& weights, int first_panel, int panel_count,
              const float* bias, Rows output) {
#if !HWY_ARCH_WASM
  if (weights.precision() == Precision::half)
    return multiply_as<hwy::float16_t>(input, weights, first_panel, panel_count, bias, output);
  if (weights.precision() == Precision::brain)
    return multiply_as<hwy::bfloat16_t>(input, weights, first_panel, panel_count, bias, output);
#endif
  multiply_as<float>(input, weights, first_panel, panel_count, bias, output);
}

void multiply_views(const MatrixView& left, const MatrixView& right, const MatrixView& output,
                    const MatrixView& start) {
  static constexpr auto tiles =
      all_tiles<float, false>(std::make_integer_sequence<int, tile_panels * tile_rows>());
  const int tile_count = (left.rows + tile_rows - 1) / tile_rows;
  const int panel_count = panels_for(right.columns);
  for (int panel = 0, panels = 0; panel < panel_count; panel += panels) {
    // Both ways the tiles are of nearly equal size, since a small one is slow.
    const int left_over = panel_count - panel;
    panels = left_over <= tile_panels ? left_over : std::min(tile_panels, left_over / 2);
    const int column = panel * panel_width;
    for (int tile = 0, row = 0; tile < tile_count; ++tile) {
      const int height = (left.rows - row) / (tile_count - tile);
      tiles[(panels - 1) * tile_rows + height - 1](
          {.input = {left[row], height, left.row_step},
           .weights = right.data + column,
           .inputs = left.columns,
           .panel_size = panel_width,
           .start = start.data != nullptr ? start[row] + column : nullptr,
           .start_stride = start.row_step,
           .output = {output[row] + column, height, output.row_step},
           .input_step = left.column_step,
           .weight_step = right.row_step});
      row += height;
    }
  }
}

/// Widening takes one instruction from AVX2 on, and on Arm.
bool widens_quickly() { return lanes >= 8 || HWY_ARCH_ARM_A64 != 0; }

}  // namespace
}  // namespace permlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace permlens {

HWY_EXPORT(multiply);
HWY_EXPORT(multiply_views);
HWY_EXPORT(widens_quickly);

void multiply(Rows input, const PackedMatrix& weights, int first_panel, int panel_count,
              const float* bias, Rows output) {
  HWY_DYNAMIC_DISPATCH(multiply)(input, weights, first_panel, panel_count, bias, output);
}

void multiply(const MatrixView& left, const MatrixView& right, const MatrixView& output,
              const MatrixView& start) {
  HWY_DYNAMIC_DISPATCH(multiply_views)(left, right, output, start);
}

bool has_quick_narrow_weights() { return HWY_DYNAMIC_DISPATCH(widens_quickly)(); }

}  // namespace permlens
#endif
