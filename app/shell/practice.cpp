#include "app/shell/practice.hpp"

#include <cmath>

#include "core/charts/order_strip.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/homework/parts.hpp"
#include "core/panels/arrangement.hpp"

namespace permlens {
namespace {

/// A query mask, after its columns of memory. A token that is no target has a hidden row.
std::vector<std::vector<float>> query_cells(const Masks& masks, int memory) {
  std::vector cells(masks.size(), std::vector(memory + masks.size(), hidden_value));
  for (int row = 0; row < masks.size(); ++row)
    read_stream_row(masks, nullptr, Stream::query, 0, 0, row, cells[row]);
  return cells;
}

/// The window applies a click as an edit, though this one changes only the student's answer.
Edit on_click(std::function<void()> act) {
  return [act = std::move(act)](Document& /*document*/) { act(); };
}

}  // namespace

bool PracticeArea::is_due(const Frame& frame) {
  const Guide* guide = frame.course.guide();
  return guide != nullptr && guide->practice && frame.snapshot.size() == MaskExercise::size &&
         frame.snapshot.document().sentence ==
             frame.course.slide()->document(frame.canvas.language).sentence;
}

void PracticeArea::ask_for_distances(const QueryRow& row) {
  question_ = row.question();
  const std::vector<std::optional<int>> distances = row.distances();
  const Tokens tokens = with_positions(asked_->tokens());
  for (int column = 0; column < count_of(distances); ++column) {
    Item item{tokens[column].label,
              {{"hidden", verbatim("×")}},
              0,
              explain_cell(*asked_, Stream::query, row.position, column)};
    for (int distance = 1 - MaskExercise::size; distance < MaskExercise::size; ++distance) {
      if (distance == distances[column]) item.right = count_of(item.options);
      if (distance != 0)
        item.options.push_back({std::to_string(distance), signed_decimal(distance, 0)});
    }
    if (distances[column])
      item.reason =
          sentences({item.reason, tr("Take i = {row} minus its position, j = {column}.",
                                     {{"row", row.position + 1}, {"column", column + 1}})});
    items_.push_back(std::move(item));
  }
}

void PracticeArea::ask_who_sees_what(const WhoSeesWhat& exercise) {
  question_ = exercise.question();
  for (const WhoSeesWhat::Case& each : exercise.cases) {
    items_.push_back({each.label(),
                      {{"yes", tr("Yes")}, {"no", tr("No")}},
                      asked_->masks().sees(each.stream, each.row, each.column) ? 0 : 1,
                      explain_cell(*asked_, each.stream, each.row, each.column)});
  }
}

void PracticeArea::set_exercise(const Frame& frame, Practice practice) {
  const Document& start = frame.course.slide()->document(frame.canvas.language);
  const std::vector<MaskExercise> on_masks = mask_exercises(seed_);
  const FurtherExercises further = further_exercises(start.sentence->tokens, seed_);
  const std::array orders{on_masks[0].order,
                          on_masks[1].order,
                          on_masks[2].order,
                          further.partial.order,
                          further.distances.order,
                          further.streams.order,
                          on_masks[0].order.in_rounds(2, 1, MaskExercise::size)};
  const int targets = practice == Practice::partial ? further.partial.targets : start.size();
  asked_.emplace(edited(start, edit::in_turn({edit::order(orders[static_cast<int>(practice)]),
                                              edit::predict(targets)})),
                 frame.snapshot.model());
  practice_ = practice;
  is_checked_ = false;
  items_.clear();
  const int memory = count_of(start.sentence->memory);
  goal_ = query_cells(asked_->masks(), memory);
  given_ = practice == Practice::find_leak
               ? query_cells(on_masks[2].masks, memory)
               : Cells(start.size(), std::vector(memory + start.size(), hidden_value));
  if (practice == Practice::distances) ask_for_distances(further.distances);
  if (practice == Practice::streams) ask_who_sees_what(further.streams);
}

std::vector<std::array<int, 2>> PracticeArea::wrong_cells() const {
  std::vector<std::array<int, 2>> cells;
  for (int row = 0; row < count_of(goal_); ++row) {
    for (int column = 0; column < count_of(goal_[row]); ++column) {
      if (std::isnan(goal_[row][column]) != std::isnan(given_[row][column]))
        cells.push_back({row, column});
    }
  }
  return cells;
}

bool PracticeArea::is_solved() const {
  if (items_.empty()) return wrong_cells().empty();
  return std::ranges::all_of(items_, [](const Item& item) { return item.chosen == item.right; });
}

Message PracticeArea::mistakes() const {
  if (!items_.empty()) {
    const Item& item =
        *std::ranges::find_if(items_, [](const Item& each) { return each.chosen != each.right; });
    return item.chosen < 0 ? tr("“{label}” has no answer yet.", {{"label", item.label}})
                           : sentences({tr("The answer for “{label}” is not right yet.",
                                           {{"label", item.label}}),
                                        item.reason});
  }
  const auto wrong = wrong_cells();
  const auto [row, column] = wrong[0];
  return sentences(
      {tr_plural("{count} cell is not right yet.", "{count} cells are not right yet.",
                 count_of(wrong)),
       explain_cell(*asked_, Stream::query, row, column - count_of(asked_->sentence().memory))});
}

void PracticeArea::draw_mask(Canvas& canvas, const Box& room, bool is_goal) {
  const bool is_dragged = practice_ == Practice::recover;
  const Tokens tokens = with_positions(asked_->tokens());
  const GridAxes axes{&tokens, asked_->sentence().memory, slots_for(asked_->size(), nullptr)};
  Grid grid{.hue = canvas.theme.query};
  grid.read_row = [&cells = is_goal ? goal_ : given_](int row, std::span<float> values) {
    std::ranges::copy(cells[row], values.begin());
    return true;
  };
  if (is_checked_ && !is_goal) grid.changed_cells = wrong_cells();
  grid.hit = [this, is_goal, is_dragged, axes = axes_of(*asked_)](int row, int column) {
    const bool is_visible = !std::isnan((is_goal ? goal_ : given_)[row][column]);
    const Message reader = quoted_token(asked_->tokens(), row);
    const Message source = quoted_token(axes.column_token(column));
    return Hit{is_visible ? tr("{reader} reads {source}", {{"reader", reader}, {"source", source}})
                          : tr("{reader} does not read {source}",
                               {{"reader", reader}, {"source", source}}),
               is_dragged || is_solved() ? nullptr : on_click([=, this] {
                 given_[row][column] = is_visible ? hidden_value : 1;
                 is_checked_ = false;
               })};
  };
  const GridLayout layout = lay_out_grid(canvas, room, axes, {.right_margin = space::tight});
  draw_grid(canvas, layout, axes, grid);
}

Panel PracticeArea::mask_panel(bool is_goal) {
  const Message title = is_goal ? tr("The query mask to get") : tr("Your query mask");
  return {
      .id = is_goal ? "goal" : "answer",
      .label = is_goal ? tr("Goal") : tr("Yours"),
      .card =
          [this, is_goal, title](const Canvas& canvas, const Snapshot& /*asked*/) {
            const bool has_marks = is_checked_ && !is_goal && !is_solved();
            return Card{
                .title = title,
                .note = tr("A row reads the columns"),
                .legend = {{LegendItem::Kind::visible, tr("visible"), canvas.theme.query},
                           hidden_item(),
                           {LegendItem::Kind::frame, has_marks ? tr("not right yet") : Message(),
                            canvas.theme.changed}},
                .draw = [this, is_goal](Canvas& on, Box& room) { draw_mask(on, room, is_goal); }};
          },
      .natural = {460, 440}};
}

Panel PracticeArea::questions_panel() {
  const auto draw = [this](Canvas& canvas, Box& room) {
    canvas.prose(room, question_, canvas.label().with(Weight::regular), space::loose);
    for (int index = 0; index < count_of(items_); ++index) {
      Item& item = items_[index];
      Controls radios =
          choice_of("question " + std::to_string(index + 1), item.label, item.options, item.chosen);
      for (int option = 0; option < count_of(radios); ++option) {
        radios[option].edit = on_click([this, index, option] {
          items_[index].chosen = option;
          is_checked_ = false;
        });
      }
      Box row = room;
      const bool is_beside = room.width > 480 || radios.size() <= 2;
      canvas.text(is_beside ? row.take_left(110).take_top(canvas.medium.control_height)
                            : row.take_top(canvas.strong().line_height()),
                  item.label, canvas.strong());
      draw_controls(canvas, row, radios);
      room.take_top(row.y - room.y, space::loose);
    }
  };
  return {.id = "questions",
          .label = tr("Questions"),
          .card =
              [draw](const Canvas& /*canvas*/, const Snapshot& /*asked*/) {
                return Card{.title = tr("Questions"), .draw = draw};
              },
          .place = Panel::Place::words,
          .least = {340, 224},
          .natural = {640, 260}};
}

void PracticeArea::draw_order(Frame& frame, Box& room) {
  Canvas& canvas = frame.canvas;
  const Tools tools{tool(frame.ui,
                         {"check answer", tr_context("exercise", "Check"),
                          tr("Show what is not right yet"), false, !is_solved()},
                         [this](int) { is_checked_ = true; }),
                    tool(frame.ui, {"another exercise", tr("Another one")},
                         [this](int) { wants_another_ = true; })};
  // The order's own card has the chips that are dragged.
  if (practice_ == Practice::recover)
    return draw_tools(frame.ui, room, tools, Spread::right, canvas.medium.gap);
  const bool is_beside = room.width > 700;
  const float chips_height = frame.line_height() + space::tight;
  const Box card =
      room.take_top(chips_height + (is_beside ? 0 : frame.line_height() + space::usual) +
                        2 * canvas.medium.padding.y,
                    canvas.medium.gap);
  Box inside = canvas.card(card);
  Box buttons = is_beside ? inside.take_right(width_of_tools(tools), space::loose).inset(0, 2)
                          : inside.take_bottom(frame.line_height(), space::usual);
  canvas.begin_area("order card",
                    tr("The order is {order}.", {{"order", arrows(asked_->masks().order())}}));
  inside.take_left(canvas.text(inside, tr("Order"), canvas.strong()), space::usual);
  draw_order_strip(canvas, OrderStrip::within(canvas, inside, *asked_), *asked_);
  canvas.end_area(card);
  draw_tools(frame.ui, buttons, tools, Spread::fill);
}

Response PracticeArea::respond(Frame& frame) {
  const bool is_new = std::exchange(opened_, frame.session.open()).lock() != frame.session.open();
  if (is_new || std::exchange(wants_another_, false)) {
    const Order before = is_new ? Order() : asked_->masks().order();
    seed_ = is_new ? frame.course.lesson_index() - 1 : seed_;
    do {
      ++seed_;
      set_exercise(frame, *frame.course.guide()->practice);
    } while (asked_->masks().order() == before);
  }
  if (practice_ == Practice::recover)
    given_ = query_cells(frame.snapshot.masks(), count_of(asked_->sentence().memory));
  const Language& language = frame.canvas.language;
  if (!is_solved()) return {is_checked_ ? language.text(mistakes()) : ""};
  return {language.text(tr("That is right.")), true};
}

void PracticeArea::draw(Frame& frame, Box& room) {
  // A button of this very frame may have led here, before there was an exercise to respond to.
  if (opened_.lock() != frame.session.open()) return;
  draw_order(frame, room);
  panels_ = {items_.empty() ? mask_panel(practice_ == Practice::recover) : questions_panel()};
  if (practice_ == Practice::recover) {
    // Where two masks do not fit side by side, the student's own goes below.
    panels_.push_back(mask_panel(false));
    panels_.back().place = Panel::Place::beside;
  }
  draw_panels(frame.canvas, room, panels_, *asked_);
}

}  // namespace permlens
