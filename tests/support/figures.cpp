#include "tests/support/figures.hpp"

#include "core/document/step_settings.hpp"
#include "core/native/writers.hpp"
#include "core/views/list.hpp"
#include "core/views/orders/orders.hpp"

namespace permlens::test {

std::vector<Settings> every_figure() {
  std::vector<Settings> all;
  for (const View* view : all_views()) {
    for (const std::string& figure : view->declared.figures) {
      Settings usual = settings_from({{"--figure", figure}, {"--samples", "10"}, {"--steps", "3"}});
      all.push_back(usual);
      for (const AnySetting* setting : view->declared.settings) {
        for (int word = 0; word < count_of(setting->words); ++word) {
          if (SettingValue(word) == setting->initial) continue;
          Settings& other = all.emplace_back(usual);
          other.set_value(*setting, word);
          if (setting->needs == nullptr) continue;
          other.set(setting::row, 1);
          other.set(setting::column, 2);
        }
      }
    }
  }
  return all;
}

std::string described(const Settings& settings) {
  std::string text = settings[setting::figure];
  for (const auto& [setting, value] : settings.changed()) {
    if (!setting->words.empty()) text += " " + setting->words[std::get<int>(value)];
  }
  return text;
}

std::vector<Language> every_export_language() {
  std::vector<Language> languages = Language::all();
  for (const Language& language : std::span(Language::all()).subspan(1))
    languages.push_back(Language::english_and(language));
  return languages;
}

namespace {

Box ink_of(const mark::Text& text) {
  const float length = text.shaped->width() * text.size, height = 0.72F * text.size;
  const Point at = text.baseline;
  return text.is_upright ? Box{at.x, at.y - height, length, height}
                         : Box{at.x - height, at.y - length, height, length};
}

Box joined_box(const Box& first, const Box& second) {
  if (first.is_empty() || second.is_empty()) return first.is_empty() ? second : first;
  const float x = std::min(first.x, second.x), y = std::min(first.y, second.y);
  return {x, y, std::max(first.right(), second.right()) - x,
          std::max(first.bottom(), second.bottom()) - y};
}

Box extent_of(const Mark& item) {
  if (const auto* text = std::get_if<mark::Text>(&item)) return ink_of(*text);
  if (const auto* shape = std::get_if<mark::Rectangle>(&item)) return shape->box;
  if (const auto* cells = std::get_if<mark::Cells>(&item)) return cells->box;
  Box extent;
  if (const auto* line = std::get_if<mark::Line>(&item)) {
    for (const Point point : line->points) extent = joined_box(extent, Box::around(point, 1, 1));
  }
  return extent;
}

/// A cell of a grid, or a whole grid that is one image.
bool is_grid_part(const Mark& item) {
  const auto* shape = std::get_if<mark::Rectangle>(&item);
  const auto* cells = std::get_if<mark::Cells>(&item);
  return (cells != nullptr && cells->image->rows > 1) ||
         (shape != nullptr && shape->fill.is_visible() &&
          std::abs(shape->box.width - shape->box.height) < 0.1F);
}

}  // namespace

std::string layout_faults(const Scene& scene, const Box& page) {
  // These are where lines of text are inked and where cells lie, less what a clip cuts away.
  std::vector<std::pair<Box, std::string>> boxes;
  std::vector<std::pair<Box, bool>> cells;
  std::vector<Box> clips{page.inset(-1e4F)};
  std::string faults;
  for (const Mark& item : scene.marks) {
    if (const auto* clip = std::get_if<mark::BeginClip>(&item)) clips.push_back(clip->box);
    if (std::holds_alternative<mark::EndClip>(item)) clips.pop_back();
    if (is_grid_part(item))
      cells.emplace_back(extent_of(item).intersected(clips.back()),
                         std::holds_alternative<mark::Cells>(item));
    const auto* text = std::get_if<mark::Text>(&item);
    if (text == nullptr || trimmed(text->shaped->text()).empty()) continue;
    boxes.emplace_back(ink_of(*text).intersected(clips.back()).inset(0.3F), text->shaped->text());
    if (text->is_cut) faults += text->shaped->text() + " is cut\n";
  }
  for (auto first = boxes.begin(); first != boxes.end(); ++first) {
    const Box& ink = first->first;
    if (ink.is_empty()) continue;
    if (ink.x < page.x || ink.y < page.y || ink.right() > page.right() ||
        ink.bottom() > page.bottom())
      faults += first->second + " is clipped\n";
    for (auto second = first + 1; second != boxes.end(); ++second) {
      if (!ink.intersected(second->first).is_empty())
        faults += first->second + " meets " + second->second + "\n";
    }
    // A cell's own number lies wholly inside it.
    for (const auto& [cell, is_image] : cells) {
      const Box shared = ink.intersected(cell);
      if (shared.is_empty() ||
          (!is_image && shared.width > ink.width - 1 && shared.height > ink.height - 1))
        continue;
      faults += first->second + " lies over a grid\n";
      break;
    }
  }
  return faults.substr(0, 300);
}

std::string contrast_faults(const Scene& scene, const Theme& theme) {
  std::string faults;
  for (auto item = scene.marks.begin(); item != scene.marks.end(); ++item) {
    const auto* text = std::get_if<mark::Text>(&*item);
    if (text == nullptr || text->color == theme.line) continue;
    const Point centre = ink_of(*text).centre();
    Color beneath = scene.background;
    for (const Mark& earlier : std::span(scene.marks.begin(), item)) {
      if (!extent_of(earlier).contains(centre)) continue;
      if (const auto* shape = std::get_if<mark::Rectangle>(&earlier))
        beneath = mixed(beneath, {shape->fill.red, shape->fill.green, shape->fill.blue, 255},
                        as_float(shape->fill.alpha) / 255);
      if (const auto* cells = std::get_if<mark::Cells>(&earlier);
          cells != nullptr && cells->image->rows == 1)
        beneath = cells->image->colors[static_cast<int>(
            (centre.x - cells->box.x) / cells->box.width * as_float(cells->image->columns))];
    }
    if (const float ratio = contrast(text->color, beneath); ratio < 4.5F)
      faults += fmt::format("{} has {:.2f}\n", text->shaped->text(), ratio);
  }
  return faults.substr(0, 300);
}

ArrangedFigure::ArrangedFigure(const Result& result, Point window, const Language& language,
                               ThemeKind theme, int turn)
    : canvas(native_graphics().shaper(language), language, Theme::of(theme),
             medium::for_window(window), window, 1) {
  // The sentence, the order and the tabs take about this much. Nothing is to be clipped below.
  room = {16, 0, window.x - 32, std::max(window.y - 420, 200.0F)};
  canvas.is_described = true;
  Box rest = room;
  Arrangement arrangement(canvas, result.panels, result, room.width);
  turns = std::max(1, count_of(arrangement.main_panels()) - arrangement.shown_count() + 1);
  arrangement.show_from(turn);

  arrangement.draw_lead(rest);
  arrangement.draw_rest(rest);
  room.height = rest.y;
  placed = arrangement.placed();
}

std::string ArrangedFigure::faults() const {
  std::string all = layout_faults(canvas.scene, room.inset(-1));
  for (const auto& [panel, card, picture, corner, is_waiting] : placed) {
    if (panel->place == Panel::Place::words || panel->id == "figure") continue;
    Box drawn;
    for (const Mark& item : canvas.scene.marks) {
      const Box extent = extent_of(item);
      if (extent != card && picture.contains(extent.centre()))
        drawn = joined_box(drawn, extent.intersected(picture));
    }
    if (const float share = drawn.width * drawn.height / (picture.width * picture.height);
        share < 0.5F)
      all += fmt::format("{} fills {:.0f}% of {:.0f} x {:.0f}\n", panel->id, 100 * share,
                         picture.width, picture.height);
  }
  return all;
}

}  // namespace permlens::test
