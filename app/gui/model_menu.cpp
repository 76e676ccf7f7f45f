#include "app/gui/helpers.hpp"
#include "app/gui/menus.hpp"
#include "app/gui/sheet.hpp"
#include "core/checkpoint/hub_cache.hpp"

namespace permlens {
namespace {

constexpr float line = 32;
constexpr int most_entries = 11;

void choose(Frame& frame, const std::string& name, bool downloads) {
  frame.session.switch_model(name, downloads);
  frame.shell.overlay = Overlay::none;
}

}  // namespace

void ModelMenu::list_models() {
  entries_ = {{std::string(bundled_model), "Bundled XLNet", "small; knows some English"},
              {std::string(no_model), "No model", "masks only, for any language"}};
  for (const PublishedModel& model : published_models) {
    const std::string name(model.name);
    const bool is_here = find_cached_model(name).has_value();
    entries_.push_back(
        {name, name,
         fmt::format("{} {} MB", is_here ? "downloaded," : "download about", model.megabytes),
         !is_here});
  }
  for (const std::string& name : cached_models(model_types())) {
    if (count_of(entries_) < most_entries && std::ranges::count(entries_, name, &Entry::name) == 0)
      entries_.push_back({name, name, "in your Hugging Face cache"});
  }
}

void ModelMenu::draw_typed(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const Box browse =
      has_file_dialog() ? row.take_right(button_width("Browse…"), control_gap) : Box{};
  const Box open = row.take_right(button_width("Download"), control_gap);
  const auto edit = name_.draw(ui, "model name", row, typed_, "A folder, or a Hugging Face name");
  if (edit.changed) typed_ = name_.text();
  session.attempt([&] {
    const std::string name(trimmed(typed_));
    std::error_code absent;
    const bool is_name = is_hub_name(name) && !exists(Path(name), absent);
    const bool downloads = is_name && !find_cached_model(name);
    if (button(ui, "Open", open, downloads ? "Download" : "Open", {"", true, !name.empty()}) ||
        edit.entered)
      choose(frame, is_name ? name : typed_path(name).string(), downloads);
  });
  if (!has_file_dialog() ||
      !button(ui, "Browse", browse, "Browse…", {"", false, !session.errands.is_busy()}))
    return;
  frame.shell.overlay = Overlay::none;
  session.errands.submit([&session](Progress& progress) -> Worker::Delivery {
    return [&session, folder = choose_path(Choose::folder, ".", progress)] {
      if (folder) session.switch_model(folder->string());
    };
  });
}

void ModelMenu::draw(Frame& frame) {
  const bool has_just_opened = std::ranges::count(frame.ui.memory.tab_order, "model name") == 0;
  if (has_just_opened) frame.session.attempt([&] { list_models(); });
  Box room = menu_sheet(frame, {540, line * real(count_of(entries_)) + 10 + control_height});
  for (const Entry& entry : entries_) {
    if (menu_item(frame.ui, entry.name, room.take_top(line), entry.title, entry.note,
                  entry.name == frame.snapshot.document.sentence->model))
      choose(frame, entry.name, entry.downloads);
  }
  draw_typed(frame, room.take_bottom(control_height));
}

}  // namespace permlens
