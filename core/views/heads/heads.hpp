#pragma once

#include "core/views/heads/ranking.hpp"
#include "core/views/heads/thumbnails.hpp"
#include "core/views/view.hpp"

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
  std::optional<Snapshot> pinned;  // the same sentence under order A
  std::shared_ptr<const Ranking> ranking;
};

/// Makes the current order A, and shows the comparison with it.
Edit pin_and_compare();

// The figure's parts. Each draws into the room inside a card.

/// "Head 3", or the number alone where that is wider than `width`.
Message head_label(const Canvas& canvas, int head, const Style& style, float width);

void draw_thumbnails(Canvas& canvas, Box room, const Snapshot& snapshot,
                     const Thumbnails& thumbnails);
void draw_head_lines(Canvas& canvas, Box room, const Snapshot& snapshot);
/// Grid 0 is A, 1 is B, and 2 their difference.
void draw_difference_grid(Canvas& canvas, Box box, const Snapshot& snapshot, const Snapshot& pinned,
                          int index);
void draw_difference_legend(Canvas& canvas, Box& room, const Snapshot& snapshot);
void draw_attention_difference(Canvas& canvas, Box room, const Snapshot& snapshot,
                               const Snapshot& pinned);
void draw_prediction_difference(Canvas& canvas, Box room, const Snapshot& snapshot,
                                const Snapshot& pinned);

}  // namespace permlens
