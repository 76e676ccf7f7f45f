#include "core/setup/setup.hpp"

#include <algorithm>

#include "core/document/blanks.hpp"
#include "core/document/export_settings.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

Input input_named(const Setup& setup, Input input) {
  using namespace setup_key;
  if (setup.names(text) || setup.names(ids) || setup.names(length)) {
    if (setup.source == Setup::Source::lecture) input = {};
    input.segments.clear();
    input.forget_blanks();
    input.kind = setup.names(text) ? Input::Kind::text
                                   : (setup.names(length) ? Input::Kind::length : Input::Kind::ids);
  }
  if (setup.names(text)) input.text = setup[text];
  if (setup.names(ids)) input.ids = setup[ids];
  if (setup.names(length)) input.length = setup[length];
  if (setup.names(segments)) input.segments = setup[segments];
  if (setup.names(memory)) input.memory = setup[memory];
  if (setup.names(special_tokens)) input.special_tokens = setup[special_tokens] == Switch::on;
  if (setup.names(setup_key::split)) input.split = setup[setup_key::split];
  if (setup.names(blanks)) {
    input.forget_blanks();
    input.blanks = setup[blanks];
  }
  return input;
}

std::shared_ptr<const Sentence> sentence_for(const Setup& setup, const Document& document,
                                             const LanguageModel& model) {
  if (setup.sentence) return setup.sentence;
  if (setup.source == Setup::Source::options && setup.names(setup_key::split) && model.network)
    fail("A model splits the text its own way, so --split goes with --model none.");
  const bool names_input =
      setup.names(setup_key::text) || setup.names(setup_key::ids) || setup.names(setup_key::length);
  Input input = document.sentence->input;
  if (setup.reads_again && model.name != document.sentence->model) input.forget_blanks();
  input = input_named(setup, std::move(input));
  if (!names_input && !setup.reads_again && input == document.sentence->input)
    return document.sentence;
  auto sentence = read_sentence(model, input);
  if (!setup.mask || names_input || document.size() > 0 || setup.mask->size() == sentence->size())
    return sentence;
  // A mask that comes with no text at all gets bare tokens.
  input.kind = Input::Kind::length;
  input.length = setup.mask->size();
  return read_sentence(model, input);
}

void set_up_plan(Document& document, const Setup& setup) {
  using namespace setup_key;
  const bool is_option = setup.source == Setup::Source::options;
  if (setup.names(order) && (document.size() > 0 || is_option))
    edit::order(Order::parse(setup[order], document.size(),
                             is_option && setup.names(setting::seed) ? setup[setting::seed] : 0))(
        document);
  if (setup.names(predict)) {
    if (is_option && document.plan.custom)
      fail("--predict goes with an order, and this document has a custom mask. Use --targets.");
    edit::predict(setup[predict])(document);
  }
  if (setup.names(recipe)) document.plan.recipe = setup[recipe];
  if (setup.mask) {
    edit::mask(CustomMask{*setup.mask,
                          setup.names(targets)
                              ? setup[targets]
                              : Order::left_to_right(setup.mask->size()).positions(),
                          setup.mask_source})(document);
  } else if (setup.names(targets) && is_option) {
    if (!document.plan.custom)
      fail("--targets goes with --mask. With an order, use --predict K for its last K steps.");
    edit::mask(CustomMask{document.plan.custom->visibility, setup[targets],
                          document.plan.custom->source})(document);
  }
}

/// The named blanks come first among the blanks, and anything written in another order goes.
void set_up_blanks(Document& document, const Setup& setup, const LanguageModel& model) {
  if (setup.names(setup_key::blanks) && !setup[setup_key::blanks].empty()) {
    if (document.plan.custom) fail_with(why_no_blanks(Snapshot(document, model)));
    const std::vector<int> named = setup[setup_key::blanks];
    const Order order = order_in_effect(*document.sentence, document.plan.order);
    std::vector<int> steps = order.positions();
    std::stable_sort(steps.end() - document.sentence->blank_count(), steps.end(),
                     [&](int first, int second) {
                       return std::ranges::find(named, first) < std::ranges::find(named, second);
                     });
    // Blanks that the order ties stay tied, if they are named one after another.
    Order::Groups groups;
    for (const int position : steps) {
      if (groups.empty() || !order.are_tied(groups.back().back(), position)) groups.emplace_back();
      groups.back().push_back(position);
    }
    document.plan.order = Order::of_groups(groups);
  }
  if (model.network && !is_filled_in_order(document)) fill_in({}, model)(document);
}

void set_up_pass(Document& document, const Setup& setup, const LanguageModel& model) {
  using namespace setup_key;
  if (setup.names(empty_row)) document.empty_row = setup[empty_row];
  if (setup.names(without_term)) edit::leave_out(setup[without_term])(document);
  if (!setup.names(without_heads)) return;
  if (document.sentence->input.attention) fail_with(why_not_with_given_attention());
  document.switched_off.heads = parse_heads(
      setup[without_heads],
      verbatim(setup.source == Setup::Source::options ? without_heads.option : without_heads.key));
  if (model.network) model.network->check(document.switched_off.heads);
}

