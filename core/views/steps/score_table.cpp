#include <numeric>

#include "core/charts/formula.hpp"
#include "core/charts/vector_strip.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

constexpr float formula_room = 110;
constexpr float distance_height = 22;

/// The stages from the terms to the softmax, a line each, aligned by column.
class ScoreTable {
 public:
  ScoreTable(Canvas& canvas, const Box& room, const Snapshot& snapshot, const RowSteps& steps)
      : canvas_(canvas),
        snapshot_(snapshot),
        steps_(steps),
        room_(room.inset(10, 0)),
        hue_(stream_color(canvas.theme, steps.stream)) {
    std::vector<Message> names{tr("Scaled sum"), tr("+ Mask"), tr("Softmax")};
    for (const Term term : steps.used_terms) names.push_back(added_term_title(term));
    const float bare = canvas.widest(names, canvas.strong()) + space::usual;
    float column = 4.4F * canvas.readable(11);
    for (const Token& token : snapshot.tokens())
      column = std::max(
          column, std::min(canvas.width_of(token.label, canvas.strong().sized(11)) + space::usual,
                           room_.width / 11));
    // A word that is too long for its column goes by its number, and the formulas go where
    // they would leave fewer than five columns.
    const bool has_formulas = room_.width - bare - formula_room >= 5 * column;
    names_width_ = has_formulas ? std::clamp(room_.width - 120 * as_float(count_of(steps.score)),
                                             bare + formula_room, 380.0F)
                                : bare;
    columns_ =
        chosen_columns(snapshot, steps, static_cast<int>((room_.width - names_width_) / column));
    for (const Term term : steps.used_terms)
      largest_ = std::max(largest_, largest_magnitude(steps.term(term)));
    const float fixed = 30 + (steps.is_relative() ? distance_height : 0) +
                        legend_height(canvas, legend(), room_.width);
    const float terms = as_float(count_of(steps.used_terms));
    // With too little height for both, the terms and what follows them take turns.
    const bool is_short = room_.height - fixed < 16 * (terms + 2) + 24;
    const bool is_on_terms = snapshot[setting::stage] == Stage::terms && !snapshot[setting::term];
    shows_terms_ = !is_short || is_on_terms || snapshot[setting::term];
    shows_rest_ = !is_short || !is_on_terms;
    const float lines = (shows_terms_ ? terms : 0) + (shows_rest_ ? 4.6F : 0);
    pitch_ = std::clamp((room_.height - fixed) / lines, 16.0F, 58.0F);
  }

  void draw() {
    draw_pinned_column();
    draw_heading();
    if (steps_.is_relative()) draw_distances();
    const ColorScale term_scale = ColorScale::signed_up_to(canvas_.theme, largest_);
    const float top = room_.y;
    if (shows_terms_) {
      for (const Term term : steps_.used_terms) draw_term(term, term_scale);
      mark_stage(Stage::terms, top);
    }

    const std::optional<Term> open = snapshot_[setting::term];
    if (open && snapshot_.column() && std::ranges::count(steps_.used_terms, *open) > 0 &&
        !steps_.leaves_out(*open))
      return draw_dot_product(*open, steps_.trace->memory_size() + *snapshot_.column());
    draw_legend(canvas_, room_, legend());
    if (!shows_rest_) return;
    draw_sum();
    draw_mask();
    draw_softmax();
  }

 private:
  [[nodiscard]] Legend legend() const {
    using Kind = LegendItem::Kind;
    const ColorScale scale = ColorScale::signed_up_to(canvas_.theme, 1);
    const LegendItem partial{Kind::words,
                             tr("{shown} of {total} columns, by attention",
                                {{"shown", columns_.size()}, {"total", steps_.score.size()}})};
    return {{Kind::swatch, tr("raises the score"), scale(0.7F)},
            {Kind::swatch, tr("lowers it"), scale(-0.7F)},
            hidden_item(),
            columns_.size() < steps_.score.size()
                ? partial
                : LegendItem{Kind::tip, tr("click a term to open its dot product")}};
  }

  /// In the column of names: the first of those words that fit.
  void draw_name(Box line, const Message& words, const Message& in_short) {
    const Box box = line.take_left(names_width_ - space::usual);
    canvas_.text(box, canvas_.width_of(words, canvas_.small()) <= box.width ? words : in_short,
                 canvas_.caption().right());
  }

  [[nodiscard]] Box cell(Box line, int index) const {
    line.take_left(names_width_);
    return line.column(index, count_of(columns_)).inset(3, pitch_ > 30 ? 3 : 1);
  }
  [[nodiscard]] Style number_style(Color background) const {
    return {std::min({16.0F, std::max(pitch_ * 0.5F, canvas_.readable(11)),
                      cell(room_, 0).width / 3.9F}),
            canvas_.theme.ink_on(background), Weight::medium, Align::centre};
  }

