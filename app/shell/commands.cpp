#include "app/shell/commands.hpp"

#include <random>

#include "app/shell/fill_controls.hpp"
#include "app/shell/slide_commands.hpp"
#include "core/document/blanks.hpp"
#include "core/panels/selection.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

constexpr double seconds_per_stop = 2.2;
constexpr double seconds_per_round = 1.1;

/// With blanks, playing writes them. Steps has a timeline of its own.
bool plays_rounds(const Frame& frame) {
  return why_no_filling(frame.snapshot).empty() && !frame.view().declared.follows_one_score;
}

Order order_of(const Frame& frame) {
  const Document& document = frame.session.document();
  return order_in_effect(*document.sentence, document.plan.order);
}

}  // namespace

void shuffle_order(Frame& frame) {
  const Order current = order_of(frame);
  const Order order =
      current.with_positions(Order::random(current.size(), std::random_device{}()).positions());
  frame.session.apply(edit::order(order == current ? order.next() : order));
}

void reverse_order(Frame& frame) { frame.session.apply(edit::order(order_of(frame).reversed())); }

void order_left_to_right(Frame& frame) {
  frame.session.apply(edit::order(Order::left_to_right(order_of(frame).size())));
}

void step_permutation(Frame& frame, int direction) {
  // The given tokens all see each other, so only the blanks' order matters.
  std::vector<int> steps = order_of(frame).positions();
  const int blanks = frame.session.document().sentence->blank_count();
  const auto first = blanks > 0 ? steps.end() - blanks : steps.begin();
  direction > 0 ? std::next_permutation(first, steps.end())
                : std::prev_permutation(first, steps.end());
  frame.session.apply(edit::order(order_of(frame).with_positions(steps)));
}

void step_target_count(Frame& frame, int direction) {
  const Document& document = frame.session.document();
  if (document.size() > 0 && !frame.snapshot.fills_blanks())
    frame.session.apply(
        edit::predict(wrapped(document.target_count() - 1 + direction, document.size()) + 1));
}

void move_selection(Frame& frame, int steps) {
  if (frame.snapshot.size() == 0 || frame.snapshot.masks().is_custom()) return;
  const Order order = order_of(frame);
  const Position position{frame.snapshot.focus()};
  // A tied token first leaves its group, which keeps its step.
  const bool stays_near = steps < 0 && order.group_of(position).size() > 1;
  frame.session.apply(edit::in_turn(
      {edit::order(order.moved(position,
                               Step{order.step_of(position).index + steps + (stays_near ? 1 : 0)})),
       edit::set(setting::row, position.index)}));
}

void toggle_tie(Frame& frame) {
  if (frame.snapshot.size() < 2 || frame.snapshot.masks().is_custom()) return;
  const Order order = order_of(frame);
  const Position position{frame.snapshot.focus()};
  const int place = order.ranks()[position.index];
  const Sentence& sentence = frame.snapshot.sentence();
  // The first of the blanks, or of all tokens, has no step before it to share, so it takes the
  // next.
  const bool is_first = place == 0 || sentence.is_blank(order.positions()[place - 1]) !=
                                          sentence.is_blank(position.index);
  const Position other{
      order.positions()[is_first ? std::min(place + 1, order.size() - 1) : place - 1]};
  frame.session.apply(edit::order(order.group_of(position).size() > 1
                                      ? order.moved_to_place(position, place)
                                      : order.tied(position, other)));
}

void step_timeline(Frame& frame, int direction) {
  if (frame.snapshot.size() == 0) return;
  const Timeline timeline = timeline_of(frame.view(), frame.snapshot);
  const bool has_begun = frame.snapshot.row() || frame.view().declared.follows_one_score;
  frame.session.apply(go_to_stop(
      frame.view(), frame.snapshot,
      has_begun ? std::clamp(timeline.current + direction, 0, count_of(timeline.labels) - 1) : 0));
  frame.window.next_stop_time = frame.ui.time + seconds_per_stop;
}

