#include <cmath>

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/plm/leaks.hpp"
#include "core/views/compare/compare.hpp"
#include "core/views/panels.hpp"

namespace permlens {
namespace {

struct SchemeWords {
  Message title;
  Message summary;
};

const SchemeWords& words_for(Scheme::Kind kind) {
  static const std::array<SchemeWords, scheme_count> words{{
      {tr("Decoder (GPT)"), tr("Left side only. Each output is the next token.")},
      {verbatim("BERT"), tr("Targets become [MASK], each guessed alone.")},
      {tr("XLNet pretraining"), tr("The text stays whole. Later targets see earlier ones.")},
      {tr("XLNet fine-tuning"), tr("One stream, and nothing hidden.")},
      {tr("Hide the diagonal"), tr("Tempting: each target sees all but itself.")},
  }};
  return words[static_cast<int>(kind)];
}

Message scheme_summary(const Canvas& canvas, const Snapshot& snapshot, const Scheme& scheme) {
  if (const auto& real = scheme.real) {
    const Message model = real->model().title;
    return real->head() == mean_of_heads ? tr("{model}, layer {layer} of {layers}, mean of heads",
                                              {{"model", model},
                                               {"layer", real->layer() + 1},
                                               {"layers", real->layer_count()}})
                                         : tr("{model}, layer {layer} of {layers}, head {head}",
                                              {{"model", model},
                                               {"layer", real->layer() + 1},
                                               {"layers", real->layer_count()},
                                               {"head", real->head() + 1}});
  }
  if (snapshot[setting::compares_attention] && scheme.kind > Scheme::Kind::bert)
    return tr("Its mask. Attention needs an XLNet as the model.");
  // The window has the document's own order right above.
  if (scheme.kind == Scheme::Kind::xlnet && !canvas.is_export() &&
      departs_from_order(snapshot.document()))
    return tr("Not the order above: here the targets come last.");
  return words_for(scheme.kind).summary;
}

/// The factors of what the scheme trains, one a line.
std::vector<Message> objective_lines(const Tokens& words, const Scheme& scheme, int most) {
  if (scheme.kind == Scheme::Kind::fine_tuning) return {tr("p(label | whole text)")};
  const Masks& masks = scheme.factors ? *scheme.factors : scheme.masks;
  const int count = count_of(masks.targets());
  std::vector<Message> lines;
  lines.reserve(most);
  for (int index = 0; index < std::min(count, most); ++index)
    lines.emplace_back((index > 0 ? "· " : "") +
                       factor_text(words, masks, masks.targets()[index], 4) +
                       (index + 1 == most && count > most ? " · …" : ""));
  return lines;
}

/// The best guess for each of the last `most` targets.
std::vector<Message> guess_lines(const Tokens& words, const Scheme& scheme, int most) {
  const Snapshot& real = *scheme.real;
  const std::vector<int>& targets = real.masks().targets();
  std::vector<int> hidden = scheme.replaced;  // what BERT's masks stand for, from the left
  std::ranges::sort(hidden);
  std::vector<Message> lines;
  for (int index = std::max(0, count_of(targets) - most); index < count_of(targets); ++index) {
    const Prediction* prediction = real.trace()->prediction(targets[index]);
    if (prediction == nullptr) continue;
    const Guess& best = prediction->top[0];
    lines.push_back(tr(
        "for {token}: {guess} {probability}",
        {{"token", hidden.size() == targets.size() ? quoted_token(words, hidden[index])
                                                   : quoted_token(real.tokens(), targets[index])},
         {"guess", quoted_token(real.model().token(best.id))},
         {"probability", percent(std::exp(best.log_prob))}}));
  }
  return lines;
}

void draw_verdict(Canvas& canvas, const Box& box, const Scheme& scheme) {
  if (canvas.concealed == Concealed::verdict) return draw_cover(canvas, box, {});
  const Color color = scheme.leaks.empty() ? canvas.theme.positive : canvas.theme.warning;
  Message words = scheme.masks.targets().empty() ? tr("No token to leak") : tr("No leak");
  if (!scheme.leaks.empty()) {
    const Leak& first = *std::ranges::min_element(scheme.leaks, {}, &Leak::layers);
    words = tr_plural("Leaks from {count} layer", "Leaks from {count} layers", first.layers());
    canvas.explain(
        box, tr("The answer returns by {path}, each reading the next. The Check tab traces it.",
                {{"path", path_text(first.path)}}));
  }
  canvas.fill(box, mixed(canvas.theme.card, color, 0.14F), 7);
  canvas.text(box, words, canvas.strong().sized(13.5F).with(color).centred());
}

Message explain_scheme_cell(const Tokens& words, const Scheme& scheme, int row, int column) {
  const bool reads = scheme.visibility.sees(row, column);
  const Message source = quoted_token(scheme.inputs, column);
  if (!scheme.predicts[row]) {
    return reads ? tr("Position {position} reads {source}.",
                      {{"position", row + 1}, {"source", source}})
                 : tr("Position {position} cannot read {source}.",
                      {{"position", row + 1}, {"source", source}});
  }
  const Message token = quoted_token(words, *scheme.predicts[row]);
  return reads ? tr("Position {position}, where {token} is predicted, reads {source}.",
                    {{"position", row + 1}, {"token", token}, {"source", source}})
               : tr("Position {position}, where {token} is predicted, cannot read {source}.",
                    {{"position", row + 1}, {"token", token}, {"source", source}});
}

void draw_scheme_grid(Canvas& canvas, Box room, const ResultOf<CompareData>& result,
                      const Scheme& scheme) {
  // On a phone, "[MASK]" fits only with the card's margins, and without its number.
  const bool is_slim = room.width < 170 && room.height > 150 && !canvas.is_slide;
  if (is_slim) room = room.inset(-10, 0);
  const Tokens& words = result.data.words;
  const auto slots = slots_for(result.size(), nullptr);
  // Where there is no height for "[MASK]" above a column, the columns go by number.
  const bool has_labels = room.height > 4 * as_float(result.size());
  const bool is_numbered =
      has_labels && (canvas.is_slide || (!canvas.is_export() && !is_slim && room.height < 260));
  const auto labels = [&](const Tokens& inputs) {
    return is_numbered ? with_positions(inputs) : inputs;
  };
  const Tokens numbers = bare_positions(is_numbered ? result.size() : 0);
  const Tokens* columns = is_numbered ? &numbers : nullptr;
  // BERT's labels decide every layout, so that the grids line up.
  const Tokens widest = labels(result.data.scheme(Scheme::Kind::bert).inputs);
  const GridLayout layout =
      lay_out_grid(canvas, room, {&widest, {}, slots, {}, columns}, {{}, true, 46});
  Grid grid;
  grid.read_row = rows_of(scheme.visibility);
  grid.hue = canvas.theme.content;
  for (const std::optional<int> predicted : scheme.predicts)
    grid.row_hues.push_back(predicted ? canvas.theme.query : canvas.theme.content);
  grid.name = "scheme " + name_of(scheme.kind);
  grid.revision = result.revision();
  grid.hit = [&words, &scheme](int row, int column) {
    return Hit{explain_scheme_cell(words, scheme, row, column)};
  };
  const Tokens rows = labels(scheme.inputs);
  draw_grid(canvas, layout, {&rows, {}, slots, {}, columns}, grid);
  for (int row = 0; row < result.size() && layout.label_size > 0; ++row) {
    if (!scheme.predicts[row]) continue;
    const Point at{layout.cells.right() + 4, layout.cell(as_float(row), 0).centre().y};
    canvas.text(at, "→" + token_name(words[*scheme.predicts[row]]),
                Style{std::min(layout.label_size, canvas.readable(12.5F)), canvas.theme.query,
                      Weight::medium},
                room.right() + 6 - at.x);
  }
}

/// A target's row is its query's, where the model has one.
void draw_real_attention(Canvas& canvas, const Box& room, const Scheme& scheme) {
  const Snapshot& real = *scheme.real;
  const GridAxes axes = axes_of(real);
  const ColorScale scale =
      ColorScale::for_attention(canvas.theme, canvas.theme.query, axes.columns());
  const auto stream_of = [&real](int row) {
    return real.has_order() && real.masks().is_target(row) ? Stream::query : Stream::content;
  };
  const auto read_row = [&real, stream_of](int row, std::span<float> values) {
    return read_stream_row(real.masks(), real.trace().get(), stream_of(row), real.layer(),
                           real.head(), row, values);
  };
  Grid grid;
  grid.read_row = read_row;
  grid.scale = &scale;
  grid.hue = canvas.theme.query;
  grid.name = "real " + name_of(scheme.kind);
  grid.revision = real.revision();
  grid.hit = [&real, read_row, stream_of, columns = axes.columns()](int row, int column) {
    std::vector<float> values(columns);
    read_row(row, values);
    return Hit{
        explain_cell(real, stream_of(row), row, column - (columns - real.size()), values[column])};
  };
  draw_grid(canvas, lay_out_grid(canvas, room, axes, {{}, true, 4}), axes, grid);
}

/// In the legend's line, where only three schemes have room.
void draw_scheme_switch(Canvas& canvas, Box& line, bool shows_later) {
  const Message label = shows_later ? tr("‹  GPT and BERT") : tr("Two more schemes  ›");
  const Style style = canvas.label().sized(13).centred();
  const Box button = line.take_right(canvas.width_of(label, style) + 24, 8);
  canvas.plate(button, canvas.theme.card, canvas.theme.line, 7);
  canvas.text(button, label, style);
  canvas.pressable("other schemes", button, label, {},
                   edit::set(setting::later_schemes, !shows_later));
}

}  // namespace

const Message& scheme_title(Scheme::Kind kind) { return words_for(kind).title; }

void draw_compare_legend(Canvas& canvas, const Box& box, const Snapshot& snapshot) {
  using Kind = LegendItem::Kind;
  if (!snapshot[setting::compares_attention]) {
    return draw_legend(
        canvas, box,
        {{Kind::visible, tr("a row that predicts (→ its output)"), nullptr, canvas.theme.query},
         {Kind::visible, tr("a row that only carries content"), nullptr, canvas.theme.content},
         hidden_item()});
  }
  const ColorScale scale =
      ColorScale::for_attention(canvas.theme, canvas.theme.query, snapshot.size());
  draw_legend(canvas, box,
              {attention_item(scale),
               hidden_item(),
               {Kind::words, tr("below each grid: the model’s best guesses")}});
}

void draw_scheme_card(Canvas& canvas, const Box& box, const ResultOf<CompareData>& result,
                      const Scheme& scheme) {
  const bool is_tight = box.height < 376;
  const Style small = canvas.body().sized(canvas.readable(is_tight ? 12 : 13.5F));
  Box card = canvas.is_slide ? box : canvas.card(box).inset(-8, is_tight ? -4 : 0);
  canvas.title(card.take_top(canvas.is_slide ? 20 : 24), scheme_title(scheme.kind),
               canvas.heading().sized(is_tight ? 15 : 17));
  if (!canvas.is_slide || result[setting::compares_attention] || card.height >= 245) {
    Box summary =
        card.take_top(small.line_height() * (card.height < 260 && !canvas.is_slide ? 1 : 2), 2);
    const Message words = scheme_summary(canvas, result, scheme);
    canvas.explain(summary, scheme.real ? words_for(scheme.kind).summary : words);
    canvas.paragraph(summary, words, small);
  }
  draw_verdict(canvas, card.take_bottom(is_tight ? 22 : 28, 4), scheme);

  const int count = card.height < (canvas.is_export() ? 220 : 290) || canvas.is_slide ? 2 : 4;
  Box formula = card.take_bottom(small.line_height() * as_float(count), 4);
  auto lines = scheme.real ? guess_lines(result.data.words, scheme, count) : std::vector<Message>{};
  const bool is_decoder = scheme.kind == Scheme::Kind::decoder;
  const bool could_run =
      scheme.kind == Scheme::Kind::bert || (is_decoder && scheme.inputs == result.tokens());
  if (canvas.has_controls && result[setting::compares_attention] && !scheme.real && could_run &&
      result.sentence().has_ids()) {
    canvas.places[is_decoder ? "offer decoder" : "offer bert"] =
        Box::around(formula.centre(), formula.width, 30);
  } else if (lines.empty()) {
    lines = objective_lines(result.data.words, scheme, count);
  }
  if (canvas.concealed == Concealed::mask ||
      (scheme.real && canvas.concealed == Concealed::prediction))
    lines.clear();
  for (const Message& line : lines)
    canvas.text(formula.take_top(small.line_height()), line,
                canvas.fitted(line, small.with(canvas.theme.ink), formula.width, 11));
  scheme.real ? draw_real_attention(canvas, card, scheme)
              : draw_scheme_grid(canvas, card, result, scheme);
}

void draw_scheme_cards(Canvas& canvas, Box room, const ResultOf<CompareData>& result) {
  constexpr float narrowest_card = 290;
  const auto cards_for = [&](int count) {
    Box above = room;
    above.take_bottom(24, 4);
    return tiles(above, count, {110, 180}, {10, 10});
  };
  std::vector<Box> cards = cards_for(scheme_count);
  Box legend = Box(room).take_bottom(24);
  int first = 0;
  if (!canvas.is_export() && (cards[0].width < narrowest_card ||
                              (cards[0].height < 290 && cards[0].height < room.height / 2))) {
    cards = cards_for(3);
    first = result[setting::later_schemes] ? scheme_count - 3 : 0;
    draw_scheme_switch(canvas, legend, first > 0);
  }
  draw_compare_legend(canvas, legend, result);
  for (int index = 0; index < count_of(cards); ++index)
    draw_scheme_card(canvas, cards[index], result, result.data.schemes[first + index]);
}

}  // namespace permlens
