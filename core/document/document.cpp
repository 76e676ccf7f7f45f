#include "core/document/document.hpp"

namespace permlens {

Order order_in_effect(const Sentence& sentence, const Order& planned) {
  return planned.with_last([&](int position) { return sentence.is_blank(position); });
}

std::string short_order_text(const Document& document) {
  if (document.plan.custom || document.size() == 0 || document.size() > 12) return "";
  return order_in_effect(*document.sentence, document.plan.order).text("→");
}

Masks masks_for(const Sentence& sentence, const Plan& plan) {
  if (sentence.input.attention) return Masks::of_one_stream(sentence.input.attention->read());
  const auto all_others = [&] {
    return Visibility::from(sentence.size(), [](int row, int column) { return row != column; });
  };
  if (sentence.sees_ahead) {
    std::vector<int> targets = Order::left_to_right(sentence.size()).positions();
    std::erase(targets, 0);
    return {all_others(), targets};
  }
  if (sentence.objective == Objective::next_token)
    return {Order::left_to_right(sentence.size()), sentence.size() - 1, Recipe::paper};
  if (sentence.objective == Objective::masked) {
    std::vector<int> targets = Order::left_to_right(sentence.size()).positions();
    std::erase_if(
        targets, [&](int position) { return sentence.tokens[position].kind != Token::Kind::mask; });
    return {all_others(), targets};
  }
  if (plan.custom) return {plan.custom->visibility, plan.custom->targets};
  if (sentence.has_blanks())
    return Masks::for_blanks(order_in_effect(sentence, plan.order), sentence.blank_count(),
                             sentence.open_blanks(), sentence.pads());
  return {plan.order, plan.predict.value_or(sentence.size()), plan.recipe, sentence.separators(),
          sentence.pads()};
}

Request request_for(const Document& document, std::shared_ptr<const Masks> masks) {
  const Sentence& sentence = *document.sentence;
  return {ids_of(sentence.tokens), sentence.segments,     ids_of(sentence.memory), std::move(masks),
          document.empty_row,      document.switched_off, sentence.open_blanks()};
}

}  // namespace permlens
