#include "core/slides/layout.hpp"

#include "core/charts/order_strip.hpp"
#include "core/charts/what_if.hpp"
#include "core/views/figure.hpp"

namespace permlens {
namespace {

constexpr float caption_size = 13.5F;
constexpr float words_gap = 6;
constexpr float narrowest_words = 214;  // Words beside a figure need this width.

/// Takes it off the top of `room`: one line if that can be large, and else up to three.
SlideText place_title(const Canvas& ruler, Box& room, float corner_width,
                      const std::string& words) {
  const float width = room.width - corner_width - 8;
  const std::string line = replaced(words, "\n", " · ");
  Style style = ruler.fitted(line, ruler.heading().sized(22), width);
  style.size = std::max(style.size, 17.0F);
  if (ruler.width_of(line, style) <= width) {
    Box box = room.take_top(32, 2);
    return {Box::around(box.take_left(width).centre(), width, style.line_height()), style.size,
            line};
  }
  if (ruler.height_of(words, style, width) > 2.5F * style.line_height())
    style.size = ruler.body().size;
  const float height = std::min(ruler.height_of(words, style, width), 3 * style.line_height());
  return {room.take_top(height, 2).take_left(width), style.size, words};
}

/// A slide's text and task, one above the other.
struct SlideWords {
  const Canvas& ruler;
  std::string text;
  std::string task;

