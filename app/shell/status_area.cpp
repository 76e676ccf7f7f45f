#include "app/shell/status_area.hpp"

#include "app/shell/banner.hpp"

namespace permlens {
namespace {

constexpr double delay_before_bar = 0.25;  // This is in seconds.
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
    const float cancel_width = control_width(canvas, {.label = tr("Cancel")});
    const float width = std::clamp(
        canvas.width_of(words(100), status_style(canvas)) + cancel_width + 56, 360.0F, 760.0F);
    const float height = frame.line_height() + 16;
    JobLine& line =
        lines_.emplace_back(JobLine{words(static_cast<int>(100 * job.fraction)), job.fraction});
    line.box = Box::around({canvas.scene.size.x / 2, canvas.scene.size.y - status_margin + 33 -
                                                         (height + 8) * as_float(count_of(lines_))},
                           std::min(width, canvas.scene.size.x - 16), height);
    line.cancel = line.box.inset(8).take_right(cancel_width);
    line.on_cancel = ui.interact({"cancel " + job.lane, tr("Cancel"), job.title}, line.cancel);
    if (is_activated(ui, line.on_cancel)) frame.session.jobs.stop(job.lane);
  }
  busy_since_ = std::move(still_busy);
}

bool StatusArea::is_toast_due(Frame& frame) {
  Toast& toast = frame.session.toast;
  if (std::exchange(toast_serial_, toast.serial) != toast.serial) toast_since_ = frame.ui.time;
  const double remaining = toast_since_ + (toast.is_error ? 15 : 4) - frame.ui.time;
  // The figure grows when the message goes, which must not happen under a pressed pointer.
  if (remaining <= 0 && !frame.ui.input.is_down) toast.words = {};
  if (!toast.words.empty()) frame.ui.redraw_within(remaining > 0 ? remaining : 0.1);
  return !toast.words.empty();
}

void StatusArea::place_toast(Frame& frame, Box& room) {
  Toast& toast = frame.session.toast;
  placed_serial_ = toast.serial;
  if (!is_toast_due(frame)) return;
  const Control dismiss{
      .id = "dismiss toast", .label = verbatim("×"), .role = Role::icon, .name = tr("Close")};
  draw_banner(frame, room,
              {"toast",
               toast.words,
               {tool(frame.ui, dismiss, [&toast](int) { toast.words = {}; })},
               toast.is_error ? &Theme::warning : &Theme::muted});
}

void StatusArea::float_toast(Frame& frame) {
  Canvas& canvas = frame.canvas;
  const Toast& toast = frame.session.toast;
  const Style style = status_style(canvas);
  const float width =
      std::min({760.0F, canvas.scene.size.x - 60, canvas.width_of(toast.words, style) + 4});
  const float height =
      std::min(canvas.height_of(toast.words, style, width) + 22, canvas.scene.size.y / 2);
  const Box box =
      Box::around({canvas.scene.size.x / 2, space::tight + height / 2}, width + 36, height);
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
    canvas.block(room, line.words, status_style(canvas));
    draw_control(canvas, line.cancel, {.label = tr("Cancel")},
                 {line.on_cancel.hovered, line.on_cancel.held});
    if (line.on_cancel.focused) canvas.outline(line.cancel.inset(-3), canvas.theme.card, 11, 2);
  }
  const std::optional<int> placed = std::exchange(placed_serial_, std::nullopt);
  if (!placed && is_toast_due(frame)) float_toast(frame);
  if (placed && placed != frame.session.toast.serial) frame.ui.redraw_within(0);
}

}  // namespace permlens
