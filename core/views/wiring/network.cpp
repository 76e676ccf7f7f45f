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

/// Of the column with the levels' names and `other`. Digits differ in width, and so do the styles.
float level_names_width(Canvas& canvas, const Message& other, int layers) {
  std::vector<Message> names{other};
  for (int level = 0; level <= layers; ++level) names.push_back(level_name(level));
  return std::max(canvas.widest(names, canvas.strong().sized(13)),
                  canvas.widest(names, canvas.caption()));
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
    canvas.text(box, level_name(levels[index]), style);
    if (is_layer) canvas.explain(box, tr("Select this layer"), edit::set(setting::layer, layer));
    if (index == 0 || levels[index - 1] == layer) continue;
    const int lowest = levels[index - 1] + 1;
    const Box gap =
        Box::around({column.centre().x, (y(index) + y(index - 1)) / 2}, column.width, 14);
    canvas.text(
        gap, lowest == layer ? fmt::format("⋮ {}", layer) : fmt::format("⋮ {}–{}", lowest, layer),
        canvas.caption().sized(canvas.readable(11)));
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
    canvas.text(box, name, canvas.fitted(name, style, box.width, 11));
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
    const Style style{std::min(14.0F, row.height * 0.62F), is_selected ? theme.query : theme.muted,
                      is_selected ? Weight::bold : Weight::regular, Align::centre};
    const auto [token, chance] = prediction_words(snapshot, target);
    const std::string both = chance.empty() ? token : joined({token, chance}, " ");
    const std::string words =
        chance.empty() || canvas.width_of(both, style.sized(11)) <= width - 12 ? both : chance;
    canvas.text(pill.inset(4, 0), words, canvas.fitted(words, style, width - 12, 10));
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

}  // namespace

void draw_edge_legend(Canvas& canvas, const Box& box, const Snapshot& snapshot,
                      const Wires& wires) {
  struct Entry {
    Message words;
    Color color;
    float width;  // 0: dashed
  };
  const Theme& theme = canvas.theme;
  std::vector<Entry> entries;
  if (snapshot.has_order())
    entries = {{tr("asks (Q), carries on"), theme.query, 0},
               {tr("query reads (K, V)"), theme.query, 4}};
  entries.push_back(
      {snapshot.has_order() ? tr("content reads") : tr("reads"), theme.content.faded(0.6F), 2});
  if (wires.leak) entries.push_back({tr("the answer’s way"), theme.warning, 5});
  if (wires.leak && canvas.is_slide && snapshot.has_order()) entries.erase(entries.begin());
  if (snapshot.trace() && !canvas.is_slide) entries.push_back({tr("width is attention"), {}, 1});

  constexpr float sample = 26;
  constexpr float gap = 14;
  float words = 0;
  for (const Entry& entry : entries) words += canvas.width_of(entry.words, canvas.caption());
  const float fixed = (sample + 6 + gap) * as_float(count_of(entries));
  const float shrink = std::clamp((box.width - fixed) / words, 0.5F, 1.0F);
  Box room = Box::around(box.centre(), fixed + words * shrink, box.height);
  for (const auto& [text, color, width] : entries) {
    const Box line = room.take_left(color.is_visible() ? sample : 0, 6);
    if (width == 0) draw_dashed_line(canvas, line.left_middle(), line.right_middle(), color, 2);
    if (width > 0 && color.is_visible())
      canvas.line({line.left_middle(), line.right_middle()}, color, width);
    room.take_left(canvas.text(room.left_middle(), text,
                               canvas.caption().sized(canvas.caption().size * shrink)),
                   gap);
  }
}

