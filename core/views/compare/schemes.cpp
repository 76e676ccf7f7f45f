#include "core/views/compare/schemes.hpp"

#include <algorithm>

#include "core/base/unicode.hpp"
#include "core/check/family.hpp"
#include "core/views/compare/compare.hpp"

namespace permlens {
namespace {

/// The tokens as text again, for another model's tokenizer.
std::string spelled(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::separator || token.kind == Token::Kind::space) continue;
    const std::size_t mark =
        token.label.starts_with("##") ? 2 : (token.label == "-" + token.piece ? 1 : 0);
    text += mark > 0 ? token.label.substr(mark) : (text.empty() ? "" : " ") + token.label;
  }
  return text;
}

Order with_targets_last(const Order& order, const std::vector<int>& targets) {
  return order.with_last([&](int position) { return std::ranges::count(targets, position) > 0; });
}

Plan custom_plan(Visibility visibility, std::vector<int> targets) {
  Plan plan{Order::left_to_right(visibility.size())};
  plan.custom =
      std::make_shared<const CustomMask>(CustomMask{std::move(visibility), std::move(targets)});
  return plan;
}

/// The compared model of that name if it fits, or else the document's if that does.
const LanguageModel* model_for(const Snapshot& snapshot, Objective objective,
                               const std::string& name) {
  const auto fits = [&](const LanguageModel& model) {
    return model.network && model.network->info().objective == objective &&
           !model.network->info().sees_ahead &&
           (objective == Objective::permutation || model.tokenizer);
  };
  for (const LanguageModel& other : snapshot.other_models()) {
    if (other.name == name && fits(other)) return &other;
  }
  return fits(snapshot.model()) ? &snapshot.model() : nullptr;
}

}  // namespace

std::vector<int> compared_targets(const Document& document) {
  const std::vector<int> chosen = document.settings[setting::compared_targets];
  const Tokens& tokens = document.sentence->tokens;
  std::vector<int> targets = document.plan.order.positions();
  const std::vector<int> pads = document.sentence->pads();
  if (pads.size() < targets.size()) {
    for (const int pad : pads) std::erase(targets, pad);
  }
  const auto is_separator = [&](int position) {
    return tokens[position].kind == Token::Kind::separator;
  };
  if (!chosen.empty()) {
    std::erase_if(targets, [&](int position) { return std::ranges::count(chosen, position) == 0; });
  } else if (document.sentence->has_blanks()) {
    std::erase_if(targets, [&](int position) { return !document.sentence->is_blank(position); });
  } else if (document.sentence->objective == Objective::masked &&
             std::ranges::count(tokens, Token::Kind::mask, &Token::kind) > 0) {
    std::erase_if(targets,
                  [&](int position) { return tokens[position].kind != Token::Kind::mask; });
  } else {
    if (!std::ranges::all_of(targets, is_separator)) std::erase_if(targets, is_separator);
    // The last two tokens stand for the targets, with the rest of their steps, if that leaves
    // context.
    const Order& order = document.plan.order;
    int count = std::clamp(document.size() - 1, 1, 2);
    const int whole_steps =
        order.size() -
        order.ranks()[order.group_of(Position{order.positions()[order.size() - count]}).front()];
    count = document.plan.predict.value_or(whole_steps < order.size() ? whole_steps : count);
    targets.erase(targets.begin(), targets.end() - std::min(count, count_of(targets)));
  }
  return targets;
}

Edit choose_targets(std::vector<int> targets) {
  return [targets = std::move(targets)](Document& document) {
    if (document.sentence->has_order() && !document.plan.custom) {
      edit::order(with_targets_last(document.plan.order, targets))(document);
      edit::predict(count_of(targets))(document);
      // Where the plan can say it all, the targets follow the next drag.
      document.settings.reset(setting::compared_targets);
      if (std::ranges::is_permutation(compared_targets(document), targets)) return;
    }
    document.settings.set(setting::compared_targets, targets);
  };
}

bool departs_from_order(const Document& document) {
  const Order& order = document.plan.order;
  return document.sentence->has_order() &&
         (document.plan.custom || with_targets_last(order, compared_targets(document)) != order);
}

Tokens whole_text(const Sentence& sentence) {
  Tokens tokens = sentence.tokens;
  for (int position = 0; position < sentence.size(); ++position) {
    if (tokens[position].kind != Token::Kind::mask) continue;
    const std::string symbol = "x" + subscript(position + 1);
    tokens[position] = {-1, symbol, symbol, Token::Kind::unknown};
  }
  return tokens;
}

