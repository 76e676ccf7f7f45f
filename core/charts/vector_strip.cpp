#include "core/charts/vector_strip.hpp"

#include <cmath>

namespace permlens {
namespace {
float narrowest_numbered_cell(const Canvas& canvas) { return 2.8F * canvas.readable(9.3F); }
}  // namespace

void draw_vector(Canvas& canvas, const Box& box, std::span<const float> values,
                 const ColorScale& scale, const Message& name) {
  const Canvas::Silence silence(canvas);
  const int count = count_of(values);
  auto image = std::make_shared<CellImage>(CellImage{count, 1, {}});
  for (const float value : values) image->colors.push_back(scale(value));
  canvas.scene.marks.emplace_back(mark::Cells{box, image});
  const float pitch = box.width / as_float(count);
  for (int index = 0; index < count && pitch >= 9; ++index) {
    const Box cell = box.column(index, count);
    if (index > 0) canvas.fill({cell.x - 0.5F, cell.y, 1, cell.height}, canvas.theme.card);
    if (pitch < narrowest_numbered_cell(canvas) || box.height < 13) continue;
    const Style style{canvas.readable(pitch < 44 ? 10.0F : 12.0F),
                      canvas.theme.ink_on(image->colors[index]), Weight::regular, Align::centre};
    canvas.text(cell.centre(),
                decimal(values[index], std::abs(values[index]) >= 9.95F ? 0 : (pitch < 34 ? 1 : 2)),
                style);
  }
  canvas
      .region(box,
              [box, name, numbers = std::vector(values.begin(), values.end())](Point point) {
                const int index = std::clamp(
                    static_cast<int>((point.x - box.x) / box.width * as_float(count_of(numbers))),
                    0, count_of(numbers) - 1);
                return Hit{tr("{name}, dimension {number} of {total}: {value}",
                              {{"name", name},
                               {"number", index + 1},
                               {"total", numbers.size()},
                               {"value", signed_decimal(numbers[index], 4)}}),
                           {},
                           box.column(index, count_of(numbers))};
              })
      .columns = count;
}

void draw_vector_with_numbers(Canvas& canvas, Box box, std::span<const float> values,
                              const ColorScale& scale, const Message& name) {
  if (box.width / as_float(count_of(values)) < narrowest_numbered_cell(canvas) && box.width > 150) {
    const int shown = std::min(box.width > 480 ? 3 : 2, count_of(values));
    Box numbers = box.take_right(44 * as_float(shown) + 16, 4);
    const Style style =
        canvas.caption().sized(canvas.readable(std::min(12.5F, box.height * 0.8F))).right();
    canvas.text(numbers.take_right(16), verbatim("…"), style);
    for (int index = 0; index < shown; ++index)
      canvas.text(numbers.column(index, shown).right_middle(), signed_decimal(values[index]),
                  style);
  }
  draw_vector(canvas, box, values, scale, name);
}

ColorScale scale_for_vectors(const Theme& theme,
                             const std::vector<std::span<const float>>& vectors) {
  double squares = 0;
  float largest = 0;
  std::size_t count = 0;
  for (const auto& vector : vectors) {
    for (const float value : vector) {
      squares += value * value;
      largest = std::max(largest, std::abs(value));
    }
    count += vector.size();
  }
  const auto typical = static_cast<float>(
      3 * std::sqrt(squares / static_cast<double>(std::max<std::size_t>(count, 1))));
  ColorScale scale = ColorScale::signed_up_to(theme, largest > 0 ? std::min(largest, typical) : 1);
  scale.is_capped = typical < largest;
  return scale;
}

}  // namespace permlens
