// The program's side of the page. page/main.js gives it events and time.

#include <emscripten/bind.h>
#include <emscripten/html5.h>

#include <sstream>

#include "app/opengl/renderer.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/export_job.hpp"
#include "app/web/browser_platform.hpp"
#include "app/web/links.hpp"
#include "app/window/app.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/document/examples.hpp"
#include "core/engine/benchmark.hpp"
#include "core/export/json_output.hpp"

namespace permlens {
namespace {

Js box_for_js(const Box& box) {
  return Js::array(std::vector{box.x, box.y, box.width, box.height});
}

Js editor_for_js(const Editor& editor, float scale, const Theme& theme) {
  const auto color = [](Color shade) {
    return fmt::format("#{:02x}{:02x}{:02x}", shade.red, shade.green, shade.blue);
  };
  Js result = Js::object();
  result.set("id", editor.id);
  result.set("box", box_for_js({editor.box.x * scale, editor.box.y * scale,
                                editor.box.width * scale, editor.box.height * scale}));
  result.set("size", editor.size * scale);
  result.set("text", editor.text);
  result.set("before", editor.text.substr(0, std::min(editor.caret, editor.anchor)));
  result.set("after", editor.text.substr(std::max(editor.caret, editor.anchor)));
  result.set("placeholder", editor.placeholder);
  result.set("name", editor.name);
  result.set("keepsLines", editor.keeps_lines);
  result.set("ink", color(theme.ink));
  result.set("paper", color(theme.card));
  return result;
}

Json element_json(const Element& element, float scale) {
  const Box& box = element.box;
  Json children = Json::array();
  for (const Element& child : element.children) children.push_back(element_json(child, scale));
  return {{"role", element.role},
          {"name", element.name},
          {"id", element.id},
          {"states", element.states},
          {"text", element.text},
          {"box", {box.x * scale, box.y * scale, box.width * scale, box.height * scale}},
          {"children", children}};
}

class Page {
 public:
  /// The canvas has a WebGL 2 context, and the assets are in place. `link` is the bytes of the
  /// fragment or null, and `embedded` the text of a document or a lecture, or empty.
  Page(Js host, const Js& link, const std::string& embedded)
      : host_(host), platform_(std::move(host)) {
    set_assets_folder("/assets");
    has_command_key = host_["hasCommandKey"].as<bool>();
    std::filesystem::create_directory("/downloads");
    std::filesystem::current_path("/downloads");
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#screen", &attributes));
    renderer_.emplace();
    connect_display();

    const Preferences preferences = load_preferences(platform_);
    const LanguageModel model = load_language_model(bundled_model_for(preferences.language));
    Document document = opening_document(model, preferences.language);
    Message problem;
    std::optional<Lecture> lesson;
    try {
      const std::string text = link.isNull() ? embedded : text_of_link(link.as<std::string>());
      const Message source = tr("The state in this page or link");
      if (is_lecture_text(text)) {
        lesson = parse_lecture(text, source, "", {}).lecture;
      } else if (!text.empty()) {
        document = parse_document(text, source).document;
      }
    } catch (const std::exception& error) {
      problem = message_of(error);
    }
    app_.emplace(OpenDocument(document), model, preferences, display_, platform_,
                 JobQueue::Mode::slices);
    if (app_->files().restore_abandoned()) session().tell(tr("Your work is back as you left it."));
    if (!app_->lecture().restore_abandoned() && lesson) {
      app_->lecture().start_from(*lesson);
      app_->course().set_presenting(true, [this] { app_->course().go_to(Course::the_lecture, 0); });
    }
    if (!host_.call<bool>("keepState")) problem = sentences({problem, no_storage_text()});
    if (!problem.empty()) session().tell(problem, true);
  }

