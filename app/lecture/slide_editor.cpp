#include "app/lecture/slide_editor.hpp"

#include <GLFW/glfw3.h>

#include "app/shell/menus.hpp"
#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

const Slide& selected_slide(const Frame& frame) {
  return frame.lecture->contents().slides[frame.lecture->selected()];
}

void change_slide(Frame& frame, const std::function<void(Slide&)>& change,
                  const std::string& gesture = "") {
  frame.lecture.change([&](Lecture& contents, int selected) { change(contents.slides[selected]); },
                       gesture);
}

/// Takes a labelled row of buttons off the top of `room`.
std::optional<int> labelled_choice(Frame& frame, Box& room, const char* id, const Message& label,
                                   const std::vector<Alternative>& alternatives, int chosen) {
  frame.canvas.text(room.take_top(20), label, frame.canvas.caption());
  const std::optional<int> other =
      choice(frame.ui, room, choice_of(id, label, alternatives, chosen));
  room.take_top(space::tight);
  return other;
}

/// The lecture's shape and languages.
void draw_lecture_choices(Frame& frame, Box& room) {
  const Lecture& contents = frame.lecture->contents();
  const std::optional<Language> language = contents.language;
  const std::vector<Alternative> shapes{{"16:9", verbatim("16:9")}, {"4:3", verbatim("4:3")}};
  if (const auto chosen = labelled_choice(frame, room, "slide shape", tr("Page"), shapes,
                                          contents.page == PageShape::classic ? 1 : 0))
    frame.lecture.change([&](Lecture& next, int /*selected*/) {
      next.page = *chosen == 1 ? PageShape::classic : PageShape::wide;
    });

  std::vector<Alternative> names{{"one", tr("One language"), tr("That of the window")}};
  int current = 0;
  for (const Language& other : std::span(Language::all()).subspan(1)) {
    if (language == Language::english_and(other)) current = count_of(names);
    names.push_back({other.tag(), "En + " + own_name(other)});
  }
  if (const auto chosen =
          labelled_choice(frame, room, "slide languages", tr("Language"), names, current)) {
    frame.lecture.change([&](Lecture& next, int /*selected*/) {
      next.language = *chosen > 0 ? std::optional(Language::english_and(Language::all()[*chosen]))
                                  : std::nullopt;
    });
  }
}

}  // namespace

void SlideEditor::draw_preview(Frame& frame, Box& room, float height) {
  const DeckLook look = lecture_look(frame, frame.lecture->contents());
  const Point shape = slide_size(look.shape);
  const Point size = shape * std::min(room.width / shape.x, height / shape.y);
  const Box box = room.take_top(size.y, 6);
  const Box below = room.take_top(frame.line_height(), 10);
  // The last picture may stand in while words are typed, but not for another view.
  if (std::exchange(latest_documents_, selected_slide(frame).documents) !=
      selected_slide(frame).documents)
    latest_ = {};
  if (const auto* picture =
          pictures_.picture_of(frame, selected_slide(frame), look, size.x, page_)) {
    Panels panels = picture->image ? picture->panels : latest_.panels;
    latest_ = *picture;
    latest_.panels = std::move(panels);
  }
  draw_slide_picture(frame.canvas, Box::around(box.centre(), size.x, size.y), &latest_);
  const int pages = std::max(1, latest_.pages);
  page_ = std::min(page_, pages - 1);
  const Message label = tr("Click {number} of {total}", {{"number", page_ + 1}, {"total", pages}});
  page_ =
      std::clamp(page_ + stepper(frame.ui, Box::around(below.centre(), 200, below.height),
                                 {"preview page", label,
                                  tr("What does not fit goes on another page"), false, pages > 1}),
                 0, pages - 1);
}

