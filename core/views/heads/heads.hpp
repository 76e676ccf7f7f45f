#pragma once

#include "core/panels/view.hpp"
#include "core/views/heads/ranking.hpp"
#include "core/views/heads/thumbnails.hpp"

namespace permlens {

enum class HeadsMode { thumbnails, lines, difference, ranking };
template <>
inline constexpr std::array<std::string_view, 4> names_of<HeadsMode>{"thumbnails", "lines",
                                                                     "difference", "ranking"};

namespace setting {

inline const Setting<HeadsMode> heads_mode(
    {.key = "heads_mode",
     .option = "--mode",
     .help = tr("How the heads are shown"),
     .choices = {
         {tr("All heads")},
         {tr("Lines")},
         {tr("A against B")},
         {tr("Ranking"), tr("What switching each head off does to the selected prediction")}}});
/// Those whose lines are not drawn.
inline const Setting<std::vector<int>> heads_off({.key = "heads_off", .counts = Counts::heads});

}  // namespace setting

/// Every head at once, one layer's heads as lines, one head under two orders, or each head's worth.
const View& heads_view();

struct HeadsData {
  std::optional<Thumbnails> thumbnails;
  std::optional<Snapshot> pinned;  // This is the same sentence under order A.
  std::shared_ptr<const Ranking> ranking;
};

/// Makes the current order A, and shows the comparison with it.
Edit pin_and_compare();

/// "Head 3", or the number alone where that is wider than `width`.
Message head_label(const Canvas& canvas, int head, const Style& style, float width);

// The figure's cards.

Card thumbnails_card(const Canvas& canvas, const ResultOf<HeadsData>& result);
Card head_lines_card(const Canvas& canvas, const Snapshot& snapshot);
Card ranking_card(const Canvas& canvas, const ResultOf<HeadsData>& result);
/// Grid 0 is A, 1 is B, and 2 their difference.
Card difference_card(const Canvas& canvas, const ResultOf<HeadsData>& result, int index);
Card prediction_difference_card(const Canvas& canvas, const ResultOf<HeadsData>& result);

}  // namespace permlens