  void move(float x, float y, bool is_touch) { app_->events.push(event::Move{{x, y}, is_touch}); }
  void button(bool is_down, bool shift) { app_->events.push(event::Button{is_down, shift}); }
  void abandon() { app_->events.push(event::Abandon{}); }
  void wheel(float x, float y) { app_->events.push(event::Wheel{{x, y}}); }
  void key(int code, bool control, bool shift) { app_->events.push(Key{code, control, shift}); }
  void edit(std::string text) { app_->events.push(event::Edited{std::move(text)}); }
  void focus(std::string id) { app_->events.push(event::Focus{std::move(id)}); }
  void drop(const std::string& path) { app_->events.push(event::Drop{path}); }
  void paste(std::string text) {
    pasted_ = std::move(text);
    session().toast.words = {};
    key('V', true, false);
  }
  [[nodiscard]] bool has_events() const { return !app_->events.is_empty(); }
  [[nodiscard]] bool is_shortcut(int code, bool control, bool shift) const {
    return permlens::is_shortcut({code, control, shift});
  }

  /// In pixels and seconds. Returns the seconds until another frame is due.
  double frame(float width, float height, float density, double time) {
    double rest = never_due;
    session().attempt([&] {
      rest = app_->frame({{width, height}, density}, time);
      if (renderer_) renderer_->draw(app_->scene().background);
      if (!renderer_ || !std::exchange(app_->window().wants_screenshot, false)) return;
      app_->save_screenshot(read_screen({width, height}));
      rest = 0;
    });
    return rest;
  }
  /// Returns whether there is more to do.
  bool work(int milliseconds) {
    return session().jobs.run_slices(std::chrono::milliseconds(milliseconds));
  }

  /// A browser opens a picker only during a click. The first turn may go to a picker that hangs.
  void start_dialog() {
    for (int turn = 0; turn < 2; ++turn)
      session().jobs.run_slice(dialog_lane, Progress::Clock::now());
  }
  void finish_copy(bool worked) {
    worked ? after_copy_()
           : session().tell(tr("This browser does not let the page copy text."), true);
  }
  void tell_no_picker() {
    session().tell(
        tr("This browser does not let the page open a file here. Drop the file on it instead."),
        true);
  }

  void lose_context() { renderer_.reset(); }
  void restore_context() {
    renderer_.emplace();
    app_->forget_textures();
  }
  void leave_full_screen() {
    if (app_->course().is_presenting())
      app_->course().set_presenting(false, [this] { app_->window().is_blank = false; });
  }
  /// The page may be about to go, with no time for another frame.
  void keep_now() { app_->keep_work_now(); }
  void tell_unreadable(const std::string& name) {
    session().tell(
        tr("The browser could not read {file}. It may be too large for this device’s memory.",
           {{"file", name}}),
        true);
  }

