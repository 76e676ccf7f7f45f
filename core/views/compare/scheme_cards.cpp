#include <cmath>

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/plm/leaks.hpp"
#include "core/views/compare/compare.hpp"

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
      {tr("Masked diffusion"), tr("BERT’s mask, with any share of [MASK]. It writes in rounds.")},
      {tr("Block diffusion"), tr("A noisy copy, then a clean one. Blocks go from left to right.")},
  }};
  return words[static_cast<int>(kind)];
}

Message scheme_summary(const Snapshot& snapshot, const Scheme& scheme) {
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
  if (snapshot[setting::compares_attention] && scheme.kind >= Scheme::Kind::masked_diffusion)
    return tr("Its mask. permlens runs no diffusion model.");
  if (snapshot[setting::compares_attention] && scheme.kind > Scheme::Kind::bert)
    return tr("Its mask. Attention needs an XLNet as the model.");
  if (scheme.kind == Scheme::Kind::xlnet && departs_from_order(snapshot.document()))
    return tr("Not the chosen order: here the targets come last.");
  return words_for(scheme.kind).summary;
}

/// The factors of what the scheme trains, one a line.
std::vector<Message> objective_lines(const Canvas& canvas, float width, const Tokens& words,
                                     const Scheme& scheme, int most) {
  if (scheme.kind == Scheme::Kind::fine_tuning) return {tr("p(label | whole text)")};
  const Masks& masks = scheme.factors ? *scheme.factors : scheme.masks;
  const int count = count_of(masks.targets());
  std::vector<Message> lines;
  lines.reserve(most);
  for (int index = 0; index < std::min(count, most); ++index) {
    const auto line = [&](int context) {
      return (index > 0 ? "· " : "") + factor_text(words, masks, masks.targets()[index], context) +
             (index + 1 == most && count > most ? " · …" : "");
    };
    int context = 4;
    while (context > 0 && canvas.width_of(line(context), canvas.small()) > width) --context;
    lines.emplace_back(line(context));
  }
  return lines;
}

