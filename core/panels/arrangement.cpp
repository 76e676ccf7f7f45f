#include "core/panels/arrangement.hpp"

#include <numeric>

#include "core/charts/formula.hpp"

namespace permlens {
namespace {

using Place = Panel::Place;

/// A squarish picture gains nothing once it is this much wider than its natural shape.
constexpr float most_stretch = 1.3F;
/// A picture's title and legend make it this much higher than it is wide.
constexpr float beyond_square = 90;

/// A wide chart that is given less than its natural width keeps this height.
constexpr float usual_height = 460;

bool stands_in_row(const Panel& panel) { return panel.place != Place::above; }

float natural_height(const Panel& panel, float width) {
  if (width < panel.least.x && panel.stacked_height > 0) return panel.stacked_height;
  const float in_proportion = std::max(panel.natural.y * width / panel.natural.x, usual_height);
  return std::max(panel.least.y, std::min({panel.natural.y, in_proportion, width + beyond_square}));
}

/// The widths inside the cards. All get their least, then as much of their natural width as there
/// is, and then the pictures grow. Where pictures gain nothing, words get the rest.
std::vector<float> share_width(const std::vector<const Panel*>& panels, float width, float height) {
  std::vector<float> widths(panels.size());
  const auto grow = [&](const auto& limit_of) {
    const float spare = width - std::accumulate(widths.begin(), widths.end(), 0.0F);
    float wanted = 0;
    for (int index = 0; index < count_of(panels); ++index)
      wanted += std::max(0.0F, limit_of(*panels[index]) - widths[index]);
    for (int index = 0; index < count_of(panels) && wanted > 0; ++index)
      widths[index] += std::max(0.0F, limit_of(*panels[index]) - widths[index]) *
                       std::clamp(spare / wanted, 0.0F, 1.0F);
  };
  const auto useful = [&](const Panel& panel, float wish) {
    const bool is_square = panel.place != Place::words && panel.natural.x < 1.3F * panel.natural.y;
    return is_square ? std::min(wish, most_stretch * height * panel.natural.x / panel.natural.y)
                     : wish;
  };
  grow([](const Panel& panel) { return panel.least.x; });
  grow([&](const Panel& panel) { return useful(panel, panel.natural.x); });
  grow([&](const Panel& panel) {
    return panel.place == Place::words ? 0 : useful(panel, 4 * panel.natural.x);
  });
  grow([&](const Panel& panel) { return panel.place == Place::words ? width : 0; });
  return widths;
}

/// Takes the card's title, with its note or formula, off the top of `room`, and leaves its `corner`
/// free. Returns whether the note went below the title.
bool draw_heading(Canvas& canvas, Box& room, const Card& card, Point corner, bool is_note_below) {
  const float top = room.y;
  if (card.title.empty() || canvas.is_bare) {
    room.take_top(corner.y);
    return false;
  }
  Box words = room;
  words.take_right(corner.x, corner.x > 0 ? space::usual : 0);
  words.take_top(std::max(0.0F, (corner.y - canvas.heading().line_height()) / 2));
  words.take_left(canvas.text(Box(words).take_top(canvas.heading().line_height()), card.number,
                              canvas.caption()),
                  card.number.empty() ? 0 : space::usual);
  const Box beside =
      canvas.title(words, card.title,
                   canvas.heading().with(card.hue.is_visible() ? card.hue : canvas.theme.ink));
  room.take_top(std::max(words.y - top, corner.y));
  if (formula_width(canvas, card.formula, canvas.label()) <= beside.width)
    draw_formula(canvas, beside, card.formula, canvas.label().with(Weight::regular).right());
  is_note_below = !card.note.empty() &&
                  (is_note_below || canvas.width_of(card.note, canvas.caption()) > beside.width);
  if (!is_note_below) {
    canvas.text(beside, card.note, canvas.caption().right());
  } else {
    canvas.prose(room, card.note, canvas.caption());
  }
  room.take_top(space::tight);
  return is_note_below;
}

}  // namespace

float least_width(const Medium& medium, std::span<const Panel> panels) {
  float width = -medium.gap;
  for (const Panel& panel : panels)
    width += stands_in_row(panel) ? panel.least.x + 2 * medium.padding.x + medium.gap : 0;
  return width;
}

float least_height(std::span<const Panel> panels) {
  float lines = 0;
  float row = 0;
  for (const Panel& panel : panels) {
    if (stands_in_row(panel)) row = std::max(row, panel.least.y);
    if (!stands_in_row(panel) && panel.card) lines += panel.least.y;
  }
  return lines + row;
}

Point natural_size(const Medium& medium, std::span<const Panel> panels) {
  constexpr float widest_page = 3000;
  constexpr float width_of_lines_alone = 1000;
  Point size{-medium.gap, 0};
  // Beside a long row of pictures, words would make the page too wide to print. They go below.
  const bool is_long_row = std::ranges::count(panels, Place::main, &Panel::place) > 3;
  for (const Panel& panel : panels) {
    if (is_long_row ? panel.place == Place::main : stands_in_row(panel))
      size = {size.x + panel.natural.x + medium.gap, std::max(size.y, panel.natural.y)};
  }
  return {size.x > 0 ? std::min(size.x, widest_page) : width_of_lines_alone, size.y};
}

std::vector<Panels> pages_of_panels(const Medium& medium, const Panels& panels, float width) {
  Panels lines;
  Panels row;
  for (const Panel& panel : panels) (stands_in_row(panel) ? row : lines).push_back(panel);
  const auto fits = [&](int first, int end) {
    return least_width(medium, std::span(row).subspan(first, end - first)) <= width;
  };
  std::vector<Panels> pages;
  for (int first = 0, end = 1; first < count_of(row); first = end++) {
    while (end < count_of(row) && fits(first, end + 1)) ++end;
    while (first > 0 && fits(first - 1, end)) --first;
    Panels& page = pages.emplace_back(lines);
    page.insert(page.end(), row.begin() + first, row.begin() + end);
  }
  return pages;
}

Arrangement::Arrangement(Canvas& canvas, const Panels& panels, const Snapshot& result, float width,
                         const Snapshot* latest_pass)
    : canvas_(canvas) {
  Items others;
  for (const Panel& panel : panels) {
    if (!panel.card) continue;
    const bool is_covered = panel.gives_away(canvas.concealed) && !panel.conceals_itself;
    Card card{.draw = [&panel](Canvas& on, Box& room) {
      draw_cover(on, room.take_top(room.height), panel.label);
    }};
    if (!is_covered)
      card = panel.card(
          canvas, panel.detail == Detail::live && latest_pass != nullptr ? *latest_pass : result);
    if ((card.is_idle && panels.size() > 1) || (is_covered && !stands_in_row(panel))) continue;
    (panel.place == Place::above ? lines_ : (panel.place == Place::main ? mains_ : others))
        .push_back({&panel, std::move(card)});
  }

  float spare = width + canvas.medium.gap;
  const auto admits = [&](const Item& item) {
    const float needed = least_width(canvas.medium, {item.panel, 1}) + canvas.medium.gap;
    if (needed > spare + 0.01F && spare < width + canvas.medium.gap) return false;
    spare -= needed;
    return true;
  };
  while (shown_count_ < count_of(mains_) && admits(mains_[shown_count_])) ++shown_count_;
  auto current =
      std::ranges::find_if(mains_, [](const Item& item) { return item.card.is_current; });
  if (current == mains_.end())
    current = std::ranges::find_if(mains_, [](const Item& item) { return item.panel->is_current; });
  if (current != mains_.end() && canvas.medium.is_live())
    show_from(static_cast<int>(current - mains_.begin()) - shown_count_ + 1);
  // Words hold the verdict, so they have the first claim to a place, though they stand last.
  for (auto item = others.rbegin(); item != others.rend(); ++item) {
    const bool is_beside = below_.empty() && admits(*item);
    is_beside ? beside_.insert(beside_.begin(), std::move(*item))
              : below_.insert(below_.end(), std::move(*item));
  }
  leave_out_repeated_titles();
}

std::vector<const Panel*> Arrangement::main_panels() const {
  std::vector<const Panel*> panels(mains_.size());
  std::ranges::transform(mains_, panels.begin(), &Item::panel);
  return panels;
}

/// A picture needs no title if the words beside it have the same one.
void Arrangement::leave_out_repeated_titles() {
  for (const Item& words : beside_) {
    for (Item& item : mains_) {
      if (canvas_.language.text(item.card.title) == canvas_.language.text(words.card.title))
        item.card.title = {};
    }
  }
}

/// Inside the cards.
float Arrangement::row_height(const Items& items, const std::vector<float>& widths,
                              const Box& room) const {
  const Medium& medium = canvas_.medium;
  const float offered = room.height - 2 * medium.padding.y;

  float least = 0;
  float natural = 0;
  for (int index = 0; index < count_of(items); ++index) {
    const Panel& panel = *items[index].panel;
    least = std::max(least, panel.least.y);
    natural = std::max(natural, panel.place == Place::words && items.size() == 1
                                    ? panel.natural.y
                                    : natural_height(panel, widths[index]));
  }
  if (medium.overflow == Overflow::further_pages) return std::min(offered, natural);
  // A picture can be seen whole with the order above it, unless its parts stand one below another.
  const bool is_stacked = widths[0] < items[0].panel->least.x && items[0].panel->stacked_height > 0;
  const float screen = is_stacked ? natural : canvas_.scene.size.y - 116;
  if (medium.overflow == Overflow::grow || !placed_.empty())
    return std::max(least, std::min(natural, screen));
  return std::clamp(offered, least,
                    below_.empty()
                        ? std::max(least, std::min(1.4F * natural, widths[0] + 2 * beyond_square))
                        : natural);
}

void Arrangement::draw_row(Box& room, Items items) {
  const Medium& medium = canvas_.medium;
  std::vector<const Panel*> panels(items.size());
  std::ranges::transform(items, panels.begin(), &Item::panel);
  const float around = 2 * medium.padding.x + medium.gap;
  const float inside = room.width + medium.gap - around * as_float(count_of(items));
  const float height = row_height(items, share_width(panels, inside, inside), room);
  std::vector<float> widths = share_width(panels, inside, height);

  const float spare = inside - std::accumulate(widths.begin(), widths.end(), 0.0F);
  if (medium.overflow == Overflow::further_pages) room.take_top((room.height - height) / 2);
  Box row = Box{room.x, room.y, room.width, height + 2 * medium.padding.y}.inset(spare / 2, 0);
  const auto mains = static_cast<int>(std::ranges::count(panels, Place::main, &Panel::place));
  const float mains_width = std::accumulate(widths.begin(), widths.begin() + mains, 0.0F) +
                            around * as_float(mains) - medium.gap;
  float bottom = row.y;
  if (mains > 0)
    bottom = draw_mains(row.take_left(mains_width, medium.gap), std::span(items).first(mains));
  for (int index = mains; index < count_of(items); ++index)
    bottom =
        std::max(bottom, draw_card(row.take_left(widths[index] + 2 * medium.padding.x, medium.gap),
                                   items[index], {}, items.size() == 1));
  room.take_top(bottom - room.y, medium.gap);
}

float Arrangement::draw_mains(Box box, std::span<Item> items) {
  const Medium& medium = canvas_.medium;
  const float bottom = box.bottom();
  const int count = count_of(items);
  if (count > 1 && std::ranges::all_of(items, [&](const Item& item) {
        return is_same_legend(canvas_, item.card.legend, items[0].card.legend);
      })) {
    draw_legend(canvas_, box, items[0].card.legend);
    for (Item& item : items) item.card.legend.clear();
  }
  const auto tile = [&](int index, int rows) {
    const int across = (count + rows - 1) / rows;
    return box.row(index / across, rows, medium.gap).column(index % across, across, medium.gap);
  };
  const auto size_in = [&](int rows) {
    const Box inside = tile(0, rows).inset(medium.padding.x, medium.padding.y);
    return inside.height < items[0].panel->least.y && rows > 1
               ? 0
               : std::min(inside.width, inside.height - beyond_square);
  };
  const int rows = size_in(2) > size_in(1) && count > 1 ? 2 : 1;

  Margins margins;
  Canvas ruler(canvas_.shaper, canvas_.language, canvas_.theme, medium, canvas_.scene.size);
  ruler.is_bare = canvas_.is_bare;
  for (const Item& item : items) {
    Box inside = tile(0, rows).inset(medium.padding.x, medium.padding.y);
    const float top = inside.y;
    const bool is_note_below =
        draw_heading(ruler, inside, item.card, corner_size(inside.width), false);
    margins = {std::max(margins.heading, inside.y - top),
               std::max(margins.legend, legend_height(canvas_, item.card.legend, inside.width)),
               margins.is_note_below || is_note_below};
  }
  for (int index = 0; index < count; ++index)
    draw_card(tile(index, rows), items[index], margins, false);
  return bottom;
}

float Arrangement::draw_card(Box box, const Item& item, Margins margins, bool hugs_words) {
  const Panel& panel = *item.panel;
  const Card& card = item.card;
  const std::size_t sheet = canvas_.scene.marks.size();
  Box room = canvas_.card(box);
  const bool has_sheet = canvas_.scene.marks.size() > sheet;
  const Box inside = room;
  canvas_.begin_area(panel.id + " panel", card.title.empty() ? panel.label : card.title);
  const Point corner = corner_size(inside.width);
  const int tables = count_of(canvas_.scene.tables);
  draw_heading(canvas_, room, card, corner, margins.is_note_below);
  room.take_top(std::max(0.0F, inside.y + margins.heading - room.y));
  draw_legend(canvas_, room, card.legend);
  room.take_bottom(std::max(0.0F, room.bottom() - inside.bottom() + margins.legend));
  const Box picture = room;
  card.draw(canvas_, room);
  if (count_of(canvas_.scene.tables) > tables && !canvas_.is_bare)
    canvas_.scene.tables.back().title = canvas_.language.text(card.title);
  if (panel.place == Place::words) {
    // Only now is it known how high the words are, so the card beneath them is fitted afterwards.
    const float used = room.y + canvas_.medium.padding.y - box.y;
    box.height = hugs_words ? used : std::max(box.height, used);
    if (has_sheet) std::get<mark::Rectangle>(canvas_.scene.marks[sheet]).box = box;
  }
  canvas_.end_area(box);
  placed_.push_back(
      {&panel, box, picture, Box(inside).take_top(corner.y).take_right(corner.x), card.is_waiting});
  return box.bottom();
}

void Arrangement::draw_lead(Box& room) {
  for (const auto& [panel, card] : lines_) {
    const Box start = room;
    canvas_.begin_area(panel->id + " panel", panel->label);
    card.draw(canvas_, room);
    canvas_.end_area({start.x, start.y, start.width, room.y - start.y});
    room.take_top(std::clamp(canvas_.medium.gap / 3, space::tight, space::loose));
  }
  // Paper wraps its main panels into rows that are about equally full.
  const bool wraps =
      canvas_.medium.overflow == Overflow::grow && !canvas_.medium.is_live() && !mains_.empty();
  const int rows = wraps ? (count_of(mains_) + shown_count_ - 1) / shown_count_ : 1;
  const int across = wraps ? (count_of(mains_) + rows - 1) / rows : shown_count_;
  for (int row = 0; row < rows; ++row) {
    const int first = first_shown_ + row * across;
    Items items(mains_.begin() + first,
                mains_.begin() + std::min(first + across, count_of(mains_)));
    if (row == 0) items.insert(items.end(), beside_.begin(), beside_.end());
    if (!items.empty()) draw_row(room, std::move(items));
  }
}

void Arrangement::draw_rest(Box& room) {
  const Medium& medium = canvas_.medium;
  if (medium.overflow == Overflow::further_pages) return;
  for (auto first = below_.begin(), end = first; first != below_.end(); first = end) {
    float needed = least_width(medium, {end++->panel, 1});
    while (end != below_.end() &&
           (needed += medium.gap + least_width(medium, {end->panel, 1})) <= room.width)
      ++end;
    draw_row(room, {first, end});
  }
}

void draw_panels(Canvas& canvas, Box& room, const Panels& panels, const Snapshot& result) {
  Arrangement arrangement(canvas, panels, result, room.width);
  arrangement.draw_lead(room);
  arrangement.draw_rest(room);
}

}  // namespace permlens
