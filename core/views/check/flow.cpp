#include <fmt/format.h>

#include "core/charts/color_scale.hpp"
#include "core/charts/layer_graph.hpp"
#include "core/charts/wording.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

constexpr int most_layers = 12;
constexpr float flow_names_width = 104;

/// Layers run left to right. Each position's content state has a line, and the traced query the
/// last.
class FlowDiagram {
 public:
  FlowDiagram(Canvas& canvas, const Box& room, const ResultOf<CheckData>& result, int layers)
      : canvas_(canvas),
        snapshot_(result),
        masks_(result.masks()),
        target_(result.data.traced_target),
        leak_(result.data.traced_leak()),
        room_(room),
        layers_(layers) {
    names_ = room_.take_left(flow_names_width);
    heading_ = room_.take_top(20);
    positions_ = positions_to_show(
        positions_on(leak_), target_, masks_.size(),
        std::clamp(static_cast<int>(room_.height / (canvas.is_slide ? 19.0F : 17.0F)) - 1, 2, 16));
    std::ranges::sort(positions_);
    spread_answer();
  }

  [[nodiscard]] float x(int layer) const { return room_.column(layer, layers_ + 1).centre().x; }

  void draw() {
    const Theme& theme = canvas_.theme;
    const int query = count_of(positions_);
    const LayerGraph graph = lay_out();
    canvas_.fill(
        {names_.x - 4, y(query) - pitch() / 2 + 1, room_.right() - names_.x + 4, pitch() - 2},
        mixed(theme.card, theme.query, 0.09F), 7);
    for (int layer = 0; layer <= layers_; ++layer) {
      const Style style = canvas_.caption().sized(canvas_.readable(12)).centred();
      const float width = room_.width / as_float(layers_ + 1);
      const bool has_words =
          canvas_.width_of(tr("layer {layer}", {{"layer", layers_}}), style) + 16 < width;
      const Message name =
          layer == 0 ? tr("input")
                     : (has_words ? tr("layer {layer}", {{"layer", layer}}) : Message(layer));
      canvas_.text(Point{x(layer), heading_.centre().y}, name, style, 2 * width - 14);
      for (int line = 0; line <= query && layer > 0; ++line) {
        for (int source = 0; source < query; ++source) {
          const bool sees =
              line == query ? masks_.sees(Stream::query, target_, positions_[source])
                            : masks_.sees(Stream::content, positions_[line], positions_[source]);
          const bool is_clutter =
              query > 8 && line != query && !holds_[layer - 1][positions_[source]];
          if (sees && !is_clutter)
            graph.draw_edge(canvas_, {source, layer - 1}, {line, layer},
                            line == query ? theme.query.faded(0.4F) : theme.line.faded(0.45F), 1);
        }
      }
    }
    draw_leak(graph);
    const Style style = canvas_.label().sized(std::min(14.0F, pitch() * 0.75F)).right();
    for (int line = 0; line <= query; ++line) {
      const int position = line == query ? target_ : positions_[line];
      const std::string token = token_name(snapshot_.tokens()[position]);
      const Box name{names_.x, y(line) - pitch() / 2, flow_names_width, pitch()};
      canvas_.text(name,
                   line == query ? tr("query: {token}", {{"token", token}})
                                 : Message(fmt::format("{}  {}", position + 1, token)),
                   line == query ? style.with(theme.query).with(Weight::bold) : style);
      if (line < query && masks_.is_target(position))
        canvas_.explain(name, tr("Trace this target’s answer"), edit::select_row(position));
      for (int layer = 0; layer <= layers_; ++layer) {
        const bool holds =
            line == query ? leak_ != nullptr && layer >= leak_->layers() : holds_[layer][position];
        graph.draw_node(canvas_, {line, layer},
                        {holds ? theme.warning : theme.card,
                         holds ? Color{} : (line == query ? theme.query : theme.muted)});
      }
    }
  }

 private:
  [[nodiscard]] float pitch() const { return room_.height / as_float(count_of(positions_) + 1); }
  [[nodiscard]] float y(int line) const { return room_.y + pitch() * (as_float(line) + 0.5F); }
  [[nodiscard]] int line_of(int position) const {
    return static_cast<int>(std::ranges::find(positions_, position) - positions_.begin());
  }

  [[nodiscard]] LayerGraph lay_out() const {
    std::vector<float> lanes;
    std::vector<float> levels;
    while (lanes.size() <= positions_.size()) lanes.push_back(y(count_of(lanes)));
    while (count_of(levels) <= layers_) levels.push_back(x(count_of(levels)));
    return {LayerGraph::Flow::rightwards, lanes, levels, Point(std::min(14.0F, pitch() * 2 / 3))};
  }

