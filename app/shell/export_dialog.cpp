#include "app/shell/export_dialog.hpp"

#include "app/shell/menus.hpp"
#include "core/export/interactive_page.hpp"
#include "core/panels/setting_controls.hpp"

namespace permlens {
namespace {

Format format_or_png(const std::string& path) {
  try {
    return format_of(path);
  } catch (const Error&) {
    return Format::png;
  }
}

bool is_homework(const Frame& frame) {
  return frame.window.exported == Exported::view &&
         frame.snapshot[setting::frames] == Stops::worksheet;
}

bool is_lecture(const Frame& frame) { return frame.window.exported == Exported::lecture; }
bool is_panel(const Frame& frame) { return frame.window.exported == Exported::panel; }

}  // namespace

void ExportDialog::draw_preview(Frame& frame, const Box& box) {
  Canvas& canvas = frame.canvas;
  if (format_or_png(path_) == Format::html) {
    canvas.fill(box, canvas.theme.well, 10);
    return canvas.notice(
        box, is_lecture(frame)
                 ? tr("One file that students open in a browser and click through, with no "
                      "network. Every slide is live. Your notes are left out, and it holds only "
                      "the bundled models.")
                 : sentences(
                       {tr("One file that opens in a browser, on exactly this state. Everything in "
                           "it can be dragged and clicked, with no network."),
                        page_holds_models_of(frame.snapshot.document())
                            ? Message()
                            : tr("It holds only the bundled models, so it shows this state’s masks "
                                 "until someone opens the same model’s folder.")}));
  }
  const ExportJob job(frame, language_);
  const bool is_gif = format_or_png(path_) == Format::gif;
  const PreviewInputs inputs{frame.snapshot.revision(), box.inset(10).size() / canvas.pixel,
                             is_gif ? Format::gif : Format::pdf, job.language(),
                             frame.window.exported};
  if (frame.window.is_popup_new) preview_ = {};
  if (frame.window.is_popup_new) previewing_.forget();
  previewing_.ask(inputs, [&] {
    ExportJob::PageMaker make;
    float scale = 1;
    try {
      make = job.first_page_maker();
      scale = job.scale(inputs.format);
    } catch (const Error& error) {
      make = [cause = error.message()](Progress& /*progress*/) -> Task<Scene> { fail_with(cause); };
    }
    const auto start = [this, inputs, make, scale, &graphics = frame.session.platform.graphics()](
                           Progress& progress) -> Task<Delivery> {
      auto drawing = make(progress);
      const Scene page = co_await drawing;
      const Point fit = inputs.pixels / page.size;
      const Preview preview{
          std::make_shared<CellImage>(graphics.rasterize(page, std::min(fit.x, fit.y))),
          page.size * scale};
      co_return [this, preview] { preview_ = preview; };
    };
    return Job{tr("Drawing the preview"), start,
               [this](const Message& problem) { preview_ = {.problem = problem}; },
               [this] { preview_ = {.problem = tr("Stopped.")}; }};
  });

  canvas.fill(box, canvas.theme.well, 10);
  if (!preview_.image)
    return canvas.notice(box,
                         preview_.problem.empty() ? tr("Drawing the preview…") : preview_.problem);
  const Point size = Point(preview_.image->columns, preview_.image->rows) * canvas.pixel;
  const Box page = Box::around(box.centre(), size.x, size.y);
  if (frame.snapshot[setting::transparent]) canvas.hatch(page, 0);
  canvas.scene.marks.emplace_back(mark::Cells{page, preview_.image});
  canvas.outline(page.inset(-1), canvas.theme.border);
}

void ExportDialog::draw_language(Frame& frame, Form& form) {
  const Language now = ExportJob(frame, language_).language();
  const bool is_both = now.second() != nullptr;
  const Language& own = is_both ? *now.second() : now;
  std::vector<Alternative> names;
  for (const Language& each : Language::all()) names.push_back({each.tag(), own_name(each)});
  const auto current =
      static_cast<int>(std::ranges::find(Language::all(), own) - Language::all().begin());
  if (const auto chosen = form.choice("export language", tr("Language"), names, current))
    language_ =
        is_both ? Language::english_and(Language::all()[*chosen]) : Language::all()[*chosen];
  if (button(frame.ui, form.row({}),
             {"export in both", tr("Together with English"),
              tr("Titles, captions and questions in both languages"), is_both,
              current > 0 && (format_or_png(path_) != Format::html || is_lecture(frame)),
              Role::toggle}))
    language_ = is_both ? own : Language::english_and(own);
}

Tools ExportDialog::kind_choice(Frame& frame) {
  const bool has_lesson = ExportJob::lesson_at_hand(frame) != nullptr;
  WindowState& window = frame.window;
  if (!has_lesson && is_lecture(frame)) window.exported = Exported::view;
  const std::array subjects{Exported::panel, Exported::view, Exported::view, Exported::lecture};
  const Controls radios = choice_of(
      "subject", tr("Export"),
      {{"panel", tr("This panel")},
       {"view", tr("This view")},
       {"homework", tr("Homework"), tr("Exercises, then their answer key")},
       {"lecture", frame.lecture->size() > 0 ? tr("Lecture") : tr("This lesson")}},
      is_homework(frame)
          ? 2
          : static_cast<int>(std::ranges::find(subjects, window.exported) - subjects.begin()));
  Tools tools;
  for (int index = window.panel_to_export ? 0 : 1; index < (has_lesson ? 4 : 3); ++index) {
    tools.push_back(tool(
        frame.ui, radios[index], [&frame, subject = subjects[index], is_sheet = index == 2](int) {
          frame.window.exported = subject;
          // With one file at a time, the students' comes first.
          if (is_sheet && !frame.session.platform.has_disk())
            frame.session.set(setting::part, WorksheetPart::questions);
          frame.session.set(setting::frames, is_sheet ? Stops::worksheet : Stops::single);
        }));
  }
  return tools;
}

void ExportDialog::suggest_name(const Frame& frame) {
  const WorksheetPart part = frame.snapshot[setting::part];
  std::string name = is_lecture(frame) ? "lecture" : "figure";
  if (is_homework(frame))
    name = part == WorksheetPart::both ? "homework" : "homework-" + name_of(part);
  if (is_panel(frame)) name = frame.window.panel_to_export->id;
  const std::string before = std::exchange(suggested_, name);
  if (before == name) return;
  Path path = path_;
  if (path.stem() == before) path.replace_filename(name + path.extension().string());
  // A paper wants a vector file, and a browser gives PDF only through its print dialog.
  if (!is_format_chosen_ || format_or_png(path_) == Format::html)
    path.replace_extension(!is_panel(frame) ? (is_format_chosen_ ? "html" : "png")
                                            : (frame.session.platform.has_disk() ? "pdf" : "svg"));
  if (is_homework(frame) || (is_lecture(frame) && !has_pages(format_or_png(path.string()))))
    path.replace_extension("pdf");
  path_ = path.string();
}

/// A browser prints one file at a time.
bool ExportDialog::saves_two_files(const Frame& frame) const {
  return keeps_answers_apart_ && is_homework(frame) && frame.session.platform.has_disk() &&
         frame.snapshot[setting::part] == WorksheetPart::both;
}

void ExportDialog::draw_homework_parts(Frame& frame, Form& form) {
  std::vector<Alternative> parts = alternatives_of(setting::part);
  const int apart = count_of(parts);
  if (frame.session.platform.has_disk())
    parts.push_back(
        {"apart", tr("Two files"), tr("One name ends in -questions, and the other in -answers")});
  const int current =
      saves_two_files(frame) ? apart : static_cast<int>(frame.snapshot[setting::part]);
  const std::optional<int> chosen =
      form.choice(setting::part.key, setting::part.label, parts, current);
  if (!chosen) return;
  keeps_answers_apart_ = *chosen == apart;
  frame.session.set(setting::part,
                    *chosen == apart ? WorksheetPart::both : static_cast<WorksheetPart>(*chosen));
}

void ExportDialog::draw_width(Frame& frame, Form& form) {
  // A slide and a page in a browser have their own widths.
  if (const Format format = format_or_png(path_); format == Format::pptx || format == Format::html)
    return;
  const std::string width = ExportJob(frame, language_).settings()[setting::width];
  Box row = form.row(tr("Width"));
  for (const auto& [length, label] :
       {std::pair(one_column, tr("1 column")), std::pair(two_columns, tr("2 columns"))}) {
    button_left(frame.ui, row,
                {std::string("width ") + length, label, verbatim(length), width == length, true,
                 Role::toggle, edit::set(setting::width, width == length ? "" : length)});
  }
  const Control field{.id = "width",
                      .label = tr("Any"),
                      .hint = tr("In cm, in, pt or px. No type will be under 7 pt"),
                      .name = tr("Width")};
  if (width_.draw(frame.ui, row, field, width).changed)
    frame.session.set(setting::width, std::string(trimmed(width_.text())));
  form.setting(setting::bare);
}

void ExportDialog::draw_contents(Frame& frame, Form& form) {
  Session& session = frame.session;
  const Snapshot& snapshot = frame.snapshot;
  const auto typed = [&](TextField& field, const Setting<std::string>& setting) {
    if (form.field(field, setting.key, setting.label, snapshot[setting],
                   tr_context("title", "None"))
            .changed)
      session.set(setting, field.text());
  };
  if (is_homework(frame)) {
    const int seed = snapshot[setting::seed];
    if (const int direction =
            form.stepper(tr("Exercises"), {"sheet", tr("Sheet {number}", {{"number", seed}}),
                                           tr("Each number gives other exercises")}))
      session.set(setting::seed,
                  std::clamp(seed, -std::min(direction, 0), INT_MAX - 1) + direction);
    form.setting(setting::variants);
    draw_homework_parts(frame, form);
    typed(title_, setting::title);
  } else if (is_panel(frame)) {
    draw_width(frame, form);
  } else if (!is_lecture(frame)) {
    std::vector<Alternative> sequences = alternatives_of(setting::frames);
    sequences.pop_back();  // The worksheet has its own choice, in the heading.
    if (!snapshot.fills_blanks() && snapshot[setting::frames] != Stops::rounds)
      sequences.pop_back();
    if (const auto chosen = form.choice(setting::frames.key, setting::frames.label, sequences,
                                        static_cast<int>(snapshot[setting::frames]))) {
      session.set(setting::frames, static_cast<Stops>(*chosen));
      if (*chosen > 0 && !has_pages(format_or_png(path_)))
        path_ = Path(path_).replace_extension("pdf").string();
    }
    form.setting(setting::page);
    if (snapshot[setting::page] == PageShape::fit) draw_width(frame, form);
    typed(title_, setting::title);
    typed(caption_, setting::caption);
  }
  draw_language(frame, form);
  form.setting(setting::theme);
  if (!is_lecture(frame)) form.setting(setting::transparent);
}

void ExportDialog::draw_formats(Frame& frame, Form& form) {
  Session& session = frame.session;
  const Snapshot& snapshot = frame.snapshot;

  const Format format = format_or_png(path_);
  constexpr std::array names{"PNG", "SVG", "PDF", "TikZ", "GIF"};
  // A grid is written as TikZ by code that every platform has.
  const bool is_table = is_panel(frame) && frame.window.panel_to_export->is_table;
  std::vector<Alternative> pictures;
  for (int index = 0; index < count_of(names); ++index) {
    if (is_lecture(frame) ? static_cast<Format>(index) == Format::pdf
                          : (is_table && static_cast<Format>(index) == Format::tex) ||
                                session.platform.graphics().can_write(static_cast<Format>(index)))
      pictures.push_back({name_of(static_cast<Format>(index)), verbatim(names[index])});
  }
  if (!is_homework(frame)) {
    pictures.push_back(
        {"pptx", verbatim("PowerPoint"), tr("Titles, captions and notes stay text")});
    if (!is_panel(frame))
      pictures.push_back({"html", tr("Interactive page"),
                          tr("The whole program with this state, as one HTML file")});
  }
  const auto current =
      std::ranges::find(pictures, name_of(format), &Alternative::id) - pictures.begin();
  if (const auto chosen =
          form.choice("format", tr("Format"), pictures, static_cast<int>(current))) {
    path_ = Path(path_).replace_extension(pictures[*chosen].id).string();
    is_format_chosen_ = true;
  }
  if (is_lecture(frame) || !is_bitmap(format)) return;
  const Message size = tr("{width} × {height} pixels", {{"width", decimal(preview_.pixels.x, 0)},
                                                        {"height", decimal(preview_.pixels.y, 0)}});
  if (const int direction =
          form.stepper(tr("Size"), {"scale", preview_.image ? size : verbatim("…")}))
    session.set(setting::scale,
                std::clamp(snapshot[setting::scale] + 0.5F * as_float(direction), 0.5F, 8.0F));
}

void ExportDialog::save(Frame& frame) {
  Session& session = frame.session;
  const Path file = typed_path(path_);
  // Refuses here what cannot be exported, while the dialog is still open.
  const ExportJob job(frame, language_);
  std::map<Path, ExportJob::FileMaker> files;
  if (saves_two_files(frame)) {
    for (const WorksheetPart part : {WorksheetPart::questions, WorksheetPart::answers})
      files[Path(file).replace_filename(file.stem().string() + "-" + name_of(part) +
                                        file.extension().string())] =
          job.only(part).file_maker(format_of(file));
  } else {
    files[file] = job.file_maker(format_of(file));
  }
  const bool must_warn =
      std::ranges::any_of(files, [](const auto& each) { return exists(each.first); }) &&
      path_ != path_to_replace_;
  path_to_replace_ = must_warn ? path_ : "";
  if (must_warn) return;
  const auto start = [&session, &platform = session.platform,
                      files](Progress& progress) -> Task<Delivery> {
    std::map<Path, std::string> made;
    const double share = 1.0 / count_of(files);
    for (const auto& [path, make] : files) {
      Progress part(progress, count_of(made) * share, (count_of(made) + 1) * share);
      auto drawing = make(part);
      std::string bytes = co_await drawing;
      made[path] = std::move(bytes);
    }
    progress.throw_if_cancelled();
    std::vector<Message> news;
    for (const auto& [path, bytes] : made) {
      platform.write_file(path, bytes);
      news.push_back(platform.written_text(path));
    }
    co_return [&owner = session, news] { owner.tell(lines_of(news)); };
  };
  session.jobs.submit(ExportJob::lane,
                      {tr("Exporting {file}", {{"file", shown(file.filename())}}), start, nullptr,
                       [&session] { session.tell(tr("The export was cancelled.")); }});
  session.jobs.cancel(previewing_.lane);
  frame.window.popup = Popup::none;
}

void ExportDialog::draw_destination(Frame& frame, Form& form, Box& room) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  Box row = form.row(tr("File"));
  if (session.platform.has_disk() && button_right(ui, row, {"browse export", tr("Browse…")})) {
    session.choose_path(
        Choose::file_to_save, typed_path(trimmed(path_).empty() ? "figure.png" : path_),
        [this, names_two = saves_two_files(frame)](Path file) {
          const bool was_confirmed = file.has_extension();
          path_ = (was_confirmed ? file : file.replace_extension(name_of(format_or_png(path_))))
                      .string();
          if (was_confirmed && !names_two) path_to_replace_ = path_;
          saves_next_ = true;
        });
  }
  const auto typed = path_field_.draw(
      ui, row, {.id = "export path", .label = verbatim("figure.png"), .name = tr("File")}, path_);
  if (typed.changed) path_ = path_field_.text();
  is_format_chosen_ = is_format_chosen_ || typed.changed;

