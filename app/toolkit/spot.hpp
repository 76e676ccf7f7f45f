#pragma once

#include <optional>
#include <span>

#include "core/draw/canvas.hpp"

namespace permlens {

/// Where the keyboard stands within an area: a cell of one of its regions. Whatever the pointer can
/// do there, Enter does.
struct Spot {
  int region = 0;  // It counts from the area's first.
  int row = 0;
  int column = 0;

  /// The id of the area with the spot after it, as a screen reader's element has it.
  [[nodiscard]] std::string id_in(const std::string& area) const;
  /// Takes the spot off the end of such an id, if it has one.
  static std::optional<Spot> take_from(std::string& id);

  /// The nearest spot that exists, since a figure may change beneath it. There may be none.
  [[nodiscard]] std::optional<Spot> within(std::span<const Region> regions) const;
  /// The next cell in that direction, or else the nearest one of another region.
  [[nodiscard]] Spot moved(std::span<const Region> regions, Point direction) const;
  [[nodiscard]] Box box(std::span<const Region> regions) const {
    return regions[region].cell(row, column);
  }
};

inline std::span<const Region> regions_of(const Canvas& canvas, const Area& area) {
  return std::span(canvas.regions)
      .subspan(area.first_region, std::max(0, area.end_region - area.first_region));
}

}  // namespace permlens
