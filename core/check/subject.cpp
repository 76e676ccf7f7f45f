#include "core/check/subject.hpp"

#include <algorithm>
#include <climits>

#include "core/base/limits.hpp"

namespace permlens {
namespace {

void refuse_foreign_options(const Family& family, const CheckOptions& options, Door door) {
  for (const CheckOption& option : check_options()) {
    if (!options.contains(option.key) || family.takes(option.key)) continue;
    std::vector<Message> takers;
    for (const Family& other : all_families()) {
      if (other.takes(option.key)) takers.emplace_back(other.name);
    }
    fail("The family {family} has no {option}. It goes with {families}.",
         {{"family", family.name},
          {"option", option_name(option.key, door)},
          {"families", listed(takers)}});
  }
}

Subject start_subject(const CheckedMask& mask, Door door) {
  const Family& family = family_of(mask.options, door);
  refuse_foreign_options(family, mask.options, door);
  Subject subject{&family, door, mask.options, mask.reading};
  subject.mask_form = subject.content_form = {mask.reading.notation, mask.reading.ones};
  subject.depth.layers =
      read_count(mask.options, "layers", door, INT_MAX).value_or(family.usual_layers);
  if (const auto found = mask.options.find("empty-row"); found != mask.options.end())
    subject.depth.empty_row = parse_name<EmptyRow>(found->second, option_name(found->first, door));
  return subject;
}

/// Only a window goes on without them, since it shows what it took in a field beside the mask.
void require_options(Subject& subject, bool has_suggestion) {
  for (const std::string& key : subject.family->required) {
    if (subject.options.contains(key) || (key == "length" && subject.is_example)) continue;
    const Message name = option_name(key, subject.door);
    const std::string value = parameter_text(subject.parameters, key, subject.door);
    if (subject.door == Door::window && !value.empty()) {
      if (!subject.is_example)
        subject.assumptions.push_back(tr("{option} was not given, so {value} was assumed.",
                                         {{"option", name}, {"value", excerpt(value)}}));
      continue;
    }
    fail_with(sentences(
        {tr("The family {family} needs {option}.",
            {{"family", subject.family->name}, {"option", name}}),
         tr("{option}: {help}.", {{"option", name}, {"help", check_option(key).help}}),
         has_suggestion && key != "targets"
             ? tr("The mask itself suggests {value}, but a faulty mask would suggest a wrong one.",
                  {{"value", excerpt(value)}})
             : Message()}));
  }
}

void lay_out_subject(Subject& subject) {
  const Parameters& parameters = subject.parameters;
  subject.layout = subject.family->lay_out(parameters);
  if (count_of(subject.layout.slots) > max_tokens)
    fail("This mask would have {count} columns. permlens takes up to {limit}.",
         {{"count", subject.layout.slots.size()}, {"limit", max_tokens}});
  const std::vector<int> targets =
      parameters.kept.empty() ? std::vector<int>() : parameters.targets_or_default();
  for (const int position : parameters.kept) {
    if (std::ranges::count(targets, position) == 0)
      fail("{position} in {option} is not a target.",
           {{"position", position + origin_of(subject.door)},
            {"option", option_name("kept", subject.door)}});
  }
  if (parameters.forbidden.empty()) return;
  std::vector<bool> is_forbidden(parameters.length);
  for (const int token : parameters.forbidden) is_forbidden[token] = true;
  subject.layout.is_off_limits = [is_forbidden, own = subject.layout.is_off_limits](int predicted,
                                                                                    int known) {
    return is_forbidden[known] || (own && own(predicted, known));
  };
}

std::string shape_text(const Visibility& mask) {
  return std::to_string(mask.rows()) + "×" + std::to_string(mask.columns());
}

[[noreturn]] void fail_on_shape(const Subject& subject) {
  const Message shape = shape_text(subject.reads.mask);
  if (subject.family->right == nullptr)
    fail("The mask is {shape}. Without a content mask it needs a row for each slot.",
         {{"shape", shape}});
  fail("The mask is {shape}, but one of the family {family} is {formula}.",
       {{"shape", shape},
        {"family", subject.family->name},
        {"formula", verbatim(subject.family->shape)}});
}

void check_extents(const Subject& subject) {
  const Visibility& mask = subject.reads.mask;
  const SlotLayout& layout = subject.layout;
  if (count_of(layout.slots) != mask.columns())
    fail("The mask has {columns} columns, but the options describe {slots} slots.",
         {{"columns", mask.columns()}, {"slots", layout.slots.size()}});
  const int origin = origin_of(subject.door);
  const int first = layout.has_queries() ? 0 : mask.columns() - mask.rows();
  for (const Loss& loss : layout.losses) {
    if (loss.slot < first || loss.slot >= first + mask.rows())
      fail("{position} in {name} is out of range: positions run from {first} to {last}.",
           {{"position", loss.slot + origin},
            {"name", option_name("predicts", subject.door)},
            {"first", first + origin},
            {"last", first + mask.rows() - 1 + origin}});
  }
  if (!subject.reads.content) return;
  const Visibility& content = *subject.reads.content;
  if (layout.streams != Streams::two)
    fail("The family {family} has one stream, and so no content mask.",
         {{"family", subject.family->name}});
  const int rows = mask.columns() - layout.memory;
  if (content.columns() != mask.columns() || content.rows() != rows)
    fail("The content mask is {shape}, but beside this query mask it should be {rows}×{columns}.",
         {{"shape", shape_text(content)}, {"rows", rows}, {"columns", mask.columns()}});
}

void require_content_mask(Subject& subject) {
  if (subject.layout.streams != Streams::two || subject.reads.content || !subject.right ||
      subject.depth.layers == 1)
    return;
  if (subject.door != Door::window)
    fail(
        "From the second layer on, a leak can run through the content stream. Give its mask with "
        "{content}, or check one layer with {layers}.",
        {{"content", option_name("content", subject.door)},
         {"layers", options_text({{"layers", "1"}}, subject.door)}});
  subject.reads.content = subject.right->content;
  subject.assumptions.push_back(tr("No content mask was given, so a sound one was assumed."));
}

/// A report's order ends with the end symbol, and PARSeq's own code has the start symbol as 0 too.
void drop_symbols(std::string& order, int length, int origin) {
  std::vector<int> steps = scan_integers(order).numbers;
  if (count_of(steps) == length + 2 && steps[0] == 0 && std::ranges::min(steps) == 0) {
    steps.erase(steps.begin());

    for (int& step : steps) step += origin - 1;
  }
  if (count_of(steps) == length + 1 && std::erase(steps, length + origin) == 1)
    order = numbers_text(steps, 0);
}

}  // namespace

bool Subject::knows_meant() const {
  return right && (is_example || std::ranges::all_of(family->shaping, [&](const std::string& key) {
                     return options.contains(key);
                   }));
}

std::optional<Parameters> parameters_for(const Family& family, const Reads& reads) {
  const Visibility& mask = reads.mask;
  const bool has_own_queries = family.right == nullptr && reads.content;
  if (family.is_square ? !mask.is_square() : mask.rows() > mask.columns() && !has_own_queries)
    return std::nullopt;
  Parameters found{mask.columns(), mask.rows(), mask.columns(), reads.content.has_value()};
  if (family.length_of == nullptr) return found;
  found.length = family.length_of(mask.rows(), mask.columns());
  if (found.length < 1) return std::nullopt;
  if (family.right == nullptr) return found;
  Parameters trial = found;
  if (family.example != nullptr) family.example(trial);
  if (count_of(family.lay_out(trial).slots) != mask.columns()) return std::nullopt;
  return found;
}

Subject subject_of(const CheckedMask& mask, Door door) {
  Subject subject = start_subject(mask, door);
  const Family& family = *subject.family;
  const CheckOptions& options = subject.options;
  subject.reads = mask.reads.value_or(Reads());
  const std::optional<Parameters> found = parameters_for(family, subject.reads);
  if (!found) fail_on_shape(subject);
  Parameters& parameters = subject.parameters = *found;
  parameters.length = read_count(options, "length", door, max_tokens).value_or(parameters.length);
  if (family.may_have_last_slot && options.contains("order") &&
      count_of(scan_integers(options.at("order")).numbers) == parameters.rows)
    parameters.length = parameters.rows;
  if (family.has_end_symbol && options.contains("order"))
    drop_symbols(subject.options["order"], parameters.length, origin_of(door));
  read_parameters(parameters, options, door);
  if (family.guess != nullptr) family.guess(parameters, subject.reads.mask);
  if (family.example != nullptr) family.example(parameters);
  require_options(subject, family.guess != nullptr);
  if (family.takes("order") && !parameters.order)
    subject.assumptions.push_back(
        tr("No order was given, so the tokens are numbered as if it ran from left to right."));
  lay_out_subject(subject);
  check_extents(subject);
  if (family.right != nullptr) subject.right = family.right(parameters);
  require_content_mask(subject);
  return subject;
}

Subject example_of(const CheckedMask& example, Parameters text, Door door) {
  Subject subject = start_subject(example, door);
  const Family& family = *subject.family;
  if (family.right == nullptr && door != Door::window)
    fail("Only you know what a custom mask should be, so permlens cannot build one.");
  subject.is_example = true;
  subject.is_pasted = false;
  Parameters& parameters = subject.parameters = std::move(text);
  if (family.right == nullptr) parameters.length = family.length_of(0, 0);
  read_parameters(parameters, subject.options, door);
  if (family.example != nullptr) family.example(parameters);
  require_options(subject, false);
  const bool has_block = subject.options.contains("block") || !family.takes("block");
  if (!has_block && door != Door::window)
    fail("The family {family} needs {option}.",
         {{"family", family.name}, {"option", option_name("block", door)}});
  lay_out_subject(subject);
  if (family.right != nullptr) {
    subject.right = subject.reads = family.right(parameters);
  } else {
    subject.reads = {Visibility::from(count_of(parameters.slots), std::greater_equal<>())};
    check_extents(subject);
  }
  if (example.shows_mistake) {
    const Mistake mistake = family.mistakes(parameters).at(0);
    subject.reads = mistake.reads;
    if (mistake.keeps_targets) parameters.kept = parameters.targets_or_default();
    lay_out_subject(subject);
  }
  return subject;
}

Subject xlnet_subject(const Masks& masks, const LeakOptions& options, const Reading* reading) {
  const int size = masks.size();
  Subject subject{
      .family = &family_of({}),
      .door = Door::window,
      .reading = reading != nullptr ? *reading : Reading{.family_basis = Basis::option},
      .parameters = {.length = size, .rows = size, .columns = size, .replaced = options.replaced},
      .reads = {masks.visibility()},
      .depth = {options.layers, options.has_memory ? EmptyRow::zero : options.empty_row},
      .is_pasted = reading != nullptr,
      .has_memory = options.has_memory};
  if (count_of(masks.targets()) < size || reading == nullptr) {
    subject.parameters.targets = masks.targets();
    subject.options["targets"] = numbers_text(masks.targets());
  }
  if (!options.replaced.empty()) subject.options["replaced"] = numbers_text(options.replaced);
  lay_out_subject(subject);
  if (!masks.is_custom()) return subject;
  subject.family->guess(subject.parameters, masks.visibility());
  subject.right = subject.family->right(subject.parameters);
  return subject;
}

CheckOptions settled_options(const Subject& subject) {
  const Family& family = *subject.family;
  Parameters parameters = subject.parameters;
  if (family.is_xlnet() && parameters.predict) parameters.targets = parameters.targets_or_default();
  CheckOptions options{{"family", family.name}};
  for (const CheckOption& option : check_options()) {
    const std::string key = option.key;
    // A guess from a user's mask must not pass for what was meant.
    if (!family.takes(key) || !(subject.is_example || subject.options.contains(key) ||
                                std::ranges::count(family.required, key) > 0))
      continue;
    const std::string value = key == "layers" && subject.options.contains(key)
                                  ? std::to_string(subject.depth.layers)
                                  : parameter_text(parameters, key, subject.door);
    if (!value.empty()) options[key] = value;
  }
  return options;
}

}  // namespace permlens
