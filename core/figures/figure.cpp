#include "core/figures/figure.hpp"

#include "core/analysis/survey.hpp"
#include "core/figures/check.hpp"
#include "core/figures/compare.hpp"
#include "core/figures/heads.hpp"
#include "core/figures/order_strip.hpp"
#include "core/figures/orders.hpp"
#include "core/figures/predictions.hpp"
#include "core/figures/steps.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

constexpr float margin = 28;
constexpr float names_width = 116;
constexpr float predictions_width = 340;

/// A figure's own part of the page.
struct Body {
  Point size;
  std::function<void(Canvas&, const Box&)> draw;
  std::string caption;
};

Body grids_body(const Snapshot& snapshot) {
  const bool has_attention = snapshot.view().figure == FigureKind::attention;
  const GridAxes axes = axes_of(snapshot, *snapshot.masks);
  const float shown_columns = real(axes.columns()) / snapshot.view().viewport.zoom;
  const float cells_width = std::min(
      shown_columns * std::clamp(480 / shown_columns, shown_columns <= 16 ? 38.0F : 14.0F, 76.0F),
      1100.0F);
  const float cells_height = std::min(cells_width, cells_width * real(axes.rows()) / shown_columns);
  const Point card{
      std::max(cells_width + 190, snapshot.has_order() ? 500.0F : 640.0F),
      std::max(cells_height + (axes.columns() > 6 ? 215 : 150), has_attention ? 480.0F : 0.0F)};

  Body body{{real(count_of(snapshot.streams())) * card.x + (has_attention ? predictions_width : 0),
             card.y}};
  body.draw = [&snapshot, axes, card, has_attention](Canvas& canvas, Box room) {
    for (const Stream stream : snapshot.streams())
      draw_stream_grid(canvas, room.take_left(card.x), snapshot, stream, axes);
    if (has_attention) draw_predictions(canvas, room, snapshot);
  };
  if (has_attention)
    body.caption = fmt::format("Attention in {}. Model: {}. ",
                               head_name(snapshot.layer(), snapshot.head()), snapshot.model.title);
  if (snapshot.view().sorted) body.caption += "Rows and columns are sorted by the order. ";
  if (const std::string pinned = pinned_cell_text(snapshot); !pinned.empty())
    body.caption += "Marked cell: " + pinned;
  return body;
}

std::string source_caption(const Snapshot& snapshot, Stream stream, const std::string& where) {
  return fmt::format("The {} stream in {}. Model: {}.", name_of(stream), where,
                     snapshot.model.title);
}

Body steps_body(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  const bool is_one_row = timeline_of(snapshot).is_stages && view.steps_mode == StepsMode::row;
  const float growth = is_one_row ? 1 : std::clamp(real(snapshot.size()) / 9, 1.0F, 1.7F);
  const Point main = Point{1060, is_one_row ? 520 : 600} * growth;
  Body body{{main.x + predictions_width, main.y}, [&snapshot](Canvas& canvas, Box room) {
              draw_steps_notes(canvas,
                               canvas.card(room.take_right(predictions_width + 20)).take_top(480),
                               snapshot);
              draw_steps(canvas, canvas.card(room), snapshot);
            }};
  const HeadAddress head = followed_head(snapshot);
  if (timeline_of(snapshot).is_stages)
    body.caption = source_caption(snapshot, head.stream, head_name(head.layer, head.head));
  return body;
}

Body heads_body(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  const ModelInfo& info = snapshot.model.network->info();
  if (view.heads_mode == HeadsMode::difference && !snapshot.document.pinned)
    fail("No order is pinned as A. Pin one first, or give --pin.");
  const float columns = real(snapshot.size() + count_of(snapshot.document.sentence->memory));
  Point main{860, std::clamp(columns * 22, 480.0F, 1100.0F)};
  float side = predictions_width + 20;
  if (view.heads_mode == HeadsMode::thumbnails) {
    const float pitch = std::clamp(900 / real(std::max(info.layers, info.heads)), 50.0F, 140.0F);
    main = {pitch * real(info.heads) + 80, std::max(480.0F, pitch * real(info.layers) + 76)};
    side = 600;
  } else if (view.heads_mode == HeadsMode::difference) {
    const float grid = std::clamp(columns * 38, 340.0F, 620.0F);
    main = {3 * grid + 60, grid + 100};
  }
  return {{main.x + side, main.y},
          [&snapshot, side](Canvas& canvas, Box room) {
            draw_heads_side(canvas, room.take_right(side), snapshot);
            draw_heads(canvas, canvas.card(room), snapshot);
          },
          source_caption(snapshot, snapshot.stream(),
                         view.heads_mode == HeadsMode::lines
                             ? fmt::format("layer {}", snapshot.layer() + 1)
                             : (view.heads_mode == HeadsMode::thumbnails
                                    ? "every layer and head"
                                    : head_name(snapshot.layer(), snapshot.head())))};
}

