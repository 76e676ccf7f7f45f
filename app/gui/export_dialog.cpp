#include "app/gui/export_dialog.hpp"

#include <cmath>

#include "app/gui/helpers.hpp"
#include "app/gui/sheet.hpp"
#include "core/draw/cairo_painter.hpp"
#include "core/engine/export.hpp"

namespace permlens {
namespace {

constexpr float label_width = 98;

/// What the window shows: without a model that is the masks, whichever button is on.
Snapshot as_shown(Snapshot snapshot) {
  if (!snapshot.can_run() && snapshot.view().figure == FigureKind::attention)
    snapshot.document.view.figure = FigureKind::masks;
  return snapshot;
}

Format format_or_png(const std::string& path) {
  try {
    return format_of(path);
  } catch (const Error&) {
    return Format::png;
  }
}

}  // namespace

void ExportDialog::draw_preview(Frame& frame, const Box& box) {
  Canvas& canvas = frame.canvas;
  const Point pixels = box.inset(10).size() / canvas.pixel;
  const std::string inputs = fmt::format("{} {} {}", frame.snapshot.revision, pixels.x, pixels.y);
  if (std::exchange(previewed_, inputs) != inputs) {
    previewer_.submit([this, pixels, snapshot = as_shown(frame.snapshot)](
                          Progress& progress) -> Worker::Delivery {
      Preview preview;
      try {
        const Scene page = pages_to_export(snapshot, Format::pdf, progress).draw(0);
        const Surface surface =
            rasterize(page, std::min(pixels.x / page.size.x, pixels.y / page.size.y));
        preview = {std::make_shared<CellImage>(CellImage{
                       cairo_image_surface_get_width(surface.get()),
                       cairo_image_surface_get_height(surface.get()), pixels_of(surface)}),
                   page.size};
      } catch (const Error& error) {
        preview.problem = error.what();
      }
      return [this, preview] { preview_ = preview; };
    });
  }
  frame.session.attempt([&] { previewer_.deliver(); });

  canvas.fill(box, canvas.theme.well, 10);
  if (!preview_.image)
    return canvas.notice(box, preview_.problem.empty() ? "Drawing the preview…" : preview_.problem);
  const Point size = Point(preview_.image->columns, preview_.image->rows) * canvas.pixel;
  const Box page = Box::around(box.centre(), size.x, size.y);
  if (frame.snapshot.view().transparent) canvas.hatch(page, 0);
  canvas.scene.marks.emplace_back(mark::Cells{page, preview_.image});
  canvas.frame(page.inset(-1), canvas.theme.border);
}

void ExportDialog::draw_look(Frame& frame, Box& room) {
  Ui& ui = frame.ui;
  View view = frame.snapshot.view();
  const auto row = [&](std::string_view label) {
    return form_row(frame.canvas, room, label, label_width);
  };
  const Frames before = view.frames;
  choice_of(ui, "frames", row("Save"), {"View", "Steps", "Stages", "Worksheet"}, view.frames,
            {"This view, with its selection", "A page for each step of the factorization",
             "A page for each stage of the selected score", "Exercises, then their answer key"});
  if (view.frames != before && view.frames != Frames::single && !has_pages(format_or_png(path_)))
    path_ = Path(path_).replace_extension("pdf").string();
  if (view.frames == Frames::worksheet) {
    view.seed = std::max(
        0, view.seed + stepper(ui, "seed", row("Exercises"), fmt::format("Sheet {}", view.seed),
                               {"Each number gives other exercises"}));
  }
  if (title_.draw(ui, "title", row("Title"), view.title, "None").changed)
    view.title = title_.text();
  choice_of(ui, "figure theme", row("Theme"), {"Light", "Dark", "Paper"}, view.theme);
  choice_of(ui, "background", row("Background"), {"Solid", "Transparent"}, view.transparent);

  auto format = format_or_png(path_);
  if (choice_of(ui, "format", row("Format"), {"PNG", "SVG", "PDF", "TikZ", "GIF"}, format))
    path_ = Path(path_).replace_extension(name_of(format)).string();
  const bool is_bitmap = format == Format::png || format == Format::gif;
  const Point size = preview_.page_size * view.scale;
  const std::string label =
      is_bitmap ? fmt::format("{:.0f} × {:.0f} pixels", size.x, size.y) : "Vector: any size";
  if (const int direction = stepper(ui, "scale", row("Size"), label, {"", false, is_bitmap}))
    view.scale = std::clamp(view.scale + 0.5F * real(direction), 0.5F, 8.0F);
  if (view != frame.snapshot.view()) frame.session.apply(action::SetView{view});
}

void ExportDialog::save(Frame& frame, const Path& file) {
  Session& session = frame.session;
  session.errands.submit(
      [&session, &shell = frame.shell, file,
       snapshot = as_shown(frame.snapshot)](Progress& progress) -> Worker::Delivery {
        export_figure(snapshot, file, progress);
        return [&session, &shell, file] {
          session.tell("Saved " + shown(file));
          if (shell.overlay == Overlay::export_figure) shell.overlay = Overlay::none;
        };
      });
}

void ExportDialog::draw_destination(Frame& frame, Box room) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const bool is_free = !session.errands.is_busy();
  Box row = form_row(frame.canvas, room, "File", label_width);
  const Box browse =
      has_file_dialog() ? row.take_right(button_width("Browse…"), control_gap) : Box{};
  const auto edit = path_field_.draw(ui, "export path", row, path_, "figure.png");
  if (edit.changed) path_ = path_field_.text();
  if (has_file_dialog() && button(ui, "Browse", browse, "Browse…", {"", false, is_free})) {
    session.errands.submit([this, start = path_](Progress& progress) -> Worker::Delivery {
      return [this, start,
              file = choose_path(Choose::file_to_save,
                                 typed_path(start.empty() ? "figure.png" : start),
                                 progress)]() mutable {
        if (!file) return;
        const bool was_confirmed = file->has_extension();
        path_ = (was_confirmed ? *file : file->replace_extension(name_of(format_or_png(start))))
                    .string();
        if (was_confirmed) path_to_replace_ = path_;
        saves_next_ = true;
      };
    });
  }