void set_up_pin(Document& document, const Setup& setup) {
  Document other = document;
  if (setup.pinned) {
    other.plan = {Order::left_to_right(document.size())};
    set_up_plan(other, *setup.pinned);
  } else if (setup.names(setup_key::pin)) {
    edit::order(Order::parse(
        setup[setup_key::pin], document.size(),
        setup.source == Setup::Source::options ? document.settings[setting::seed] : 0))(other);
  } else {
    return;
  }
  document.pinned = other.plan;
}

/// How many there are of what a setting counts, where that is known.
std::optional<int> count_for(Counts counts, const Document& document, const LanguageModel& model) {
  if (counts == Counts::positions) return document.size();
  // A compared model may be larger. Each shows the nearest that it has.
  const bool has_others = !view_of(document.settings).other_models(document.settings).empty();
  const auto network = model_on_show(document.sentence->input, model).network;
  if (counts == Counts::range || !network || has_others) return std::nullopt;
  return counts == Counts::layers ? network->info().layers : network->info().heads;
}

void check_option(const AnySetting& setting, const SettingValue& value, const Document& document,
                  const LanguageModel& model) {
  const Message option = verbatim(setting.option);
  if (setting.needs != nullptr && document.settings.value_of(*setting.needs).index() == 0)
    fail("{option} means nothing without {other}. Give that too.",
         {{"option", option}, {"other", verbatim(setting.needs->option)}});
  check_count(setting, value, option, document, model);
}

bool is_read_alike(const Tokens& saved, const Tokens& fresh, const LanguageModel& model) {
  // An id that the model cannot have is damage, which `Snapshot` names, and no sign of an edit.
  const int words = model.network ? model.network->info().vocabulary_size : 0;
  return std::ranges::equal(saved, fresh, [&](const Token& first, const Token& second) {
    return first.piece == second.piece && (first.id == second.id || first.id >= words);
  });
}

}  // namespace

void check_count(const AnySetting& setting, const SettingValue& value, const Message& name,
                 const Document& document, const LanguageModel& model) {
  const std::optional<int> count = count_for(setting.counts, document, model);
  if (!count || std::holds_alternative<std::monostate>(value)) return;
  const auto* list = std::get_if<std::vector<int>>(&value);
  for (const int index : list != nullptr ? *list : std::vector{std::get<int>(value)}) {
    if (index >= *count)
      fail("{number} is too large for {option}. Give a whole number from 1 to {highest}.",
           {{"number", index + 1}, {"option", name}, {"highest", *count}});
  }
}

const SettingList& all_settings() {
  static const SettingList all = [] {
    SettingList list{&setting::figure, &setting::temperature, &setting::pick};
    const auto add = [&](const SettingList& more) {
      list.insert(list.end(), more.begin(), more.end());
    };
    add(setting::selection);
    add(setting::of_grids);
    for (const View* view : all_views()) add(view->declared.settings);
    add(setting::of_export);
    return list;
  }();
  return all;
}

Document set_up(Document document, const Setup& setup, const LanguageModel& model) {
  return edited(std::move(document), [&](Document& next) {
    edit::sentence(sentence_for(setup, next, model))(next);
    set_up_plan(next, setup);
    if (setup.mask || setup.source == Setup::Source::document) next.checked.reset();
    if (setup.checked) next.checked = std::make_shared<const CheckedMask>(*setup.checked);
    set_up_blanks(next, setup, model);
    set_up_pass(next, setup, model);
    for (const AnySetting* setting : all_settings()) {
      if (setup.names(*setting)) next.settings.set_value(*setting, setup.values.at(setting));
    }
    next.settings.set(setting::figure, ascii_lowercase(next.settings[setting::figure]));
    view_of(next.settings);  // throws if there is none
    set_up_pin(next, setup);
    if (setup.source != Setup::Source::options) return;
    for (const View* view : all_views()) view->follow_options(next, setup.values, model);
    for (const AnySetting* setting : all_settings()) {
      if (setup.names(*setting)) check_option(*setting, setup.values.at(setting), next, model);
    }
  });
}

Reread with_current_tokens(Document document, const LanguageModel& model) {
  const Sentence& saved = *document.sentence;
  if (saved.model != model.name || saved.input.attention) return {std::move(document)};
  std::shared_ptr<const Sentence> fresh;
  try {
    fresh = read_sentence(model, saved.input);
  } catch (const Error& error) {
    return {
        std::move(document),
        sentences({tr("The model cannot read this document’s text, so its saved tokens are shown."),
                   error.message()})};
  }
  if (fresh->objective == saved.objective && fresh->sees_ahead == saved.sees_ahead &&
      fresh->segments == saved.segments && is_read_alike(saved.tokens, fresh->tokens, model) &&
      is_read_alike(saved.memory, fresh->memory, model))
    return {std::move(document)};
  const bool keeps_order = fresh->size() == saved.size() && fresh->objective == saved.objective;
  return {edited(std::move(document), edit::sentence(fresh)),
          sentences({tr("The document’s saved tokens were not those of its text and model, so the "
                        "text was read again."),
                     keeps_order
                         ? Message()
                         : tr("Its order and any mask no longer fit, and are only in its file.")})};
}

}  // namespace permlens