  /// What the page shows outside its canvas.
  Js surroundings() {
    const UiMemory& controls = app_->controls();
    Js result = Js::object();
    result.set("title", app_->title());
    result.set("language", app_->window().preferences.language.tag());
    result.set("cursor", std::string(std::array{"default", "pointer",
                                                "text"}[static_cast<int>(controls.cursor)]));
    result.set("explanation", app_->explanation());
    result.set("focus", controls.focused_element);
    result.set("editor", controls.editor
                             ? editor_for_js(*controls.editor, app_->scale(),
                                             Theme::of(app_->window().preferences.theme))
                             : Js::null());
    result.set("isSettled", is_settled());
    return result;
  }
  void describe_next_frame() { app_->describe_next_frame(); }
  /// Gives JSON, since one call costs far less than one for each cell.
  std::string description() {
    return element_json(app_->description(), app_->scale())
        .dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  bool has_unsaved_work() {
    return app_->files().is_at_risk(session().own()) || app_->lecture()->has_unsaved_work() ||
           app_->files().is_at_risk(*session().open()) || session().jobs.is_busy(ExportJob::lane);
  }

  /// Both give {text} or {problem}.
  Js document() {
    return text_or_problem([&] { return document_text(session().document()); });
  }
  Js attend() {
    return text_or_problem([&] {
      const Snapshot& snapshot = session().engine.current();
      if (!snapshot.trace()) fail_with(snapshot.why_not_run());
      std::ostringstream out;
      write_pass_json(out, snapshot);
      return out.str();
    });
  }

  // For tests and the benchmark.

  Js controls() {
    Js boxes = Js::object();
    const float scale = app_->scale();
    for (const auto& [id, box] : app_->controls().boxes)
      boxes.set(id,
                box_for_js({box.x * scale, box.y * scale, box.width * scale, box.height * scale}));
    return boxes;
  }
  std::string text_on_screen() { return text_of(app_->scene()); }
  bool is_busy() { return session().jobs.is_busy(); }
  double drag_step_ms(int tokens) { return PassTimer(session().model(), tokens).usual_drag_step(); }

 private:
  Session& session() { return app_->session(); }

  /// Whether the figure on screen is of the document, with all that the model can give.
  bool is_settled() {
    const Engine& engine = session().engine;
    const Snapshot& now = engine.current();
    return !has_events() && !session().jobs.is_busy(Models::lane) &&
           now.document() == session().document() && (now.trace() || !now.can_run()) &&
           engine.result() && engine.result()->document() == now.document();
  }

  Js text_or_problem(const std::function<std::string()>& make) {
    Js result = Js::object();
    try {
      result.set("text", make());
    } catch (const std::exception& error) {
      result.set("problem", app_->window().preferences.language.text(message_of(error)));
    }
    return result;
  }

  void connect_display() {
    Renderer::add_textures(display_);
    display_.wake = [this] { host_.call<void>("wake"); };
    display_.clipboard = [this] {
      if (!pasted_) host_.call<void>("askForPaste");
      if (!pasted_)
        session().tell(
            tr("If the browser does not paste, press {keys}.", {{"keys", key_names("Ctrl V")}}));
      return std::exchange(pasted_, std::nullopt);
    };
    display_.set_clipboard = [this](const std::string& text, const std::function<void()>& then) {
      after_copy_ = then;
      host_.call<void>("copyText", text);
    };
    display_.announce_copy = [this](bool is_image) {
      host_["copier"].call<void>("announce", is_image);
    };
    display_.set_full_screen = [this](bool is_on) { host_.call<void>("setFullScreen", is_on); };
    display_.show_notices = [this] { host_.call<void>("showNotices"); };
    if (!host_["isHosted"].as<bool>()) return;
    display_.link_to = [this](const std::string& text) {
      const std::string bytes = compressed_for_link(text);
      return host_.call<std::string>("linkTo", bytes_for_js(bytes));
    };
  }

  Js host_;
  BrowserPlatform platform_;
  ImGuiSession imgui_;
  std::optional<Renderer> renderer_;  // It is unset while the WebGL context is lost.
  Display display_;
  std::optional<App> app_;
  std::optional<std::string> pasted_;
  std::function<void()> after_copy_;
};

}  // namespace

// page/program.d.ts describes this class to JavaScript.
EMSCRIPTEN_BINDINGS(page) {
  emscripten::class_<Page>("Page")
      .constructor<Js, const Js&, const std::string&>()
      .function("move", &Page::move)
      .function("button", &Page::button)
      .function("abandon", &Page::abandon)
      .function("wheel", &Page::wheel)
      .function("key", &Page::key)
      .function("edit", &Page::edit)
      .function("focus", &Page::focus)
      .function("describeNextFrame", &Page::describe_next_frame)
      .function("description", &Page::description)
      .function("drop", &Page::drop)
      .function("paste", &Page::paste)
      .function("hasEvents", &Page::has_events)
      .function("isShortcut", &Page::is_shortcut)
      .function("frame", &Page::frame)
      .function("work", &Page::work)
      .function("startDialog", &Page::start_dialog)
      .function("finishCopy", &Page::finish_copy)
      .function("tellNoPicker", &Page::tell_no_picker)
      .function("loseContext", &Page::lose_context)
      .function("restoreContext", &Page::restore_context)
      .function("leaveFullScreen", &Page::leave_full_screen)
      .function("keepNow", &Page::keep_now)
      .function("tellUnreadable", &Page::tell_unreadable)
      .function("surroundings", &Page::surroundings)
      .function("hasUnsavedWork", &Page::has_unsaved_work)
      .function("document", &Page::document)
      .function("attend", &Page::attend)
      .function("controls", &Page::controls)
      .function("textOnScreen", &Page::text_on_screen)
      .function("isBusy", &Page::is_busy)
      .function("dragStepMs", &Page::drag_step_ms);
}

}  // namespace permlens
