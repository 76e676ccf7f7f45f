#include "core/engine/export.hpp"

#include "core/draw/cairo_painter.hpp"
#include "core/engine/engine.hpp"
#include "core/figures/worksheet.hpp"

namespace permlens {
namespace {

constexpr int most_frames = 128;

/// Formats without pages get them side by side.
Pages worksheet_pages(const Snapshot& snapshot, Format format) {
  const int across = has_pages(format) ? 1 : worksheet_page_count;
  return {worksheet_page_count / across, [snapshot, across](int first) {
            const Box sheet{0, 0, worksheet_page_size.x * real(across), worksheet_page_size.y};
            Canvas canvas(Theme::of(snapshot.view().theme), sheet.size());
            canvas.scene.background = snapshot.view().transparent ? Color{} : canvas.theme.card;
            for (int index = 0; index < across; ++index)
              draw_worksheet_page(canvas, sheet.column(index, across), snapshot, first + index);
            return std::move(canvas.scene);
          }};
}

std::vector<View> views_of_frames(const Snapshot& snapshot, Frames frames) {
  View view = snapshot.view();
  if (frames == Frames::single) return {view};
  std::vector<View> views;
  view.column.reset();
  view.term.reset();
  if (frames == Frames::stages) {
    if (!snapshot.can_run()) throw Error(snapshot.why_not_run());
    view.figure = FigureKind::steps;
    if (view.steps_mode == StepsMode::factorization) view.steps_mode = StepsMode::row;
    for (int stage = 0; stage < stage_count; ++stage)
      views.emplace_back(view).stage = static_cast<Stage>(stage);
  } else {
    if (snapshot.document.sentence->objective == Objective::masked)
      fail(
          "BERT guesses all its masks at once, so there are no steps to save. Save the stages "
          "instead.");
    view.steps_mode = StepsMode::factorization;
    const bool ignores_the_row =
        view.figure == FigureKind::compare ||
        (view.figure == FigureKind::orders && view.orders_mode == OrdersMode::distribution);
    if (ignores_the_row) view.figure = FigureKind::steps;
    for (const int target : snapshot.masks->targets()) views.emplace_back(view).row = target;
  }
  if (views.empty() || count_of(views) > most_frames) {
    fail(
        "A sequence has a page for each target, from 1 to {}, and here there are {}. Predict fewer "
        "of the last steps.",
        most_frames, views.size());
  }
  return views;
}

}  // namespace

Pages pages_to_export(const Snapshot& snapshot, Format format, Progress& progress) {
  Frames frames = snapshot.view().frames;
  if (frames == Frames::worksheet) return worksheet_pages(snapshot, format);
  if (frames != Frames::single && !has_pages(format))
    fail("A sequence needs a format with pages. Export it as PDF or GIF.");
  const std::vector<View> views = views_of_frames(snapshot, frames);
  const auto latest = std::make_shared<Snapshot>(snapshot);
  latest->document.view = views[0];
  if (format == Format::png || format == Format::gif)  // before a computation that may be long
    check_image_size(smallest_page_size(*latest), views[0].scale);
  return {count_of(views), [views, &progress, latest](int index) {
            latest->document.view = views[index];
            *latest = completed(*latest, progress);
            progress.report(static_cast<double>(index) / count_of(views));
            return figure_page(*latest);
          }};
}

void export_figure(const Snapshot& snapshot, const Path& file, Progress& progress) {
  const Format format = format_of(file);
  write_file(file,
             encode(pages_to_export(snapshot, format, progress), format, snapshot.view().scale));
}

}  // namespace permlens
