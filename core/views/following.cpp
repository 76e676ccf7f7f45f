#include "core/views/following.hpp"

#include "core/document/step_settings.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

std::vector<Message> stages_on_screen(const Snapshot& snapshot) {
  return view_of(snapshot.document().settings).stages(snapshot);
}

}  // namespace

HeadAddress followed_head(const Snapshot& snapshot) {
  const bool has_query = snapshot.masks().is_target(snapshot.focus());
  return {has_query ? snapshot.stream() : Stream::content, snapshot.layer(),
          std::max(snapshot.head(), 0)};
}

Timeline timeline_of(const Snapshot& snapshot) {
  if (auto stages = stages_on_screen(snapshot); !stages.empty())
    return {std::move(stages), static_cast<int>(snapshot[setting::stage])};
  Timeline timeline{{}, snapshot.masks().order().ranks()[snapshot.focus()]};
  for (const int position : snapshot.masks().order().positions())
    timeline.labels.emplace_back(snapshot.tokens()[position].label);
  return timeline;
}

Edit go_to_stop(const Snapshot& snapshot, int stop) {
  return edit::in_turn({edit::set(setting::term, std::nullopt),
                        !stages_on_screen(snapshot).empty()
                            ? edit::set(setting::stage, static_cast<Stage>(stop))
                            : edit::select_row(snapshot.masks().order().at(Step{stop}).index)});
}

}  // namespace permlens
