#include "core/export/export.hpp"

#include <cmath>

#include "core/export/page.hpp"
#include "core/export/worksheet.hpp"
#include "core/views/list.hpp"
#include "core/views/steps/settings.hpp"

namespace permlens {
namespace {

constexpr int most_frames = 128;
constexpr float usual_gif_pixels = 60e6F;  // in all frames together
constexpr float narrowest_gif = 1280;      // pixels

/// Formats without pages get a worksheet's side by side.
int sheets_across(Format format) { return has_pages(format) ? 1 : worksheet_page_count; }

std::vector<Settings> settings_of_frames(const Snapshot& snapshot) {
  Settings settings = snapshot.document().settings;
  std::vector<Settings> pages;
  settings.reset(setting::column);
  settings.reset(setting::term);
  if (settings[setting::frames] == Frames::stages) {
    if (!snapshot.can_run()) fail_with(snapshot.why_not_run());
    settings.set(setting::figure, "steps");
    if (settings[setting::steps_mode] == StepsMode::factorization)
      settings.set(setting::steps_mode, StepsMode::row);
    for (int stage = 0; stage < stage_count; ++stage)
      pages.emplace_back(settings).set(setting::stage, static_cast<Stage>(stage));
    return pages;
  }
  if (snapshot.sentence().objective == Objective::masked)
    fail(
        "BERT guesses all its masks at once, so there are no steps to save. Save the stages "
        "instead.");
  settings.set(setting::steps_mode, StepsMode::factorization);
  if (!view_of(settings).follows_row(settings)) settings.set(setting::figure, "steps");
  for (const int target : snapshot.masks().targets())
    pages.emplace_back(settings).set(setting::row, target);
  if (pages.empty() || count_of(pages) > most_frames) {
    fail(
        "A sequence has a page for each target, from 1 to {most}, and here there are {count}. "
        "Predict fewer of the last steps.",
        {{"most", most_frames}, {"count", pages.size()}});
  }
  return pages;
}

}  // namespace

Export::Export(Snapshot snapshot, Format format, const Graphics& graphics, Language language)
    : snapshot_(std::move(snapshot)),
      format_(format),
      graphics_(graphics),
      language_(std::move(language)),
      pages_{snapshot_.document().settings} {
  const Frames frames = snapshot_[setting::frames];
  if (frames == Frames::worksheet) {
    pages_.resize(worksheet_page_count / sheets_across(format));
    return;
  }
  if (frames != Frames::single) {
    if (!has_pages(format)) fail("A sequence needs a format with pages. Export it as PDF or GIF.");
    pages_ = settings_of_frames(snapshot_);
  }
  // In a sequence, a step that has no figure gets a page that says why.
  for (int index = 0; index < page_count(); ++index) {
    if (obstacle_to_export(snapshot_for(index)).empty()) return;
  }
  fail_with(obstacle_to_export(snapshot_for(0)));
}

Snapshot Export::snapshot_for(int index) const {
  return snapshot_.with_settings(pages_[index], snapshot_.other_models());
}

Point Export::smallest_size() const {
  if (snapshot_[setting::frames] != Frames::worksheet) return smallest_page_size(snapshot_for(0));
  return worksheet_page_size * Point(sheets_across(format_), 1);
}

float Export::usual_scale() const {
  const float scale = snapshot_[setting::scale];
  if (format_ != Format::gif || snapshot_.document().settings.changed().contains(&setting::scale))
    return scale;
  const Point size = smallest_size();
  const float fitting = std::sqrt(usual_gif_pixels / (size.x * size.y * as_float(page_count())));
  return std::min(scale, std::max(fitting, narrowest_gif / size.x));
}

Scene Export::worksheet_page(int index) const {
  const int across = sheets_across(format_);
  const Box sheet{0, 0, smallest_size().x, smallest_size().y};
  Canvas canvas(graphics_.shaper(language_), language_, Theme::of(snapshot_[setting::theme]),
                sheet.size());
  canvas.scene.background = snapshot_[setting::transparent] ? Color{} : canvas.theme.card;
  for (int column = 0; column < across; ++column)
    draw_worksheet_page(canvas, sheet.column(column, across), snapshot_, index + column);
  return std::move(canvas.scene);
}

Task<Scene> Export::page(int index, Progress& progress) {
  if (snapshot_[setting::frames] == Frames::worksheet) co_return worksheet_page(index);
  const double pass_share = snapshot_.trace() ? 0 : 0.1;
  Progress passing(progress, 0, pass_share);
  auto pass = snapshot_.with_pass(nullptr, passing);
  snapshot_ = co_await pass;
  Progress rest(progress, pass_share, 1);
  Work work(rest, passes_, std::nullopt, true);
  auto computing = compute_result(snapshot_for(index), work);
  const std::shared_ptr<const Result> result = co_await computing;
  co_return figure_page(*result, graphics_.shaper(language_), language_);
}

Task<std::string> Export::bytes(float scale, Progress& progress) {
  if (is_bitmap(format_)) check_image_size(smallest_size(), scale);  // before what may take long
  const std::unique_ptr<PageWriter> writer = graphics_.writer(format_, scale);
  const double share = 1.0 / page_count();
  for (int index = 0; index < page_count(); ++index) {
    Progress part(progress, index * share, (index + 0.8) * share);
    auto drawing = page(index, part);
    const Scene scene = co_await drawing;
    writer->add(scene);
    progress.report((index + 1) * share);
    co_await progress.pause();
  }
  co_return writer->finish();
}

}  // namespace permlens
