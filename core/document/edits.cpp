#include "core/document/edits.hpp"

#include "core/check/family.hpp"

namespace permlens {
namespace {

void require_order(const Document& document) {
  if (!document.sentence->has_order()) fail_with(why_no_order(document.sentence->objective));
}

/// A family's example follows the sentence, whose new length its options may not fit.
void forget_example_options(Document& document) {
  if (!document.checked || !document.checked->is_example()) return;
  CheckedMask example = *document.checked;
  example.expected.clear();
  std::erase_if(example.options, [](const auto& option) {
    return std::ranges::count(rule_keys, option.first) == 0 && option.first != "family" &&
           option.first != "layers" && option.first != "slots" && option.first != "predicts";
  });
  for (auto& [key, value] : example.options) {
    if (std::ranges::count(rule_keys, key) > 0) value.clear();
  }
  if (family_of(example.options).is_xlnet()) example.options.erase("targets");
  if (!example.shows_mistake && example.options == CheckOptions{{"family", "xlnet"}})
    return document.checked.reset();
  document.checked = std::make_shared<const CheckedMask>(std::move(example));
}

/// Check shows what given weights read, for as long as they are there.
void follow_attention(Document& document, const Sentence& next) {
  if (document.checked && document.checked->source.notation == Notation::weights)
    document.checked.reset();
  if (!next.input.attention) return;
  document.switched_off = {};
  document.checked =
      std::make_shared<const CheckedMask>(CheckedMask{.batch = {{{{next.input.attention->read()}}}},
                                                      .source = {.notation = Notation::weights,
                                                                 .ones = Ones::visible,
                                                                 .ones_basis = Basis::paste,
                                                                 .is_pasted = true}});
}

void drop_stale_selection(Document& document) {
  Settings& settings = document.settings;
  const auto is_outside = [&](int position) { return position < 0 || position >= document.size(); };
  const Settings before = settings;
  for (const auto& [key, value] : before.changed()) {
    if (key->counts != Counts::positions) continue;
    if (const auto* list = std::get_if<std::vector<int>>(&value)) {
      std::vector<int> kept = *list;
      std::erase_if(kept, is_outside);
      settings.set_value(*key, kept);
    } else if (const int* position = std::get_if<int>(&value)) {
      const bool is_memory = key == &setting::column && *position < 0 &&
                             *position >= -count_of(document.sentence->memory);
      if (is_outside(*position) && !is_memory) settings.reset(*key);
    }
  }
  if (!settings[setting::row]) settings.reset(setting::column);
}

}  // namespace

Document edited(Document document, const Edit& edit) {
  edit(document);
  drop_stale_selection(document);
  return document;
}

Edit edit::sentence(std::shared_ptr<const Sentence> sentence) {
  return [sentence = std::move(sentence)](Document& document) {
    if (sentence->size() != document.size() ||
        sentence->objective != document.sentence->objective) {
      document.plan = {Order::left_to_right(sentence->size()), std::nullopt, document.plan.recipe};
      document.pinned.reset();
      forget_example_options(document);
      document.settings = document.settings.where(&AnySetting::follows_sentence, false);
    }
    // A folder that has only moved holds the same heads.
    const auto identity = [](const std::string& model) {
      return is_in_every_copy(model) ? model : last_name(model);
    };
    if (identity(sentence->model) != identity(document.sentence->model))
      document.switched_off.heads.clear();
    if (!sentence->has_order()) document.switched_off.term.reset();
    if (sentence->input.attention != document.sentence->input.attention)
      follow_attention(document, *sentence);
    document.sentence = sentence;
  };
}

Edit edit::order(Order order) {
  return [order = std::move(order)](Document& document) {
    if (order != document.plan.order) require_order(document);
    if (order.size() != document.size()) {
      fail_with(tr_plural("The order has {count} step, but the input’s length is {length}.",
                          "The order has {count} steps, but the input’s length is {length}.",
                          order.size(), {{"length", document.size()}}));
    }
    document.plan.order = order;
    document.plan.custom.reset();
  };
}

Edit edit::predict(int count) {
  return [count](Document& document) {
    require_order(document);
    if (count < 1 || count > document.size()) {
      fail_with(tr_plural(
          "Cannot predict the last {last} of {count} token. Give a number from 1 to {count}.",
          "Cannot predict the last {last} of {count} tokens. Give a number from 1 to {count}.",
          document.size(), {{"last", count}}));
    }
    document.plan.predict = count < document.size() ? std::optional(count) : std::nullopt;
  };
}

Edit edit::rounds(int count) {
  return [count](Document& document) {
    const int size = document.size();
    order(order_in_effect(*document.sentence, document.plan.order)
              .in_rounds(count, size - document.predicted_count(), size))(document);
  };
}

Edit edit::recipe(Recipe recipe) {
  return [recipe](Document& document) { document.plan.recipe = recipe; };
}

Edit edit::empty_row(EmptyRow policy) {
  return [policy](Document& document) { document.empty_row = policy; };
}

Edit edit::switch_heads(std::vector<HeadId> heads, bool are_off) {
  return [heads = std::move(heads), are_off](Document& document) {
    if (document.sentence->input.attention) fail_with(why_not_with_given_attention());
    for (const HeadId head : heads) document.switched_off.set(head, are_off);
  };
}

Edit edit::leave_out(std::optional<Term> term) {
  return [term](Document& document) {
    if (term) require_order(document);
    document.switched_off.term = term;
  };
}

Edit edit::mask(std::optional<CustomMask> mask) {
  const auto shared = mask ? std::make_shared<const CustomMask>(std::move(*mask)) : nullptr;
  return [shared](Document& document) {
    document.plan.custom = shared;
    if (!shared) return;
    require_order(document);
    check_mask_size(shared->visibility.size(), document.size());
    masks_for(*document.sentence, document.plan);  // checks the targets
  };
}

Edit edit::change_mask(std::function<Visibility(Visibility)> change) {
  return [change = std::move(change)](Document& document) {
    const Masks masks = masks_for(*document.sentence, document.plan);
    mask(CustomMask{change(masks.visibility()), masks.targets(),
                    document.plan.custom ? document.plan.custom->source : Source()})(document);
  };
}

Edit edit::pin() {
  return [](Document& document) {
    require_order(document);
    document.pinned = document.plan;
  };
}

Edit edit::replace(Document document) {
  return [next = std::move(document)](Document& current) { current = next; };
}

Edit edit::set_value(const AnySetting& setting, SettingValue value) {
  return [&setting, value = std::move(value)](Document& document) {
    document.settings.set_value(setting, value);
  };
}

Edit edit::settings(Settings settings) {
  return [settings = std::move(settings)](Document& document) { document.settings = settings; };
}

Edit edit::select_row(int position) {
  return [position](Document& document) {
    document.settings.set(setting::row, position);
    document.settings.reset(setting::column);
  };
}

Edit edit::in_turn(std::vector<Edit> edits) {
  return [edits = std::move(edits)](Document& document) {
    for (const Edit& each : edits) each(document);
  };
}

}  // namespace permlens