void draw_one_layer(Canvas& canvas, const Box& room, const Snapshot& snapshot, const Wires& wires,
                    std::optional<Stream> only) {
  const int layer = std::min(snapshot.layer(), wires.layers - 1);
  const std::vector<int> levels{layer, layer + 1};
  const int count = count_of(snapshot.streams());
  const bool stacks = room.height > 0.6F * room.width;
  const float names_width = level_names_width(canvas, {}, wires.layers) + 8;
  std::vector<WiringDiagram> diagrams;
  std::vector<Box> panels;
  std::vector<float> strengths;
  for (const Stream stream : snapshot.streams()) {
    Box panel = stacks ? room.row(static_cast<int>(stream), count, 16)
                       : room.column(static_cast<int>(stream), count, 36);
    if (only) panel = room;
    panels.push_back(panel =
                         Box::around(panel.centre(), panel.width, std::min(panel.height, 380.0F)));
    const float heading = panel.height > 220 || canvas.is_slide ? 66 : 48;
    const std::vector<float> own =
        diagrams
            .emplace_back(canvas,
                          Box{panel.x + names_width, panel.y + heading, panel.width - names_width,
                              panel.height - heading - 40},
                          snapshot, wires, levels, stream)
            .edge_strengths();
    strengths.insert(strengths.end(), own.begin(), own.end());
  }
  strengths = canvas.glide(std::move(strengths));
  for (const Stream stream : snapshot.streams()) {
    const auto index = static_cast<int>(stream);
    if (only.value_or(stream) != stream) continue;
    Box panel = panels[index];
    const bool has_row = snapshot.masks().has_row(stream, wires.root.position);
    canvas.title(
        panel.take_top(24), stream_title(snapshot, stream),
        canvas.heading().sized(canvas.is_slide ? 15 : 17).with(stream_color(canvas.theme, stream)));
    const Message words =
        !has_row
            ? explain_cell(snapshot, stream, wires.root.position, 0)
            : (stream == Stream::content
                   ? tr("Q comes from its own h. K and V come from each h in view, its own too.")
                   : tr("Q comes from its own g. K and V come from each h in view."));
    Box lines = panel.take_top(canvas.is_slide ? 38 : 20);
    if (canvas.is_slide) {
      canvas.paragraph(lines, words, canvas.caption());
    } else {
      canvas.text(lines, words, canvas.fitted(words, canvas.body(), panel.width, 11));
    }
    const std::size_t each = strengths.size() / count;
    diagrams[index].draw(canvas, std::span(strengths).subspan(index * each, each));
    draw_level_names(canvas, Box(panel).take_left(names_width), snapshot, diagrams[index], levels);
    draw_lane_names(canvas, panel.take_bottom(20), snapshot, diagrams[index]);
    if (has_row) draw_roles(canvas, panel.take_bottom(20), wires, diagrams[index], stream, layer);
  }
}

void draw_network(Canvas& canvas, Box room, const Snapshot& snapshot, const Wires& wires) {
  const bool is_tight = room.height < 300 || canvas.is_slide;
  if (room.height >= 220 || canvas.is_slide)
    draw_edge_legend(canvas, room.take_bottom(18, is_tight ? 0 : 6), snapshot, wires);
  if (snapshot[setting::wiring_mode] == WiringMode::layer)
    return draw_one_layer(canvas, room, snapshot, wires);

  const Message title = network_title(snapshot, wires);
  canvas.title(room.take_top(is_tight ? 22 : 28, is_tight ? 2 : 8), title,
               canvas.fitted(title,
                             canvas.heading()
                                 .sized(is_tight ? 15 : 18)
                                 .with(wires.leak ? canvas.theme.warning : canvas.theme.ink),
                             room.width, 13));
  Box names = room.take_left(level_names_width(canvas, tr("prediction"), wires.layers), 8);
  const Box pills = room.take_top(canvas.is_slide ? 21 : (is_tight ? 19 : 28), is_tight ? 5 : 16);
  const Box tokens = room.take_bottom(is_tight ? 17 : 22, 2);
  // Up to six levels may stand close together, so that no bundled model has to be folded.
  const int close = std::clamp(static_cast<int>(room.height / (canvas.is_slide ? 38 : 26)), 4, 6);
  const std::vector<int> levels =
      levels_to_show(snapshot, wires, std::max(close, static_cast<int>(room.height / 46)));
  const WiringDiagram diagram(canvas, room, snapshot, wires, levels);
  diagram.draw(canvas, canvas.glide(diagram.edge_strengths()));
  draw_prediction_pills(canvas, pills, snapshot, diagram, count_of(levels) - 1);
  draw_level_names(canvas, names, snapshot, diagram, levels);
  canvas.text(names.take_top(pills.height), tr("prediction"), canvas.caption());
  draw_lane_names(canvas, tokens, snapshot, diagram);
}

}  // namespace permlens
