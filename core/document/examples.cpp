#include "core/document/examples.hpp"

namespace permlens {

const std::vector<Example>& examples() {
  const auto text = [](std::string words) { return Input{Input::Kind::text, std::move(words)}; };
  static const std::vector<Example> all{
      {verbatim("New York is a city"),
       tr("drag York ahead of New"),
       text("New York is a city"),
       {3, 4, 5, 1, 2},
       1},
      {verbatim("3 → 2 → 4 → 1"),
       tr("the paper’s four bare tokens"),
       {Input::Kind::length, "", {}, 4},
       {3, 2, 4, 1},
       3},
      {verbatim("猫在睡觉"), tr("Chinese: the cat is asleep"), text("猫在睡觉"), {3, 2, 4, 1}, 3},
      {verbatim("a small town in the north"),
       tr("both sides help"),
       text("a small town in the north"),
       {1, 2, 4, 5, 6, 3},
       2},
      {verbatim("she had a cup of hot tea …"),
       tr("a longer sentence"),
       text("she had a cup of hot tea and read a book by the fire"),
       {},
       6},
  };
  return all;
}

Edit show_example(Example example, LanguageModel model) {
  return [example = std::move(example), model = std::move(model)](Document& document) {
    edit::sentence(read_sentence(model, example.input))(document);
    std::vector<int> positions = example.order;
    for (int& position : positions) --position;
    document.plan = {count_of(positions) == document.size() ? Order(positions)
                                                            : Order::random(document.size(), 1)};
    if (!document.sentence->has_order()) document.plan = {Order::left_to_right(document.size())};
    document.settings.set(setting::row, example.row);
    document.settings.reset(setting::column);
  };
}

Document opening_document(const LanguageModel& model) {
  Document document = edited({}, show_example(examples()[0], model));
  document.settings.set(setting::figure, "attention");
  document.settings.set(setting::head, mean_of_heads);
  document.settings.set(setting::layer, model.network ? model.network->info().layers - 1 : 0);
  return document;
}

}  // namespace permlens