/// The best guess for each of the last `most` targets.
std::vector<Message> guess_lines(const Tokens& words, const Scheme& scheme, int most) {
  const Snapshot& real = *scheme.real;
  const std::vector<int>& targets = real.masks().targets();
  std::vector<int> hidden = scheme.replaced;  // BERT's masks stand for these, from the left.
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

void draw_leak_verdict(Canvas& canvas, const Box& box, const Scheme& scheme) {
  if (canvas.concealed == Concealed::verdict) return draw_cover(canvas, box);
  const Color color = scheme.leaks.empty() ? canvas.theme.positive : canvas.theme.warning;
  Message words = scheme.masks.targets().empty() ? tr("No token to leak") : tr("No leak");
  if (!scheme.leaks.empty()) {
    const Leak& first = *std::ranges::min_element(scheme.leaks, {}, &Leak::layers);
    words = tr_plural("Leaks from {count} layer", "Leaks from {count} layers", first.layers());
    canvas.explain(
        box, tr("The answer returns by {path}, each reading the next. The Check tab traces it.",
                {{"path", path_text(first.path)}}));
  }
  draw_verdict(canvas, box, words, color);
}

Message explain_scheme_cell(const Tokens& words, const Scheme& scheme, int row, int column) {
  const bool reads = scheme.visibility.sees(row, column);
  const Message source = quoted_token(scheme.inputs, column);
  if (!scheme.predicts[row]) {
    return reads ? tr("Position {position} reads {source}.",
                      {{"position", row % count_of(words) + 1}, {"source", source}})
                 : tr("Position {position} cannot read {source}.",
                      {{"position", row % count_of(words) + 1}, {"source", source}});
  }
  const Message token = quoted_token(words, *scheme.predicts[row]);
  return reads ? tr("Position {position}, where {token} is predicted, reads {source}.",
                    {{"position", row + 1}, {"token", token}, {"source", source}})
               : tr("Position {position}, where {token} is predicted, cannot read {source}.",
                    {{"position", row + 1}, {"token", token}, {"source", source}});
}

void draw_scheme_grid(Canvas& canvas, const Box& room, const ResultOf<CompareData>& result,
                      const Scheme& scheme) {
  const Tokens& words = result.data.words;
  const int count = count_of(scheme.inputs);
  const auto slots = slots_for(count, nullptr);
  GridAxes axes{&scheme.inputs, {}, slots};
  // A line parts block diffusion's noisy copy from its clean one.
  for (int slot = 0; slot < count && count > result.size(); ++slot)
    axes.segments.push_back(slot / result.size());
  const auto output = [&](int position) { return "→" + token_name(words[position]); };
  constexpr float output_share = 0.85F;  // An output's type is this much smaller than a label's.
  // BERT's labels and the widest output decide every layout, so that the grids line up.
  float widest_output = 0;
  for (int position = 0; position < std::min(result.size(), 64); ++position)
    widest_output =
        std::max(widest_output, canvas.shaper.shape(output(position), Weight::medium)->width());
  const GridLayout layout = lay_out_grid(
      canvas, room,
      {count > result.size() ? &scheme.inputs : &result.data.scheme(Scheme::Kind::bert).inputs,
       {},
       slots},
      {.right_margin = space::tight, .right_labels = widest_output * output_share});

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
  draw_grid(canvas, layout, axes, grid);
  const Canvas::Silence silence(canvas);
  for (int row = 0; row < result.size() && layout.label_size > 0; ++row) {
    if (!scheme.predicts[row]) continue;
    const Point at{layout.cells.right() + 4, layout.cell(as_float(row), 0).centre().y};
    canvas.text(at, output(*scheme.predicts[row]),
                Style{layout.label_size * output_share, canvas.theme.query, Weight::medium});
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

Legend scheme_legend(const Theme& theme, const Snapshot& snapshot) {
  using Kind = LegendItem::Kind;
  if (snapshot[setting::compares_attention])
    return {attention_item(ColorScale::for_attention(theme, theme.query, snapshot.size())),
            hidden_item(),
            {Kind::words, tr("below each grid: the model’s best guesses")}};
  return {{Kind::visible, tr("a row that predicts (→ its output)"), theme.query},
          {Kind::visible, tr("a row that only carries content"), theme.content},
          hidden_item()};
}

void draw_scheme(Canvas& canvas, Box room, const ResultOf<CompareData>& result,
                 const Scheme& scheme) {
  const Style style = canvas.small().sized(canvas.caption().size).with(canvas.theme.ink);
  draw_leak_verdict(canvas, room.take_bottom(24, space::tight), scheme);
  const int count = room.height < 260 ? 2 : 4;
  Box formula = room.take_bottom(style.line_height() * as_float(count), space::tight);
  auto lines = scheme.real ? guess_lines(result.data.words, scheme, count) : std::vector<Message>{};
  if (lines.empty()) lines = objective_lines(canvas, room.width, result.data.words, scheme, count);
  if (canvas.concealed == Concealed::mask ||
      (scheme.real && canvas.concealed == Concealed::prediction))
    lines.clear();
  for (const Message& line : lines) canvas.text(formula.take_top(style.line_height()), line, style);
  scheme.real ? draw_real_attention(canvas, room, scheme)
              : draw_scheme_grid(canvas, room, result, scheme);
}

}  // namespace

const Message& scheme_title(Scheme::Kind kind) { return words_for(kind).title; }

Card scheme_card(const Canvas& canvas, const ResultOf<CompareData>& result, Scheme::Kind kind) {
  const Scheme& scheme = result.data.scheme(kind);
  return {
      .title = scheme_title(kind),
      .note = scheme_summary(result, scheme),
      .legend = scheme_legend(canvas.theme, result),
      .draw = [&result, &scheme](Canvas& on, Box& room) { draw_scheme(on, room, result, scheme); }};
}

}  // namespace permlens
