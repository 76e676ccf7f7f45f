#include "app/gui/app.hpp"

#include <GLFW/glfw3.h>

#include "app/gui/commands.hpp"
#include "app/gui/imgui_versions.hpp"
#include "app/gui/views.hpp"

namespace permlens {
namespace {

constexpr Point design_size{1600, 900};
constexpr Point presenting_size{1120, 630};
constexpr Point smallest_layout{1020, 570};

/// The layout grows with a large window, and text grows until the smallest layout is reached.
float choose_scale(const Screen& screen, Shell& shell) {
  const auto fit = [&](Point size) {
    return std::min(screen.pixels.x / size.x, screen.pixels.y / size.y);
  };
  if (shell.is_presenting) return fit(presenting_size);
  const float natural = std::max(screen.density, std::floor(fit(design_size) * 8) / 8);
  shell.fitting_text_size = std::clamp(static_cast<int>(fit(smallest_layout) / natural * 10) * 10,
                                       100, Preferences::largest_text);
  const int text_size = std::min(shell.preferences.text_size, shell.fitting_text_size);
  return std::min(natural * real(text_size) / 100, fit(smallest_layout));
}

}  // namespace

ImGuiSession::ImGuiSession() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  ImGui::GetStyle().WindowPadding = {0, 0};
  prepare_fonts(io);
}

ImGuiSession::~ImGuiSession() { ImGui::DestroyContext(); }

App::App(Document document, LanguageModel model, const Preferences& preferences,
         const Desktop& desktop)
    : desktop_(desktop),
      shell_{preferences},
      saved_preferences_(preferences),
      painter_(desktop),
      export_dialog_(desktop),
      session_(std::move(document), std::move(model), desktop) {}

std::string App::title() const {
  const Document& document = session_.history.settled();
  const bool has_short_order =
      !document.plan.custom && document.size() > 0 && document.size() <= 12;
  const std::string name = files_.current().empty()
                               ? ""
                               : shown(files_.current().filename()) +
                                     (files_.has_unsaved_changes() ? " (edited) · " : " · ");
  return name +
         (has_short_order ? joined_from_one(document.plan.order.positions(), "→") + " · " : "") +
         "permlens";
}

void App::draw_main(Frame& frame) {
  Box room{0, 0, frame.canvas.scene.size.x, frame.canvas.scene.size.y};
  const bool is_tight = room.height < 800;
  if (shell_.is_blank) return frame.canvas.fill(room.inset(-1), Color::hex(0));
  if (!shell_.is_presenting) top_bar_.draw(frame, room.take_top(is_tight ? 52 : 62));
  room = room.inset(room.width < 1400 ? 14 : 24, is_tight ? 10 : 16);
  if (frame.snapshot.size() == 0) {
    return frame.canvas.notice(frame.canvas.card(room),
                               "Type a sentence above, or pick one of the examples. Its tokens "
                               "will appear here, to be dragged into any order.");
  }
  lessons_.draw_bar(frame, room);
  order_panel_.draw(frame, room);
  Box row = shell_.is_presenting ? Box{} : room.take_top(control_height, is_tight ? 8 : 13);
  if (!shell_.is_presenting) draw_tabs(frame, row);
  switch (frame.snapshot.view().figure) {
    case FigureKind::masks:
    case FigureKind::attention:
      return grids_.draw(frame, row, room);
    case FigureKind::steps:
      return draw_steps_panel(frame, row, room);
    case FigureKind::orders:
      return draw_orders_panel(frame, row, room);
    case FigureKind::compare:
      return draw_compare_panel(frame, row, room);
    case FigureKind::flow:
      return check_.draw(frame, row, room);
    case FigureKind::heads:
      return draw_heads_panel(frame, row, room);
  }
}

void App::open_dropped(const Path& path) {
  constexpr std::array model_files{".json", ".safetensors", ".bin", ".model"};
  std::error_code ignored;
  if (path.extension() == ".permlens") {
    files_.open(path);
  } else if (is_directory(path, ignored) ||
             (std::ranges::count(model_files, path.extension()) > 0 &&
              exists(path.parent_path() / "config.json", ignored))) {
    session_.switch_model(path.string());
  } else {
    check_.open_mask(session_, path);
  }
}

