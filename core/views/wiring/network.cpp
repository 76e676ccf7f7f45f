#include <fmt/format.h>

#include <cmath>

#include "core/charts/color_scale.hpp"
#include "core/charts/wording.hpp"
#include "core/views/wiring/diagram.hpp"

// All that stands around the diagram: titles, names, predictions and the legend.

namespace permlens {
namespace {

Message level_name(int level) {
  return level == 0 ? tr("input") : tr("layer {layer}", {{"layer", level}});
}

Message network_title(const Snapshot& snapshot, const Wires& wires) {
  const int position = snapshot.focus();
  const Message token = quoted_token(snapshot.tokens(), position);
  if (wires.leak)
    return tr("{token} returns at layer {layer}",
              {{"token", token}, {"layer", wires.leak->layers()}});
  if (snapshot[setting::wiring_mode] == WiringMode::everything)
    return tr("Who reads whom, in every layer");
  if (!snapshot.masks().is_target(position))
    return tr("All that can reach the state of {token}, which is no target", {{"token", token}});
  if (snapshot.sentence().objective == Objective::masked)
    return tr("BERT reads everything, so [MASK] has to replace the answer");
  if (snapshot.sentence().objective == Objective::next_token)
    return tr("GPT-2’s output is shifted: position {position} predicts {token}",
              {{"position", position}, {"token", token}});
  if (snapshot.masks().is_unread(position))
    return tr("All that can reach the guess for this blank");
  return tr("How {token} is predicted without being read", {{"token", token}});
}

/// The input and the top, the selected layer, a leak's layers, and then the others from below.
std::vector<int> levels_to_show(const Snapshot& snapshot, const Wires& wires, int most) {
  const int selected = std::min(snapshot.layer(), wires.layers - 1);
  std::vector<int> wanted{0, wires.layers, selected + 1, selected, 1};
  for (const LeakHop& hop : hops_of(wires.leak ? &*wires.leak : nullptr))
    wanted.push_back(hop.layer);
  wanted.push_back(wires.layers - 1);
  std::vector<int> levels = positions_to_show(wanted, 0, wires.layers + 1, most);
  std::ranges::sort(levels);
  return levels;
}

/// Of the column with the levels' names and `other`. In a narrow room, levels go by their numbers.
float level_names_width(const Canvas& canvas, const Box& room, const Message& other, int layers) {
  if (room.width < 420)
    return canvas.widest({Message(layers)}, canvas.strong().sized(13)) + space::tight;
  return canvas.widest({other, level_name(0), level_name(layers)}, canvas.strong().sized(13)) +
         space::usual;
}

void draw_level_names(Canvas& canvas, const Box& column, const Snapshot& snapshot,
                      const WiringDiagram& diagram, const std::vector<int>& levels) {
  const auto y = [&](int index) { return diagram.state_box(Stream::content, 0, index).centre().y; };
  for (int index = 0; index < count_of(levels); ++index) {
    const int layer = levels[index] - 1;
    const Box box = Box::around({column.centre().x, y(index)}, column.width, 18);
    const bool is_layer = layer >= 0 && snapshot.can_run();
    Style style =
        is_layer && layer == snapshot.layer() ? canvas.strong().sized(13) : canvas.caption();
    if (is_layer && std::ranges::count(snapshot.switched_off().heads, layer, &HeadId::layer) > 0)
      style.color = canvas.theme.warning;
    canvas.text(box,
                canvas.fits(level_name(snapshot.layer_count()), style, box.width)
                    ? level_name(levels[index])
                    : Message(levels[index]),
                style);
    if (is_layer)
      canvas.explain(box, tr("Select {head}", {{"head", level_name(levels[index])}}),
                     edit::set(setting::layer, layer));
    if (index == 0 || levels[index - 1] == layer) continue;
    const int lowest = levels[index - 1] + 1;
    const Box gap =
        Box::around({column.centre().x, (y(index) + y(index - 1)) / 2}, column.width, 14);
    const std::string folded =
        lowest == layer ? fmt::format("⋮ {}", layer) : fmt::format("⋮ {}–{}", lowest, layer);
    const Style small = canvas.caption().sized(canvas.readable(11));
    canvas.text(gap, canvas.fits(folded, small, gap.width) ? folded : "⋮", small);
    canvas.explain(gap, tr("Folded layers. Click to open one of them."),
                   edit::set(setting::layer, (lowest + layer) / 2 - 1));
  }
}

void draw_lane_names(Canvas& canvas, const Box& row, const Snapshot& snapshot,
                     const WiringDiagram& diagram) {
  for (int index = 0; index < count_of(diagram.lanes()); ++index) {
    const Lane lane = diagram.lanes()[index];
    const Box box =
        Box{diagram.lane_box(index).x, row.y, diagram.lane_box(index).width, row.height}.inset(2,
                                                                                               0);
    if (!lane.is_single()) {
      canvas.text(box,
                  lane.is_memory() ? tr("Memory") : fmt::format("{}–{}", lane.first + 1, lane.end),
                  canvas.caption().centred());
      continue;
    }
    const std::string token = token_name(snapshot.tokens()[lane.first]);
    const std::string numbered = fmt::format("{} {}", lane.first + 1, token);
    const Style style =
        canvas.strong()
            .with(lane.first == snapshot.focus() ? canvas.theme.query : canvas.theme.ink)
            .centred();
    const std::string name =
        canvas.width_of(numbered, style.sized(12)) <= box.width ? numbered : token;
    canvas.text(box, canvas.fits(name, style, box.width) ? name : std::to_string(lane.first + 1),
                style);
    canvas.region(box, [&snapshot, lane](Point) {
      return Hit{explain_token(snapshot, lane.first), edit::select_row(lane.first)};
    });
  }
}

/// The token that a target's prediction is of, and its probability if the model has run.
std::array<std::string, 2> prediction_words(const Snapshot& snapshot, int target) {
  const Prediction* prediction = snapshot.trace() ? snapshot.trace()->prediction(target) : nullptr;
  const std::string own = token_name(snapshot.tokens()[target]);
  if (prediction == nullptr) return {own, ""};
  if (!std::isnan(prediction->log_prob)) return {own, percent(std::exp(prediction->log_prob))};
  return {token_name(snapshot.model().token(prediction->top[0].id)) + "?",
          percent(std::exp(prediction->top[0].log_prob))};
}

void draw_prediction_pills(Canvas& canvas, const Box& row, const Snapshot& snapshot,
                           const WiringDiagram& diagram, int top_level) {
  const Theme& theme = canvas.theme;
  for (int index = 0; index < count_of(diagram.lanes()); ++index) {
    const Lane lane = diagram.lanes()[index];
    const int target =
        lane.first + (snapshot.sentence().objective == Objective::next_token ? 1 : 0);
    if (!lane.is_single() || target >= snapshot.size() || !snapshot.masks().is_target(target))
      continue;
    const bool is_selected = target == snapshot.focus();
    const Box state = diagram.state_box(snapshot.streams().back(), index, top_level);
    const float width = std::min(diagram.lane_box(index).width - 4, 124.0F);
    const Box pill = Box::around(
        {std::min(state.centre().x, diagram.lane_box(index).right() - width / 2), row.centre().y},
        width, row.height);
    canvas.line({{state.centre().x, state.y}, {state.centre().x, pill.bottom()}},
                is_selected ? theme.query : theme.border, is_selected ? 2.5F : 1.2F);
    canvas.fill(pill, is_selected ? mixed(theme.card, theme.query, 0.16F) : theme.well,
                row.height / 2);
    const Style style{std::min(14.0F, row.height * 0.62F),
                      is_selected ? mixed(theme.query, theme.ink, 0.15F) : theme.muted,
                      is_selected ? Weight::bold : Weight::regular, Align::centre};
    const auto [token, chance] = prediction_words(snapshot, target);
    const std::string both = chance.empty() ? token : joined({token, chance}, " ");
    const std::string words =
        chance.empty() || canvas.width_of(both, style.sized(11)) <= width - 12 ? both : chance;
    if (canvas.fits(words, style, width - space::usual))
      canvas.text(pill.inset(space::tight, 0), words, style);
    canvas.region(pill, [&snapshot, target](Point) {
      return Hit{explain_prediction(snapshot, target), edit::select_row(target)};
    });
  }
}

/// Under each state that enters the layer: what the followed row takes from it.
void draw_roles(Canvas& canvas, const Box& row, const Wires& wires, const WiringDiagram& diagram,
                Stream stream, int layer) {
  const Lane followed{wires.root.position, wires.root.position + 1};
  for (int index = 0; index < count_of(diagram.lanes()); ++index) {
    const Lane lane = diagram.lanes()[index];
    const bool asks = lane.holds(followed.first);
    const auto mark = [&](Stream state, const char* roles) {
      const Box box = diagram.state_box(state, index, 0);
      canvas.text(Point{box.centre().x, row.centre().y}, verbatim(roles),
                  Style{box.width < 36 ? 11.0F : 13.0F, stream_color(canvas.theme, stream),
                        Weight::bold, Align::centre});
    };
    if (wires.weight(layer, stream, followed, lane))
      mark(Stream::content, asks && stream == Stream::content ? "Q,K,V" : "K,V");
    if (asks && stream == Stream::query) mark(Stream::query, "Q");
  }
}

Legend edge_legend(const Theme& theme, const Snapshot& snapshot, const Wires& wires) {
  using Kind = LegendItem::Kind;
  const bool has_queries = snapshot.has_order();
  return {
      {Kind::dashes, has_queries ? tr("asks (Q), carries on") : Message(), theme.query},
      {Kind::line, has_queries ? tr("query reads (K, V)") : Message(), theme.query},
      {Kind::thin_line, has_queries ? tr("content reads") : tr("reads"), theme.content.faded(0.6F)},
      {Kind::line, wires.leak ? tr("the answer’s way") : Message(), theme.warning},
      {Kind::tip, snapshot.trace() ? tr("width is attention") : Message()}};
}

void draw_one_layer(Canvas& canvas, Box room, const Snapshot& snapshot, const Wires& wires,
                    Stream stream) {
  const int layer = std::min(snapshot.layer(), wires.layers - 1);
  const std::vector<int> levels{layer, layer + 1};
  const Box names = room.take_left(level_names_width(canvas, room, {}, wires.layers));
  const Box tokens = room.take_bottom(20);
  const Box roles = room.take_bottom(20);
  room.take_top(space::usual);
  const WiringDiagram diagram(canvas, room, snapshot, wires, levels, stream);
  diagram.draw(canvas, canvas.glide("layer " + name_of(stream), diagram.edge_strengths()));
  draw_level_names(canvas, names, snapshot, diagram, levels);
  draw_lane_names(canvas, tokens, snapshot, diagram);
  if (snapshot.masks().has_row(stream, wires.root.position))
    draw_roles(canvas, roles, wires, diagram, stream, layer);
}

void draw_network(Canvas& canvas, Box room, const Snapshot& snapshot, const Wires& wires) {
  const float pill_height = std::clamp(room.height / 14, 21.0F, 28.0F);
  Box names = room.take_left(level_names_width(canvas, room, tr("prediction"), wires.layers));
  const Box pills = room.take_top(pill_height, pill_height - 14);
  const Box tokens = room.take_bottom(canvas.strong().line_height());
  // Up to six levels may stand close together, so that no bundled model has to be folded.
  const int close = std::clamp(static_cast<int>(room.height / (2.6F * canvas.readable(10))), 4, 6);
  const std::vector<int> levels =
      levels_to_show(snapshot, wires, std::max(close, static_cast<int>(room.height / 46)));
  const WiringDiagram diagram(canvas, room, snapshot, wires, levels);
  diagram.draw(canvas, canvas.glide("network", diagram.edge_strengths()));
  draw_prediction_pills(canvas, pills, snapshot, diagram, count_of(levels) - 1);
  draw_level_names(canvas, names, snapshot, diagram, levels);
  const bool has_words = canvas.fits(tr("prediction"), canvas.caption(), names.width);
  canvas.text(names.take_top(pills.height), has_words ? tr("prediction") : verbatim("p"),
              canvas.caption());
  draw_lane_names(canvas, tokens, snapshot, diagram);
}

}  // namespace

Card layer_card(const Canvas& canvas, const ResultOf<WiringData>& result, Stream stream) {
  const Wires& wires = *result.data.wires;
  const Message roles =
      stream == Stream::content
          ? tr("Q comes from its own h. K and V come from each h in view, its own too.")
          : tr("Q comes from its own g. K and V come from each h in view.");
  return {.title = stream_title(result, stream),
          .hue = stream_color(canvas.theme, stream),
          .note = result.masks().has_row(stream, wires.root.position)
                      ? roles
                      : explain_cell(result, stream, wires.root.position, 0),
          .legend = edge_legend(canvas.theme, result, wires),
          .draw = [&result, &wires, stream](Canvas& on, Box& room) {
            draw_one_layer(on, room, result, wires, stream);
          }};
}

Card network_card(const Canvas& canvas, const ResultOf<WiringData>& result) {
  const Wires& wires = *result.data.wires;
  return {
      .title = network_title(result, wires),
      .hue = wires.leak ? canvas.theme.warning : canvas.theme.ink,
      .legend = edge_legend(canvas.theme, result, wires),
      .draw = [&result, &wires](Canvas& on, Box& room) { draw_network(on, room, result, wires); }};
}

}  // namespace permlens
