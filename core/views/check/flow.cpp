#include <fmt/format.h>

#include "core/charts/color_scale.hpp"
#include "core/charts/layer_graph.hpp"
#include "core/charts/wording.hpp"
#include "core/check/phrases.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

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
    heading_ = room_.take_top(20);
    const bool has_query = reading_.layout.has_queries();
    std::vector<int> wanted = positions_on(leak_);
    if (!has_query) wanted.insert(wanted.begin(), loss.slot);
    const auto carrier = std::ranges::min_element(first_layers_);
    const int centre = *carrier == 0 ? static_cast<int>(carrier - first_layers_.begin())
                                     : reading_.layout.cache + reading_.layout.row_of(loss);
    const int lines = static_cast<int>(room_.height / (canvas.readable(12) * 1.42F));
    slots_ = positions_to_show(wanted, centre, count_of(first_layers_),
                               std::clamp(lines - (has_query ? 1 : 0), 2, 16));
    std::ranges::sort(slots_);
    predictor_ = has_query ? count_of(slots_) : line_of(loss.slot);
    if (has_query) slots_.push_back(query);
    std::vector<Message> names{tr("p changes by")};
    for (int line = 0; line < count_of(slots_); ++line) names.push_back(name_of_line(line));
    names_ = room_.take_left(std::min(canvas.widest(names, canvas.strong()), room_.width * 0.42F));
  }

  [[nodiscard]] float names_width() const { return names_.width; }
  [[nodiscard]] float x(int layer) const { return room_.column(layer, layers_ + 1).centre().x; }

  void draw() {
    const Theme& theme = canvas_.theme;
    const LayerGraph graph = lay_out();
    canvas_.fill(
        {names_.x - 4, y(predictor_) - pitch() / 2 + 1, room_.right() - names_.x + 4, pitch() - 2},
        mixed(theme.card, theme.query, 0.09F), 7);
    for (int layer = 0; layer <= layers_; ++layer) {
      const Style style = canvas_.small().centred();
      const float width = room_.width / as_float(layers_ + 1);
      const bool has_words =
          canvas_.width_of(tr("layer {layer}", {{"layer", layers_}}), style) + 16 < width;
      const bool has_input = canvas_.width_of(tr("input"), style) < 2 * width - 14;
      const Message name =
          layer == 0 && has_input
              ? tr("input")
              : (has_words ? tr("layer {layer}", {{"layer", layer}}) : Message(layer));
      canvas_.text(Point{x(layer), heading_.centre().y}, name, style);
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
  static constexpr int query = -1;  // It stands in place of a slot.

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
        // Among many lines, only the edges that bring the answer somewhere new or keep it are
        // drawn.
        const bool is_clutter = slots_.size() > 9 && line != predictor_ &&
                                (first_layers_[source] >= layer ||
                                 (from != line && first_layers_[slots_[line]] < layer));
        if (sees && !is_clutter)
          graph.draw_edge(canvas_, {from, layer - 1}, {line, layer},
                          line == predictor_ ? theme.query.faded(0.4F) : theme.line.faded(0.45F),
                          1);
      }
    }
  }

  [[nodiscard]] Message name_of_line(int line) const {
    const auto name_of_token = [this](int token) { return checked_token_name(result_, token); };
    const int slot = slots_[line];
    if (slot == query) return tr("query: {token}", {{"token", name_of_token(loss_.token)}});
    const Slot& held = reading_.layout.slots[slot];
    const bool has_slots = !result_.data.is_run;
    // In a long mask, a slot's number and its token's would not fit side by side.
    const std::string number =
        has_slots && slot >= 99 && held.token == slot ? "" : fmt::format("{}  ", slot + 1);
    return number + (has_slots ? slot_label(held, name_of_token) : name_of_token(slot)) +
           (line == predictor_ ? "→" + name_of_token(loss_.token) : "");
  }

  void draw_name(int line) {
    const int slot = slots_[line];
    const SlotLayout& layout = reading_.layout;
    const bool has_slots = !result_.data.is_run;
    Style style = canvas_.label().sized(std::min(canvas_.body().size, pitch() * 0.75F)).right();
    if (line == predictor_) style = style.with(canvas_.theme.query).with(Weight::bold);
    const Box box{names_.x, y(line) - pitch() / 2, names_.width, pitch()};
    canvas_.text(box, name_of_line(line), style);
    if (slot == query) return;
    const auto own =
        layout.has_queries()
            ? std::ranges::find(layout.losses, has_slots ? layout.slots[slot].token : slot,
                                &Loss::token)
            : std::ranges::find(layout.losses, slot, &Loss::slot);
    if (own == layout.losses.end() ||
        (result_.data.is_for_sentence && own->token >= result_.size()))
      return;
    canvas_.explain(
        box,
        tr("{title}: {explanation}",
           {{"title", name_of_line(line)}, {"explanation", tr("Trace this target’s answer")}}),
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
  std::vector<int> slots_;  // Each line has one.
  int predictor_ = 0;       // This is the line of the traced prediction.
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

/// What the model's proof is, or why there is none.
Message proof_text(const ResultOf<CheckData>& result, int target) {
  if (!result.data.is_run) return {};
  if (const auto& probe = result.data.probe)
    return tr("The model’s proof: {token} replaced by {replacement} in the input.",
              {{"token", quoted_token(result.tokens(), target)},
               {"replacement", quoted_token(result.model().token(probe->replacement))}});
  return std::ranges::count(result[setting::replaced_positions], target) > 0
             ? tr("This target’s input is <mask>, so there is no answer in the text to leak.")
             : result.why_no_experiment();
}

void draw_proof(Canvas& canvas, const Box& numbers, const LeakProbe& probe,
                const FlowDiagram& diagram, int layers) {
  canvas.text(Box(numbers).take_left(diagram.names_width()), tr("p changes by"),
              canvas.small().right());
  const float width = diagram.x(1) - diagram.x(0);
  for (int depth = 1; depth <= std::min(layers, count_of(probe.movement)); ++depth) {
    const double movement = probe.movement[depth - 1];
    const Box box = Box::around({diagram.x(depth), numbers.centre().y}, std::min(width - 3, 70.0F),
                                numbers.height);
    const Color color = movement == 0 ? canvas.theme.positive : canvas.theme.warning;
    const std::string exact = movement_text(movement);
    draw_verdict(canvas, box,
                 canvas.fits(exact, canvas.strong().sized(13.5F), box.width - 4) ? exact : ">0",
                 color);
    canvas.explain(
        box, tr_plural("After {count} layer, this share of the probability moves to other tokens: "
                       "{share}. A prediction that cannot see its answer moves by exactly 0.",
                       "After {count} layers, this share of the probability moves to other tokens: "
                       "{share}. A prediction that cannot see its answer moves by exactly 0.",
                       depth, {{"share", fmt::format("{:.3g}", movement)}}));
  }
}

void draw_flow(Canvas& canvas, Box room, const ResultOf<CheckData>& result, Loss loss) {
  const Leak* leak = result.data.way ? &*result.data.way : nullptr;
  const bool has_slots = !result.data.is_run;
  int depth =
      !has_slots && result.why_no_experiment().empty() ? result.model().network->info().layers : 3;
  if (const int stated = result.data.report.reading.depth.layers; stated > 0) depth = stated;
  const int layers =
      std::min(std::max(leak != nullptr ? leak->layers() : 0, depth), most_flow_layers);
  const Message proof = proof_text(result, loss.token);
  canvas.block(room.take_bottom(canvas.height_of(proof, canvas.small(), room.width)), proof,
               canvas.small().centred());
  const Box numbers = result.data.probe ? room.take_bottom(24, space::tight) : Box();
  FlowDiagram diagram(canvas, room, result, loss, layers);
  diagram.draw();
  if (result.data.probe) draw_proof(canvas, numbers, *result.data.probe, diagram, layers);
}

}  // namespace

Card flow_card(const Canvas& canvas, const ResultOf<CheckData>& result) {
  if (!result.data.traced) {
    const bool is_unclear = result.data.report.verdict == Verdict::unclear;
    Card card =
        notice_card(is_unclear ? tr("Choose a reading, to follow a token through the layers.")
                               : tr("Nothing is predicted, so nothing can leak."));
    card.is_idle = is_unclear;
    return card;
  }
  const Loss loss = *result.data.traced;
  const bool is_other_token = result.data.way && result.data.way->token != loss.token;
  return {
      .title = flow_title(result, loss.token),
      .legend = {{LegendItem::Kind::dot, is_other_token ? tr("holds it") : tr("holds the answer"),
                  canvas.theme.warning}},
      .draw = [&result, loss](Canvas& on, Box& room) { draw_flow(on, room, result, loss); }};
}

}  // namespace permlens