  void spread_answer() {
    holds_.assign(1, std::vector<bool>(masks_.size()));
    holds_[0][target_] = std::ranges::count(snapshot_[setting::replaced_positions], target_) == 0;
    std::vector<int> newest(holds_[0][target_] ? 1 : 0, target_);
    for (int layer = 1; layer <= layers_; ++layer) {
      std::vector<bool> next = holds_.back();
      std::vector<int> reached;
      for (int row = 0; row < masks_.size(); ++row) {
        if (next[row] || std::ranges::none_of(newest, [&](int column) {
              return masks_.visibility().sees(row, column);
            }))
          continue;
        next[row] = true;
        reached.push_back(row);
      }
      holds_.push_back(std::move(next));
      newest = std::move(reached);
    }
  }

  void draw_leak(const LayerGraph& graph) {
    const int query = count_of(positions_);
    for (const auto& [layer, from, to, reaches_query] : hops_of(leak_)) {
      if (layer > layers_ || line_of(from) == query || line_of(to) == query) break;
      graph.draw_edge(canvas_, {line_of(from), layer - 1},
                      {reaches_query ? query : line_of(to), layer}, canvas_.theme.warning, 3.5F);
    }
  }

  Canvas& canvas_;
  const Snapshot& snapshot_;
  const Masks& masks_;
  int target_;
  const Leak* leak_;
  Box room_;
  Box names_;
  Box heading_;
  int layers_;
  std::vector<int> positions_;
  std::vector<std::vector<bool>> holds_;  // [layer][position]
};

void draw_proof(Canvas& canvas, Box room, const ResultOf<CheckData>& result,
                const FlowDiagram& diagram, int layers) {
  const int target = result.data.traced_target;
  const Style small = canvas.caption().sized(canvas.readable(12.5F));
  if (!result.data.probe) {
    const bool is_replaced = std::ranges::count(result[setting::replaced_positions], target) > 0;
    return canvas.paragraph(
        room,
        is_replaced
            ? tr("This target’s input is <mask>, so there is no answer in the text to leak.")
            : result.why_no_experiment(),
        small);
  }
  const LeakProbe& probe = *result.data.probe;
  const Box numbers = room.take_top(24, 2);
  canvas.text(Box(numbers).take_left(flow_names_width), tr("it moves by"), small.right());
  const float width = diagram.x(1) - diagram.x(0);
  for (int depth = 1; depth <= std::min(layers, count_of(probe.movement)); ++depth) {
    const double movement = probe.movement[depth - 1];
    const Box box = Box::around({diagram.x(depth), numbers.centre().y}, std::min(width - 3, 70.0F),
                                numbers.height);
    const Color color = movement == 0 ? canvas.theme.positive : canvas.theme.warning;
    canvas.fill(box, mixed(canvas.theme.card, color, 0.14F), 6);
    canvas.text(box.centre(), movement_text(movement),
                Style{std::clamp(width / 4.6F, 7.0F, 13.5F), color, Weight::bold, Align::centre});
    canvas.explain(
        box,
        tr_plural("After {count} layer, this share of the predicted probability changes hands: "
                  "{share}. A prediction that cannot see its answer moves by exactly 0.",
                  "After {count} layers, this share of the predicted probability changes hands: "
                  "{share}. A prediction that cannot see its answer moves by exactly 0.",
                  depth, {{"share", fmt::format("{:.3g}", movement)}}));
  }
  const Message words =
      tr("The model’s proof: {token} replaced by {replacement} in the input.",
         {{"token", quoted_token(result.tokens(), target)},
          {"replacement", quoted_token(result.model().token(probe.replacement))}});
  canvas.text(room, words, canvas.fitted(words, small.centred(), room.width, 10));
}

}  // namespace

void draw_flow(Canvas& canvas, Box room, const ResultOf<CheckData>& result) {
  if (result.masks().targets().empty())
    return canvas.notice(room, tr("Nothing is predicted, so nothing can leak."));
  const Leak* leak = result.data.traced_leak();
  const Message token = quoted_token(result.tokens(), result.data.traced_target);
  Box line = room.take_top(28, 2);
  const Message title = leak != nullptr ? tr("{token} returns at layer {layer}",
                                             {{"token", token}, {"layer", leak->layers()}})
                                        : tr("{token} never reaches its query", {{"token", token}});
  const Style style = canvas.heading().sized(canvas.is_slide ? 15 : 17);
  if (const Message legend = tr("holds the answer");
      line.width > canvas.width_of(title, style) + canvas.width_of(legend, canvas.caption()) + 38) {
    line.take_right(canvas.text(line, legend, canvas.caption().right()), 6);
    canvas.dot(line.take_right(12, 14).centre(), 6, canvas.theme.warning);
  }
  canvas.title(line, title, style);
  const int depth = result.why_no_experiment().empty() ? result.model().network->info().layers : 3;
  const int layers = std::min(std::max(leak != nullptr ? leak->layers() : 0, depth), most_layers);
  const Box proof = room.take_bottom(46, 4);
  FlowDiagram diagram(canvas, room, result, layers);
  diagram.draw();
  draw_proof(canvas, proof, result, diagram, layers);
}

}  // namespace permlens