  void draw_pinned_column() {
    const auto pinned = std::ranges::find_if(columns_, [this](int column) {
      return snapshot_.column() == column - steps_.trace->memory_size();
    });
    if (pinned == columns_.end() || snapshot_[setting::term]) return;
    Box band = cell(room_, static_cast<int>(pinned - columns_.begin())).inset(-3);
    band.take_bottom(legend_height(canvas_, legend(), room_.width) + space::tight);
    canvas_.outline(band, canvas_.theme.ink, 9, 1.5F);
  }

  /// Makes a column the one that the sentences follow, at the stage that was clicked.
  [[nodiscard]] Edit follow(int index, Stage stage) const {
    return edit::in_turn({edit::set(setting::row, steps_.row),
                          edit::set(setting::column, columns_[index] - steps_.trace->memory_size()),
                          edit::set(setting::stage, stage)});
  }

  void draw_heading() {
    Box line = room_.take_top(26, 3);
    const Style small = canvas_.caption().sized(canvas_.readable(11));
    for (int index = 0; index < count_of(columns_); ++index) {
      const std::string number = column_number(steps_, columns_[index]);
      const std::string& label = column_token(snapshot_, columns_[index]).label;
      const float width =
          canvas_.width_of(number, small) + 5 + canvas_.width_of(label, canvas_.strong());
      Box box = cell(line, index);
      box = box.inset(std::max(0.0F, (box.width - width) / 2), 0);
      const bool has_number = width <= cell(line, index).width + 0.1F;
      if (has_number) box.take_left(canvas_.text(box, number, small), 4);
      canvas_.text(box, canvas_.fits(label, canvas_.strong(), box.width) ? label : number,
                   canvas_.strong().centred());
    }
    draw_name(line, tr("position {position} reads from", {{"position", steps_.row + 1}}),
              tr("reads from"));
  }

  void draw_distances() {
    const Box line = room_.take_top(distance_height - 2, 2);
    draw_name(line, tr("distance i − j"), verbatim("i − j"));
    for (int index = 0; index < count_of(columns_); ++index) {
      const int distance = steps_.distance(columns_[index]);
      canvas_.text(cell(line, index).centre(), distance == 0 ? "0" : signed_decimal(distance, 0),
                   canvas_.label().sized(13.5F).centred());
    }
    canvas_.explain(
        line, tr("This row’s position minus that token’s, in the sentence. No order changes it."));
  }

  Box take_line(const Message& title, const Message& formula) {
    const Box line = room_.take_top(pitch_);
    Box names{line.x, line.y, names_width_ - space::tight, line.height};
    names.take_left(canvas_.text(names, title, canvas_.strong()), 8);
    if (names.width > formula_room / 2)
      draw_formula(canvas_, names, formula, canvas_.body().right());
    return line;
  }

  void draw_number(const Box& box, float value, const ColorScale& scale) {
    canvas_.fill(box, scale(value), 6);
    canvas_.text(box.centre(),
                 signed_decimal(value, scale.high < 99.99F ? 2 : (scale.high < 999.9F ? 1 : 0)),
                 number_style(scale(value)));
  }

  /// Frames the lines from `top` down if they are the current stage's.
  void mark_stage(Stage stage, float top) {
    const Box lines = Box{room_.x, top, room_.width, room_.y - top}.inset(-10, 0);
    if (stage == snapshot_[setting::stage]) canvas_.outline(lines.inset(0, -1), hue_, 10, 2);
    room_.take_top(2);
  }

  void draw_term(Term term, const ColorScale& scale) {
    const auto factors = term_factors(steps_, term);
    const Box line = take_line(added_term_title(term), factors[0] + " · " + factors[1]);
    for (int index = 0; index < count_of(columns_); ++index) {
      if (steps_.leaves_out(term)) {
        canvas_.fill(cell(line, index), canvas_.theme.well, 6);
        canvas_.text(cell(line, index), tr("Off"),
                     number_style(canvas_.theme.well).with(canvas_.theme.warning));
        continue;
      }
      const int position = columns_[index] - steps_.trace->memory_size();
      const float value = steps_.term(term)[columns_[index]];
      const bool is_open = snapshot_[setting::term] == term && snapshot_.column() == position;
      draw_number(cell(line, index), value, scale);
      if (is_open) canvas_.outline(cell(line, index).inset(-2), canvas_.theme.ink, 8, 2);
      canvas_.explain(
          cell(line, index),
          sentences({tr("{term} term: {value}.",
                        {{"term", term_title(term)}, {"value", signed_decimal(value, 4)}}),
                     is_open ? tr("Click to close its dot product.")
                             : tr("Click to open its dot product.")}),
          edit::in_turn({edit::set(setting::row, steps_.row), edit::set(setting::column, position),
                         edit::set(setting::term, is_open ? std::nullopt : std::optional(term))}));
    }
  }