  Box buttons = room.take_bottom(control_height, 8);
  const bool is_warned = path_ == path_to_replace_;
  if (is_warned)
    frame.canvas.paragraph(room, "That file exists. Replace it, or change the name.",
                           frame.canvas.caption().with(frame.canvas.theme.warning));
  if (button_left(ui, buttons, "Copy as image", {"To paste into a slide", false, is_free})) {
    session.errands.submit(
        [&session, snapshot = as_shown(frame.snapshot)](Progress& progress) -> Worker::Delivery {
          copy_png_to_clipboard(encode_png(pages_to_export(snapshot, Format::pdf, progress).draw(0),
                                           snapshot.view().scale),
                                progress);
          return [&session] { session.tell("Copied the figure to the clipboard"); };
        });
  }
  const std::string label = !is_free ? "Working…" : (is_warned ? "Replace" : "Save");
  const bool is_pressed =
      button(ui, "Save figure", buttons.take_right(110), label, {"", true, is_free});
  if (!is_free || (!is_pressed && !edit.entered && !std::exchange(saves_next_, false))) return;
  session.attempt([&] {
    const Path file = typed_path(path_);
    format_of(file);
    const bool must_warn = exists(file) && !is_warned;
    path_to_replace_ = must_warn ? path_ : "";
    if (!must_warn) save(frame, file);
  });
}

void ExportDialog::draw(Frame& frame) {
  Box room = dialog_sheet(frame, {1240, 620}, "Export");
  Box side = room.take_right(420, 22);
  draw_preview(frame, room);
  draw_look(frame, side);
  draw_destination(frame, side);
}

}  // namespace permlens
