// Times real frames of the window while a chip is dragged to and fro. Needs a display.

#include <GL/gl.h>

#include <chrono>
#include <cmath>
#include <thread>

#include "app/gui/examples.hpp"
#include "app/gui/window.hpp"

namespace permlens {
namespace {

double seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string summary(std::vector<double> times) {
  std::ranges::sort(times);
  return fmt::format("{:6.2f} {:6.2f}", 1000 * times[times.size() / 2],
                     1000 * times[times.size() * 95 / 100]);
}

void measure(Window& window, const LanguageModel& model, int tokens, FigureKind figure) {
  Input input;
  input.text = "";
  const auto words =
      split("New York is a city in the north of the United States where many people live", ' ');
  for (int index = 0; index < tokens; ++index) (input.text += words[index % words.size()]) += ' ';
  input.ids = ids_of(model.tokenizer->encode(input.text));
  input.ids.resize(tokens);
  input.kind = Input::Kind::ids;
  Document document =
      applied(opening_document(model), action::SetSentence{read_sentence(model, input)});
  document.plan.order = Order::random(document.size(), 1);
  document.view.figure = figure;
  const std::string chip = fmt::format("chip {}", document.plan.order.positions()[0] + 1);
  App app(document, model, {.has_seen_lessons = true}, window.desktop());
  app.session().engine().finish();

  std::vector<double> own;
  std::vector<double> whole;
  Point grip{0, 0};
  constexpr int warm_up = 30;
  for (int frame = 0; frame < warm_up + 300; ++frame) {
    if (frame == 2) grip = app.controls().boxes.at(chip).centre() * app.scale();
    if (frame >= 2)
      app.events.push(event::Move{grip + Point{550 - 550 * std::cos(real(frame - 2) / 10), 0}});
    if (frame == 2) app.events.push(event::Button{true});
    const double start = seconds();
    app.frame(window.screen(), start);
    const double drawn = seconds();
    window.present(app);
    glFinish();
    if (frame < warm_up) continue;
    own.push_back(drawn - start);
    whole.push_back(seconds() - start);
  }
  fmt::print("{:>9} {:6}   {}   {}\n", name_of(figure), document.size(), summary(own),
             summary(whole));
}

}  // namespace
}  // namespace permlens

int main() try {
  using namespace permlens;
  Window window({Point{1600, 900}, false});
  const LanguageModel model = load_language_model(std::string(bundled_model));
  fmt::print("Milliseconds a frame during a drag, at 1600×900 on {}\n",
             reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  fmt::print(
      "                      own work     whole frame\n     view tokens   median    p95   median   "
      " p95\n");
  for (const auto& name : all_names<FigureKind>()) {
    for (const int tokens : {16, 512})
      measure(window, model, tokens, parse_name<FigureKind>(name, "a view"));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