void SlideEditor::draw_field(Frame& frame, const std::string& id, const Message& label,
                             const Box& box, AuthorsText Slide::*part, const Language& language) {
  const AuthorsText& text = selected_slide(frame).*part;
  const auto own = text.texts.find(
      text.texts.contains(language.tag()) ? language.tag() : AuthorsText::key_for(language));
  const bool has_own = own != text.texts.end();
  TextField& field = fields_[id];
  field.keeps_lines = part != &Slide::title;
  const auto typed =
      field.draw(frame.ui, box,
                 {.id = id,
                  .label = text.texts.empty() ? own_name(language) : text.in(language),
                  .name = tr("{title}: {explanation}",
                             {{"title", label}, {"explanation", own_name(language)}})},
                 has_own ? own->second : "", 14);
  const std::string gesture = id + " " + std::to_string(slide_);
  // Escape closes the editor, and keeps what was typed.
  if (typed.cancelled) frame.window.popup = Popup::none;
  if (typed.changed) {
    change_slide(
        frame,
        [&](Slide& slide) {
          (slide.*part).set(language, checked_text(field.text(), tr("The text")));
        },
        gesture);
  }
}

void SlideEditor::draw_words(Frame& frame, Box& room) {
  const Language language = lecture_look(frame, frame.lecture->contents()).language;
  std::vector<Language> languages{language};
  if (language.second() != nullptr) languages = {Language(), *language.second()};
  const std::array<std::tuple<const char*, Message, AuthorsText Slide::*>, 4> parts{
      {{"slide title", tr("Title"), &Slide::title},
       {"slide caption", tr("Caption"), &Slide::text},
       {"slide task", tr("To try"), &Slide::task},
       {"slide notes", tr("Notes"), &Slide::notes}}};
  Form form(frame, room, {tr("Title"), tr("Caption"), tr("To try"), tr("Notes")});
  for (const auto& [id, label, part] : parts) {
    const Box row = form.row(label);
    for (int index = 0; index < count_of(languages); ++index)
      draw_field(frame, id + (" " + languages[index].tag()), label,
                 row.column(index, count_of(languages), 8), part, languages[index]);
  }
}

void SlideEditor::draw_panel_choice(Frame& frame, Box& room) {
  const Panels& offered = latest_.panels;
  const PanelIds chosen = ids_of_panels(chosen_panels(offered, selected_slide(frame).panels));
  frame.canvas.text(room.take_top(20), tr("Panels"), frame.canvas.caption());
  Tools toggles;
  for (const Panel& panel : offered) {
    toggles.push_back(tool(
        frame.ui,
        {"panel " + panel.id, panel.label, {}, has_panel(chosen, panel.id), true, Role::toggle},
        [&](int) {
          PanelIds next = chosen;
          if (std::erase(next, panel.id) == 0) next.push_back(panel.id);
          if (next.empty()) next = words_alone;
          change_slide(frame, [&](Slide& slide) { slide.panels = next; });
        }));
  }
  const bool is_words = selected_slide(frame).panels == words_alone;
  toggles.push_back(tool(frame.ui,
                         {"words alone", tr("Words alone"), tr("A slide with no figure"), is_words,
                          true, Role::toggle},
                         [&](int) {
                           change_slide(frame, [&](Slide& slide) {
                             slide.panels = is_words ? PanelIds() : words_alone;
                           });
                         }));
  draw_tools(frame.ui, room, toggles, Spread::left, space::tight);
}

void SlideEditor::draw_choices(Frame& frame, Box& room) {
  const Slide slide = selected_slide(frame);
  const Panels shown = chosen_panels(latest_.panels, slide.panels);
  const std::array labels{tr("No"), tr("Verdict"), tr("Prediction"), tr("Mask")};
  std::vector<Alternative> answers;
  for (int index = 0; index < count_of(labels); ++index) {
    const auto answer = static_cast<Concealed>(index);
    if (index == 0 || answer == slide.conceal ||
        std::ranges::any_of(shown, [&](const Panel& panel) { return panel.gives_away(answer); }))
      answers.push_back({name_of(answer), labels[index],
                         index > 0 ? tr("It is concealed until the next click") : Message()});
  }
  const auto current =
      std::ranges::find(answers, name_of(slide.conceal), &Alternative::id) - answers.begin();
  if (const auto chosen = labelled_choice(frame, room, "conceal", tr("Ask, then reveal"), answers,
                                          static_cast<int>(current)))
    change_slide(
        frame, [&](Slide& next) { next.conceal = parse_name<Concealed>(answers[*chosen].id, {}); });

  const std::vector<Alternative> sequences{
      {"single", tr("No")},
      {"steps", tr_context("export", "Steps"), tr("A page for each step of the factorization")},
      {"stages", tr("Stages"), tr("A page for each stage of the selected score")}};
  if (const auto chosen = labelled_choice(frame, room, "through", tr("Click through"), sequences,
                                          static_cast<int>(slide.through)))
    change_slide(frame, [&](Slide& next) { next.through = static_cast<Stops>(*chosen); });
  draw_panel_choice(frame, room);
  draw_lecture_choices(frame, room);
}