  const bool is_warned = !path_.empty() && path_ == path_to_replace_;
  if (is_warned)
    frame.canvas.paragraph(room, tr("That file exists. Replace it, or change the name."),
                           frame.canvas.caption().with(frame.canvas.theme.warning), space::usual);
  Box buttons = room.take_top(frame.line_height());
  const bool is_free = !session.jobs.is_busy(ExportJob::lane);
  const Message busy = tr("Another export is running");
  const bool is_code = format_or_png(path_) == Format::tex;
  if (button_left(ui, buttons,
                  {"copy image", is_code ? tr("Copy the code") : tr("Copy as image"),
                   is_free ? Message() : busy, false, is_free})) {
    session.attempt([&] {
      const ExportJob job(frame, language_);
      is_code ? job.copy_tikz() : job.copy_image();
    });
  }
  const Message label = is_warned ? tr("Replace") : tr("Save");
  const bool is_pressed =
      button(ui,
             buttons.take_right(std::min(
                 buttons.width, std::max(110.0F, control_width(frame.canvas, {.label = label})))),
             {"save figure", label, is_free ? Message() : busy, true, is_free});
  const bool was_chosen = std::exchange(saves_next_, false) && !frame.window.is_popup_new;
  if (is_free && (is_pressed || typed.entered || was_chosen)) session.attempt([&] { save(frame); });
}

void ExportDialog::draw(Frame& frame) {
  Box& room = open_dialog(frame, tr("Export"), 1200, kind_choice(frame));
  suggest_name(frame);
  Box preview = room;
  const bool is_beside = room.width > 740;
  Box side = is_beside ? preview.take_right(420, 22) : room;
  preview = is_beside ? preview.take_top(std::min(600.0F, frame.canvas.scene.size.y - 110))
                      : side.take_top(0.6F * room.width, 14);
  draw_preview(frame, preview);
  Form form(frame, side,
            {setting::frames.label, tr("Exercises"), setting::title.label, setting::caption.label,
             setting::variants.label, setting::bare.label, setting::theme.label,
             setting::transparent.label, tr("Language"), tr("Format"), tr("Size"), tr("File")});
  // In one column Save comes before the choices, so that it is in view without scrolling.
  if (is_beside) draw_contents(frame, form);
  draw_formats(frame, form);
  draw_destination(frame, form, side);
  if (!is_beside) {
    side.take_top(space::loose);
    draw_contents(frame, form);
  }
  room.take_top(std::max(side.y, preview.bottom()) - room.y);
}

}  // namespace permlens