void App::draw_overlay(Frame& frame) {
  frame.ui.begin_layer("overlay");
  switch (shell_.overlay) {
    case Overlay::file:
      file_menu_.draw(frame);
      break;
    case Overlay::examples:
      draw_examples_menu(frame);
      break;
    case Overlay::model:
      model_menu_.draw(frame);
      break;
    case Overlay::options:
      options_menu_.draw(frame);
      break;
    case Overlay::display:
      draw_display_menu(frame);
      break;
    case Overlay::export_figure:
      export_dialog_.draw(frame);
      break;
    case Overlay::lessons:
      lessons_.draw_menu(frame);
      break;
    case Overlay::help:
      draw_help(frame);
      break;
    case Overlay::none:
      break;
  }
  const bool is_dismissed =
      frame.ui.end_layer().clicked && !shell_.sheet.contains(frame.ui.input.pointer);
  if (is_dismissed || frame.ui.take_key({GLFW_KEY_ESCAPE})) shell_.overlay = Overlay::none;
  if (frame.ui.take_key({GLFW_KEY_F12})) shell_.wants_screenshot = true;
}

void App::draw_status(Frame& frame) {
  Canvas& canvas = frame.canvas;
  Ui& ui = frame.ui;
  if (!session_.is_busy()) {
    busy_since_ = ui.time;
  } else {
    ui.redraw_within(0.1);
    const double fraction =
        session_.loader().is_busy() ? session_.loader().progress() : session_.engine().progress();
    if (ui.time - busy_since_ > 0.25)
      progress_bar(canvas, {0, 0, canvas.scene.size.x, 3}, fraction);
  }

  Message& message = session_.message;
  if (std::exchange(told_serial_, message.serial) != message.serial) told_at_ = ui.time;
  const double remaining = told_at_ + (message.is_error ? 15 : 4) - ui.time;
  if (remaining <= 0) message.text.clear();
  const bool is_loading = message.text.empty() && session_.loader().is_busy();
  const std::string words = is_loading
                                ? fmt::format("{}: {:.0f}%. Esc cancels.", session_.loading(),
                                              100 * session_.loader().progress())
                                : message.text;
  if (words.empty()) return;
  if (!is_loading) ui.redraw_within(remaining);
  const Style style{15, canvas.theme.card, Weight::medium};
  const float width = std::min(760.0F, text_width(words, style) + 4);
  const float height = paragraph_height(words, style, width) + 22;
  const Box box = Box::around({canvas.scene.size.x / 2, canvas.scene.size.y - 28 - height / 2},
                              width + 36, height);
  canvas.fill(box, message.is_error && !is_loading ? canvas.theme.warning : canvas.theme.ink, 10);
  Box room = box.inset(18, 11);
  canvas.paragraph(room, words, style);
}

double App::frame(const Screen& screen, double time) {
  scale_ = choose_scale(screen, shell_);
  const bool had_events = !events.is_empty();
  FrameInput input = events.next_frame();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {screen.pixels.x, screen.pixels.y};
  io.DeltaTime = std::max(1e-4F, static_cast<float>(time - std::exchange(time_, time)));
  feed_pointer(io, input);
  ImGui::NewFrame();

  Canvas canvas(Theme::of(shell_.preferences.theme), screen.pixels / scale_, 1 / scale_, &images_);
  canvas.scene.marks.reserve(scene_.marks.size() + 64);
  Ui ui(canvas, std::move(input), memory_, desktop_, time);
  order_panel_.follow_drag(ui, session_);
  session_.update();
  Frame frame{ui, canvas, session_, session_.snapshot(), shell_, files_};
  if (ui.input.dropped) open_dropped(*ui.input.dropped);
  keep_playing(frame);
  ui.redraw_within(recovery_.keep(session_.document(), time));

  const Overlay overlay = shell_.overlay;
  ui.begin_layer("main");
  draw_main(frame);
  ui.end_layer();
  if (overlay != Overlay::none) {
    draw_overlay(frame);
  } else {
    if (ui.take_key({GLFW_KEY_V, true})) check_.take_mask(session_, desktop_.clipboard());
    run_shortcut(frame);
  }
  draw_status(frame);
  if (const auto click = ui.finish()) session_.apply(*click);
  if (shell_.preferences != saved_preferences_)
    session_.attempt([&] { (saved_preferences_ = shell_.preferences).save(); });

  scene_ = std::move(canvas.scene);
  painter_.paint(*ImGui::GetBackgroundDrawList(), scene_, scale_);
  ImGui::Render();
  // What this frame's input changed shows in the next one.
  const bool is_stale =
      had_events || overlay != shell_.overlay || session_.document() != frame.snapshot.document;
  return is_stale ? 0 : ui.next_frame();
}

}  // namespace permlens
