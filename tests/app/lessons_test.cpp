#include <set>

#include "core/base/platform.hpp"
#include "core/document/blanks.hpp"
#include "core/setup/lecture_file.hpp"
#include "core/views/heads/heads.hpp"
#include "core/views/orders/orders.hpp"
#include "core/views/orders/parts.hpp"
#include "core/views/steps/steps.hpp"
#include "core/views/wiring/wiring.hpp"
#include "tests/support/driver.hpp"

namespace {

template <typename Data>
Data data_for(const Document& document) {
  return data_of<Data>(result_of(run_pass(document, model_of(document))));
}

std::string filled_text(const Document& document) {
  Progress unwatched;
  return written_text(
      *fill_blanks({document, model_of(document)}, max_tokens, unwatched).get().document.sentence);
}

double chance_of(const Document& document, int position) {
  return std::exp(run_pass(document, model_of(document)).trace()->prediction(position)->log_prob);
}

Lecture bundled_lesson(int number) {
  return read_lecture(lesson_files(assets_folder() / "lessons").at(number - 1), all_bundled())
      .lecture;
}

}  // namespace

TEST_CASE("every bundled lesson has all its words in every language") {
  for (const int number : {1, 2, 3, 4, 5, 6, 7, 8, 10}) {
    const Lecture lesson = bundled_lesson(number);
    CHECK(lesson.title.texts.size() == Language::all().size());
    for (const Slide& slide : lesson.slides) {
      CHECK(slide.text.texts.size() == Language::all().size());
      CHECK(slide.task.texts.size() == Language::all().size());
    }
  }
}

TEST_CASE("a change of language in a lesson brings that language's sentence") {
  Driver user;
  for (const char* id : {"learn", "lesson 1", "lesson next", "language", "language zh-TW"})
    user.click(id);
  CHECK(user.document().sentence->input.text == "紐約是一座城市");
  CHECK_HAS(user.text(), "2 / 5");
}

TEST_CASE("what the lessons claim is true of each language's model") {
  const Language language = GENERATE(from_range(Language::all()));
  CAPTURE(language.tag());
  const LanguageModel& model = language.is_chinese() ? bundled_chinese() : bundled();
  const auto slide = [&](int lesson, int number) {
    return bundled_lesson(lesson).slides.at(number - 1).document(language);
  };

  // The name's second half depends on its first.
  for (const Document& document : {slide(1, 4), slide(3, 2)}) {
    std::vector<int> positions = document.plan.order.positions();
    std::swap(positions.back(), positions[positions.size() - 2]);
    CHECK(chance_of(document, 1) > 0.3);
    CHECK(chance_of(edited(document, edit::order(Order(positions))), 1) < 0.02);
  }

  // The diagonal leaks from the second layer on, and so does one wrong cell from the third.
  for (const int number : {1, 2, 3}) {
    const auto leaks = find_leaks(Snapshot(slide(4, number), model).masks());
    CHECK((leaks.empty() ? 0 : leaks[0].layers()) == std::array{2, 3, 0}[number - 1]);
  }

  // Two steps swapped: the same after one layer, and not after the last. Two words: never the same.
  for (const int number : {2, 3}) {
    const std::string text = text_of(exported_page(slide(5, number)));
    CHECK((text.find("exactly the same prediction") != std::string::npos) == (number == 2));
    CHECK_HAS(text, "the prediction moves by");
  }

  CHECK(slide(5, 3).settings[setting::last_layer] + 1 == model.network->info().layers);

  // Context in another order changes the masks under the paper's recipe only.
  for (const int number : {1, 2}) {
    const Document document = slide(6, number);
    const Snapshot reordered(edited(document, edit::order(order_from("5,3,4,1,2"))), model);
    CHECK((reordered.masks().visibility() == Snapshot(document, model).masks().visibility()) ==
          (number == 2));
  }
  CHECK_FALSE(Snapshot(slide(6, 4), model).gives_probability());
  CHECK(Snapshot(edited(slide(6, 4), edit::predict(4)), model).gives_probability());
}

TEST_CASE("in the examples that say so, both sides help") {
  int count = 0;
  for (const Example& example : examples()) {
    if (in_english(example.note) != "both sides help") continue;
    const LanguageModel& model = example.language == "en" ? bundled() : bundled_chinese();
    const Document both = edited({}, show_example(example, model));
    const Document left = edited(both, edit::order(Order::left_to_right(both.size())));
    CHECK(chance_of(both, *example.row) > 3 * chance_of(left, *example.row));
    ++count;
  }
  CHECK(count == 3);
}

