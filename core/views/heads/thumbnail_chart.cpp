#include <cmath>

#include "core/charts/color_scale.hpp"
#include "core/charts/wording.hpp"
#include "core/views/heads/heads.hpp"

namespace permlens {
namespace {

std::shared_ptr<const CellImage> thumbnail_image(Canvas& canvas, const Snapshot& snapshot,
                                                 const Thumbnails& thumbnails, int index,
                                                 const ColorScale& scale) {
  return canvas.kept_image(
      "thumbnail " + std::to_string(index), std::to_string(snapshot.revision()), [&] {
        auto image = std::make_shared<CellImage>(CellImage{thumbnails.side, thumbnails.side, {}});
        image->colors.reserve(thumbnails.cells[index].size());
        for (const float weight : thumbnails.cells[index])
          image->colors.push_back(weight < 0 ? Color{} : scale(weight));
        return image;
      });
}

void draw_thumbnails(Canvas& canvas, const Box& room, const Snapshot& snapshot,
                     const Thumbnails& thumbnails, const ColorScale& scale) {
  // Layers run down the page; where that gives larger pictures, in several blocks side by side.
  const auto layer_label = [](int layer) { return tr("Layer {layer}", {{"layer", layer + 1}}); };
  const Point labels{
      canvas.widest({layer_label(thumbnails.layers - 1)}, canvas.caption()) + space::usual, 20};
  const auto pitch_for = [&](int blocks) {
    return std::min((room.width / as_float(blocks) - labels.x) / as_float(thumbnails.heads),
                    (room.height - labels.y) / as_float((thumbnails.layers + blocks - 1) / blocks));
  };
  int blocks = 1;
  while (pitch_for(blocks + 1) > pitch_for(blocks) * 1.05F) ++blocks;
  const float pitch = std::floor(std::min(pitch_for(blocks), 220.0F));
  const int rows = (thumbnails.layers + blocks - 1) / blocks;
  // In a low, wide card the pictures widen to fill it.
  const float across = std::clamp(
      std::floor((room.width / as_float(blocks) - labels.x) / as_float(thumbnails.heads)), pitch,
      2 * pitch);
  const float block_width = labels.x + across * as_float(thumbnails.heads);
  const Point origin =
      Box::around(room.centre(), block_width * as_float(blocks), labels.y + pitch * as_float(rows))
          .origin() +
      labels;
  const Style style = canvas.caption().sized(std::min(13.0F, pitch * 0.7F));

  for (int index = 0; index < count_of(thumbnails.cells); ++index) {
    const int layer = index / thumbnails.heads;
    const int head = index % thumbnails.heads;
    const Box place{origin.x + as_float(layer / rows) * block_width + as_float(head) * across,
                    origin.y + as_float(layer % rows) * pitch, across, pitch};
    const Box picture = place.inset(std::clamp(pitch / 22, 1.5F, 5.0F));
    if (head == 0)
      canvas.text(place.left_middle() - Point{4, 0}, layer_label(layer), style.right());
    if (layer % rows == 0)
      canvas.text(Point{place.centre().x, place.y - 9}, head_label(canvas, head, style, across - 8),
                  style.centred());
    canvas.fill(picture, canvas.theme.well);
    canvas.hatch(picture, 0);
    canvas.scene.marks.emplace_back(
        mark::Cells{picture, thumbnail_image(canvas, snapshot, thumbnails, index, scale)});
    if (snapshot.switched_off().has({layer, head})) {
      canvas.fill(picture, canvas.theme.card.faded(0.7F));
      canvas.line({picture.origin(), picture.origin() + picture.size()}, canvas.theme.warning, 2);
      canvas.line({{picture.right(), picture.y}, {picture.x, picture.bottom()}},
                  canvas.theme.warning, 2);
    }
    const bool is_selected =
        layer == snapshot.layer() && (head == snapshot.head() || snapshot.head() == mean_of_heads);
    canvas.outline(is_selected ? picture.inset(-2) : picture,
                   is_selected ? canvas.theme.ink : canvas.theme.border, is_selected ? 3 : 0,
                   is_selected ? 2 : 1);
    canvas.region(place, [layer, head](Point) {
      return Hit{tr("Select {head}", {{"head", head_name(layer, head)}}),
                 edit::in_turn({edit::set(setting::layer, layer), edit::set(setting::head, head)})};
    });
  }
}

}  // namespace

Card thumbnails_card(const Canvas& canvas, const ResultOf<HeadsData>& result) {
  const ColorScale scale = ColorScale::for_attention(
      canvas.theme, stream_color(canvas.theme, result.stream()), result.size());
  return {.legend = {attention_item(scale), hidden_item()},
          .draw = [&result, scale](Canvas& on, Box& room) {
            draw_thumbnails(on, room, result, *result.data.thumbnails, scale);
          }};
}

}  // namespace permlens
