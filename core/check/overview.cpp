#include "core/check/overview.hpp"

#include "core/plm/tracer.hpp"

namespace permlens {

Overview overview_of(const Report& report, bool is_content, int tiles) {
  const Reading& reading = report.reading;
  const Visibility& mask = reading.masks.table(is_content);
  const int tile = (std::max(mask.rows(), mask.columns()) + tiles - 1) / tiles;
  Overview overview{tile, mask.pooled(tile), mask.inverted().pooled(tile)};
  overview.faulty =
      report.fix ? (mask - report.fix->mended.table(is_content)).pooled(tile)
                 : Visibility(overview.some_visible.rows(), overview.some_visible.columns(), false);
  if (const auto cell = first_fault(report);
      cell && cell->is_in_content == is_content && is_fault(report.verdict))
    overview.faulty = overview.faulty.with(cell->row / tile, cell->column / tile, true);
  return overview;
}

std::optional<Cell> first_fault(const Report& report) {
  const auto corner_of = [](const Flips& flips) {
    const FlipBlock& block = flips.blocks.at(0);
    return Cell{block.rows.first, block.columns.first, block.is_in_content};
  };
  if (report.fix) return corner_of(report.fix->flips);
  const Reading& reading = report.reading;
  for (const Leak& way : report.ways.leaks.empty() ? report.ways.forbidden : report.ways.leaks) {
    if (way.layers() > 0)
      return Tracer(reading.layout, reading.masks, reading.depth).cells_on(way).back();
  }
  if (report.differences && report.differences->count > 0) return corner_of(*report.differences);
  return std::nullopt;
}

Neighbourhood neighbourhood_of(const Visibility& mask, const Cell& centre, int side) {
  const auto around = [side](int middle, int count) {
    const int first = std::clamp(middle - side / 2, 0, std::max(0, count - side));
    return Span{first, std::min(first + side, count) - 1};
  };
  return {around(centre.row, mask.rows()), around(centre.column, mask.columns())};
}

std::vector<Cell> differing_cells(const Reading& reading, bool is_content, Span rows,
                                  Span columns) {
  if (!reading.sound || (is_content && !reading.sound->content)) return {};
  const IdleCells idle(reading.layout, reading.masks.mask.rows());
  std::vector<Cell> cells;
  for (int row = rows.first; row <= rows.last; ++row) {
    Bits is_idle(words_for(reading.masks.mask.columns()));
    if (!is_content) idle.set(row, is_idle, true);
    for (int column = columns.first; column <= columns.last; ++column) {
      const Cell cell{row, column, is_content};
      if (reading.masks.sees(cell) != reading.sound->sees(cell) && !has_bit(is_idle, column))
        cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace permlens