TEST_CASE("the bundled lessons use the everyday model, and an author's keep the dictionary one") {
  for (int number = 1; number <= 10; ++number) {
    for (const Slide& slide : bundled_lesson(number).slides) {
      const Document& document = slide.document({});
      CHECK(document.sentence->model == "bundled-en");
      CHECK(with_current_tokens(document, bundled()).note.empty());
    }
  }
  for (const char* model : {"", R"("model": "bundled",)", R"("model": "english",)"}) {
    const std::string text =
        fmt::format(R"({{"steps": [{{"setup": {{{} "order": "3,4,5,1,2"}}}}]}})", model);
    const Document document =
        parse_lecture(text, {}, "", all_bundled()).lecture.slides[0].document({});
    CHECK(percent(chance_of(document, 1)) == "48.5%");
  }
}

TEST_CASE("the lesson on two streams  is right") {
  const Language language = GENERATE(from_range(Language::all()));
  const Lecture lesson = bundled_lesson(2);
  const auto document = [&](int number) { return lesson.slides.at(number - 1).document(language); };
  const TwoQuestions asked = *data_for<WiringData>(document(1)).questions;
  CHECK(asked.positions == std::array{1, 3});
  CHECK(asked.trace->prediction(1)->top[0].id != asked.trace->prediction(3)->top[0].id);
  CHECK(data_for<WiringData>(document(2)).questions->distance == 0);
  CHECK_FALSE(data_for<WiringData>(document(3)).wires->reaches[0][1]);

  const Snapshot passed = run_pass(document(5), model_of(document(5)));
  const auto strongest = [&](HeadId head) {
    return std::ranges::max(passed.trace()->attention(Stream::query, head.layer, head.head, 1));
  };
  const auto entries = data_for<HeadsData>(document(5)).ranking->entries;
  CHECK(std::ranges::any_of(entries, [&](const auto& each) {
    return strongest(each.head) > 0.6 && std::abs(each.change) < 0.1;
  }));
  CHECK(entries[0].head.layer == passed.layer());
  CHECK(entries[0].head.head == passed.head());
}

TEST_CASE("the lesson on memory and segments  is right") {
  const Language language = GENERATE(from_range(Language::all()));
  const Lecture lesson = bundled_lesson(7);
  const auto document = [&](int number) { return lesson.slides.at(number - 1).document(language); };
  CHECK(chance_of(document(1), 0) < 0.005);
  CHECK(chance_of(document(2), 0) > 0.2);
  CHECK_HAS(lesson.slides[0].task.in(language), document(2).sentence->input.memory);

  const Tokens memory = document(3).sentence->memory;
  CHECK(data_for<StepsData>(document(3)).row->distance(count_of(memory) - 1) == 1);
  CHECK_HAS(lesson.slides[2].text.in(language), memory.back().label);
  const Floats terms = data_for<StepsData>(document(4)).row->term(Term::segment);
  CHECK(std::set(terms.begin(), terms.end()).size() == 2);
}

TEST_CASE("the lesson on writing is right") {
  const Language language = GENERATE(from_range(Language::all()));
  const Lecture lesson = bundled_lesson(8);
  const Document document = lesson.slides[1].document(language);
  const Order order = document.plan.order;
  const Document swapped =
      edited(document,
             edit::order(order.moved(Position{order.positions().back()}, Step{order.size() - 2})));
  CHECK(document.sentence->open_blanks().size() == 2);
  const bool is_chinese = language.is_chinese();
  for (const auto& [each, words] : {std::pair(document, is_chinese ? "朋友" : "new coat"),
                                    std::pair(swapped, is_chinese ? "孩子" : "white hat")}) {
    CHECK_HAS(filled_text(each), words);
  }
  const Document warm = lesson.slides[2].document(language);
  CHECK(filled_text(warm) != filled_text(edited(warm, edit::set(setting::seed, 1))));
}

TEST_CASE("the lesson on diffusion is right") {
  const Language language = GENERATE(from_range(Language::all()));
  const Lecture lesson = bundled_lesson(10);
  const auto document = [&](int number) { return lesson.slides.at(number - 1).document(language); };
  const Order tied = document(1).plan.order.tied(Position{1}, Position{0});
  CHECK(chance_of(document(1), 1) > 10 * chance_of(edited(document(1), edit::order(tied)), 1));

  const RoundsCurve curve = *data_for<OrdersData>(document(2)).rounds;
  CHECK(curve.begin()->second < curve.rbegin()->second - 1);

  const Schedules ways = *data_for<OrdersData>(document(4)).schedules;
  CHECK(ways[2].written.steps.back().round == 0);
  CHECK(ways[2].log_prob < std::min(ways[0].log_prob, ways[1].log_prob) - 1);
}
