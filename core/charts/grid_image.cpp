#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/charts/grid.hpp"

namespace permlens {
namespace {

/// A range of slots, in blocks of `block` that each become one cell of the image.
struct SlotRange {
  int first = 0;
  int end = 0;
  int block = 1;

  [[nodiscard]] int blocks() const { return (end - first + block - 1) / block; }
};

SlotRange shown_range(float corner, float length, float pitch, int count, int block) {
  const int first = std::clamp(static_cast<int>(corner), 0, count - 1);
  return {
      first,
      std::clamp(static_cast<int>(std::ceil(corner + length / pitch - 0.001F)), first + 1, count),
      block};
}

/// Keeps whichever is further from zero, so that a lone strong weight survives shrinking.
float stronger(float kept, float value) {
  return std::isnan(kept) || std::abs(value) > std::abs(kept) ? value : kept;
}

std::shared_ptr<const CellImage> render(const GridAxes& axes, const Grid& grid, SlotRange rows,
                                        SlotRange columns, const Theme& theme) {
  const std::vector<int> positions = axes.arrangement();
  const std::vector<int> arranged = axes.column_arrangement();
  // The column behind each shown slot.
  std::vector<int> sources(arranged.begin() + columns.first, arranged.begin() + columns.end);
  sources.resize(static_cast<std::size_t>(columns.blocks()) * columns.block, sources.back());

  auto image = std::make_shared<CellImage>();
  image->columns = columns.blocks();
  image->rows = rows.blocks();
  image->colors.resize(static_cast<std::size_t>(image->columns) * image->rows);
  std::array<Color, ColorScale::levels + 1> palette{};  // hidden first
  if (grid.scale != nullptr) std::ranges::copy(grid.scale->colors, palette.begin() + 1);
  const float low = grid.scale != nullptr ? grid.scale->low : 0;
  const float levels_per_unit =
      (ColorScale::levels - 1) / (grid.scale != nullptr ? grid.scale->high - low : 1);

  std::vector<float> values(axes.columns());
  std::vector<float> merged(axes.columns());
  std::vector<float> pooled(image->columns);
  std::vector<int> levels(image->columns);
  for (int y = 0; y < image->rows; ++y) {
    const int first = rows.first + y * rows.block;
    // A mask's cells are all 1, which is the last level.
    if (grid.scale == nullptr)
      palette.back() =
          mixed(theme.card, grid.hue_of(positions[first]), theme.draws_dots ? 1 : 0.75F);
    if (!grid.read_row(positions[first], merged)) std::ranges::fill(merged, hidden_value);
    for (int slot = first + 1; slot < std::min(first + rows.block, rows.end); ++slot) {
      if (grid.read_row(positions[slot], values))
        std::ranges::transform(merged, values, merged.begin(), stronger);
    }
    for (int x = 0; x < image->columns; ++x) pooled[x] = merged[sources[x * columns.block]];
    for (int part = 1; part < columns.block; ++part) {
      for (int x = 0; x < image->columns; ++x)
        values[x] = merged[sources[x * columns.block + part]];
      std::transform(pooled.begin(), pooled.end(), values.begin(), pooled.begin(), stronger);
    }
    std::ranges::transform(pooled, levels.begin(), [=](float value) {
      const float level = (value - low) * levels_per_unit + 1.5F;
      const float capped = std::min(level < 1 ? 1 : level, as_float(ColorScale::levels));
      return static_cast<int>(std::isnan(value) ? 0 : capped);
    });
    std::ranges::transform(levels, &image->colors[static_cast<std::size_t>(y) * image->columns],
                           [&](int level) { return palette[level]; });
  }
  return image;
}

}  // namespace

mark::Cells grid_image(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                       const Grid& grid) {
  // An exported cell is never drawn smaller than this; on screen the limit is a pixel.
  const float finest = canvas.pixel > 0 ? canvas.pixel : 0.5F;
  const int block = std::max(1, static_cast<int>(std::ceil(finest / layout.pitch - 0.001F)));
  const SlotRange rows =
      shown_range(layout.corner.y, layout.cells.height, layout.pitch, axes.rows(), block);
  const SlotRange columns =
      shown_range(layout.corner.x, layout.cells.width, layout.pitch, axes.columns(), block);

  std::uint32_t slots_hash = 0;
  for (const float slot : axes.slots)
    slots_hash = slots_hash * 31 + std::bit_cast<std::uint32_t>(slot) / 64;
  const std::string inputs = fmt::format("{} {} {} {} {} {} {}", grid.revision, slots_hash,
                                         rows.first, rows.end, columns.first, columns.end, block);
  const auto image = canvas.kept_image(
      grid.name, inputs, [&] { return render(axes, grid, rows, columns, canvas.theme); });

  const Box first = layout.cell(as_float(rows.first), as_float(columns.first));
  return {{first.x, first.y, as_float(columns.end - columns.first) * layout.pitch,
           as_float(rows.end - rows.first) * layout.pitch},
          image};
}

}  // namespace permlens