std::vector<Scheme> make_schemes(const Snapshot& snapshot) {
  using Kind = Scheme::Kind;
  const int size = snapshot.size();
  const Plan& own = snapshot.document().plan;
  const std::vector<int> targets = compared_targets(snapshot.document());
  Sentence words;
  words.tokens = whole_text(snapshot.sentence());

  std::vector<Scheme> schemes;
  // `layout` and `mask` are those of the scheme's family. `plan` is the same as XLNet would run it.
  const auto add = [&](Kind kind, const Plan& plan, const SlotLayout& layout,
                       const Visibility& mask) -> Scheme& {
    Scheme& scheme = schemes.emplace_back(Scheme{kind, plan, masks_for(words, plan), words.tokens});
    scheme.predicts.resize(mask.rows());
    for (const Loss& loss : layout.losses) {
      if (loss.token < size) scheme.predicts[loss.slot] = loss.token;
    }
    // A row of XLNet that predicts nothing is a content row, which sees itself.
    scheme.visibility = mask.edited([&](int row, BitsSpan columns) {
      if (!scheme.predicts[row] && layout.has_queries()) set_bit(columns, row);
    });
    const bool has_memory = !snapshot.sentence().memory.empty();
    scheme.leaks =
        find_leaks(layout, mask, {0, has_memory ? EmptyRow::zero : snapshot.document().empty_row});
    return scheme;
  };
  const auto add_family = [&](Kind kind, const char* name, const Parameters& text) -> Scheme& {
    const Family& family = family_named(name);
    const Visibility mask = family.sound(text).mask;
    const Plan plan = text.targets
                          ? custom_plan(mask, *text.targets)
                          : Plan{Order::left_to_right(size), size - 1 - count_of(text.padding)};
    return add(kind, plan, family.lay_out(text), mask);
  };
  const auto add_xlnet = [&](Kind kind, const Plan& plan) {
    const Masks masks = masks_for(words, plan);
    add(kind, plan, xlnet_layout(size, masks.targets(), {}), masks.visibility());
  };
  add_family(Kind::decoder, "causal", {.length = size, .padding = words.pads()});
  const auto mask_targets = [&](Scheme& scheme) {
    scheme.replaced = targets;
    scheme.factors = with_independent_targets(scheme.masks);
    for (const int target : targets)
      scheme.inputs[target] = {-1, "[MASK]", "[MASK]", Token::Kind::mask};
  };
  mask_targets(add_family(Kind::bert, "masked", {.length = size, .targets = targets}));
  add_xlnet(Kind::xlnet, {with_targets_last(own.order, targets), count_of(targets), own.recipe});
  add_family(Kind::fine_tuning, "masked", {.length = size, .targets = std::vector<int>()});
  add_xlnet(Kind::diagonal, custom_plan(Visibility(size, true).with_diagonal(false), targets));
  mask_targets(add_family(Kind::masked_diffusion, "masked", {.length = size, .targets = targets}));

  // A [MASK] learns the clean copy of the earlier blocks, and what is not masked of its own.
  const int block = block_size(size);
  const Parameters blocks{.length = size, .targets = targets, .block = block};
  const Family& family = family_named("block-diffusion");
  const Bits is_masked = bits_at(targets, size);
  const Visibility learnt = Visibility::from(size, [&](int row, int column) {
    return column / block < row / block ||
           (column / block == row / block && !has_bit(is_masked, column));
  });
  Scheme& by_blocks = add(Kind::block_diffusion, custom_plan(learnt, targets),
                          family.lay_out(blocks), family.sound(blocks).mask);
  mask_targets(by_blocks);
  by_blocks.factors.reset();
  by_blocks.inputs.insert(by_blocks.inputs.end(), words.tokens.begin(), words.tokens.end());
  return schemes;
}

std::optional<Snapshot> real_scheme(const Snapshot& snapshot, const Scheme& scheme) {
  if (scheme.kind >= Scheme::Kind::masked_diffusion) return std::nullopt;
  const bool is_decoder = scheme.kind == Scheme::Kind::decoder;
  const bool is_bert = scheme.kind == Scheme::Kind::bert;
  const LanguageModel* model =
      is_decoder ? model_for(snapshot, Objective::next_token, snapshot[setting::compared_decoder])
                 : model_for(snapshot, is_bert ? Objective::masked : Objective::permutation,
                             is_bert ? snapshot[setting::compared_bert] : "");
  if (model == nullptr || !snapshot.sentence().has_ids()) return std::nullopt;

  Document document = snapshot.document();
  document.plan = scheme.plan;
  if (is_decoder || is_bert) {
    // A decoder would read a typed mask as its letters.
    const Input& input = snapshot.sentence().input;
    if (is_decoder && scheme.inputs != snapshot.tokens()) return std::nullopt;
    Tokens tokens = snapshot.tokens();
    for (int position = 0; position < snapshot.size() && is_bert; ++position) {
      if (scheme.inputs[position] != tokens[position]) tokens[position].label = "[MASK]";
    }
    const bool takes_text = is_decoder && input.kind == Input::Kind::text;
    document =
        edited({}, edit::sentence(read_sentence(
                       *model, {Input::Kind::text, takes_text ? input.text : spelled(tokens)})));
  }
  // Only the document's own model has anything switched off.
  document.switched_off =
      model->network == snapshot.model().network ? snapshot.switched_off() : SwitchedOff();
  document.settings = {};
  document.settings.set(setting::layer, snapshot[setting::layer]);
  document.settings.set(setting::head, snapshot[setting::head]);
  Snapshot real(document, *model);
  // An XLNet would read the blanks' placeholders, or have the blanks' masks in place of the
  // scheme's.
  return real.can_run() && !real.sentence().has_blanks() ? std::optional(real) : std::nullopt;
}

Masks with_independent_targets(const Masks& masks) {
  return {Visibility::from(masks.size(),
                           [&](int row, int column) {
                             return masks.visibility().sees(row, column) &&
                                    !masks.is_target(column);
                           }),
          masks.targets()};
}

}  // namespace permlens
