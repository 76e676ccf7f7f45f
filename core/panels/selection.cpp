#include "core/panels/selection.hpp"

#include "core/document/step_settings.hpp"

namespace permlens {
namespace {

int lowest_head(const View& view) { return view.declared.follows_one_score ? 0 : mean_of_heads; }

/// Masks are the same in every layer and head, so choosing one shows attention.
Edit select_in_model(const Snapshot& snapshot, const Setting<int>& which, int index) {
  if (!snapshot.can_run()) return edit::in_turn({});
  return [&which, index](Document& document) {
    document.settings.set(which, index);
    if (document.settings[setting::figure] == "masks")
      document.settings.set(setting::figure, "attention");
  };
}

}  // namespace

HeadAddress followed_head(const Snapshot& snapshot) {
  const bool has_query = snapshot.masks().is_target(snapshot.focus());
  return {has_query ? snapshot.stream() : Stream::content, snapshot.layer(),
          std::max(snapshot.head(), 0)};
}

int chosen_layer(const Snapshot& snapshot) {
  return std::clamp(snapshot[setting::layer], 0, snapshot.largest(&ModelInfo::layers) - 1);
}

int chosen_head(const View& view, const Snapshot& snapshot) {
  if (!snapshot.model().network) return 0;
  return std::clamp(snapshot[setting::head], lowest_head(view),
                    snapshot.largest(&ModelInfo::heads) - 1);
}

Edit step_selection(const Snapshot& snapshot, int steps) {
  if (snapshot.size() == 0) return edit::in_turn({});
  const Order& order = snapshot.masks().order();
  const int place = order.ranks()[snapshot.focus()] + (snapshot.row() ? steps : 0);
  return edit::select_row(order.positions()[std::clamp(place, 0, order.size() - 1)]);
}

Edit step_layer(const Snapshot& snapshot, int direction) {
  return select_in_model(
      snapshot, setting::layer,
      wrapped(chosen_layer(snapshot) + direction, snapshot.largest(&ModelInfo::layers)));
}

Edit step_head(const View& view, const Snapshot& snapshot, int direction) {
  const int lowest = lowest_head(view);
  const int count = snapshot.largest(&ModelInfo::heads) - lowest;
  return select_in_model(snapshot, setting::head,
                         lowest + wrapped(chosen_head(view, snapshot) - lowest + direction, count));
}

Edit select_stream(const View& view, const Snapshot& snapshot, Stream stream) {
  const Masks& masks = snapshot.masks();
  const bool needs_target = stream == Stream::query && view.declared.follows_one_score;
  if (!needs_target || masks.targets().empty() || masks.is_target(snapshot.focus()))
    return edit::set(setting::stream, stream);
  return edit::in_turn(
      {edit::set(setting::stream, stream), edit::set(setting::row, masks.targets().front())});
}

Timeline timeline_of(const View& view, const Snapshot& snapshot) {
  if (auto labels = view.stages(snapshot); !labels.empty()) {
    const std::vector<Stage> stages = shown_stages(snapshot.document().settings);
    return {std::move(labels),
            static_cast<int>(std::ranges::find(stages, snapshot[setting::stage]) - stages.begin())};
  }
  Timeline timeline{{}, snapshot.masks().order().ranks()[snapshot.focus()]};
  for (const int position : snapshot.masks().order().positions())
    timeline.labels.emplace_back(snapshot.tokens()[position].label);
  return timeline;
}

Edit go_to_stop(const View& view, const Snapshot& snapshot, int stop) {
  const Settings& settings = snapshot.document().settings;
  const Edit close_term = edit::set(setting::term, std::nullopt);
  if (view.stages(snapshot).empty())
    return edit::in_turn(
        {close_term, edit::select_row(snapshot.masks().order().positions()[stop])});
  return edit::in_turn({close_term, edit::set(setting::all_stages, shows_all_stages(settings)),
                        edit::set(setting::stage, shown_stages(settings)[stop])});
}

}  // namespace permlens
