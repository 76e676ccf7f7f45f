#include "core/draw/scene.hpp"

#include <cmath>

namespace permlens {

Scene magnified(Scene scene, const Box& part, float factor) {
  const auto moved = [&](Point point) { return (point - part.origin()) * factor; };
  const auto move = [&](auto& each) {
    if constexpr (requires { each.box; })
      each.box = {moved(each.box.origin()).x, moved(each.box.origin()).y, each.box.width * factor,
                  each.box.height * factor};
    if constexpr (requires { each.radius; }) each.radius *= factor;
    if constexpr (requires { each.stroke_width; }) each.stroke_width *= factor;
    if constexpr (requires { each.points; }) {
      std::ranges::transform(each.points, each.points.begin(), moved);
      each.width *= factor;
    }
    if constexpr (requires { each.baseline; }) {
      each.baseline = moved(each.baseline);
      each.size *= factor;
    }
  };
  for (Mark& item : scene.marks) std::visit(move, item);
  scene.size = {std::round(part.width * factor), std::round(part.height * factor)};
  return scene;
}

Box bounds_of(const Scene& scene) {
  Point least = scene.size;
  Point most{0, 0};
  const auto take = [&](Point point) {
    least = glm::min(least, point);
    most = glm::max(most, point);
  };
  const auto take_mark = [&]<typename Kind>(const Kind& each) {
    if constexpr (requires { each.box; } && !std::is_same_v<Kind, mark::BeginClip>) {
      take(each.box.origin());
      take(each.box.origin() + each.box.size());
    }
    if constexpr (requires { each.points; }) std::ranges::for_each(each.points, take);
    if constexpr (requires { each.baseline; }) {
      // In ems, letters reach about 0.9 above the baseline and 0.25 below it.
      const Point along = each.is_upright ? Point{1, 0} : Point{0, -1};
      const Point up{along.y, -along.x};
      take(each.baseline + 0.9F * each.size * up);
      take(each.baseline + each.size * (each.shaped->width() * along - 0.25F * up));
    }
  };
  for (const Mark& item : scene.marks) std::visit(take_mark, item);
  return Box{least.x, least.y, most.x - least.x, most.y - least.y}.intersected(
      {0, 0, scene.size.x, scene.size.y});
}

std::string text_of(const Scene& scene) {
  std::string lines;
  for (const Mark& item : scene.marks) {
    if (const auto* text = std::get_if<mark::Text>(&item)) lines += text->shaped->text() + "\n";
  }
  return lines;
}

std::vector<std::array<Point, 2>> hatch_lines(const Box& box) {
  std::vector<std::array<Point, 2>> lines;
  const auto first = static_cast<int>(std::ceil((box.x + box.y) / mark::Hatch::period));
  const auto last =
      static_cast<int>(std::floor((box.right() + box.bottom()) / mark::Hatch::period));
  for (int index = first; index <= last; ++index) {
    const float sum = as_float(index) * mark::Hatch::period;
    const float left = std::max(box.x, sum - box.bottom());
    const float right = std::min(box.right(), sum - box.y);
    lines.push_back({Point{left, sum - left}, Point{right, sum - right}});
  }
  return lines;
}

std::vector<CellRun> cell_runs(const mark::Cells& cells) {
  const CellImage& image = *cells.image;
  const Point size = cells.box.size() / Point(image.columns, image.rows);
  std::vector<CellRun> runs;
  for (int row = 0; row < image.rows; ++row) {
    const Color* colors = &image.colors[static_cast<std::size_t>(row) * image.columns];
    for (int start = 0, end = 0; start < image.columns; start = end) {
      while (end < image.columns && colors[end] == colors[start]) ++end;
      if (!colors[start].is_visible()) continue;
      runs.push_back({{cells.box.x + as_float(start) * size.x, cells.box.y + as_float(row) * size.y,
                       as_float(end - start) * size.x, size.y},
                      colors[start]});
    }
  }
  std::stable_sort(runs.begin(), runs.end(), [](const CellRun& first, const CellRun& second) {
    return first.color < second.color;
  });
  return runs;
}

}  // namespace permlens
