#include "app/gui/examples.hpp"

namespace permlens {
namespace {

Input text(std::string words) { return {Input::Kind::text, std::move(words)}; }

}  // namespace

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
      {"New York is a city",
       "drag York ahead of New",
       text("New York is a city"),
       {3, 4, 5, 1, 2},
       1},
      {"3 → 2 → 4 → 1",
       "the paper’s four bare tokens",
       {Input::Kind::length, "", {}, 4},
       {3, 2, 4, 1},
       3},
      {"猫在睡觉", "Chinese: the cat is asleep", text("猫在睡觉"), {3, 2, 4, 1}, 3},
      {"a small town in the north",
       "both sides help",
       text("a small town in the north"),
       {1, 2, 4, 5, 6, 3},
       2},
      {"she had a cup of hot tea …",
       "a longer sentence",
       text("she had a cup of hot tea and read a book by the fire"),
       {},
       6},
  };
  return all;
}

Document with_example(Document document, const Example& example, const LanguageModel& model) {
  document = applied(document, action::SetSentence{read_sentence(model, example.input)});
  std::vector<int> positions = example.order;
  for (int& position : positions) --position;
  document.plan = {count_of(positions) == document.size() ? Order(positions)
                                                          : Order::random(document.size(), 1)};
  if (!document.sentence->has_order()) document.plan = {Order::left_to_right(document.size())};
  View view = document.view;
  view.row = example.row;
  view.column.reset();
  return applied(document, action::SetView{view});
}

Document opening_document(const LanguageModel& model) {
  Document document = with_example({}, examples()[0], model);
  document.view.figure = FigureKind::attention;
  document.view.head = mean_of_heads;
  document.view.layer = model.network ? model.network->info().layers - 1 : 0;
  return document;
}

}  // namespace permlens
