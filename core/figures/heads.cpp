#include "core/figures/heads.hpp"

#include "core/figures/predictions.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

std::shared_ptr<const CellImage> thumbnail_image(Canvas& canvas, const Snapshot& snapshot,
                                                 int index, const ColorScale& scale) {
  const Thumbnails& thumbnails = *snapshot.details->thumbnails;
  return canvas.kept_image(
      fmt::format("thumbnail {}", index), std::to_string(snapshot.revision), [&] {
        auto image = std::make_shared<CellImage>(CellImage{thumbnails.side, thumbnails.side, {}});
        image->colors.reserve(thumbnails.cells[index].size());
        for (const float weight : thumbnails.cells[index])
          image->colors.push_back(weight < 0 ? Color{} : scale(weight));
        return image;
      });
}

void draw_thumbnails(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const Thumbnails& thumbnails = *snapshot.details->thumbnails;
  const ColorScale scale =
      ColorScale::for_attention(canvas.theme, canvas.hue(snapshot.stream()), snapshot.size());
  draw_legend(
      canvas, room.take_bottom(22, 4),
      {{LegendItem::Kind::ramp, "attention", &scale}, {LegendItem::Kind::hidden, "hidden"}});

  // Layers run down the page; where that gives larger pictures, in several blocks side by side.
  constexpr Point labels{62, 20};
  const auto pitch_for = [&](int blocks) {
    return std::min((room.width / real(blocks) - labels.x) / real(thumbnails.heads),
                    (room.height - labels.y) / real((thumbnails.layers + blocks - 1) / blocks));
  };
  int blocks = 1;
  while (pitch_for(blocks + 1) > pitch_for(blocks) * 1.05F) ++blocks;
  const float pitch = std::floor(std::min(pitch_for(blocks), 220.0F));
  const int rows = (thumbnails.layers + blocks - 1) / blocks;
  const float block_width = labels.x + pitch * real(thumbnails.heads);
  const Point origin =
      Box::around(room.centre(), block_width * real(blocks), labels.y + pitch * real(rows))
          .origin() +
      labels;
  const Style style = canvas.caption().sized(std::min(13.0F, pitch * 0.7F));

  for (int index = 0; index < count_of(thumbnails.cells); ++index) {
    const int layer = index / thumbnails.heads;
    const int head = index % thumbnails.heads;
    const Box place{origin.x + real(layer / rows) * block_width + real(head) * pitch,
                    origin.y + real(layer % rows) * pitch, pitch, pitch};
    const Box picture = place.inset(std::clamp(pitch / 22, 1.5F, 5.0F));
    if (head == 0)
      canvas.text(place.left_middle() - Point{4, 0}, fmt::format("Layer {}", layer + 1),
                  style.right());
    if (layer % rows == 0)
      canvas.text(Point{place.centre().x, place.y - 9},
                  (pitch > 56 ? "Head " : "") + std::to_string(head + 1), style.centred());
    canvas.fill(picture, canvas.theme.well);
    canvas.hatch(picture, 0);
    canvas.scene.marks.emplace_back(
        mark::Cells{picture, thumbnail_image(canvas, snapshot, index, scale)});
    const bool is_selected =
        layer == snapshot.layer() && (head == snapshot.head() || snapshot.head() == mean_of_heads);
    canvas.frame(is_selected ? picture.inset(-2) : picture,
                 is_selected ? canvas.theme.ink : canvas.theme.border, is_selected ? 3 : 0,
                 is_selected ? 2 : 1);
    canvas.region(place, [&snapshot, layer, head](Point) {
      return Hit{"Select " + head_name(layer, head), view_with(snapshot.view(), [&](View& view) {
                   view.layer = layer;
                   view.head = head;
                 })};
    });
  }
}

const Trace* pinned_trace(const Snapshot& snapshot) {
  return snapshot.view().heads_mode == HeadsMode::difference && snapshot.details
             ? snapshot.details->pinned.get()
             : nullptr;
}

}  // namespace

void draw_heads(Canvas& canvas, const Box& room, const Snapshot& snapshot) {
  const HeadsMode mode = snapshot.view().heads_mode;
  if (!snapshot.can_run()) return canvas.notice(room, snapshot.why_not_run());
  if (mode == HeadsMode::difference && !snapshot.has_order())
    return canvas.notice(room, snapshot.why_no_order());
  if (mode == HeadsMode::difference && !snapshot.document.pinned)
    return canvas.notice(room,
                         "Pin the current order as A. Then drag the chips to another order, B, and "
                         "see what changes.");
  if (!snapshot.trace) return;
  if (mode == HeadsMode::lines) draw_head_lines(canvas, room, snapshot);
  if (mode == HeadsMode::thumbnails && snapshot.details && snapshot.details->thumbnails)
    draw_thumbnails(canvas, room, snapshot);
  if (const Trace* pinned = pinned_trace(snapshot))
    draw_attention_difference(canvas, room, snapshot, *pinned);
  if (snapshot.is_behind) canvas.veil(room);
}

void draw_heads_side(Canvas& canvas, const Box& card, const Snapshot& snapshot) {
  if (const Trace* pinned = pinned_trace(snapshot);
      pinned != nullptr && missing_prediction_text(snapshot).empty()) {
    draw_prediction_difference(canvas, canvas.card(card), snapshot, *pinned);
  } else if (snapshot.view().heads_mode == HeadsMode::thumbnails) {
    draw_stream_grid(canvas, card, snapshot, snapshot.stream(),
                     axes_of(snapshot, shown_masks(snapshot)));
  } else {
    draw_predictions(canvas, card, snapshot);
  }
}

}  // namespace permlens
