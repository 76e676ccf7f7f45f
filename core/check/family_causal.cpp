#include "core/check/family.hpp"
#include "core/check/rules.hpp"

namespace permlens {
namespace {

std::vector<Loss> causal_losses(const Parameters& given) {
  const Span slots = row_slots(given);
  const Rules& rules = given.rules;
  // A row predicts the next token. In a tree, it predicts those of its children.
  std::vector<Loss> losses;
  for (int row = 0; row < slots.size(); ++row) {
    const int own = slots.first + row;
    if (rules.parents.empty()) {
      losses.push_back({own, own + 1});
    } else if (rules.parents[row] >= 0) {
      losses.push_back({slots.first + rules.parents[row], own});
    }
  }
  // The token after the last has no slot, and is predicted too.
  Bits is_target = bits_at(given.targets.value_or(std::vector<int>()), given.length + 1);
  if (!given.targets) {
    set_bits(is_target, 0, given.length + 1);
    for (const Span& block : all_blocks(given, rules))
      set_bits(is_target, block.first, block.last + 1, false);
  }
  const Bits padding = bits_at(given.padding, given.length + 1);
  // A text that is one document goes on past the mask.
  const bool is_packed = rules.documents != std::vector{slots.last + 1};
  const std::vector<Span> documents =
      documents_by_slot(is_packed ? rules.documents : std::vector<int>(), given.length + 1);
  std::erase_if(losses, [&](const Loss& loss) {
    return !has_bit(is_target, loss.token) || has_bit(padding, loss.slot) ||
           has_bit(padding, loss.token) ||
           (documents[loss.slot] != documents[loss.token] && !(given.has_labels && given.targets));
  });
  return losses;
}

SlotLayout lay_out_causal(const Parameters& given) {
  const Span slots = row_slots(given);
  SlotLayout layout{.losses = causal_losses(given),
                    .cache = slots.first,
                    .allowed = causal_mask(given, given.rules)};
  for (int slot = 0; slot < given.length; ++slot)
    layout.slots.push_back(slot <= slots.last ? Slot{slot} : Slot{no_token, "–"});
  for (const int pad : given.padding) layout.slots[pad] = {no_token, "pad", no_token, true};
  // A label at a document's first token is predicted from the document before.
  const std::vector<Span> documents = documents_by_slot(given.rules.documents, given.length + 1);
  for (const Loss& loss : layout.losses) {
    if (loss.token <= slots.last && documents[loss.slot] != documents[loss.token])
      layout.off_limits.push_back({{loss.slot}, {loss.token, loss.token}});
  }
  const int unused = given.length - 1 - slots.last;
  layout.remark = sentences(
      {given.prefix.value_or(1) > 1
           ? tr_plural(
                 "The prefix has {length} tokens. The first row sees its next token, and must "
                 "carry no loss.",
                 "The prefix has {length} tokens. The first {count} rows see their next "
                 "token, and must carry no loss.",
                 given.prefix.value_or(1) - 1, {{"length", given.prefix.value_or(1)}})
           : Message(),
       slots.first > 0 ? tr_plural("The first column is a cache.",
                                   "The first {count} columns are a cache.", slots.first)
                       : Message(),
       unused > 0
           ? tr_plural("The last column is unused.", "The last {count} columns are unused.", unused)
           : Message()});
  return layout;
}

/// Each rule has its own, and the narrowest rule comes first.
std::vector<Mistake> causal_mistakes(const Parameters& given) {
  const Rules rules = given.found.value_or(given.rules);
  const Span slots = row_slots(given);
  std::vector<Mistake> mistakes;
  const auto add_other_rules = [&](const Message& what, const auto& change) {
    Rules wrong = rules;
    change(wrong);
    mistakes.push_back(
        {what, [&given, wrong] { return StreamMasks{causal_mask(given, wrong)}; }, false});
  };
  const auto add_longer = [&](const Message& what, Span block) {
    add_other_rules(what, [&](Rules& wrong) {
      if (!wrong.blocks) wrong.blocks.emplace();
      wrong.blocks->push_back({block.first, std::min(block.last + 1, given.length - 1)});
    });
  };
  if (!rules.parents.empty())
    add_other_rules(tr("Each draft also reads the other branches."),
                    [](Rules& wrong) { wrong.parents.clear(); });
  if (given.prefix) add_longer(tr("The prefix is one slot too long."), {0, *given.prefix - 1});
  if (rules.blocks && !rules.blocks->empty())
    add_longer(tr("The block is one slot too long."), rules.blocks->front());
  if (rules.window)
    add_other_rules(tr("The window is one slot too wide."),
                    [](Rules& wrong) { wrong.window = wrong.window.value_or(0) + 1; });
  if (!rules.documents.empty())
    add_other_rules(tr("The mask pays no heed to the documents."),
                    [](Rules& wrong) { wrong.documents.clear(); });

  const auto shifted = [&given, rules](int ahead) {
    return [&given, rules, ahead] { return StreamMasks{causal_mask(given, rules, ahead)}; };
  };
  mistakes.push_back({tr("Each row reads one slot too far."), shifted(1)});
  if (slots.first > 0)
    mistakes.push_back(
        {slots.size() == 1
             ? tr("The row reads only the first token, as with PyTorch’s is_causal and a cache.")
             : tr("The triangle starts at the top left, as with PyTorch’s is_causal, so each row "
                  "loses context. With a cache it must end at the bottom right."),
         shifted(-slots.first)});
  const auto same_rows = [&given, slots](int end) {
    return [&given, slots, end] {
      return StreamMasks{Visibility::by_rows(
          slots.size(), given.length, [=](int /*row*/, BitsSpan bits) { set_bits(bits, 0, end); })};
    };
  };
  mistakes.push_back({tr("Nothing is hidden."), same_rows(given.length)});
  mistakes.push_back({tr("Every row is the first row again. That is right only if all the other "
                         "tokens are padding."),
                      same_rows(1), false});
  if (slots.size() == given.length)
    mistakes.push_back({tr("The mask is transposed."), [&given, rules] {
                          return StreamMasks{causal_mask(given, rules).transposed()};
                        }});
  return mistakes;
}

/// What the mask shows is a better value for a rule than any example.
void causal_example(Parameters& given) {
  Rules& rules = given.rules;
  const Rules found = given.found.value_or(Rules());
  const Span slots = row_slots(given);
  const int length = slots.last + 1;
  if (given.wants("prefix") && !given.prefix) given.prefix = (length + 1) / 2;
  if (given.wants("window")) rules.window = found.window.value_or(std::clamp(length - 2, 1, 3));
  want_two_documents(given);
  if (given.wants("blocks")) {
    const int first = std::min(slots.first + 1, slots.last);
    rules.blocks = found.blocks.value_or(
        std::vector{Span{first, std::max(first, std::min(first + 2, length - 2))}});
  }
  if (given.wants("parents")) {
    rules.parents = found.parents;
    for (int row = count_of(rules.parents); row < slots.size(); ++row)
      rules.parents.push_back(row == 0 ? -1 : (row - 1) / 2);
  }
  if (given.wants("targets")) {
    std::vector<int>& targets = given.targets.emplace();
    for (int token = (length + 1) / 2; token < length; ++token) targets.push_back(token);
  }
}

}  // namespace

std::vector<Family> causal_families() {
  Family causal{.name = "causal",
                .title = tr("Causal (GPT)"),
                .rule = tr("Each row predicts the next token."),
                .shape = "n × n",
                .ones = Ones::visible,
                .options = {rule_keys.begin(), rule_keys.end()},
                .length_of =
                    [](const StreamMasks& masks, int /*steps*/) {
                      return masks.mask.rows() <= masks.mask.columns() ? masks.mask.columns() : 0;
                    },
                .lay_out = lay_out_causal,
                .sound =
                    [](const Parameters& given) {
                      return StreamMasks{causal_mask(given, given.found.value_or(given.rules))};
                    },
                .mistakes = causal_mistakes,
                .guess = find_causal_rules,
                .example = causal_example};
  causal.options.emplace_back("prefix");
  const auto with_rule = [&](const char* name, const char* key, Message title, Message rule) {
    Family family = causal;
    family.name = name;
    family.title = std::move(title);
    family.rule = std::move(rule);
    family.required = {key};
    return family;
  };
  return {causal,
          with_rule("prefix", "prefix", tr("Prefix LM"),
                    tr("From the prefix’s last row on, each row predicts the next token.")),
          with_rule("packed", "documents", tr("Packed documents"),
                    tr("Each row predicts the next token of its own document."))};
}

}  // namespace permlens
