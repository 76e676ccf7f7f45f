#include "app/toolkit/spot.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "core/base/strings.hpp"

namespace permlens {

std::string Spot::id_in(const std::string& area) const {
  return fmt::format("{}#{},{},{}", area, region, row, column);
}

std::optional<Spot> Spot::take_from(std::string& id) {
  const std::size_t mark = id.find('#');
  if (mark == std::string::npos) return std::nullopt;
  const std::vector<int> numbers = parse_integers(id.substr(mark + 1), {});
  id.resize(mark);
  return Spot{numbers.at(0), numbers.at(1), numbers.at(2)};
}

std::optional<Spot> Spot::within(std::span<const Region> regions) const {
  for (int next = 0; next < count_of(regions); ++next) {
    const int index = (std::clamp(region, 0, count_of(regions) - 1) + next) % count_of(regions);
    const Region& each = regions[index];
    if (each.rows > 0)
      return Spot{index, std::clamp(row, 0, each.rows - 1),
                  std::clamp(column, 0, each.columns - 1)};
  }
  return std::nullopt;
}

Spot Spot::moved(std::span<const Region> regions, Point direction) const {
  const Spot next{region, row + static_cast<int>(direction.y),
                  column + static_cast<int>(direction.x)};
  if (next.row >= 0 && next.row < regions[region].rows && next.column >= 0 &&
      next.column < regions[region].columns)
    return next;
  const Point from = box(regions).centre();
  Spot best = *this;
  float least = 1e9F;
  for (int index = 0; index < count_of(regions); ++index) {
    const Region& other = regions[index];
    if (index == region || other.rows == 0) continue;
    const Point cell = (from - other.cells.origin()) / other.cell(0, 0).size();
    const Spot nearest{index, static_cast<int>(std::clamp(cell.y, 0.0F, as_float(other.rows - 1))),
                       static_cast<int>(std::clamp(cell.x, 0.0F, as_float(other.columns - 1)))};
    const Point way = nearest.box(regions).centre() - from;
    const float along = glm::dot(way, direction);
    // A step aside counts three times, so that the spot keeps to its row or column.
    const float cost = along + 3 * glm::length(way - along * direction);
    if (along < 1 || cost >= least) continue;
    least = cost;
    best = nearest;
  }
  return best;
}

}  // namespace permlens
