#include "core/views/wiring/diagram.hpp"

#include "core/charts/color_scale.hpp"
#include "core/charts/wording.hpp"
#include "core/document/step_settings.hpp"

namespace permlens {
namespace {

constexpr float bare_strength = 0.25F;  // An edge with no attention has this, and fades below it.

std::vector<Lane> lanes_that_fit(float width, const Snapshot& snapshot, const Wires& wires) {
  const float narrowest = snapshot.has_order() ? 56 : 52;
  if (count_of(wires.kept) == snapshot.size() &&
      as_float(count_of(wires.lanes)) * narrowest <= width)
    return wires.lanes;
  // Once some positions are folded anyway, fewer lanes are easier to read.
  std::vector<int> kept = wires.kept;
  while (kept.size() > 1 &&
         as_float(count_of(lanes_keeping(kept, snapshot))) * 1.25F * narrowest > width)
    kept.pop_back();
  return lanes_keeping(kept, snapshot);
}

Edit open_in_steps(Stream stream, int position, int level) {
  return edit::in_turn({edit::set(setting::figure, "steps"),
                        edit::set(setting::steps_mode, StepsMode::row), edit::select_row(position),
                        edit::set(setting::stream, stream),
                        edit::set(setting::layer, std::max(level - 1, 0)),
                        edit::set(setting::stage, level == 0 ? Stage::inputs : Stage::softmax)});
}

Message state_text(const Snapshot& snapshot, Stream stream, int position, int level) {
  const Message token = quoted_token(snapshot.tokens(), position);
  if (stream == Stream::query) {
    return level == 0
               ? tr("w is one learned vector, the same at every position. It holds no token.")
               : tr("The query state for position {position} after layer {layer}. No other row "
                    "reads it.",
                    {{"position", position + 1}, {"layer", level}});
  }
  return level == 0
             ? tr("The word embedding of {token}, with which its state starts.", {{"token", token}})
             : tr("The state of {token} after layer {layer}, with all that it has read.",
                  {{"token", token}, {"layer", level}});
}

}  // namespace

WiringDiagram::WiringDiagram(const Canvas& canvas, const Box& room, const Snapshot& snapshot,
                             const Wires& wires, std::vector<int> levels,
                             std::optional<Stream> only)
    : room_(room),
      snapshot_(snapshot),
      wires_(wires),
      levels_(std::move(levels)),
      only_(only),
      lanes_(lanes_that_fit(room.width, snapshot, wires)),
      graph_(lay_out(canvas.readable(10) / 0.68F)),
      edges_(possible_edges()) {}

LayerGraph WiringDiagram::lay_out(float lowest_node) const {
  const auto streams = as_float(count_of(snapshot_.streams()));
  const float pitch = lane_box(0).width;
  const Point size{
      std::min(58.0F, (pitch - std::max(6.0F, pitch * 0.14F)) / streams - 2),
      std::clamp(room_.height / as_float(count_of(levels_)) * 0.42F, lowest_node, 30.0F)};
  std::vector<float> xs;
  for (int lane = 0; lane < count_of(lanes_); ++lane) {
    for (const Stream stream : snapshot_.streams())
      xs.push_back(lane_box(lane).centre().x +
                   (as_float(static_cast<int>(stream)) - (streams - 1) / 2) * size.x * 1.1F);
  }
  std::vector<float> ys(levels_.size());
  for (int level = 0; level < count_of(ys); ++level)
    ys[level] = room_.bottom() - size.y / 2 -
                (room_.height - size.y) * as_float(level) / as_float(count_of(ys) - 1);
  return {LayerGraph::Flow::upwards, xs, ys, size};
}

std::vector<WiringDiagram::Edge> WiringDiagram::possible_edges() const {
  const int count = count_of(lanes_);
  std::vector<Edge> edges;
  for (int level = 0; level + 1 < count_of(levels_); ++level) {
    const bool is_folded = levels_[level + 1] > levels_[level] + 1;
    for (const Stream stream : snapshot_.streams()) {
      for (int pair = 0; pair < count * count && !is_folded && only_.value_or(stream) == stream;
           ++pair) {
        edges.push_back(
            {level, stream, pair / count, pair % count,
             wires_.weight(levels_[level], stream, lanes_[pair / count], lanes_[pair % count])});
      }
    }
  }
  return edges;
}

std::vector<float> WiringDiagram::edge_strengths() const {
  std::vector<float> strengths(edges_.size());
  std::ranges::transform(edges_, strengths.begin(), [](const Edge& edge) {
    return edge.weight ? bare_strength + *edge.weight : 0;
  });
  return strengths;
}

int WiringDiagram::lane_of(int position) const {
  return static_cast<int>(std::ranges::upper_bound(lanes_, position, {}, &Lane::end) -
                          lanes_.begin());
}

bool WiringDiagram::has_state(Stream stream, int lane) const {
  return stream == Stream::content ||
         std::ranges::any_of(snapshot_.masks().targets(),
                             [&](int target) { return lanes_[lane].holds(target); });
}

bool WiringDiagram::is_followed(Stream stream, int lane) const {
  return stream == only_.value_or(wires_.root.stream) && lanes_[lane].holds(wires_.root.position);
}

bool WiringDiagram::is_lit(Stream stream, int lane, int level) const {
  if (snapshot_[setting::wiring_mode] == WiringMode::everything) return true;
  if (!only_) return wires_.can_reach_root(levels_[level], stream, lanes_[lane]);
  const Lane followed{wires_.root.position, wires_.root.position + 1};
  return is_followed(stream, lane) || (level == 0 && stream == Stream::content &&
                                       wires_.weight(levels_[0], *only_, followed, lanes_[lane]));
}

std::string WiringDiagram::state_label(Stream stream, int lane, int level) const {
  const bool is_input = levels_[level] == 0;
  if (lanes_[lane].is_memory()) return "m";
  if (stream == Stream::query && is_input) return "w";
  const char* letter = stream == Stream::query ? "g" : (is_input ? "e" : "h");
  const float width = state_box(stream, lane, level).width;
  if (!lanes_[lane].is_single()) return letter + std::string(width >= 24 ? "…" : "");
  if (is_input && width >= 48) return "e(" + with_position("x", lanes_[lane].first) + ")";
  return width >= 12 + 6 * as_float(count_of(std::to_string(lanes_[lane].first + 1)))
             ? with_position(letter, lanes_[lane].first)
             : letter;
}

Hit WiringDiagram::explain_state(Stream stream, int lane, int level) const {
  const auto [first, end] = lanes_[lane];
  if (lanes_[lane].is_memory())
    return {
        tr("The memory: the content states of earlier text, which every row of the next layer "
           "reads.")};
  if (!lanes_[lane].is_single())
    return {tr("Positions {first} to {last}, folded into one. Click to open the middle one.",
               {{"first", first + 1}, {"last", end}}),
            edit::select_row((first + end) / 2)};
  Message reach;
  if (snapshot_.masks().is_target(snapshot_.focus()))
    reach = wires_.can_reach_root(levels_[level], stream, lanes_[lane])
                ? tr("It can reach the selected prediction.")
                : tr("It cannot reach the selected prediction.");
  const Message words = sentences({state_text(snapshot_, stream, first, levels_[level]), reach});
  if (!snapshot_.can_run()) return {words, edit::select_row(first)};
  return {sentences({words, tr("Click to open its row in Steps.")}),
          open_in_steps(stream, first, levels_[level])};
}

Hit WiringDiagram::explain_nearest_edge(Point point) const {
  const Edge* nearest = nullptr;
  float least = 5;  // An edge that is further away is not hit.
  for (const Edge& edge : edges_) {
    const NodeId from = node(Stream::content, edge.source, edge.level);
    const NodeId to = node(edge.stream, edge.reader, edge.level + 1);
    if (!edge.weight || point.y > graph_.box(from).y || point.y < graph_.box(to).bottom()) continue;
    const float distance = graph_.distance_to_edge(point, from, to) -
                           (is_followed(edge.stream, edge.reader) ? 3.0F : 0.0F);
    if (distance >= least) continue;
    least = distance;
    nearest = &edge;
  }
  if (nearest == nullptr) return {};
  const Lane reader = lanes_[nearest->reader];
  const Lane source = lanes_[nearest->source];
  const int layer = levels_[nearest->level];
  Hit hit{
      tr("This edge stands for several tokens: it is summed over those that are read, and averaged "
         "over those that read.")};
  if (reader.is_single() && source.is_single())
    hit.explanation = explain_cell(snapshot_, nearest->stream, reader.first, source.first);
  if (!snapshot_.trace()) return hit;
  hit.explanation =
      sentences({hit.explanation, tr("In {head}, it carries {share} of the attention.",
                                     {{"head", head_name(layer, snapshot_.head())},
                                      {"share", percent(nearest->weight.value_or(0))}})});
  if (reader.is_single()) hit.click = open_in_steps(nearest->stream, reader.first, layer + 1);
  return hit;
}

void WiringDiagram::draw_edges(Canvas& canvas, std::span<const float> strengths) const {
  for (const bool is_in_front : {false, true}) {
    for (int index = 0; index < count_of(edges_); ++index) {
      const auto& [level, stream, reader, source, weight] = edges_[index];
      const float strength = strengths[index];
      if (strength <= 0 || is_followed(stream, reader) != is_in_front) continue;
      const float attention = std::max(strength - bare_strength, 0.0F);
      const float opacity =
          is_in_front ? 0.88F
                      : (only_ ? 0.14F : (lanes_.size() > 8 ? 0.1F : 0.2F) + 0.2F * attention);
      graph_.draw_edge(canvas, node(Stream::content, source, level),
                       node(stream, reader, level + 1),
                       stream_color(canvas.theme, stream)
                           .faded(opacity * std::min(strength / bare_strength, 1.0F)),
                       snapshot_.trace() ? edge_width(attention) : (is_in_front ? 2.0F : 1.2F));
    }
  }
}

/// A query state asks and carries on. So does any state through layers that are folded away.
void WiringDiagram::draw_carried(Canvas& canvas) const {
  for (int level = 0; level + 1 < count_of(levels_); ++level) {
    const bool is_folded = levels_[level + 1] > levels_[level] + 1;
    for (int lane = 0; lane < count_of(lanes_); ++lane) {
      for (const Stream stream : snapshot_.streams()) {
        if (lanes_[lane].is_memory() || !has_state(stream, lane) ||
            !is_lit(stream, lane, level + 1) || (stream == Stream::content && !is_folded))
          continue;
        graph_.draw_dashes(
            canvas, node(stream, lane, level), node(stream, lane, level + 1),
            stream_color(canvas.theme, stream).faded(is_followed(stream, lane) ? 1 : 0.4F), 2);
      }
    }
  }
}

void WiringDiagram::draw_leak(Canvas& canvas) const {
  for (const auto& [layer, from, to, reaches_query] :
       hops_of(wires_.leak && !only_ ? &*wires_.leak : nullptr)) {
    const auto above = static_cast<int>(std::ranges::find(levels_, layer) - levels_.begin());
    if (above == count_of(levels_) || levels_[above - 1] != layer - 1) continue;
    const NodeId start = node(Stream::content, lane_of(from), above - 1);
    const NodeId end = node(reaches_query ? Stream::query : Stream::content, lane_of(to), above);
    graph_.draw_edge(canvas, start, end, canvas.theme.card, 9);
    graph_.draw_edge(canvas, start, end, canvas.theme.warning, 5);
    for (const NodeId each : {start, end})
      canvas.outline(graph_.box(each).inset(-3), canvas.theme.warning, 9, 3);
  }
}

void WiringDiagram::draw(Canvas& canvas, std::span<const float> strengths) const {
  draw_edges(canvas, strengths);
  draw_carried(canvas);
  draw_leak(canvas);
  const auto kept = std::make_shared<const WiringDiagram>(*this);
  canvas.region(room_, [kept](Point point) { return kept->explain_nearest_edge(point); }).rows = 0;
  for (int level = 0; level < count_of(levels_); ++level) {
    for (int lane = 0; lane < count_of(lanes_); ++lane) {
      for (const Stream stream : snapshot_.streams()) {
        if (!has_state(stream, lane)) continue;
        graph_.draw_node(canvas, node(stream, lane, level),
                         state_look(canvas.theme, stream, is_lit(stream, lane, level),
                                    state_label(stream, lane, level)));
        canvas.region(state_box(stream, lane, level), [kept, stream, lane, level](Point) {
          return kept->explain_state(stream, lane, level);
        });
      }
    }
  }
}

}  // namespace permlens
