#include "app/gui/views.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/figures/compare.hpp"

namespace permlens {
namespace {

/// In the card of a scheme whose model is not loaded.
void offer_model(Frame& frame, const Box& place, int slot) {
  const PublishedModel& model = published_models[slot == 0 ? 3 : 2];
  const std::string name(model.name);
  frame.session.attempt([&] {
    const bool downloads = !find_cached_model(name);
    const std::string title = slot == 0 ? "GPT-2" : "BERT";
    const std::string label =
        downloads ? fmt::format("Download {} ({} MB)", title, model.megabytes) : "Load " + title;
    if (button(frame.ui, "compare " + title, place, label,
               {name, false, !frame.session.loader().is_busy()}))
      frame.session.add_compared_model(slot, name, downloads);
  });
}

}  // namespace

void draw_compare_panel(Frame& frame, Box controls, Box room) {
  bool shows_attention = frame.snapshot.view().compares_attention;
  if (!controls.is_empty()) {
    if (choice_of(frame.ui, "compared", controls.take_right(230, 12), {"Masks", "Real attention"},
                  shows_attention, {"", "Each scheme’s own model, on the same sentence"})) {
      frame.session.change_view([&](View& view) { view.compares_attention = shows_attention; });
    }
    if (shows_attention) draw_head_controls(frame, controls);
  }
  const auto vacancies = draw_compare(frame.canvas, room, frame.snapshot);
  for (int slot = 0; slot < count_of(vacancies) && !controls.is_empty(); ++slot) {
    if (!vacancies[slot].is_empty()) offer_model(frame, vacancies[slot], slot);
  }
}

}  // namespace permlens