Body orders_body(const Snapshot& snapshot) {
  const bool needs_model = snapshot.view().orders_mode != OrdersMode::context;
  if (needs_model && !survey_obstacle(snapshot).empty()) throw Error(survey_obstacle(snapshot));
  return {{1360, 460},
          [&snapshot](Canvas& canvas, Box room) {
            const Box side = canvas.card(room.take_right(predictions_width + 30));
            draw_orders(canvas, canvas.card(room), side, snapshot);
          },
          needs_model ? fmt::format("Model: {}.", snapshot.model.title) : ""};
}

Body compare_body(const Snapshot& snapshot) {
  const float grid = std::clamp(real(snapshot.size()) * 22, 160.0F, 300.0F);
  return {{scheme_count * (grid + 140), grid + 350}, [&snapshot](Canvas& canvas, const Box& room) {
            draw_compare(canvas, room.inset(8, 0), snapshot);
          }};
}

Body flow_body(const Snapshot& snapshot) {
  if (!snapshot.has_order()) throw Error(snapshot.why_no_order());
  const float grid = std::clamp(real(snapshot.size()) * 36, 420.0F, 760.0F);
  return {{grid + 620 + predictions_width, grid + 40}, [&snapshot, grid](Canvas& canvas, Box room) {
            draw_mask_editor(canvas, canvas.card(room.take_left(grid + 30)), snapshot);
            draw_findings(canvas, canvas.card(room.take_right(predictions_width + 30)), snapshot);
            draw_flow(canvas, canvas.card(room), snapshot);
          }};
}

Body body_of(const Snapshot& snapshot) {
  const FigureKind figure = snapshot.view().figure;
  const bool needs_model = figure == FigureKind::attention || figure == FigureKind::heads;
  if (snapshot.size() == 0 || (needs_model && !snapshot.can_run()))
    throw Error(snapshot.why_not_run());
  if (figure == FigureKind::steps) return steps_body(snapshot);
  if (figure == FigureKind::orders) return orders_body(snapshot);
  if (figure == FigureKind::compare) return compare_body(snapshot);
  if (figure == FigureKind::flow) return flow_body(snapshot);
  return figure == FigureKind::heads ? heads_body(snapshot) : grids_body(snapshot);
}

/// The order as chips where they fit, and as numbers where they do not.
void draw_order(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  if (snapshot.masks->is_custom() || !snapshot.has_order()) return;
  const float narrowest = OrderStrip::narrowest_pitch(snapshot.tokens());
  if (narrowest * real(snapshot.size()) <= room.width - names_width) {
    Box rows = room.take_top(124, 14);
    const Box names = rows.take_left(names_width);
    const OrderStrip strip = OrderStrip::within(rows, snapshot, narrowest);
    draw_strip_names(canvas, names, strip, "of prediction");
    draw_order_strip(canvas, strip, snapshot);
  } else {
    const std::string order = joined_from_one(snapshot.masks->order().positions(), " → ");
    const Style style = canvas.body().with(canvas.theme.ink);
    Box lines = room.take_top(
        std::min(paragraph_height(order, style, room.width - names_width), 4 * style.line_height()),
        10);
    canvas.text(lines.take_left(names_width).take_top(style.line_height()), "Order",
                canvas.strong());
    canvas.paragraph(lines, order, style);
  }
  Box line = room.take_top(28, 10);
  line.take_left(names_width);
  draw_factorization(canvas, line, snapshot);
}

}  // namespace

Point smallest_page_size(const Snapshot& snapshot) {
  return body_of(snapshot).size + Point{2 * margin, margin};
}

Scene figure_page(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  const Body body = body_of(snapshot);

  constexpr float unlimited = 1e5F;
  Canvas canvas(Theme::of(view.theme), {body.size.x + 2 * margin, unlimited});
  Box room{margin, margin, body.size.x, unlimited};
  canvas.paragraph(room, view.title, canvas.heading().sized(26), 14);
  if (view.figure != FigureKind::compare) draw_order(canvas, room, snapshot);
  // Cards have no border here, so their padding may hang into the margin.
  body.draw(canvas, room.take_top(body.size.y).inset(-20, 0));
  canvas.paragraph(room, body.caption, canvas.body());
  canvas.scene.size = {std::ceil(canvas.scene.size.x), std::ceil(room.y + margin / 2)};
  canvas.scene.background = view.transparent ? Color{} : canvas.theme.card;
  return std::move(canvas.scene);
}

}  // namespace permlens
