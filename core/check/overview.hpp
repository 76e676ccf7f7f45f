#pragma once

#include "core/check/report.hpp"

namespace permlens {

/// One mask in brief, where it is too long to show cell by cell.
struct Overview {
  int tile = 1;  // Each cell of the next three stands for a square of this side.
  Visibility some_visible;
  Visibility some_hidden;
  Visibility faulty;
};

/// It has at most `tiles` squares along its longer side.
Overview overview_of(const Report& report, bool is_content, int tiles);

/// The cell that best shows what is wrong, if anything is.
std::optional<Cell> first_fault(const Report& report);

/// The part of a mask that is shown cell by cell.
struct Neighbourhood {
  Span rows;
  Span columns;
};
Neighbourhood neighbourhood_of(const Visibility& mask, const Cell& centre, int side);

/// The cells in these rows and columns that differ from the reading's sound mask, and matter.
std::vector<Cell> differing_cells(const Reading& reading, bool is_content, Span rows, Span columns);

}  // namespace permlens