  [[nodiscard]] float height(float width, float size = caption_size) const {
    return ruler.height_of(text, {size}, width) +
           ruler.height_of(task, {size, {}, Weight::bold}, width);
  }
  void place(SlidePage& page, Box box, float size = caption_size) const {
    page.text = {box.take_top(ruler.height_of(text, {size}, box.width)), size, text};
    page.task = {box, size, task};
  }
};

std::vector<SlidePage> pages_of_words(SlidePage page, const Box& room, const SlideWords& words) {
  const Box box = room.inset(0, 10);
  for (const float size : {20.0F, 17.0F, 15.0F}) {
    if (words.height(box.width, size) > box.height) continue;
    words.place(page, box, size);
    return {page};
  }
  const Style style{15};
  const auto lines =
      words.ruler.shaper.wrap(words.text + "\n" + words.task, style.weight, box.width / style.size);
  const int each = std::max(1, static_cast<int>(box.height / style.line_height()));
  std::vector<SlidePage> pages;
  for (int first = 0; first < count_of(lines); first += each) {
    page.text = {
        box, style.size,
        joined({lines.begin() + first, lines.begin() + std::min(first + each, count_of(lines))},
               "\n")};
    pages.push_back(page);
  }
  return pages;
}

/// Until the first page that has the answer, which asks for it.
void conceal_answer(std::vector<SlidePage>& pages, const Panels& panels, Concealed answer) {
  const auto asking = std::ranges::find_if(pages, [&](const SlidePage& page) {
    return std::ranges::any_of(panels, [&](const Panel& panel) {
      return panel.gives_away(answer) && has_panel(page.panels, panel.id);
    });
  });
  if (asking == pages.end()) return;
  asking->asks = true;
  for (auto page = pages.begin(); page <= asking; ++page) page->concealed = answer;
}

int first_stop_with_answer(const SlideRoom& sheet, const Slide& slide, const Snapshot& snapshot) {
  for (int stop = 0; slide.conceal != Concealed::none && stop < count_of(sheet.stops); ++stop) {
    const Snapshot there = snapshot.with_settings(sheet.stops[stop], snapshot.other_models());
    if (std::ranges::any_of(chosen_panels(offered_panels(there), slide.panels),
                            [&](const Panel& panel) { return panel.gives_away(slide.conceal); }))
      return stop;
  }
  return 0;
}

}  // namespace

std::string slide_source(const Language& language, const Snapshot& snapshot) {
  if (!obstacle_to_export(snapshot).empty()) return {};
  return language.text(view_of(snapshot.document().settings).caption(snapshot));
}

PictureBoxes divide_picture(const Canvas& ruler, Box picture, const PanelIds& panels,
                            const Snapshot& snapshot) {
  const auto height_of = [&](const Message& words, const Style& style) {
    return std::min(ruler.height_of(words, style, picture.width), 2 * style.line_height());
  };
  PictureBoxes boxes;
  boxes.warning = picture.take_top(height_of(switched_off_text(snapshot), warning_style(ruler)));
  if (has_panel(panels, "sentence")) {
    boxes.order = picture.take_top(72, 6);
  } else if (has_panel(panels, "order")) {
    boxes.order = picture.take_top(28, 6);
  }
  if (has_panel(panels, "formula")) boxes.formula = picture.take_top(22, 4);
  boxes.source =
      picture.take_bottom(height_of(slide_source(ruler.language, snapshot), source_style(ruler)));
  boxes.figure = picture;
  return boxes;
}

std::vector<SlidePage> lay_out_slide(const Canvas& ruler, const SlideRoom& sheet,
                                     const Slide& slide, const Snapshot& snapshot) {
  const View& view = view_of(snapshot.document().settings);
  Box room = Box{0, 0, sheet.size.x, sheet.size.y}.inset(16, 8);
  SlidePage page;
  page.corner = Box(room).take_top(32).take_right(sheet.corner_width);
  std::string title = slide.title.in_both(ruler.language);
  if (title.empty() && sheet.needs_title)
    title = ruler.language.text_in_both(view.declared.title, "\n");
  if (!title.empty()) page.title = place_title(ruler, room, sheet.corner_width, title);

  SlideWords words{ruler, slide.text.in_both(ruler.language), slide.task.in_both(ruler.language)};
  const Panels panels = chosen_panels(offered_panels(snapshot), slide.panels);
  if (panels.empty()) return pages_of_words(page, room, words);

  auto groups = pages_of_panels(ruler.medium, panels, room.width);
  const auto fits_below = [&] {
    Box rest = room;
    rest.take_bottom(words.height(room.width), words_gap);
    return divide_picture(ruler, rest, ids_of_panels(panels), snapshot).figure.height >=
           least_height(panels);
  };
  float widest = 0;
  for (const Panels& group : groups) widest = std::max(widest, least_width(ruler.medium, group));
  const float side_width = std::min(room.width - widest - 18, 240.0F);
  // One wide picture gains from the height that words beside it leave, unless its chips lose.
  const float chips = OrderStrip::natural_width(ruler, snapshot.tokens());
  const bool prefers_beside = std::ranges::count(panels, Panel::wide, &Panel::least) > 0 &&
                              chips + 60 <= widest &&
                              words.height(room.width) > 2.5F * Style{caption_size}.line_height();

  std::vector<SlidePage> pages;
  if ((prefers_beside || !fits_below()) && words.height(room.width) > 0 &&
      side_width >= narrowest_words && words.height(side_width) <= room.height) {
    words.place(page, room.take_right(side_width, 18));
  } else {
    if (!fits_below() && words.height(room.width) > 0) {
      if (sheet.stop == 0) pages = pages_of_words(page, room, words);
      words.text.clear();
      if (!fits_below()) words.task.clear();
    }
    if (const float height = words.height(room.width); height > 0)
      words.place(page, room.take_bottom(height, words_gap));
  }
  page.picture = room;
  for (const Panels& group : groups) {
    page.panels = ids_of_panels(group);
    pages.push_back(page);
  }
  const int first = first_stop_with_answer(sheet, slide, snapshot);
  // Each step has a prediction of its own, but all of them have one mask.
  const bool asks_again = slide.through == Stops::steps && slide.conceal != Concealed::mask;
  if (sheet.stop == first || asks_again) conceal_answer(pages, panels, slide.conceal);
  for (SlidePage& each : pages) {
    if (sheet.stop < first) each.concealed = slide.conceal;
  }
  return pages;
}

}  // namespace permlens
