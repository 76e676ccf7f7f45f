#include <fmt/format.h>

#include "core/charts/color_scale.hpp"
#include "core/charts/layer_graph.hpp"
#include "core/charts/wording.hpp"
#include "core/check/phrases.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

constexpr float flow_names_width = 104;

/// Layers run left to right. Each slot has a line. A query, if there is one, has the last.
class FlowDiagram {
 public:
  FlowDiagram(Canvas& canvas, const Box& room, const ResultOf<CheckData>& result, Loss loss,
              int layers)
      : canvas_(canvas),
        result_(result),
        reading_(result.data.report.reading),
        first_layers_(result.data.first_layers),
        loss_(loss),
        leak_(result.data.way ? &*result.data.way : nullptr),
        room_(room),
        layers_(layers) {
    names_ = room_.take_left(flow_names_width);
    heading_ = room_.take_top(20);
    const bool has_query = reading_.layout.has_queries();
    std::vector<int> wanted = positions_on(leak_);
    if (!has_query) wanted.insert(wanted.begin(), loss.slot);
    const auto carrier = std::ranges::min_element(first_layers_);
    const int centre = *carrier == 0 ? static_cast<int>(carrier - first_layers_.begin())
                                     : reading_.layout.cache + reading_.layout.row_of(loss);
    const int lines = static_cast<int>(room_.height / (canvas.is_slide ? 19.0F : 17.0F));
    slots_ = positions_to_show(wanted, centre, count_of(first_layers_),
                               std::clamp(lines - (has_query ? 1 : 0), 2, 16));
    std::ranges::sort(slots_);
    predictor_ = has_query ? count_of(slots_) : line_of(loss.slot);
    if (has_query) slots_.push_back(query);
  }

  [[nodiscard]] float x(int layer) const { return room_.column(layer, layers_ + 1).centre().x; }

  void draw() {
    const Theme& theme = canvas_.theme;
    const LayerGraph graph = lay_out();
    canvas_.fill(
        {names_.x - 4, y(predictor_) - pitch() / 2 + 1, room_.right() - names_.x + 4, pitch() - 2},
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
      if (layer > 0) draw_edges(graph, layer);
    }
    draw_leak(graph);
    for (int line = 0; line < count_of(slots_); ++line) {
      draw_name(line);
      for (int layer = 0; layer <= layers_; ++layer) {
        const bool holds = slots_[line] == query ? leak_ != nullptr && layer >= leak_->layers()
                                                 : first_layers_[slots_[line]] <= layer;
        graph.draw_node(canvas_, {line, layer},
                        {holds ? theme.warning : theme.card,
                         holds ? Color{} : (line == predictor_ ? theme.query : theme.muted)});
      }
    }
  }

 private:
  static constexpr int query = -1;  // in place of a slot

  [[nodiscard]] float pitch() const { return room_.height / as_float(count_of(slots_)); }
  [[nodiscard]] float y(int line) const { return room_.y + pitch() * (as_float(line) + 0.5F); }
  [[nodiscard]] int line_of(int slot) const {
    return static_cast<int>(std::ranges::find(slots_, slot) - slots_.begin());
  }

  [[nodiscard]] LayerGraph lay_out() const {
    std::vector<float> lanes;
    std::vector<float> levels;
    while (lanes.size() < slots_.size()) lanes.push_back(y(count_of(lanes)));
    while (count_of(levels) <= layers_) levels.push_back(x(count_of(levels)));
    return {LayerGraph::Flow::rightwards, lanes, levels, Point(std::min(14.0F, pitch() * 2 / 3))};
  }

  void draw_edges(const LayerGraph& graph, int layer) {
    const Theme& theme = canvas_.theme;
    for (int line = 0; line < count_of(slots_); ++line) {
      for (int from = 0; from < count_of(slots_) && slots_[from] != query; ++from) {
        const int source = slots_[from];
        const bool sees = slots_[line] == query ? reading_.masks.mask.sees(loss_.slot, source)
                                                : result_.data.steps.sees(slots_[line], source);
        const bool is_clutter =
            slots_.size() > 9 && line != predictor_ && first_layers_[source] >= layer;
        if (sees && !is_clutter)
          graph.draw_edge(canvas_, {from, layer - 1}, {line, layer},
                          line == predictor_ ? theme.query.faded(0.4F) : theme.line.faded(0.45F),
                          1);
      }
    }
  }

