#include "core/document/examples.hpp"

#include "core/document/step_settings.hpp"

namespace permlens {

const std::vector<Example>& examples() {
  const auto sentence = [](const char* language, const std::string& text, Message note,
                           std::vector<int> order, int row) {
    return Example{text, std::move(note), {Input::Kind::text, text}, std::move(order),
                   row,  language};
  };
  // Translators: the examples' notes stand beside sentences in English and in Chinese.
  static const std::vector<Example> all{
      sentence("en", "New York is a city", tr("drag York ahead of New"), {3, 4, 5, 1, 2}, 1),
      sentence("zh-CN", "纽约是一座城市", tr("Chinese: drag 约 ahead of 纽"), {3, 4, 5, 6, 7, 1, 2},
               1),
      sentence("zh-TW", "紐約是一座城市", tr("Chinese: drag 約 ahead of 紐"), {3, 4, 5, 6, 7, 1, 2},
               1),
      {verbatim("3 → 2 → 4 → 1"),
       tr("the paper’s four bare tokens"),
       {Input::Kind::length, "", {}, 4},
       {3, 2, 4, 1},
       3},
      sentence("en", "She drank a cup of tea.", tr("both sides help"), {1, 2, 3, 5, 6, 7, 4}, 3),
      sentence("en", "She had a cup of hot tea and read a book by the fire.",
               tr("a longer sentence"), {}, 6),
      sentence("zh-CN", "我想喝一杯咖啡", tr("both sides help"), {1, 2, 4, 5, 6, 7, 3}, 2),
      sentence("zh-CN", "她喝了一杯热茶，坐在火炉旁看书。", tr("a longer sentence"), {}, 6),
      sentence("zh-TW", "我想喝一杯咖啡", tr("both sides help"), {1, 2, 4, 5, 6, 7, 3}, 2),
      sentence("zh-TW", "她喝了一杯熱茶，坐在火爐旁看書。", tr("a longer sentence"), {}, 6),
  };
  return all;
}

std::vector<Example> examples_for(const Language& language) {
  const std::string tag = language.is_chinese() ? language.tag() : "en";
  std::vector<Example> chosen = examples();
  std::erase_if(
      chosen, [&](const Example& each) { return !each.language.empty() && each.language != tag; });
  chosen.push_back(examples()[language.is_chinese() ? 0 : 1]);
  return chosen;
}

const Example& chinese_example(const Language& language) {
  return examples()[language.is_traditional() ? 2 : 1];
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

Document opening_document(const LanguageModel& model, const Language& language) {
  Document document = edited(
      {},
      show_example(model.name == chinese_model ? chinese_example(language) : examples()[0], model));
  document.settings.set(setting::stage, Stage::terms);
  document.settings.set(setting::head, mean_of_heads);
  document.settings.set(setting::layer, model.network ? model.network->info().layers - 1 : 0);
  return document;
}

}  // namespace permlens
