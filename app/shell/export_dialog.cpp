#include "app/shell/export_dialog.hpp"

#include "app/shell/menus.hpp"
#include "app/shell/setting_controls.hpp"
#include "core/export/export.hpp"
#include "core/export/interactive_page.hpp"

namespace permlens {
namespace {

/// What the window shows: without a model that is the masks, whichever button is on.
Snapshot as_shown(const Snapshot& snapshot) {
  if (snapshot.can_run() || snapshot[setting::figure] != "attention") return snapshot;
  Settings settings = snapshot.document().settings;
  settings.set(setting::figure, "masks");
  return snapshot.with_settings(settings, {});
}

Format format_or_png(const std::string& path) {
  try {
    return format_of(path);
  } catch (const Error&) {
    return Format::png;
  }
}

using FileMaker = std::function<Task<std::string>(Progress&)>;

/// Throws at once if there is nothing to export.
FileMaker file_maker(const Frame& frame, Format format, const std::optional<Language>& language) {
  const Platform& platform = frame.session.platform;
  if (format == Format::html) {
    return [&platform, language,
            document = frame.snapshot.document()](Progress& /*progress*/) -> Task<std::string> {
      co_return page_with_document(platform.page_text(), document_text(document), language);
    };
  }
  return [pages = Export(as_shown(frame.snapshot), format, platform.graphics(),
                         language.value_or(frame.canvas.language))](Progress& progress) mutable {
    return pages.bytes(pages.usual_scale(), progress);
  };
}

void copy_as_image(Frame& frame, const Language& language) {
  Session& session = frame.session;
  const auto start = [&session, &platform = session.platform, snapshot = as_shown(frame.snapshot),
                      language](Progress& progress) -> Task<Delivery> {
    Export pages(snapshot, Format::pdf, platform.graphics(), language);
    auto drawing = pages.page(0, progress);
    const Scene first = co_await drawing;
    const std::unique_ptr<PageWriter> writer =
        platform.graphics().writer(Format::png, snapshot[setting::scale]);
    writer->add(first);
    auto copying = platform.copy_image(writer->finish(), progress);
    co_await copying;
    co_return [&owner = session] { owner.tell(tr("Copied the figure to the clipboard")); };
  };
  session.jobs.submit(ExportDialog::lane, {tr("Copying the figure"), start});
}

}  // namespace

void ExportDialog::draw_preview(Frame& frame, const Box& box) {
  Canvas& canvas = frame.canvas;
  if (format_or_png(path_) == Format::html) {
    canvas.fill(box, canvas.theme.well, 10);
    return canvas.notice(
        box, sentences({tr("One file that opens in a browser, on exactly this state. Everything in "
                           "it can be dragged and clicked, with no network."),
                        is_bundled(frame.snapshot.sentence().model) ||
                                frame.snapshot.sentence().model == no_model
                            ? Message()
                            : tr("It holds only the bundled models, so it shows this state’s masks "
                                 "until someone opens the same model’s folder.")}));
  }
  const bool is_gif = format_or_png(path_) == Format::gif;
  const PreviewInputs inputs{frame.snapshot.revision(), box.inset(10).size() / canvas.pixel,
                             is_gif ? Format::gif : Format::pdf,
                             language_.value_or(canvas.language)};
  if (frame.window.is_popup_new) preview_ = {};
  if (frame.window.is_popup_new) previewing_.forget();
  previewing_.ask(inputs, [&] {
    const auto start = [this, inputs, &graphics = frame.session.platform.graphics(),
                        snapshot = as_shown(frame.snapshot)](Progress& progress) -> Task<Delivery> {
      Export pages(snapshot, inputs.format, graphics, inputs.language);
      auto drawing = pages.page(0, progress);
      const Scene page = co_await drawing;
      const Point fit = inputs.pixels / page.size;
      const Preview preview{
          std::make_shared<CellImage>(graphics.rasterize(page, std::min(fit.x, fit.y))),
          page.size * pages.usual_scale()};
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
  canvas.frame(page.inset(-1), canvas.theme.border);
}

void ExportDialog::draw_language(Frame& frame, Form& form) {
  const Language now = language_.value_or(frame.canvas.language);
  const bool is_both = now.second() != nullptr;
  const Language& own = is_both ? *now.second() : now;
  std::vector<Alternative> names;
  for (const Language& each : Language::all()) names.push_back({each.tag(), own_name(each)});
  const auto current =
      static_cast<int>(std::ranges::find(Language::all(), own) - Language::all().begin());
  if (const auto chosen =
          choice(frame.ui, "export language", form.row(tr("Language")), names, current))
    language_ =
        is_both ? Language::english_and(Language::all()[*chosen]) : Language::all()[*chosen];
  if (button(frame.ui, "export in both", form.row({}), tr("Together with English"),
             {tr("Titles, captions and questions in both languages"), is_both,
              current > 0 && format_or_png(path_) != Format::html}))
    language_ = is_both ? own : Language::english_and(own);
}

void ExportDialog::draw_look(Frame& frame, Form& form) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const Snapshot& snapshot = frame.snapshot;
  const auto usual = [&](const AnySetting& setting) {
    draw_setting_control(frame, setting, form.row(setting.label));
  };
  usual(setting::frames);
  const Frames frames = session.document().settings[setting::frames];
  if (frames != snapshot[setting::frames] && frames != Frames::single &&
      !has_pages(format_or_png(path_)))
    path_ = Path(path_).replace_extension("pdf").string();
  if (snapshot[setting::frames] == Frames::worksheet) {
    const int seed = snapshot[setting::seed];
    if (const int direction = stepper(ui, "sheet", form.row(tr("Exercises")),
                                      tr("Sheet {number}", {{"number", seed}}),
                                      {tr("Each number gives other exercises")}))
      session.set(setting::seed,
                  std::clamp(seed, -std::min(direction, 0), INT_MAX - 1) + direction);
  }
  if (title_
          .draw(ui, "title", form.row(setting::title.label), snapshot[setting::title],
                tr_context("title", "None"))
          .changed)
    session.set(setting::title, title_.text());
  draw_language(frame, form);
  usual(setting::theme);
  usual(setting::transparent);

  const Format format = format_or_png(path_);
  constexpr std::array names{"PNG", "SVG", "PDF", "TikZ", "GIF"};
  std::vector<Alternative> pictures;
  for (int index = 0; index < count_of(names); ++index) {
    if (session.platform.graphics().can_write(static_cast<Format>(index)))
      pictures.push_back({name_of(static_cast<Format>(index)), verbatim(names[index])});
  }
  const auto current =
      std::ranges::find(pictures, name_of(format), &Alternative::id) - pictures.begin();
  if (const auto chosen =
          choice(ui, "format", form.row(tr("Format")), pictures, static_cast<int>(current)))
    path_ = Path(path_).replace_extension(pictures[*chosen].id).string();
  if (button(ui, "format html", form.row({}), tr("Interactive page"),
             {tr("The whole program with this state, as one HTML file"), format == Format::html}))
    path_ = Path(path_).replace_extension("html").string();
  const Message size = tr("{width} × {height} pixels", {{"width", decimal(preview_.pixels.x, 0)},
                                                        {"height", decimal(preview_.pixels.y, 0)}});
  const Message label =
      !is_bitmap(format) ? tr("Vector: any size") : (preview_.image ? size : verbatim("…"));
  if (const int direction =
          stepper(ui, "scale", form.row(tr("Size")), label, {{}, false, is_bitmap(format)}))
    session.set(setting::scale,
                std::clamp(snapshot[setting::scale] + 0.5F * as_float(direction), 0.5F, 8.0F));
}

void ExportDialog::save(Frame& frame) {
  Session& session = frame.session;
  const Path file = typed_path(path_);
  // Refuses here what cannot be exported, while the dialog is still open.
  const FileMaker make = file_maker(frame, format_of(file), language_);
  const bool must_warn = exists(file) && path_ != path_to_replace_;
  path_to_replace_ = must_warn ? path_ : "";
  if (must_warn) return;
  const auto start = [&session, &platform = session.platform, file,
                      make](Progress& progress) -> Task<Delivery> {
    auto drawing = make(progress);
    const std::string bytes = co_await drawing;
    progress.throw_if_cancelled();
    platform.write_file(file, bytes);
    co_return
        [&owner = session, written = file] { owner.tell(owner.platform.written_text(written)); };
  };
  session.jobs.submit(lane,
                      {tr("Exporting {file}", {{"file", shown(file.filename())}}), start, nullptr,
                       [&session] { session.tell(tr("The export was cancelled.")); }});
  session.jobs.cancel(previewing_.lane);
  frame.window.popup = Popup::none;
}

void ExportDialog::draw_destination(Frame& frame, Form& form, Box& room) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  Box row = form.row(tr("File"));
  if (session.platform.has_disk() && session.platform.has_file_dialog() &&
      button_right(ui, row, "browse export", tr("Browse…"))) {
    session.choose_path(
        Choose::file_to_save, typed_path(trimmed(path_).empty() ? "figure.png" : path_),
        [this](Path file) {
          const bool was_confirmed = file.has_extension();
          path_ = (was_confirmed ? file : file.replace_extension(name_of(format_or_png(path_))))
                      .string();
          if (was_confirmed) path_to_replace_ = path_;
          saves_next_ = true;
        });
  }
  const auto typed = path_field_.draw(ui, "export path", row, path_, verbatim("figure.png"));
  if (typed.changed) path_ = path_field_.text();

  Box buttons = room.take_bottom(control_height, 8);
  const bool is_warned = !path_.empty() && path_ == path_to_replace_;
  if (is_warned)
    frame.canvas.paragraph(room, tr("That file exists. Replace it, or change the name."),
                           frame.canvas.caption().with(frame.canvas.theme.warning));
  const bool is_free = !session.jobs.is_busy(lane);
  const Message busy = tr("Another export is running");
  if (button_left(ui, buttons, "copy image", tr("Copy as image"),
                  {is_free ? tr("To paste into a slide") : busy, false, is_free}))
    copy_as_image(frame, language_.value_or(frame.canvas.language));
  const Message label = is_warned ? tr("Replace") : tr("Save");
  const bool is_pressed = button(
      ui, "save figure", buttons.take_right(std::max(110.0F, button_width(frame.canvas, label))),
      label, {is_free ? Message() : busy, true, is_free});
  const bool was_chosen = std::exchange(saves_next_, false) && !frame.window.is_popup_new;
  if (is_free && (is_pressed || typed.entered || was_chosen)) session.attempt([&] { save(frame); });
}

void ExportDialog::draw(Frame& frame) {
  Box room = dialog_card(frame, {1240, 690}, tr("Export"));
  Box side = room.take_right(420, 22);
  draw_preview(frame, room);
  Form form(frame.canvas, side,
            {setting::frames.label, tr("Exercises"), setting::title.label, setting::theme.label,
             setting::transparent.label, tr("Language"), tr("Format"), tr("Size"), tr("File")});
  draw_look(frame, form);
  draw_destination(frame, form, side);
}

}  // namespace permlens
