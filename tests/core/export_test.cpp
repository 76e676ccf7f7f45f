#include "core/engine/export.hpp"

#include "core/plm/mask_reader.hpp"
#include "tests/support/support.hpp"

namespace {

/// Where each line of text is inked, less what a clip cuts away.
std::vector<std::pair<Box, std::string>> text_boxes(const Scene& scene) {
  std::vector<std::pair<Box, std::string>> boxes;
  for (const Mark& item : scene.marks) {
    const auto* text = std::get_if<mark::Text>(&item);
    if (text == nullptr || trimmed(text->shaped->text()).empty()) continue;
    const float length = text->shaped->width() * text->size, height = 0.72F * text->size;
    const Point at = text->baseline;
    boxes.emplace_back(text->is_upright ? Box{at.x, at.y - height, length, height}
                                        : Box{at.x - height, at.y - length, height, length},
                       text->shaped->text());
  }
  return boxes;
}

std::string repeated(const std::string& words, int count) {
  std::string text;
  while (count-- > 0) text += words;
  return text;
}

std::vector<View> every_view() {
  std::vector<View> views;
  for (const auto& name : all_names<FigureKind>())
    views.push_back({.figure = parse_name<FigureKind>(name, "")});
  for (int stage = 0; stage < stage_count; ++stage)
    views.push_back({.figure = FigureKind::steps, .stage = static_cast<Stage>(stage)});
  views.push_back({.figure = FigureKind::steps, .row = 1, .column = 2, .term = Term::position});
  for (const auto mode : {StepsMode::grids, StepsMode::factorization})
    views.push_back({.figure = FigureKind::steps, .steps_mode = mode});
  for (const auto mode : {HeadsMode::lines, HeadsMode::difference})
    views.push_back({.figure = FigureKind::heads, .heads_mode = mode});
  for (const auto mode : {OrdersMode::context, OrdersMode::word_order})
    views.push_back({.figure = FigureKind::orders, .orders_mode = mode});
  for (View& view : views) view.samples = 10;
  views.push_back({.frames = Frames::worksheet});
  return views;
}

}  // namespace

TEST_CASE("in no figure does text overlap or leave the page") {
  const std::string text =
      GENERATE(as<std::string>{}, "York is a city", repeated("the large American government ", 3),
               repeated("New York is big ", 16), "猫在睡觉吗");
  Document document = applied(document_for(text), action::PinPlan{});
  document.plan.order = Order::random(document.size(), 1);
  Progress progress;
  for (const View& view : every_view()) {
    document.view = view;
    const Scene page =
        pages_to_export(snapshot_of(document, bundled()), Format::png, progress).draw(0);
    const auto boxes = text_boxes(page);
    std::string faults;
    for (auto first = boxes.begin(); first != boxes.end(); ++first) {
      if (first->first.x < 0 || first->first.right() > page.size.x ||
          first->first.bottom() > page.size.y)
        faults += first->second + " is clipped\n";
      for (auto second = first + 1; second != boxes.end(); ++second) {
        if (!first->first.inset(0.3F).intersected(second->first.inset(0.3F)).is_empty())
          faults += first->second + " meets " + second->second + "\n";
      }
    }
    CAPTURE(document.size(), name_of(view.figure), name_of(view.stage), name_of(view.steps_mode),
            name_of(view.heads_mode));
    CHECK(boxes.size() > 20);
    CHECK(faults.substr(0, 300) == "");
  }
}

TEST_CASE("TikZ compiles, and takes no text for a command") {
  const TemporaryFolder folder;
  const std::string awkward = "R&D (猫) \\input{x} <sep> 50% $x_1$ {a} 🦊 ^^M ~";
  REQUIRE(cli({"export", "--figure", "attention", "--text", awkward, "--title", "R&D 50% #1", "-o",
               folder / "figure.tex"})
              .status == 0);
  CHECK(contents(folder / "figure.tex").find("\\input") == std::string::npos);
  const Outcome tex = run_program({"env", "-C", folder.path.string(), "pdflatex", "-halt-on-error",
                                   "-interaction=nonstopmode", "figure.tex"});
  INFO(tex.out);
  REQUIRE(tex.status == 0);
  CHECK_HAS(run_program({"pdftotext", folder / "figure.pdf", "-"}).out, "R&D 50% #1");
}

TEST_CASE("a sequence has a page for each step or stage") {
  const TemporaryFolder folder;
  const auto pages = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "--order", "3,4,5,1,2", "-o", folder / "a.pdf"});
    REQUIRE(cli(words).status == 0);
    std::vector<std::string> texts;
    const std::string all = run_program({"pdftotext", folder / "a.pdf", "-"}).out;
    for (const auto page : split(all, '\f')) texts.emplace_back(page);
    texts.pop_back();
    return texts;
  };
  const auto steps = pages({"--figure", "attention", "--frames", "steps"});
  REQUIRE(steps.size() == 5);
  CHECK_HAS(steps[3], "Predicting position 1");
  CHECK_HAS(pages({"--frames", "stages"}).at(5), "Scores become weights");
  const auto sheet = pages({"--figure", "worksheet", "--seed", "1"});
  CHECK_HAS(sheet.at(2), "Answer key");
  CHECK(sheet == pages({"--figure", "worksheet", "--seed", "1"}));
  CHECK(sheet[0].substr(0, 300) !=
        pages({"--figure", "worksheet", "--seed", "2"})[0].substr(0, 300));

  REQUIRE(cli({"export", "--frames", "steps", "--scale", "0.5", "-o", folder / "a.gif"}).status ==
          0);
  const std::string gif = contents(folder / "a.gif");
  CHECK(gif.starts_with("GIF89a"));
  CHECK(gif.size() - replaced(gif, "\x21\xF9\x04\x04", "").size() ==
        5 * 4);  // a control block a frame
  CHECK_HAS(cli({"export", "--frames", "steps", "-o", folder / "a.png"}).err, "PDF or GIF");
}

TEST_CASE("the steps of a view that has no selected row are not all one page") {
  Document document = document_for("New York is a city");
  document.view = {.figure = FigureKind::compare, .frames = Frames::steps};
  Progress progress;
  const Pages pages = pages_to_export(snapshot_of(document, bundled()), Format::pdf, progress);
  CHECK(text_of(pages.draw(1)) != text_of(pages.draw(2)));
}

TEST_CASE("a worksheet takes the start of a long sentence, with positions") {
  Document document = document_for("我爱北京天安门");
  document.view.frames = Frames::worksheet;
  Progress progress;
  CHECK_HAS(
      text_of(pages_to_export(snapshot_of(document, bundled()), Format::pdf, progress).draw(1)),
      "6\u2009安");
}

TEST_CASE("copied masks read back as the same masks") {
  for (const char* format : {"pytorch", "numpy", "csv"}) {
    CHECK(perm_mask_text(
              read_mask(cli({"masks", "--length", "4", "--order", "2,3,4,1", "--as", format}).out)
                  .visibility) == "1000/1111/1011/1001");
  }
  CHECK_HAS(cli({"masks", "--length", "2", "--order", "2,1", "--as", "pytorch"}).out,
            "target_mapping = torch.tensor([[\n    [0, 1],\n    [1, 0],\n]]");
  CHECK_HAS(cli({"masks", "--length", "2", "--as", "latex"}).out, "1 & 0 \\\\\n  1 & 1");
}
