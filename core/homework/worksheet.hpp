#pragma once

#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

inline constexpr Point worksheet_page_size{794, 1123};  // A4

struct WorksheetPage {
  std::uint64_t seed = 0;
  int side = 0;  // 0 or 1
  bool is_key = false;
};

/// Every variant's questions, and then every variant's answers, as far as the settings ask.
std::vector<WorksheetPage> worksheet_pages(const Settings& settings);

/// The exercises follow from the seed. The second side uses the start of the sentence, if it has 4
/// tokens.
void draw_worksheet_page(Canvas& canvas, const Box& page, const Snapshot& snapshot,
                         const WorksheetPage& which);

}  // namespace permlens
