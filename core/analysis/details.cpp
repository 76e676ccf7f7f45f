#include "core/analysis/details.hpp"

namespace permlens {

HeadAddress followed_head(const Snapshot& snapshot) {
  const bool has_query = snapshot.trace_masks().is_target(snapshot.focus());
  return {has_query ? snapshot.view().stream : Stream::content, snapshot.layer(),
          std::max(snapshot.head(), 0)};
}

std::shared_ptr<const Details> compute_details(const Snapshot& snapshot, const Details* earlier,
                                               Progress& progress) {
  const View& view = snapshot.view();
  const Document& document = snapshot.document;
  if (!snapshot.trace) return nullptr;
  auto details = std::make_shared<Details>();
  if (view.figure == FigureKind::steps && view.steps_mode != StepsMode::factorization) {
    details->row_steps = explain_row(snapshot.trace, followed_head(snapshot), snapshot.focus());
    if (view.steps_mode == StepsMode::grids)
      details->score_grids = score_grids(*snapshot.trace, followed_head(snapshot));
  } else if (view.figure == FigureKind::heads && view.heads_mode == HeadsMode::thumbnails) {
    details->thumbnails = make_thumbnails(*snapshot.trace, view.stream, view.sorted);
  } else if (view.figure == FigureKind::heads && view.heads_mode == HeadsMode::difference &&
             document.pinned) {
    const Request request = request_for(
        document, std::make_shared<Masks>(masks_for(*document.sentence, *document.pinned)));
    details->pinned = snapshot.model.network->run(
        request,
        earlier != nullptr && earlier->pinned ? earlier->pinned.get() : snapshot.trace.get(),
        progress);
  } else {
    return nullptr;
  }
  return details;
}

}  // namespace permlens
