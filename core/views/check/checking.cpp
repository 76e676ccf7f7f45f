#include "core/views/check/checking.hpp"

namespace permlens {
namespace {

CheckedMask plan_mask(const Document& document) {
  const Masks masks = masks_for(*document.sentence, document.plan);
  CheckedMask mask{.options = {{"family", "xlnet"}, {"targets", positions_text(masks.targets())}},
                   .batch = {{{{masks.visibility()}}}},
                   .is_run = true,
                   .has_memory = !document.sentence->memory.empty()};
  if (const auto replaced = document.settings[setting::replaced_positions]; !replaced.empty())
    mask.options["replaced"] = numbers_text(replaced);
  if (document.empty_row == EmptyRow::uniform)
    mask.options["empty-row"] = name_of(document.empty_row);
  if (!document.plan.custom) return mask;
  mask.source = document.plan.custom->source;
  mask.source.hides_by_constant = false;
  mask.order_on_screen = document.plan.order;
  return mask;
}

/// The family's example for the document's sentence and order.
Reading example_in(const Document& document, Spelling spelling) {
  const Sentence& sentence = *document.sentence;
  const Family& family = checked_family(document);
  const Masks masks = masks_for(sentence, document.plan);
  Parameters text{.length = sentence.size()};
  if (family.takes("order")) {
    text.order = sentence.has_order() ? masks.order() : document.plan.order;
    text.predict = document.plan.predict;
    // Only XLNet's mask can say that tokens share a step.
    if (!family.is_xlnet()) text.order = Order(text.order->positions());
  }
  if (family.is_xlnet()) {
    text.recipe = document.plan.recipe;
    text.padding = sentence.pads();
    text.separators = sentence.separators();
    if (!text.padding.empty()) text.targets = masks.targets();
  }
  return example_of(checked_mask(document), text, spelling);
}

/// What a change of family or rule starts from: the user's own mask, or else an example.
CheckedMask own_or_example(Document& document) {
  if (!checks_own_mask(document)) return document.checked ? *document.checked : CheckedMask();
  CheckedMask mask = detached_mask(document);
  if (!document.checked) document.plan.custom.reset();
  return mask;
}

void set_family(CheckedMask& mask, const Family& family) {
  // The rules of a user's own mask stay as far as the new family takes them.
  std::erase_if(
      mask.options, [&, is_new = &family != &family_of(mask.options)](const auto& option) {
        return is_new && (mask.is_example() || std::ranges::count(rule_keys, option.first) == 0 ||
                          !family.takes(option.first));
      });
  if (mask.is_example()) mask.expected.clear();
  mask = with_options(std::move(mask), {{"family", family.name}}, Spelling::window);
}

}  // namespace

CheckedMask checked_mask(const Document& document) {
  if (!document.checked) return plan_mask(document);
  CheckedMask mask = *document.checked;
  if (document.empty_row == EmptyRow::uniform)
    mask.options.try_emplace("empty-row", name_of(document.empty_row));
  return mask;
}

CheckedMask detached_mask(const Document& document) {
  if (document.checked)
    return document.checked->is_example() ? settled_mask(example_in(document, Spelling::window))
                                          : *document.checked;
  const CheckedMask run = plan_mask(document);
  CheckedMask mask{run.options, run.batch,
                   document.plan.custom ? document.plan.custom->source : Source()};
  if (count_of(masks_for(*document.sentence, document.plan).targets()) == document.size())
    mask.options.erase("targets");
  if (!mask.source.is_pasted) mask.source.notation = Notation::marks;
  return mask;
}

const Family& checked_family(const Document& document) {
  return family_of(document.checked ? document.checked->options : CheckOptions());
}

bool checks_own_mask(const Document& document) {
  return document.checked ? !document.checked->is_example()
                          : document.plan.custom && document.plan.custom->source.is_pasted;
}

Reading plan_reading(const Document& document) {
  return reading_of(plan_mask(document), 0, {}, Spelling::window);
}

Reading checked_reading(const Document& document, Spelling spelling) {
  const CheckedMask mask = checked_mask(document);
  if (mask.is_example()) return example_in(document, spelling);
  const CheckOptions likeliest = OpenReadings(mask, spelling).likeliest();
  // The options must fit every sequence.
  for (int sequence = 1; sequence < count_of(mask.batch); ++sequence)
    reading_of(mask, sequence, likeliest, spelling);
  return reading_of(mask, 0, likeliest, spelling);
}

Reading settled_reading(const Document& document, Spelling spelling) {
  if (!document.checked || document.checked->is_example())
    return checked_reading(document, spelling);
  const CheckedMask mask = checked_mask(document);
  Checker checker(mask, spelling);
  Report report = checker.report(checker.worst());
  if (report.verdict == Verdict::unclear)
    fail("This mask can be read in more than one way. Check it, and choose a reading first.");
  return std::move(report.reading);
}

Report checked_report(const Document& document) {
  const CheckedMask mask = checked_mask(document);
  if (mask.is_example()) return report_on(example_in(document, Spelling::window), mask);
  Checker checker(mask, Spelling::window);
  Report report = checker.report(checker.worst());
  if (checker.size() > 1)
    report.findings.insert(report.findings.begin(),
                           {Finding::Kind::warning, checker.batch_summary()});
  return report;
}

std::optional<Reading> reading_for_model(const CheckedMask& mask) {
  if (mask.batch.size() != 1 || mask.batch[0].heads.size() != 1 || !mask.expected.empty())
    return {};
  const StreamMasks& masks = mask.batch[0].heads[0];
  const auto is_known_to_model = [](const auto& option) {
    return option.first == "targets" || option.first == "replaced" || option.first == "empty-row" ||
           (option.first == "family" && option.second == "xlnet");
  };
  if (masks.content || !masks.mask.is_square() || masks.mask.size() > max_tokens ||
      !std::ranges::all_of(mask.options, is_known_to_model))
    return {};
  try {
    const std::vector<Judgement> judgements = OpenReadings(mask, Spelling::window).judgements(0);
    Reading reading = reading_of(mask, 0, judgements[0].chosen, Spelling::window);
    if (judgements.size() == 1 && reading.family->is_xlnet() && reading.lack.empty())
      return reading;
  } catch (
      const Error&) {  // NOLINT(bugprone-empty-catch): Check names the option that does not fit.
  }
  return {};
}

Edit edit::check(CheckedMask mask) {
  return [given = std::move(mask)](Document& document) {
    const bool is_plans_example = given.is_example() && !given.shows_mistake &&
                                  given.expected.empty() &&
                                  given.options == CheckOptions{{"family", "xlnet"}};
    const std::optional<Reading> reading = reading_for_model(given);
    document.checked.reset();
    if (is_plans_example) return;
    if (!reading || !document.sentence->has_order() ||
        reading->masks.mask.size() != document.size()) {
      document.checked = std::make_shared<const CheckedMask>(given);
      return;
    }
    const Parameters& found = reading->parameters;
    edit::mask(CustomMask{reading->masks.mask, found.targets_or_default(), reading->source})(
        document);
    document.settings.set(setting::replaced_positions, found.replaced);
    if (reading->options.contains("empty-row") ||
        (reading->has_empty_row && reading->source.hides_by_constant))
      document.empty_row = reading->depth.empty_row;
  };
}

Edit edit::check_family(const Family& family) {
  return [&family](Document& document) {
    CheckedMask mask = own_or_example(document);
    set_family(mask, family);
    document.settings.reset(setting::traced);
    check(std::move(mask))(document);
  };
}

Edit edit::check_options(CheckOptions options) {
  return [options = std::move(options)](Document& document) {
    CheckedMask mask = own_or_example(document);
    if (mask.is_example()) mask.options.try_emplace("family", "xlnet");
    check(with_options(std::move(mask), options, Spelling::window))(document);
  };
}

Edit edit::remove_check_option(std::string key) {
  return [key = std::move(key)](Document& document) {
    if (!document.checked) return;
    CheckedMask mask = *document.checked;
    mask.options.erase(key);
    check(std::move(mask))(document);
  };
}

Edit edit::toggle_rule(std::string key) {
  return [key = std::move(key)](Document& document) {
    const Family& family = checked_family(document);
    const bool is_its_rule = family.is_causal() || (key == "documents" && family.takes(key));
    if (is_its_rule && document.checked->options.contains(key))
      return remove_check_option(key)(document);
    CheckedMask mask = own_or_example(document);
    if (!is_its_rule) set_family(mask, family_named("causal"));
    mask.options.try_emplace(key);
    check(std::move(mask))(document);
  };
}

Edit edit::toggle_expected() {
  return [](Document& document) {
    const Reading shown = checked_reading(document);
    CheckedMask mask = own_or_example(document);
    if (mask.is_example()) mask.options.try_emplace("family", "xlnet");
    mask.source.has_plain_expected = false;
    if (std::exchange(mask.expected, {}).empty())
      mask.expected = {(mask.shows_mistake ? shown.sound.value_or(shown.masks) : shown.masks).mask};
    check(std::move(mask))(document);
  };
}

Edit edit::check_example(bool shows_mistake) {
  return [shows_mistake](Document& document) {
    CheckedMask example{{{"family", checked_family(document).name}}};
    if (document.checked && document.checked->is_example()) example = *document.checked;
    example.shows_mistake = shows_mistake;
    check(std::move(example))(document);
  };
}

Edit edit::change_masks(std::optional<int> sequence,
                        std::function<StreamMasks(const StreamMasks&)> change) {
  return [sequence, change = std::move(change)](Document& document) {
    if (!document.checked)
      return change_mask([&](const Visibility& mask) { return change({mask}).mask; })(document);
    CheckedMask mask = detached_mask(document);
    // The change is to the masks as they are shown. What 1 means stays as open as it was.
    const CheckOptions shown = OpenReadings(mask, Spelling::window).likeliest();
    const Ones ones =
        shown.contains("ones") ? parse_name<Ones>(shown.at("ones"), {}) : mask.source.ones;
    const bool is_added = ones == Ones::added;
    for (int index = 0; index < count_of(mask.batch); ++index) {
      for (StreamMasks& head : mask.batch[index].heads) {
        if (is_added) head.mask = Visibility(head.mask.rows(), head.mask.columns(), true);
        if (sequence.value_or(index) == index)
          head = is_added
                     ? change(head)
                     : with_ones(change(with_ones(head, mask.source, ones)), mask.source, ones);
      }
    }
    if (is_added) mask.source.notation = Notation::additive;
    if (is_added) mask.source.ones = Ones::visible;
    check(std::move(mask))(document);
  };
}

Edit edit::invert_masks() {
  return [](Document& document) {
    if (!document.checked || !checks_own_mask(document) ||
        !document.checked->source.has_numbers(false))
      return change_masks({}, &StreamMasks::inverted)(document);
    const bool was_hidden = checked_reading(document).source.ones == Ones::hidden;
    check_options({{"ones", name_of(was_hidden ? Ones::visible : Ones::hidden)}})(document);
  };
}

}  // namespace permlens
