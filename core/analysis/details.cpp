#include "core/analysis/details.hpp"

#include <algorithm>

#include "core/analysis/survey.hpp"

namespace permlens {
namespace {

struct Work {
  const Snapshot& snapshot;
  const Details& earlier;
  Progress& progress;
  Details& details;

  [[nodiscard]] bool can_experiment() const {
    return snapshot.trace && survey_obstacle(snapshot).empty();
  }

  [[nodiscard]] std::shared_ptr<const Trace> run(
      Masks masks, const std::shared_ptr<const Trace>& similar) const {
    return snapshot.model.network->run(
        request_for(snapshot.document, std::make_shared<Masks>(std::move(masks))),
        similar ? similar.get() : snapshot.trace.get(), progress);
  }

  void steps() const {
    const StepsMode mode = snapshot.view().steps_mode;
    if (!snapshot.trace || mode == StepsMode::factorization) return;
    details.row_steps = explain_row(snapshot.trace, followed_head(snapshot), snapshot.focus());
    if (mode == StepsMode::grids)
      details.score_grids = score_grids(*snapshot.trace, followed_head(snapshot));
  }

  void heads() const {
    const Document& document = snapshot.document;
    if (!snapshot.trace) return;
    if (document.view.heads_mode == HeadsMode::thumbnails)
      details.thumbnails =
          make_thumbnails(*snapshot.trace, snapshot.stream(), document.view.sorted);
    if (document.view.heads_mode == HeadsMode::difference && document.pinned)
      details.pinned = run(masks_for(*document.sentence, *document.pinned), earlier.pinned);
  }

  void orders() const {
    const Document& document = snapshot.document;
    const View& view = document.view;
    if (view.orders_mode == OrdersMode::context) {
      details.context_position = snapshot.focus();
      details.context_shares =
          context_shares(snapshot.size(), snapshot.focus(),
                         std::clamp(view.accumulated, 1, most_accumulated), view.seed);
    } else if (view.orders_mode == OrdersMode::word_order && can_experiment()) {
      const auto masks_under = [&](const Order& order) {
        return masks_for(*document.sentence, {order, document.plan.predict, document.plan.recipe});
      };
      details.word_order = run_word_order_experiment(
          snapshot.trace, snapshot.focus(), view.depth, std::max(snapshot.head(), 0), masks_under,
          earlier.word_order ? &*earlier.word_order : nullptr, progress);
    }
  }

  void compare() const {
    details.schemes = make_schemes(snapshot);
    for (int index = 0; index < scheme_count && snapshot.view().compares_attention; ++index) {
      details.schemes[index].real = run_scheme(
          snapshot, details.schemes[index],
          earlier.schemes.empty() ? nullptr : earlier.schemes[index].real.get(), progress);
    }
    if (!can_experiment()) return;
    const Masks& masks = details.schemes[static_cast<int>(Scheme::Kind::xlnet)].masks;
    details.chained = run(masks, earlier.chained);
    details.independent = run(with_independent_targets(masks), details.chained);
  }

  void flow() const {
    const Document& document = snapshot.document;
    if (!snapshot.has_order()) return;
    const bool has_memory = !document.sentence->memory.empty();
    const LeakOptions options{has_memory ? EmptyRow::zero : document.empty_row,
                              document.view.replaced};
    const Masks& masks = *(details.diagnosed = snapshot.masks);
    const Diagnosis& diagnosis = details.diagnosis.emplace(diagnose(
        masks, options, masks.is_custom() ? std::optional(document.plan.order) : std::nullopt));

    // The selected target; failing that, one that leaks.
    const bool has_choice = document.view.row && masks.is_target(*document.view.row);
    const int fallback = diagnosis.leaks.empty()
                             ? (masks.targets().empty() ? 0 : masks.targets().back())
                             : diagnosis.leaks.front().target();
    const int target = details.traced_target = has_choice ? *document.view.row : fallback;
    if (can_experiment() && snapshot.trace_masks().is_target(target) &&
        std::ranges::count(options.replaced, target) == 0) {
      details.probe =
          probe_leak(*snapshot.trace, target, earlier.probe ? &*earlier.probe : nullptr, progress);
    }
  }
};

}  // namespace

HeadAddress followed_head(const Snapshot& snapshot) {
  const bool has_query = snapshot.trace_masks().is_target(snapshot.focus());
  return {has_query ? snapshot.stream() : Stream::content, snapshot.layer(),
          std::max(snapshot.head(), 0)};
}

std::shared_ptr<const Details> compute_details(const Snapshot& snapshot, const Details* earlier,
                                               Progress& progress) {
  if (snapshot.size() == 0) return nullptr;
  const Details nothing;
  auto details = std::make_shared<Details>();
  const Work work{snapshot, earlier != nullptr ? *earlier : nothing, progress, *details};
  switch (snapshot.view().figure) {
    case FigureKind::steps:
      work.steps();
      break;
    case FigureKind::heads:
      work.heads();
      break;
    case FigureKind::orders:
      work.orders();
      break;
    case FigureKind::compare:
      work.compare();
      break;
    case FigureKind::flow:
      work.flow();
      break;
    case FigureKind::masks:
    case FigureKind::attention:
      return nullptr;
  }
  return details;
}

}  // namespace permlens
