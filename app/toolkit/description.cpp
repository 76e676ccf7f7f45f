#include "app/toolkit/description.hpp"

#include "core/base/strings.hpp"

namespace permlens {
namespace {

constexpr int most_table_side = 16;
constexpr int most_spots = 200;  // An area tells of no more than these, beside its tables.

std::string truth(bool is_true) { return is_true ? "true" : "false"; }

Element element_of(const Language& language, const Control& control, const Box& box) {
  const bool has_own_name =
      control.role != Role::radio && control.role != Role::stepper && !control.name.empty();
  Element element{.role = "button",
                  .name = language.text(has_own_name ? control.name : control.label),
                  .id = control.id,
                  .box = box};
  const Message about =
      control.role == Role::field ? control.hint : sentences({control.note, control.hint});
  if (!about.empty()) element.states["description"] = language.text(about);
  if (!control.is_enabled) element.states["disabled"] = "true";
  const auto become = [&](const char* role, const char* state) {
    element.role = role;
    element.states[state] = truth(control.is_on);
  };
  if (control.role == Role::toggle || control.role == Role::chip) become("button", "pressed");
  if (control.role == Role::lever) become("switch", "checked");
  if (control.role == Role::radio) become("radio", "checked");
  if (control.role == Role::tab) become("tab", "selected");
  if (control.role == Role::menu_item && control.is_on) become("button", "current");
  if (control.role == Role::field) {
    element.role = "textbox";
    element.text = language.text(control.note);
  }
  return element;
}

/// Radio buttons, tabs and a stepper's halves go into a group with their neighbours of that name.
std::vector<Element> control_elements(const Language& language,
                                      const std::vector<PlacedControl>& controls) {
  const std::map<Role, std::string> groups{
      {Role::radio, "radiogroup"}, {Role::tab, "tablist"}, {Role::stepper, "group"}};
  std::vector<Element> elements;
  for (const auto& [control, box] : controls) {
    Element element = element_of(language, control, box);
    const auto group = groups.find(control.role);
    if (group == groups.end()) {
      elements.push_back(std::move(element));
      continue;
    }
    if (control.role == Role::tab) element.name = language.text(control.label);
    const std::string name = language.text(control.name);
    if (elements.empty() || elements.back().role != group->second || elements.back().name != name)
      elements.push_back({.role = group->second, .name = name, .box = box});
    elements.back().children.push_back(std::move(element));
  }
  return elements;
}

class AreaDescriber {
 public:
  AreaDescriber(const Canvas& canvas, const Area& area, std::optional<Spot> spot)
      : language_(canvas.language), area_(area), regions_(regions_of(canvas, area)), spot_(spot) {}

  [[nodiscard]] Element element() const {
    Element whole{
        .role = "group", .name = language_.text(area_.name), .id = area_.id, .box = area_.box};
    std::vector<std::string> words = area_.words;
    if (!words.empty() && words[0] == whole.name) {
      whole.children.push_back(
          {.role = "heading", .states = {{"level", "2"}}, .text = words[0], .box = area_.box});
      words.erase(words.begin());
    }
    if (!words.empty())
      whole.children.push_back(
          {.role = "paragraph", .text = joined(words, "\n"), .box = area_.box});
    for (int index = 0; index < count_of(regions_); ++index) {
      const Region& region = regions_[index];
      if (!region.row_names.empty()) {
        whole.children.push_back(table(index));
        continue;
      }
      // A strip of many like cells, such as a vector, is told only where the keyboard is.
      const bool is_here = spot_ && spot_->region == index;
      const bool is_long = region.rows * region.columns > most_table_side;
      if (is_here && (is_long || count_of(whole.children) >= most_spots))
        whole.children.push_back(cell(*spot_, false));
      for (int place = 0; !is_long && place < region.rows * region.columns &&
                          count_of(whole.children) < most_spots;
           ++place)
        whole.children.push_back(
            cell({index, place / region.columns, place % region.columns}, false));
    }
    return whole;
  }

 private:
  [[nodiscard]] Element cell(Spot spot, bool is_in_table) const {
    const Box box = spot.box(regions_);
    const Hit hit = regions_[spot.region].hit(box.centre());
    return {.role = is_in_table ? "gridcell" : (hit.click ? "button" : "note"),
            .id = spot.id_in(area_.id),
            .text = language_.text(hit.explanation),
            .box = box};
  }

  [[nodiscard]] Element table(int index) const {
    const Region& region = regions_[index];
    const Spot centre = spot_ && spot_->region == index ? *spot_ : Spot();
    const auto range = [](int around, int count) {
      const int first =
          std::clamp(around - most_table_side / 2, 0, std::max(0, count - most_table_side));
      return std::pair(first, std::min(first + most_table_side, count));
    };
    const auto [top, bottom] = range(centre.row, region.rows);
    const auto [left, right] = range(centre.column, region.columns);
    Element grid{.role = "grid",
                 .name = language_.text(area_.name),
                 .states = {{"rowcount", std::to_string(region.rows + 1)},
                            {"colcount", std::to_string(region.columns + 1)}},
                 .box = region.box};
    // The row and the column before the first hold the names, and ARIA counts from 1.
    for (int row = top - 1; row < bottom; ++row) {
      const bool is_heading = row < top;
      Element line{.role = "row",
                   .states = {{"rowindex", std::to_string(is_heading ? 1 : row + 2)}},
                   .box = region.box};
      line.children.push_back(
          {.role = is_heading ? "columnheader" : "rowheader",
           .states = {{"colindex", "1"}},
           .text = is_heading ? language_.text(tr("this token")) : region.row_names[row]});
      for (int column = left; column < right; ++column) {
        line.children.push_back(
            is_heading ? Element{.role = "columnheader", .text = region.column_names[column]}
                       : cell({index, row, column}, true));
        line.children.back().states["colindex"] = std::to_string(column + 2);
      }
      grid.children.push_back(std::move(line));
    }
    return grid;
  }

  const Language& language_;
  const Area& area_;
  std::span<const Region> regions_;
  std::optional<Spot> spot_;
};

}  // namespace

std::vector<Element> describe(const Canvas& canvas, const std::vector<PlacedControl>& controls,
                              const std::string& focus, Spot spot) {
  std::vector<Element> elements;
  for (const Area& area : canvas.areas)
    elements.push_back(
        AreaDescriber(canvas, area,
                      area.id == focus ? spot.within(regions_of(canvas, area)) : std::nullopt)
            .element());
  std::ranges::move(control_elements(canvas.language, controls), std::back_inserter(elements));
  std::ranges::stable_sort(elements, {},
                           [](const Element& element) { return reading_place(element.box); });
  return elements;
}

}  // namespace permlens