  void draw_sum() {
    const Box line = take_line(tr("Scaled sum"), "÷ √" + std::to_string(steps_.head_width()));
    const ColorScale scale =
        ColorScale::signed_up_to(canvas_.theme, largest_magnitude(steps_.score));
    for (int index = 0; index < count_of(columns_); ++index) {
      draw_number(cell(line, index), steps_.score[columns_[index]], scale);
      canvas_.explain(cell(line, index),
                      tr("The terms above, summed and scaled: {value}",
                         {{"value", signed_decimal(steps_.score[columns_[index]], 4)}}),
                      follow(index, Stage::sum));
    }
    mark_stage(Stage::sum, line.y);
  }

  void draw_mask() {
    const Box line = take_line(tr("+ Mask"), tr("0 or −∞"));
    for (int index = 0; index < count_of(columns_); ++index) {
      const Box box = cell(line, index);
      const bool is_visible = steps_.visible[columns_[index]] != 0;
      canvas_.fill(box, canvas_.theme.well, 6);
      if (!is_visible) canvas_.hatch(box, 6);
      canvas_.text(box.centre(), verbatim(is_visible ? "0" : "−∞"),
                   number_style(canvas_.theme.well));
      canvas_.explain(box,
                      explain_cell(snapshot_, steps_.stream, steps_.row,
                                   columns_[index] - steps_.trace->memory_size()),
                      follow(index, Stage::mask));
    }
    mark_stage(Stage::mask, line.y);
  }

  [[nodiscard]] Message total_line() const {
    const float total = std::accumulate(steps_.attention.begin(), steps_.attention.end(), 0.0F);
    return tr("the weights sum to {total}", {{"total", decimal(total, 0)}});
  }

  void draw_softmax() {
    const Box line = room_.take_top(std::min(room_.height, 170.0F));
    const bool has_total =
        line.height >= 44 && canvas_.width_of(total_line(), canvas_.caption()) <= names_width_;
    canvas_.text(line.left_middle() - Point{0, has_total ? 10 : 0}, tr("Softmax"),
                 canvas_.strong().with(hue_));
    if (has_total) canvas_.text(line.left_middle() + Point{0, 12}, total_line(), canvas_.caption());
    const float tallest = std::max(largest_magnitude(steps_.attention), 0.01F);
    for (int index = 0; index < count_of(columns_); ++index) {
      const float weight = steps_.attention[columns_[index]];
      Box place = cell(line, index).inset(0, 4);
      const Box bar = place.take_bottom(std::max(1.0F, (place.height - 22) * weight / tallest));
      canvas_.fill(bar.inset(bar.width * 0.15F, 0), weight > 0 ? hue_ : canvas_.theme.line, 4);
      canvas_.text(Point{bar.centre().x, bar.y - 11}, decimal(weight),
                   number_style(canvas_.theme.card).with(Weight::bold));
      canvas_.explain(cell(line, index),
                      tr("Attention weight {weight}", {{"weight", decimal(weight, 6)}}),
                      follow(index, Stage::softmax));
    }
    mark_stage(Stage::softmax, line.y);
  }

  void draw_dot_product(Term term, int column) {
    const auto [left, right] = steps_.factors(term, column);
    const auto names = term_factors(steps_, term);
    Floats products(left.size());
    std::ranges::transform(left, right, products.begin(), std::multiplies{});
    const ColorScale scale = scale_for_vectors(canvas_.theme, {left, right, products});
    room_.take_top(4);
    const Message title = tr_plural(
        "{term} term for {token}: {count} product, which is {sum}",
        "{term} term for {token}: {count} products, which sum to {sum}", count_of(products),
        {{"term", term_title(term)},
         {"token", quoted_token(column_token(snapshot_, column))},
         {"sum", signed_decimal(std::accumulate(products.begin(), products.end(), 0.0))}});
    canvas_.title(room_, title, canvas_.strong());
    draw_legend(canvas_, room_,
                {ramp_item(tr("value of a dimension"), scale),
                 {LegendItem::Kind::tip, tr("click the term again to close")}});
    const float height = std::min(room_.height / 3, 64.0F);
    const auto draw_line = [&](const std::string& formula, const Floats& values,
                               const Message& name) {
      Box line = room_.take_top(height).inset(0, 3);
      draw_formula(canvas_, line.take_left(72, 4), formula, canvas_.label());
      draw_vector_with_numbers(canvas_, line, values, scale, name);
    };
    draw_line(names[0], left, tr("The query’s side"));
    draw_line("× " + names[1], right, tr("The other side"));
    draw_line("=", products, tr("Their product"));
  }

  Canvas& canvas_;
  const Snapshot& snapshot_;
  const RowSteps& steps_;
  Box room_;
  Color hue_;
  float largest_ = 0;  // No term is further from zero.
  bool shows_terms_ = true;
  bool shows_rest_ = true;
  float names_width_ = 0;
  float pitch_ = 0;
  std::vector<int> columns_;
};

}  // namespace

void draw_score_table(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps) {
  ScoreTable(canvas, room, snapshot, steps).draw();
}

}  // namespace permlens
