#include "core/figures/compare.hpp"

#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"
#include "core/plm/diagnosis.hpp"

namespace permlens {
namespace {

using Kind = Scheme::Kind;

struct SchemeWords {
  std::string title;
  std::string summary;
};

SchemeWords words_for(Kind kind) {
  static const std::array<SchemeWords, scheme_count> words{{
      {"Decoder (GPT)", "Left side only. Each output is the next token."},
      {"BERT", "Targets become [MASK], each guessed alone."},
      {"XLNet pretraining", "The text stays whole. Later targets see earlier ones."},
      {"XLNet fine-tuning", "One stream, and nothing hidden."},
      {"Hide the diagonal", "Tempting: each target sees all but itself."},
  }};
  return words[static_cast<int>(kind)];
}

std::string summary_text(const Snapshot& snapshot, const Scheme& scheme) {
  if (const Snapshot* real = scheme.real.get()) {
    return fmt::format(
        "{}, layer {} of {}, {}", real->model.title, real->layer() + 1, real->layer_count(),
        real->head() == mean_of_heads ? "mean of heads" : fmt::format("head {}", real->head() + 1));
  }
  const bool lacks_xlnet =
      scheme.kind > Kind::bert && !(snapshot.has_order() && snapshot.can_run());
  return snapshot.view().compares_attention && lacks_xlnet
             ? "Its mask. Attention needs an XLNet as the model."
             : words_for(scheme.kind).summary;
}

std::vector<std::string> objective(const Snapshot& snapshot, const Scheme& scheme) {
  if (scheme.kind == Kind::fine_tuning) return {"p(label | whole text)"};
  const Masks masks =
      scheme.kind == Kind::bert ? with_independent_targets(scheme.masks) : scheme.masks;
  std::vector<std::string> factors;
  for (const int target :
       std::span(masks.targets()).first(std::min(count_of(masks.targets()), 8))) {
    factors.push_back((factors.empty() ? "" : "· ") +
                      factor_text(snapshot.tokens(), masks, target, 4));
  }
  return factors;
}

void draw_verdict(Canvas& canvas, const Box& box, const Scheme& scheme) {
  const Color color = scheme.leaks.empty() ? canvas.theme.positive : canvas.theme.warning;
  std::string words = scheme.masks.targets().empty() ? "No token to leak" : "No leak";
  if (!scheme.leaks.empty()) {
    const Leak& first = *std::ranges::min_element(scheme.leaks, {}, &Leak::layers);
    words = "Leaks from " + counted(first.layers(), "layer");
    canvas.explain(
        box,
        fmt::format("The answer returns by {}, each reading the next. The Check tab traces it.",
                    path_text(first.path)));
  }
  canvas.fill(box, mixed(canvas.theme.card, color, 0.14F), 7);
  canvas.text(box, words, canvas.strong().sized(13.5F).with(color).centred());
}

void draw_scheme_grid(Canvas& canvas, const Box& room, const Snapshot& snapshot,
                      const Scheme& scheme, const GridLayout& shared) {
  const GridAxes axes{&scheme.inputs, {}, slots_for(snapshot.size(), nullptr)};
  GridLayout layout = shared;
  layout.cells.x += room.x - shared.room.x;
  Grid grid;
  grid.read_row = [&](int row, std::span<float> values) {
    std::ranges::transform(scheme.visibility.row(row), values.begin(),
                           [](std::uint8_t visible) { return visible != 0 ? 1.0F : hidden_value; });
    return true;
  };
  grid.hue = canvas.theme.content;
  for (int row = 0; row < snapshot.size(); ++row)
    grid.row_hues.push_back(scheme.predicts[row] ? canvas.theme.query : canvas.theme.content);
  grid.name = "scheme " + words_for(scheme.kind).title;
  grid.revision = snapshot.revision;
  grid.hit = [&snapshot, &scheme](int row, int column) {
    const std::string output =
        scheme.predicts[row]
            ? ", where " + quoted_token(snapshot.tokens(), *scheme.predicts[row]) + " is predicted,"
            : "";
    return Hit{fmt::format("Position {}{} {} {}.", row + 1, output,
                           scheme.visibility.sees(row, column) ? "reads" : "cannot read",
                           quoted_token(scheme.inputs, column))};
  };
  draw_grid(canvas, layout, axes, grid);
  for (int row = 0; row < snapshot.size() && layout.label_size > 0; ++row) {
    if (!scheme.predicts[row]) continue;
    const Point at{layout.cells.right() + 4, layout.cell(real(row), 0).centre().y};
    canvas.text(at, "→" + token_name(snapshot.tokens(), *scheme.predicts[row]),
                Style{std::min(layout.label_size, 12.5F), canvas.theme.query, Weight::medium},
                room.right() + 6 - at.x);
  }
}

/// A target's row is its query's, where the model has one.
void draw_real_attention(Canvas& canvas, const Box& room, const Snapshot& real,
                         const std::string& name, std::uint64_t revision) {
  const GridAxes axes = axes_of(real, *real.masks);
  const ColorScale scale =
      ColorScale::for_attention(canvas.theme, canvas.theme.query, axes.columns());
  const auto stream_of = [&real](int row) {
    return real.has_order() && real.masks->is_target(row) ? Stream::query : Stream::content;
  };
  const auto read_row = [&real, stream_of](int row, std::span<float> values) {
    return read_stream_row(*real.masks, real.trace.get(), stream_of(row), real.layer(), real.head(),
                           row, values);
  };
  Grid grid{read_row,     &scale,  canvas.theme.query, std::nullopt,
            std::nullopt, nullptr, "real " + name,     revision};
  grid.hit = [&real, read_row, stream_of, columns = axes.columns()](int row, int column) {
    Floats values(columns);
    read_row(row, values);
    return Hit{explain_cell(real, *real.masks, stream_of(row), row,
                            column - (columns - real.size()), values[column])};
  };
  draw_grid(canvas, lay_out_grid(canvas, room, axes, {{}, true, 4}), axes, grid);
}

/// The best guess for each of the last `most` targets.
std::vector<std::string> real_guesses(const Snapshot& snapshot, const Scheme& scheme, int most) {
  const Snapshot& real = *scheme.real;
  const std::vector<int>& targets = real.masks->targets();
  std::vector<int> hidden = scheme.replaced;  // what BERT's masks stand for, from the left
  std::ranges::sort(hidden);
  std::vector<std::string> lines;
  for (int index = std::max(0, count_of(targets) - most); index < count_of(targets); ++index) {
    const Prediction* prediction = real.trace->prediction(targets[index]);
    if (prediction == nullptr) continue;
    const Guess& best = prediction->top[0];
    const std::string name = hidden.size() == targets.size()
                                 ? quoted_token(snapshot.tokens(), hidden[index])
                                 : quoted_token(real.tokens(), targets[index]);
    lines.push_back(fmt::format("for {}: {} {}", name, quoted_token({real.model.token(best.id)}, 0),
                                percent(std::exp(best.log_prob))));
  }
  return lines;
}

void draw_compare_legend(Canvas& canvas, const Box& box, const Snapshot& snapshot) {
  if (!snapshot.view().compares_attention) {
    return draw_legend(canvas, box,
                       {{LegendItem::Kind::visible, "a row that predicts (→ its output)", nullptr,
                         canvas.theme.query},
                        {LegendItem::Kind::visible, "a row that only carries content", nullptr,
                         canvas.theme.content},
                        {LegendItem::Kind::hidden, "hidden"}});
  }
  const ColorScale scale =
      ColorScale::for_attention(canvas.theme, canvas.theme.query, snapshot.size());
  draw_legend(canvas, box,
              {{LegendItem::Kind::ramp, "attention", &scale},
               {LegendItem::Kind::hidden, "hidden"},
               {LegendItem::Kind::words, "below each grid: the model’s best guesses"}});
}

}  // namespace

std::array<Box, 2> draw_compare(Canvas& canvas, Box room, const Snapshot& snapshot) {
  std::array<Box, 2> vacancies;
  if (!snapshot.details || snapshot.details->schemes.empty()) return vacancies;
  const Details& details = *snapshot.details;
  const bool is_tight = room.height < 460;
  const Box top = canvas.card(room.take_top(is_tight ? 44 : 54, 8)).inset(0, is_tight ? -5 : -1);
  draw_compared_targets(canvas, top, snapshot, details);
  draw_compare_legend(canvas, room.take_bottom(20, 2), snapshot);

  std::optional<GridLayout> layout;  // shared, so that the grids line up
  const Style small = canvas.body().sized(is_tight ? 12 : 13.5F);
  for (const Scheme& scheme : details.schemes) {
    Box card = canvas.card(room.column(static_cast<int>(scheme.kind), scheme_count, 10))
                   .inset(-8, is_tight ? -4 : 0);
    canvas.text(card.take_top(24), words_for(scheme.kind).title,
                canvas.heading().sized(is_tight ? 15 : 17));
    Box summary = card.take_top(small.line_height() * (card.height < 260 ? 1 : 2), 2);
    const Snapshot* own = scheme.real.get();
    canvas.explain(summary, words_for(scheme.kind).summary);
    canvas.paragraph(summary, summary_text(snapshot, scheme), small);
    draw_verdict(canvas, card.take_bottom(is_tight ? 22 : 28, 4), scheme);
    const int lines = card.height < 220 ? 2 : 4;
    Box formula = card.take_bottom(small.line_height() * real(lines), 4);
    const bool is_vacant = snapshot.view().compares_attention && own == nullptr &&
                           scheme.kind <= Kind::bert && !canvas.is_export() &&
                           snapshot.document.sentence->has_ids();
    if (is_vacant)
      vacancies[static_cast<int>(scheme.kind)] = Box::around(formula.centre(), formula.width, 30);
    auto factors =
        own != nullptr ? real_guesses(snapshot, scheme, lines) : std::vector<std::string>{};
    if (factors.empty() && !is_vacant) factors = objective(snapshot, scheme);
    for (int index = 0; index < std::min(count_of(factors), lines); ++index) {
      const bool is_cut = index + 1 == lines && count_of(factors) > lines;
      canvas.text(formula.take_top(small.line_height()), factors[index] + (is_cut ? " · …" : ""),
                  small.with(canvas.theme.ink));
    }
    if (!layout)
      layout = lay_out_grid(canvas, card,
                            {&details.schemes[static_cast<int>(Kind::bert)].inputs,
                             {},
                             slots_for(snapshot.size(), nullptr)},
                            {{}, true, 44});
    if (own != nullptr) {
      draw_real_attention(canvas, card, *own, words_for(scheme.kind).title, snapshot.revision);
    } else {
      draw_scheme_grid(canvas, card, snapshot, scheme, *layout);
    }
  }
  return vacancies;
}

}  // namespace permlens