  void draw_name(int line) {
    const auto name_of_token = [this](int token) { return checked_token_name(result_, token); };
    const int slot = slots_[line];
    const SlotLayout& layout = reading_.layout;
    Style style = canvas_.label().sized(std::min(14.0F, pitch() * 0.75F)).right();
    if (line == predictor_) style = style.with(canvas_.theme.query).with(Weight::bold);
    const Box box{names_.x, y(line) - pitch() / 2, flow_names_width, pitch()};
    if (slot == query) {
      canvas_.text(box, tr("query: {token}", {{"token", name_of_token(loss_.token)}}), style);
      return;
    }
    const bool has_slots = !result_.data.is_run;
    const std::string label =
        has_slots ? slot_label(layout.slots[slot], name_of_token) : name_of_token(slot);
    // In a long mask, a slot's number and its token's would not fit side by side.
    const std::string number = has_slots && slot >= 99 && layout.slots[slot].token == slot
                                   ? ""
                                   : fmt::format("{}  ", slot + 1);
    canvas_.text(box, number + label + (line == predictor_ ? "→" + name_of_token(loss_.token) : ""),
                 style);
    const auto own =
        layout.has_queries()
            ? std::ranges::find(layout.losses, has_slots ? layout.slots[slot].token : slot,
                                &Loss::token)
            : std::ranges::find(layout.losses, slot, &Loss::slot);
    if (own == layout.losses.end() ||
        (result_.data.is_for_sentence && own->token >= result_.size()))
      return;
    canvas_.explain(box, tr("Trace this target’s answer"),
                    result_.data.is_for_sentence ? edit::select_row(own->token)
                                                 : edit::set(setting::traced, own->token + 1));
  }

  void draw_leak(const LayerGraph& graph) {
    for (const auto& [layer, from, to, is_last] : hops_of(leak_)) {
      const int end = is_last ? predictor_ : line_of(to);
      if (layer > layers_ || std::max(line_of(from), end) == count_of(slots_)) break;
      graph.draw_edge(canvas_, {line_of(from), layer - 1}, {end, layer}, canvas_.theme.warning,
                      3.5F);
    }
  }

  Canvas& canvas_;
  const ResultOf<CheckData>& result_;
  const Reading& reading_;
  const std::vector<int>& first_layers_;
  Loss loss_;
  const Leak* leak_;
  Box room_;
  Box names_;
  Box heading_;
  int layers_;
  std::vector<int> slots_;  // of each line
  int predictor_ = 0;       // the line of the traced prediction
};

Message flow_title(const ResultOf<CheckData>& result, int target) {
  const Reading& reading = result.data.report.reading;
  const auto quoted = [&](int token) {
    if (result.data.is_run) return quoted_token(result.tokens(), token);
    Token named;
    named.label = checked_token_name(result, token);
    return quoted_token(named);
  };
  const Message token = quoted(target);
  const std::optional<Leak>& way = result.data.way;
  if (!way && reading.depth.layers > 0)
    return tr("{token} has not returned at layer {layer}",
              {{"token", token}, {"layer", reading.depth.layers}});
  if (!way)
    return reading.layout.has_queries()
               ? tr("{token} never reaches its query", {{"token", token}})
               : tr("{token} never reaches its prediction", {{"token", token}});
  if (way->layers() == 0)
    return tr("{token} is in the input of its prediction", {{"token", quoted(way->token)}});
  if (way->token != target)
    return tr("{token} arrives at layer {layer}",
              {{"token", quoted(way->token)}, {"layer", way->layers()}});
  return tr("{token} returns at layer {layer}", {{"token", token}, {"layer", way->layers()}});
}

void draw_proof(Canvas& canvas, Box room, const ResultOf<CheckData>& result,
                const FlowDiagram& diagram, int target, int layers) {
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
  if (result.data.report.verdict == Verdict::unclear)
    return canvas.notice(room, tr("Choose a reading, to follow a token through the layers."));
  if (!result.data.traced)
    return canvas.notice(room, tr("Nothing is predicted, so nothing can leak."));
  const Loss loss = *result.data.traced;
  const Leak* leak = result.data.way ? &*result.data.way : nullptr;
  Box line = room.take_top(28, 2);
  const Message title = flow_title(result, loss.token);
  const Style style =
      canvas.fitted(title, canvas.heading().sized(canvas.is_slide ? 15 : 17), line.width, 12);
  if (const Message legend =
          leak != nullptr && leak->token != loss.token ? tr("holds it") : tr("holds the answer");
      line.width > canvas.width_of(title, style) + canvas.width_of(legend, canvas.caption()) + 38) {
    line.take_right(canvas.text(line, legend, canvas.caption().right()), 6);
    canvas.dot(line.take_right(12, 14).centre(), 6, canvas.theme.warning);
  }
  canvas.title(line, title, style);
  const bool has_slots = !result.data.is_run;
  int depth =
      !has_slots && result.why_no_experiment().empty() ? result.model().network->info().layers : 3;
  if (const int stated = result.data.report.reading.depth.layers; stated > 0) depth = stated;
  const int layers =
      std::min(std::max(leak != nullptr ? leak->layers() : 0, depth), most_flow_layers);
  const Box proof = has_slots ? Box() : room.take_bottom(46, 4);
  FlowDiagram diagram(canvas, room, result, loss, layers);
  diagram.draw();
  if (!has_slots) draw_proof(canvas, proof, result, diagram, loss.token, layers);
}

}  // namespace permlens
