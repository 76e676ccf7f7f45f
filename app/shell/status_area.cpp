#include "app/shell/status_area.hpp"

namespace permlens {
namespace {

constexpr double delay_before_bar = 0.25;  // seconds
constexpr double delay_before_line = 0.8;
constexpr float status_margin = 28;

Style status_style(const Canvas& canvas) { return {15, canvas.theme.card, Weight::medium}; }

}  // namespace

void StatusArea::answer(Frame& frame) {
  Ui& ui = frame.ui;
  const Canvas& canvas = frame.canvas;
  lines_.clear();
  thin_bar_.reset();
  std::map<std::string, double> still_busy;
  for (const JobQueue::Status& job : frame.session.jobs.statuses()) {
    if (job.title.empty()) continue;
    const double since = still_busy[job.lane] =
        busy_since_.try_emplace(job.lane, ui.time).first->second;
    ui.redraw_within(0.1);
    if (ui.time - since > delay_before_bar) thin_bar_ = job.fraction;
    // A drag keeps the model busy, and needs no words.
    const bool is_dragging = ui.input.is_down && ui.memory.has_dragged;
    if (ui.time - since < delay_before_line || is_dragging || frame.window.is_blank) continue;

    const auto words = [&](int share) {
      return tr("{job}: {percent}%", {{"job", job.title}, {"percent", share}});
    };
    const float cancel_width = button_width(canvas, tr("Cancel"));
    const float width = std::clamp(
        canvas.width_of(words(100), status_style(canvas)) + cancel_width + 56, 360.0F, 760.0F);
    JobLine& line =
        lines_.emplace_back(JobLine{words(static_cast<int>(100 * job.fraction)), job.fraction});
    line.box = Box::around({canvas.scene.size.x / 2, canvas.scene.size.y - status_margin + 33 -
                                                         58 * as_float(count_of(lines_))},
                           width, 50);
    line.cancel = line.box.inset(10).take_right(cancel_width);
    line.on_cancel = ui.interact("cancel " + job.lane, line.cancel, tr("Cancel"));
    if (is_activated(ui, line.on_cancel)) frame.session.jobs.stop(job.lane);
  }
  busy_since_ = std::move(still_busy);
}

void StatusArea::draw_toast(Frame& frame, float bottom) {
  Canvas& canvas = frame.canvas;
  Toast& toast = frame.session.toast;
  if (std::exchange(toast_serial_, toast.serial) != toast.serial) toast_since_ = frame.ui.time;
  const double remaining = toast_since_ + (toast.is_error ? 15 : 4) - frame.ui.time;
  if (remaining <= 0) toast.words = {};
  if (toast.words.empty()) return;
  frame.ui.redraw_within(remaining);
  const Style style = status_style(canvas);
  const float width =
      std::min({760.0F, canvas.scene.size.x - 60, canvas.width_of(toast.words, style) + 4});
  const float height =
      std::min(canvas.height_of(toast.words, style, width) + 22, bottom - status_margin);
  const Box box = Box::around({canvas.scene.size.x / 2, bottom - height / 2}, width + 36, height);
  canvas.fill(box, toast.is_error ? canvas.theme.warning : canvas.theme.ink, 10);
  Box room = box.inset(18, 11);
  canvas.paragraph(room, toast.words, style);
}

void StatusArea::draw(Frame& frame) {
  Canvas& canvas = frame.canvas;
  if (thin_bar_ && lines_.empty()) progress_bar(canvas, {0, 0, canvas.scene.size.x, 3}, *thin_bar_);
  for (const JobLine& line : lines_) {
    canvas.fill(line.box, canvas.theme.ink, 10);
    Box room = line.box.inset(18, 8);
    room.take_right(line.cancel.width + 8);
    const Box track = room.take_bottom(4, 4);
    canvas.fill(track, canvas.theme.card.faded(0.3F), 2);
    canvas.fill(Box(track).take_left(track.width * static_cast<float>(line.fraction)),
                canvas.theme.card, 2);
    canvas.text(room, line.words, status_style(canvas));
    draw_button(canvas, line.cancel, tr("Cancel"), {}, line.on_cancel);
    if (line.on_cancel.focused) canvas.outline(line.cancel.inset(-3), canvas.theme.card, 11, 2);
  }
  draw_toast(frame,
             std::min(frame.window.toast_floor, lines_.empty() ? canvas.scene.size.y - status_margin
                                                               : lines_.back().box.y - 8));
}

}  // namespace permlens