void toggle_playing(Frame& frame) {
  // A view that runs by itself has its own button for this.
  if (const auto& result = frame.session.engine.result()) {
    if (const Controls own = frame.view().controls_of_result(*result); !own.empty())
      return frame.session.apply(own[0].edit);
  }
  frame.window.is_playing = !frame.window.is_playing && frame.snapshot.size() > 0;
  if (!frame.window.is_playing) return;
  if (plays_rounds(frame)) {
    if (frame.snapshot.sentence().open_blanks().empty())
      frame.session.apply(fill_in({}, frame.session.model()));
    frame.window.next_stop_time = frame.ui.time + seconds_per_round / 2;
    return;
  }
  const Timeline timeline = timeline_of(frame.view(), frame.snapshot);
  step_timeline(frame, timeline.current + 1 == count_of(timeline.labels) ? -timeline.current : 1);
}

void keep_playing(Frame& frame) {
  WindowState& window = frame.window;
  if (!window.is_playing) return;
  if (plays_rounds(frame)) {
    if (frame.ui.time >= window.next_stop_time) {
      window.is_playing = !frame.snapshot.sentence().open_blanks().empty();
      window.next_stop_time = frame.ui.time + seconds_per_round;
      // A slow model gets another beat for the round that it is writing.
      if (window.is_playing && !frame.session.jobs.is_busy(FillControls::lane))
        fill_more_blanks(frame, 1);
    }
  } else if (frame.ui.time >= window.next_stop_time) {
    const Timeline timeline =
        frame.snapshot.size() > 0 ? timeline_of(frame.view(), frame.snapshot) : Timeline{};
    window.is_playing = timeline.current + 2 < count_of(timeline.labels);
    step_timeline(frame, 1);
  }
  frame.ui.redraw_within(std::max(0.0, window.next_stop_time - frame.ui.time));
}

void set_presenting(Frame& frame, bool is_on) {
  frame.window.popup = Popup::none;
  frame.course.set_presenting(is_on, [&window = frame.window, &display = frame.ui.display,
                                      &session = frame.session, is_on] {
    window.is_blank = false;
    window.shows_tools.reset();
    display.set_full_screen(is_on);
    session.toast.words = {};
  });
}

void start_presenting(Frame& frame, bool from_selected) {
  if (frame.course.slide() != nullptr || frame.lecture->size() == 0)
    return set_presenting(frame, true);
  present_lecture(frame, from_selected ? frame.lecture->selected() : 0);
}

void click_on(Frame& frame, int direction) {
  if (!frame.course.is_presenting()) return step_timeline(frame, direction);
  if (!std::exchange(frame.window.is_blank, false)) frame.window.clicks = direction;
}

void copy_masks(Frame& frame, MaskFormat format) {
  const Document& document = frame.snapshot.document();
  const bool copies_checked = document.checked && &frame.view() == &check_view();
  if (!copies_checked && !frame.snapshot.has_order())
    return frame.session.tell(frame.snapshot.why_no_order(), true);
  if (document.size() == 0) return;
  frame.session.attempt([&] {
    const Reading reading = copies_checked ? settled_reading(document) : plan_reading(document);

    const Message csv = written_ones(reading) == Ones::hidden ? tr("Copied, with 1 for hidden")
                                                              : tr("Copied, with 1 for visible");
    frame.ui.display.set_clipboard(
        write_masks(reading, format),
        frame.session.telling(format == MaskFormat::csv
                                  ? csv
                                  : tr("Copied, with a comment on what the numbers mean")));
  });
}

void step_text_size(Frame& frame, int direction) {
  if (frame.course.is_presenting()) {
    frame.window.presenting_zoom = std::clamp(frame.window.presenting_zoom + direction, -4, 3);
    return;
  }
  int& size = frame.window.preferences.text_size;
  const int largest = frame.window.fitting_text_size;
  if (direction > 0 && size >= largest && size < Preferences::largest_text)
    frame.session.tell(tr("Larger text needs a larger window."));
  size = std::clamp(std::min(size, largest) + 10 * direction, Preferences::smallest_text, largest);
}

}  // namespace permlens