void SlideEditor::answer_keys(Frame& frame) {
  Ui& ui = frame.ui;
  if (frame.session.question) return;
  for (const int direction : {-1, 1}) {
    if (ui.take_key({direction < 0 ? GLFW_KEY_PAGE_UP : GLFW_KEY_PAGE_DOWN}))
      frame.lecture.select(frame.lecture->selected() + direction);
  }
  if (ui.take_key({GLFW_KEY_S, true})) save_work(frame, false);

  const bool undoes = ui.take_key({GLFW_KEY_Z, true});
  if (!undoes && !ui.take_key({GLFW_KEY_Y, true}) && !ui.take_key({GLFW_KEY_Z, true, true})) return;
  undoes ? frame.lecture.undo() : frame.lecture.redo();
  ++ui.memory.generation;  // Each field then reads its text again.
}

void SlideEditor::draw(Frame& frame, SlideStrip& strip) {
  Canvas& canvas = frame.canvas;
  Box room{0, 0, canvas.scene.size.x, canvas.scene.size.y};

  canvas.fill(room.inset(-1), canvas.theme.page);
  answer_keys(frame);
  if (!frame.is_compact() && frame.lecture->size() > 0)
    strip.draw(frame, room.take_left(SlideStrip::width), true);
  if (frame.lecture->size() == 0 && frame.window.popup == Popup::slide)
    frame.window.popup = Popup::none;
  if (frame.window.popup != Popup::slide) return;
  if (std::exchange(slide_, frame.lecture->selected()) != slide_ || frame.window.is_popup_new) {
    // Typing goes on at the next slide's title.
    fields_.clear();
    frame.ui.input.text.clear();  // It holds the letter of the key that opened the editor.
    page_ = 0;
    const Language language = lecture_look(frame, frame.lecture->contents()).language;
    if (!frame.ui.input.is_down && !frame.ui.input.is_touch)
      frame.ui.memory.focus = "slide title " + language.tag();
  }

  room = scroller_.begin(frame.ui, room).inset(window_margin(canvas), 10);
  Box heading = room.take_top(frame.line_height(), space::usual);
  if (button_right(frame.ui, heading, {"close dialog", tr("Close"), verbatim("Esc"), true}))
    frame.window.popup = Popup::none;
  canvas.text(heading, tr("Slide {number}", {{"number", slide_ + 1}}), canvas.heading());

  const bool is_parted =
      selected_slide(frame).differs_within(lecture_look(frame, frame.lecture->contents()).language);
  Message note = frame.ui.input.is_touch
                     ? Message()
                     : tr("Enter starts a new line. Tab goes to the next field, and Page Down to "
                          "the next slide. Notes are for you alone.");
  if (is_parted)
    note =
        tr("This slide has a sentence for each language. It is exported in both, and presented in "
           "the window’s.");
  Box side = frame.is_compact() ? Box() : room.take_right(300, 18);
  const float below_preview = 5 * (frame.line_height() + 10) + 30;
  draw_preview(frame, room,
               frame.is_compact() ? 0.6F * canvas.scene.size.y
                                  : std::max(room.height - below_preview, 160.0F));
  draw_words(frame, room);
  canvas.prose(room, note, canvas.caption(), space::tight);
  draw_choices(frame, frame.is_compact() ? room : side);
  room.take_top(space::usual);
  // These come last, since one of them may take the slide away.
  if (frame.is_compact()) SlideStrip::draw_lines(frame, room, true);
  scroller_.end(frame.ui, std::max(room.y, side.y));
}

}  // namespace permlens
