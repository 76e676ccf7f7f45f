#include "core/views/figure.hpp"

#include "core/document/export_settings.hpp"

namespace permlens {
namespace {

/// `least` is the smallest need that a missing model stands in the way of.
Message obstacle_to_figure(const Snapshot& snapshot, Needs least) {
  const View& view = view_of(snapshot.document().settings);
  if (snapshot.size() == 0 || (!snapshot.can_run() && view.needs(snapshot) >= least))
    return snapshot.why_not_run();
  if (!view.shows(snapshot)) return why_not_with_given_attention();
  return view.obstacle(snapshot);
}

}  // namespace

Task<std::shared_ptr<const Result>> compute_result(Snapshot snapshot, Work& work) {
  const View& view = view_of(snapshot.document().settings);
  Message obstacle = obstacle_to_figure(snapshot, Needs::numbers);
  if (obstacle.empty() && !snapshot.trace() && view.needs(snapshot) == Needs::numbers)
    obstacle = tr("The model is running…");
  if (!obstacle.empty()) co_return notice_result(snapshot, obstacle);
  auto computing = view.make_result(snapshot, work);
  co_return co_await computing;
}

Message obstacle_to_export(const Snapshot& snapshot) {
  return obstacle_to_figure(snapshot, Needs::numbers_first);
}

Panels offered_panels(const Snapshot& snapshot) {
  if (snapshot.size() == 0) return {};
  const View& view = view_of(snapshot.document().settings);
  const auto line = [](const char* id, const Message& label, bool is_usual) {
    return Panel{.id = id,
                 .label = label,
                 .place = Panel::Place::above,
                 .detail = is_usual ? Detail::usual : Detail::extra};
  };
  Panels panels;
  if (snapshot.has_order() && !snapshot.masks().is_custom()) {
    panels = {line("order", tr("Order"), view.shows_order(snapshot)),
              line("sentence", tr("Sentence"), snapshot.fills_blanks()),
              line("formula", tr("Factorization"), false)};
    panels.back().answers = {Concealed::mask};
  }
  const Message obstacle = obstacle_to_figure(snapshot, Needs::numbers);
  for (Panel& panel : obstacle.empty() ? view.panels(snapshot) : Panels{notice_panel(obstacle)})
    panels.push_back(std::move(panel));
  return panels;
}

void check_panels(const Snapshot& snapshot, const PanelIds& ids, const Message& name) {
  const PanelIds offered = ids_of_panels(offered_panels(snapshot));
  for (const std::string& id : ids) parse_word(id, offered, name);
}

PanelIds named_panels(const Settings& settings) {
  PanelIds ids;
  for (const std::string panels = settings[setting::panels]; const auto id : split(panels, ',')) {
    if (!trimmed(id).empty()) ids.emplace_back(trimmed(id));
  }
  return ids;
}

}  // namespace permlens
