#include "app/window/app.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "app/shell/advice.hpp"
#include "app/shell/attention_files.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/corpus_menu.hpp"
#include "app/shell/export_job.hpp"
#include "app/shell/popup.hpp"
#include "app/toolkit/imgui_versions.hpp"
#include "core/charts/wording.hpp"
#include "core/views/check/check.hpp"
#include "core/views/train/train.hpp"

namespace permlens {
namespace {

constexpr Point design_size{1600, 900};

constexpr Point smallest_bare_layout{1020, 570};
constexpr float smallest_side = 260;  // Text grows until the window has only this many units.
constexpr float phone_side = 500;     // No phone has a shorter side of more pixels than this.
constexpr float lesson_bar_height = 80;

/// A training run may keep its masks beside its model, so not every JSON file there is the model's.
bool is_part_of_model(const Path& file) {
  constexpr std::array extensions{".safetensors", ".bin", ".model"};
  const std::string name = file.filename().string();
  return std::ranges::count(extensions, file.extension()) > 0 || name.ends_with("config.json") ||
         name.ends_with(".index.json") || std::ranges::count(tokenizer_file_names, name) > 0;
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

App::App(OpenDocument document, LanguageModel model, const Preferences& preferences,
         const Display& display, Platform& platform, JobQueue::Mode mode)
    : display_(display),
      jobs_(mode, display.wake),
      session_(std::move(document), std::move(model), platform, jobs_),
      window_{preferences},
      saved_preferences_(preferences),
      painter_(display) {
  files_.ask_to_type_name = [this] { ask_to_type_name(tr("Type the document’s name.")); };
  lecture_.ask_to_type_name = [this] {
    ask_to_type_name(tr("Type the lecture’s name."));
    window_.names_lecture = true;
  };
  files_.open_lecture = [this](const Path& file) {
    lecture_.open_file(file, [this] { course_.go_to(Course::the_lecture, 0); });
  };
  course_.set_language(preferences.language);
  files_.welcome_file();
  session_.update(0);
}

void App::ask_to_type_name(const Message& prompt) {
  window_.popup = Popup::file;
  window_.anchor = memory_.boxes["menu"];
  session_.tell(prompt);
}

/// The layout grows with a large window. It shrinks a little for a small one, if the tokens and the
/// figure then fit without scrolling.
float App::choose_scale(const Screen& screen) {
  const Point size = screen.pixels / screen.density;
  window_.screen = size.x < phone_side
                       ? ScreenKind::upright_phone
                       : (size.y < phone_side ? ScreenKind::sideways_phone : ScreenKind::large);
  if (is_laid_out_as_slide(window_, course_))
    return Presenter::scale_for(screen.pixels, window_, course_);
  const bool has_bar = session_.lesson() != nullptr;
  const Point smallest_layout = smallest_bare_layout + Point{has_strip() ? SlideStrip::width : 0,
                                                             has_bar ? lesson_bar_height : 0};
  const auto fit = [&](Point layout) {
    return std::min(screen.pixels.x / layout.x, screen.pixels.y / layout.y);
  };

  float natural = std::max(screen.density, std::floor(fit(design_size) * 8) / 8);
  if (fit(smallest_layout) >= 0.8F * natural) natural = std::min(natural, fit(smallest_layout));
  window_.fitting_text_size =
      std::clamp(static_cast<int>(fit(Point(smallest_side)) / natural * 10 + 0.01F) * 10, 100,
                 Preferences::largest_text);
  return natural * as_float(std::min(window_.preferences.text_size, window_.fitting_text_size)) /
         100;
}

std::string App::title() const {
  const OpenDocument& open = *session_.open();
  const Document& document = open.history.settled();
  std::vector<std::string> parts;
  if (open.file()) {
    const Message name = shown(open.file()->path.filename());
    parts.push_back(window_.preferences.language.text(
        open.has_unsaved_work() ? tr("{file} (edited)", {{"file", name}}) : name));
  }
  if (const std::string order = short_order_text(document); !order.empty()) parts.push_back(order);
  parts.emplace_back("permlens");
  return joined(parts, " · ");
}

std::string App::explanation() const {
  const Snapshot& snapshot = session_.engine.current();
  const Message news = session_.question ? session_.question->words : session_.toast.words;
  Message words = sentences({news, memory_.focus.empty() ? memory_.hint : ""});
  const Language& language = window_.preferences.language;
  if (const Slide* slide = course_.slide(); words.empty()) {
    const bool may_tell = snapshot.size() > 0 && course_.concealed() == Concealed::none;
    words = sentences({slide != nullptr
                           ? sentences({slide->text.in(language), slide->task.in(language)})
                           : Message(),
                       may_tell ? explain_prediction(snapshot, snapshot.focus()) : Message()});
  }
  return language.text(words);
}

Element App::description() const {
  const bool is_modal = window_.popup != Popup::none || session_.question || session_.path_request;
  Element root{
      .role = is_modal ? "dialog" : "group", .name = "permlens", .children = memory_.description};
  if (is_modal) root.states["modal"] = "true";
  // A popup's card is an area, which has its name.
  const auto card = std::ranges::find_if(root.children, [](const Element& each) {
    return each.id == "popup" || each.id == "question";
  });
  if (card != root.children.end()) root.name = card->name;
  return root;
}

void App::save_screenshot(const Scene& screen) {
  Path file;
  for (int number = 1; file.empty() || exists(file); ++number)
    file = absolute(Path("permlens-" + std::to_string(number) + ".png"));
  const std::unique_ptr<PageWriter> writer = session_.platform.graphics().writer(Format::png, 1);
  writer->add(screen);
  session_.platform.write_file(file, writer->finish());
  session_.tell(session_.platform.written_text(file));
  display_.wake();
}

void App::draw_banners(Frame& frame, Box& room) {
  if (!is_presented_in_column(window_, course_))
    lesson_bar_.draw(
        frame, room,
        PracticeArea::is_due(frame) ? practice_area_.respond(frame) : guidance_.respond(frame));
  if (frame.snapshot.size() == 0) return;
  draw_switched_off(frame, room);
  if (!view_area_.tools.mask_tools.draw_misfit(frame, room)) draw_advice(frame, room);
}

void App::draw_figure(Frame& frame, Box& room) {
  Canvas& canvas = frame.canvas;
  if (frame.snapshot.size() == 0) {
    const Box card = room.take_top(std::max(room.height, 160.0F));
    canvas.begin_area("start", tr("Sentence"));
    canvas.notice(canvas.card(card), tr("Type a sentence above, or pick one of the examples. Its "
                                        "tokens will appear here, to be dragged into any order."));
    return canvas.end_area(card);
  }
  canvas.concealed = course_.concealed();
  const Guide* guide = course_.guide();
  if (PracticeArea::is_due(frame)) {
    if (guide->practice == Practice::recover) order_card_.draw(frame, room);
    return practice_area_.draw(frame, room);
  }
  if (frame.view().declared.has_order_card) order_card_.draw(frame, room);
  const bool chooses_panels =
      canvas.concealed != Concealed::none || (guide != nullptr && !course_.slide()->panels.empty());
  view_area_.draw(frame, room, chooses_panels ? &course_.slide()->panels : nullptr);
}

void App::draw_main(Frame& frame) {
  Canvas& canvas = frame.canvas;
  Box room{0, 0, canvas.scene.size.x, canvas.scene.size.y};
  if (window_.is_blank) return canvas.fill(room.inset(-1), Color::hex(0));
  if (canvas.medium.overflow == Overflow::further_pages)
    return presenter_.draw(frame, order_card_, view_area_);
  if (window_.popup == Popup::slide) return;  // It fills the window.

  // In a compact window the top bar scrolls away with the rest.
  const float margin = window_margin(canvas);
  const bool is_presented = is_presented_in_column(window_, course_);
  if (is_presented) Presenter::draw_column_bar(frame, room);
  if (!frame.is_compact()) {
    top_bar_.draw(frame, room);
    if (has_strip()) slide_strip_.draw(frame, room.take_left(SlideStrip::width), false);
  }
  Box above = room.inset(margin, 0);
  above.take_bottom(space::usual);
  if (window_.popup == Popup::none && !session_.question && !session_.path_request)
    status_area_.place_toast(frame, above);
  draw_banners(frame, above);
  room.height = above.height + space::usual;

  room = scroller_.begin(frame.ui, room);
  if (frame.is_compact() && !is_presented) top_bar_.draw(frame, room);
  room = room.inset(margin, canvas.medium.gap);
  if (is_presented) {
    presenter_.draw_in_column(frame, room, order_card_, view_area_);
  } else {
    if (frame.is_compact() && has_strip()) SlideStrip::draw_lines(frame, room, false);

    draw_figure(frame, room);
    if (window_.popup == Popup::none) guidance_.point(frame, canvas.clip());
  }
  scroller_.end(frame.ui, room.y);
}

void App::draw_popup(Frame& frame) {
  switch (window_.popup) {
    case Popup::menu:
      return draw_main_menu(frame);
    case Popup::views:
      return draw_views_menu(frame);
    case Popup::file:
      return file_menu_.draw(frame);
    case Popup::examples:
      return draw_examples_menu(frame);
    case Popup::model:
      return model_menu_.draw(frame);
    case Popup::options:
      return options_menu_.draw(frame);
    case Popup::display:
      return draw_display_menu(frame);
    case Popup::language:
      return draw_language_menu(frame);
    case Popup::export_figure:
      return export_dialog_.draw(frame);
    case Popup::family:
      return draw_family_menu(frame);
    case Popup::rules:
      return draw_rules_menu(frame);
    case Popup::corpus:
      return draw_corpus_menu(frame);
    case Popup::lessons:
      return draw_lessons_menu(frame);
    case Popup::lecture:
      return draw_lecture_menu(frame);
    case Popup::slide:
      return slide_editor_.draw(frame, slide_strip_);
    case Popup::help:
      return draw_help(frame);
    case Popup::none:
      return;
  }
}

void App::draw_layers(Frame& frame) {
  Ui& ui = frame.ui;
  const bool has_question = session_.question || session_.path_request;
  const bool has_popup = window_.popup != Popup::none;
  window_.is_popup_new = std::exchange(drawn_popup_, window_.popup) != window_.popup;
  if (has_question) window_.is_blank = false;
  if (window_.popup != Popup::file) window_.names_lecture = false;
  if (window_.is_popup_new) popup_card_.forget();
  if (!has_question) question_card_.forget();

  ui.begin_layer("main");
  if (!has_question && !has_popup) status_area_.answer(frame);
  draw_main(frame);
  ui.end_layer();
  if (has_popup) {
    ui.begin_layer("popup");
    if (!has_question) status_area_.answer(frame);
    if (!has_question && window_.popup != Popup::slide) ui.move_focus_by_arrows();
    const bool fills_window = window_.popup == Popup::slide;
    frame.card = &popup_card_;
    session_.attempt([&] { draw_popup(frame); });
    popup_card_.finish(ui);
    if (window_.popup == Popup::options) guidance_.point(frame, popup_card_.box());
    const bool is_dismissed =
        ui.end_layer().clicked && !fills_window && !popup_card_.box().contains(ui.input.pointer);
    if (!has_question && (is_dismissed || ui.take_key({GLFW_KEY_ESCAPE})))
      window_.popup = Popup::none;
  }
  if (has_question) {
    ui.begin_layer("question");
    status_area_.answer(frame);
    frame.card = &question_card_;
    session_.attempt([&] { session_.question ? draw_question(frame) : file_chooser_.draw(frame); });
    question_card_.finish(ui);
    ui.end_layer();
  }
  if (ui.take_key({GLFW_KEY_F12})) window_.wants_screenshot = true;
  if (!has_question && !has_popup) {
    if (ui.take_key({GLFW_KEY_V, true}))
      &frame.view() == &train_view() ? paste_corpus(session_, display_)
                                     : view_area_.tools.mask_tools.paste_mask(session_, display_);
    run_shortcut(frame);
  }
  status_area_.draw(frame);
}

void App::open_dropped(const Path& path) {
  std::error_code ignored;
  const bool is_folder = is_directory(path, ignored);
  if (!is_folder && (path.extension() == document_extension || is_lecture_file(path))) {
    files_.open(path);
  } else if (is_folder ||
             (is_part_of_model(path) && exists(path.parent_path() / "config.json", ignored))) {
    session_.switch_model(path.string());
  } else if (&view_of(session_.document().settings) == &train_view()) {
    open_corpus(session_, path);
  } else if (&view_of(session_.document().settings) != &check_view() &&
             is_attention_file(session_, path)) {
    open_attention(session_, path);
  } else {
    view_area_.tools.mask_tools.open_mask(session_, path);
  }
}

void App::ask_to_close() {
  const auto close = [this] {
    lecture_.settle_unsaved([this] {
      files_.leave_all([this] {
        is_closing_ = true;
        files_.close();
        lecture_.close();
      });
    });
  };
  if (!jobs_.is_busy(ExportJob::lane)) return close();
  session_.ask({tr("An export is still running. Closing now would lose it."),
                {{"stop export", tr("Stop it and close"),
                  [this, close] {
                    jobs_.stop(ExportJob::lane);
                    close();
                  }},
                 {"cancel", tr("Let it finish")}}});
}

void App::keep_work_now() {
  files_.keep_now();
  lecture_.keep_now();
}

bool App::has_closed() const {
  return is_closing_ && !files_.is_writing() && !lecture_.is_writing() &&
         !jobs_.is_busy("preferences") && window_.preferences == saved_preferences_;
}

void App::keep_preferences() {
  if (window_.preferences == saved_preferences_ || jobs_.is_busy("preferences")) return;
  jobs_.submit("preferences", {{},
                               [&platform = session_.platform, now = window_.preferences,
                                before = std::exchange(saved_preferences_, window_.preferences)](
                                   Progress& /*progress*/) -> Task<Delivery> {
                                 save_preferences(platform, now, before);
                                 co_return nullptr;
                               }});
}

double App::frame(const Screen& screen, double time) {
  scale_ = choose_scale(screen);
  const bool had_events = !events.is_empty();
  FrameInput input = events.next_frame();
  if (is_closing_) input = {};
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {screen.pixels.x, screen.pixels.y};
  io.DeltaTime = std::max(1e-4F, static_cast<float>(time - std::exchange(time_, time)));
  feed_pointer(io, input);
  ImGui::NewFrame();

  const bool is_slide = is_laid_out_as_slide(window_, course_);
  const bool is_in_column = is_presented_in_column(window_, course_);
  const Language language = is_slide || is_in_column
                                ? Presenter::language_for(window_.preferences.language, course_)
                                : window_.preferences.language;
  Canvas canvas(
      session_.platform.graphics().shaper(language), language, Theme::of(window_.preferences.theme),
      is_slide ? medium::live_slide
               : (is_in_column ? medium::phone : medium::for_window(screen.pixels / scale_)),
      screen.pixels / scale_, 1 / scale_, &images_);
  canvas.is_described = std::exchange(describes_, false);
  canvas.scene.marks.reserve(scene_.marks.size() + 64);
  Ui ui(canvas, std::move(input), memory_, display_, time);
  order_card_.follow_drag(ui, session_);
  if (ui.input.dropped) session_.attempt([&] { open_dropped(*ui.input.dropped); });
  if (ui.input.wants_to_close) ask_to_close();
  if (ui.input.is_terminated) {
    is_closing_ = true;
    session_.history().commit_preview();
    keep_work_now();
  }
  course_.set_language(window_.preferences.language);
  ui.redraw_within(session_.update(time));
  session_.pointed_chip.reset();  // This frame may find it again.
  session_.attempt([&] { ui.redraw_within(files_.update(time)); });
  session_.attempt([&] { ui.redraw_within(lecture_.update(time)); });
  // The slide editor's fields are about the lecture, whichever document lies behind them.
  if (std::exchange(drawn_document_, session_.open()).lock() != session_.open() &&
      window_.popup != Popup::slide) {
    ++memory_.generation;
    scroller_.rewind();
    memory_.focus.clear();
  }

  canvas.before_move = session_.before_move();
  Frame frame{ui, canvas, session_, session_.engine.current(), window_, files_, lecture_, course_};
  keep_playing(frame);
  const auto layers = [this] {
    return std::tuple(window_.popup, session_.question.has_value(),
                      session_.path_request.has_value());
  };
  const auto drawn_layers = layers();
  session_.attempt([&] { draw_layers(frame); });
  ui.end_layer();  // Drawing may have failed halfway.
  // The keyboard comes back from a popup to where it was.
  if (drawn_popup_ == Popup::none && window_.popup != Popup::none)
    focus_before_popup_ = memory_.shows_focus ? memory_.focus : "";
  if (drawn_popup_ != Popup::none && window_.popup == Popup::none && memory_.shows_focus &&
      !focus_before_popup_.empty())
    memory_.next_focus = std::exchange(focus_before_popup_, "");
  if (ui.has_worked_figure()) window_.is_playing = false;
  for (const Edit& edit : ui.finish()) {
    // An edit is of the document that was drawn, which this very frame may have put away.
    if (drawn_document_.lock() == session_.open()) session_.apply(edit);
  }
  keep_preferences();

  scene_ = std::move(canvas.scene);
  painter_->paint(*ImGui::GetBackgroundDrawList(), scene_, scale_);
  ImGui::Render();
  // What this frame's input changed shows in the next one.
  const bool is_stale = had_events || scale_ != choose_scale(screen) || layers() != drawn_layers ||
                        is_slide != is_laid_out_as_slide(window_, course_) ||
                        session_.document() != frame.snapshot.document() ||
                        drawn_document_.lock() != session_.open();
  return is_stale ? 0 : ui.next_frame();
}

}  // namespace permlens
