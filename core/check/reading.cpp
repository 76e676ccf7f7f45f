#include "core/check/reading.hpp"

#include <algorithm>
#include <climits>

#include "core/check/flips.hpp"
#include "core/check/rules.hpp"

namespace permlens {
namespace {

Reading start_reading(CheckOptions options, const Source& source, Spelling spelling) {
  const Family& family = family_of(options, spelling);
  refuse_foreign_options(family, options, spelling);
  Reading reading{&family, spelling, std::move(options), source};
  reading.depth = {
      read_count(reading.options, "layers", spelling, INT_MAX).value_or(family.usual_layers),
      source.hides_by_constant ? EmptyRow::uniform : EmptyRow::zero};
  if (const auto found = reading.options.find("empty-row"); found != reading.options.end())
    reading.depth.empty_row =
        parse_name<EmptyRow>(found->second, option_name("empty-row", spelling));
  return reading;
}

void read_options(Reading& reading, std::vector<std::string> needed) {
  Parameters& parameters = reading.parameters;
  read_parameters(parameters, reading.options, reading.spelling);
  std::erase_if(needed, [&](const std::string& key) { return reading.options.contains(key); });
  parameters.wanted = std::move(needed);
  for (const auto& [key, value] : reading.options) {
    if (value.empty()) parameters.wanted.push_back(key);
  }
}

/// Gives what is wanted a stand-in, and says so.
void note_lack(Reading& reading) {
  Parameters& parameters = reading.parameters;
  Parameters shown = parameters;
  if (reading.family->example != nullptr) reading.family->example(parameters);
  if (parameters.wanted.empty()) return;
  const std::string& key = parameters.wanted[0];
  const Message name = option_name(key, reading.spelling);
  shown.rules = shown.found.value_or(Rules());
  const std::string value = parameter_text(shown, key, reading.spelling);
  const bool is_shown =
      !reading.is_example && !value.empty() && key != "targets" && key != "length";
  if (is_shown) reading.suggestion = {{key, value}};
  reading.lack = sentences(
      {reading.options.contains(key) ? tr("{option} is empty.", {{"option", name}})
                                     : tr("The family {family} needs {option}.",
                                          {{"family", reading.family->name}, {"option", name}}),
       tr("{option}: {help}.", {{"option", name}, {"help", check_option(key).help}}),
       is_shown ? tr("Perhaps it is {value}, but a faulty mask would suggest a wrong value.",
                     {{"value", excerpt(value)}})
                : Message()});
}

void lay_out_slots(Reading& reading) {
  const Parameters& parameters = reading.parameters;
  const Bits targets = bits_at(parameters.targets.value_or(parameters.kept), parameters.length);
  for (const int position : parameters.kept) {
    if (!has_bit(targets, position))
      fail("{position} in {option} is not a target.",
           {{"position", position + origin_of(reading.spelling)},
            {"option", option_name("kept", reading.spelling)}});
  }
  reading.layout = reading.family->lay_out(parameters);
  if (!parameters.forbidden.empty()) reading.layout.off_limits.push_back({parameters.forbidden});
}

std::string shape_text(const Visibility& mask) {
  return std::to_string(mask.rows()) + "×" + std::to_string(mask.columns());
}

[[noreturn]] void fail_on_shape(const Family& family, const Visibility& mask) {
  if (family.sound == nullptr)
    fail("The mask is {shape}. Without a content mask it needs a row for each slot.",
         {{"shape", shape_text(mask)}});
  fail("The mask is {shape}, but one of the family {family} is {formula}.",
       {{"shape", shape_text(mask)}, {"family", family.name}, {"formula", verbatim(family.shape)}});
}

void check_extents(const Reading& reading) {
  const Visibility& mask = reading.masks.mask;
  const SlotLayout& layout = reading.layout;
  if (count_of(layout.slots) != mask.columns())
    fail("The mask has {columns} columns, but the options describe {slots} slots.",
         {{"columns", mask.columns()}, {"slots", layout.slots.size()}});
  const int origin = origin_of(reading.spelling);
  for (const Loss& loss : layout.losses) {
    if (const int row = layout.row_of(loss); row < 0 || row >= mask.rows())
      fail("{position} in {name} is out of range: positions run from {first} to {last}.",
           {{"position", loss.slot + origin},
            {"name", option_name("predicts", reading.spelling)},
            {"first", loss.slot - row + origin},
            {"last", loss.slot - row + mask.rows() - 1 + origin}});
  }
  if (!reading.masks.content) return;
  const Visibility& content = *reading.masks.content;
  if (layout.streams != Streams::two)
    fail("The family {family} has one stream, and so no content mask.",
         {{"family", reading.family->name}});
  const int rows = mask.columns() - layout.cache;
  if (content.columns() != mask.columns() || content.rows() != rows)
    fail("The content mask is {shape}, but beside this query mask it should be {rows}×{columns}.",
         {{"shape", shape_text(content)}, {"rows", rows}, {"columns", mask.columns()}});
}

/// Whether the 0 and 1 of an expected mask have 1 for hidden. A slot that predicts reads itself.
bool expects_ones_hidden(const Reading& reading, const Visibility& ones) {
  if (reading.layout.has_queries())
    return (reading.source.has_numbers(false) ? reading.source.ones : reading.family->ones) ==
           Ones::hidden;
  int on_diagonal = 0;
  for (int row = 0; row < ones.rows(); ++row)
    on_diagonal += ones.sees(row, reading.layout.cache + row) ? 1 : 0;
  return 2 * on_diagonal < ones.rows();
}

/// The expected mask takes the place of the family's own, and the other rules narrow it.
void apply_expected(Reading& reading, Visibility expected) {
  const Visibility& mask = reading.masks.mask;
  if (expected.rows() != mask.rows() || expected.columns() != mask.columns())
    fail("The expected mask is {expected}, but the mask is {shape}.",
         {{"expected", shape_text(expected)}, {"shape", shape_text(mask)}});
  if (reading.source.has_plain_expected && expects_ones_hidden(reading, expected))
    expected = expected.inverted();
  Rules narrowing = reading.parameters.rules;
  narrowing.blocks.reset();
  if (reading.layout.allowed && narrowing != Rules()) expected = expected & *reading.layout.allowed;
  reading.layout.allowed = expected;
  reading.sound = {expected, reading.sound ? reading.sound->content : std::nullopt};
  reading.has_expected = true;
}

void finish_layout(Reading& reading, const CheckedMask& mask, int sequence) {
  check_extents(reading);
  if (!mask.expected.empty())
    apply_expected(reading, mask.expected[sequence % mask.expected.size()]);
  std::optional<Visibility>& allowed = reading.layout.allowed;
  // Mostly the two are one mask, and can share its memory.
  if (allowed && reading.sound && *allowed == reading.sound->mask) allowed = reading.sound->mask;
  if (!allowed || (!reading.layout.has_queries() && reading.parameters.padding.empty())) return;
  const IdleCells idle(reading.layout, allowed->rows());
  allowed = allowed->edited([&](int row, BitsSpan bits) { idle.set(row, bits, true); });
}

/// Where a row that is empty reads everything, it does so in its own head.
void unite_heads(Reading& reading, const std::vector<StreamMasks>& heads, const Source& written) {
  const auto unite = [&](const std::vector<Visibility>& tables) {
    Visibility all = tables[0];
    std::vector<int> empty;
    for (const Visibility& table : tables) {
      if (table != all) all = all | table;
      std::ranges::copy(table.empty_rows(), std::back_inserter(empty));
    }
    reading.has_empty_row = reading.has_empty_row || !empty.empty();
    if (reading.source.ones == Ones::added) return Visibility(all.rows(), all.columns(), true);
    if (tables.size() == 1 || reading.depth.empty_row == EmptyRow::zero) return all;
    return all.edited([&, is_empty = bits_at(empty, all.rows())](int row, BitsSpan bits) {
      if (has_bit(is_empty, row) && !is_clear(bits)) set_bits(bits, 0, all.columns());
    });
  };
  std::vector<Visibility> masks;
  std::vector<Visibility> contents;
  for (int head = 0; head < count_of(heads); ++head) {
    if (head > 0 && heads[head] == heads[head - 1]) continue;
    const StreamMasks read = with_ones(heads[head], written, reading.source.ones);
    masks.push_back(read.mask);
    if (read.content) contents.push_back(*read.content);
  }
  reading.heads = count_of(heads);
  reading.masks = {unite(masks), contents.empty() ? std::nullopt : std::optional(unite(contents))};
}

void choose_ones(Reading& reading) {
  Source& source = reading.source;
  if (source.ones_basis != Basis::assumed) return;
  const std::optional<Ones> usual = usual_ones(*reading.family, source);
  const auto chosen = reading.options.extract("ones");
  source.ones = chosen ? parse_name<Ones>(chosen.mapped(), {}) : usual.value_or(Ones::visible);
  if (source.ones != usual) source.ones_basis = Basis::cells;
}

void measure_text(Reading& reading) {
  const Family& family = *reading.family;
  const Visibility& mask = reading.masks.mask;
  const auto order = reading.options.find("order");
  const bool has_order = order != reading.options.end();
  if (has_order && !family.is_xlnet() && order->second.find('+') != std::string::npos)
    fail("The family {family} predicts one token a step, so its order has no ties.",
         {{"family", family.title}});
  const int length = family.length_of(
      reading.masks,
      has_order ? count_of(scan_integers(replaced(order->second, "+", ",")).numbers) : 0);
  if (length < 1) fail_on_shape(family, mask);
  reading.parameters = {
      read_count(reading.options, "length", reading.spelling, max_mask_side).value_or(length),
      mask.rows(), mask.columns(), reading.masks.content.has_value()};
  if (has_order && family.plain_order != nullptr)
    order->second = family.plain_order(order->second, length, origin_of(reading.spelling));
}

}  // namespace

bool Reading::knows_meant() const {
  return sound && (is_example || has_expected ||
                   std::ranges::all_of(family->shaping, [&](const std::string& key) {
                     return options.contains(key);
                   }));
}

std::optional<Ones> usual_ones(const Family& family, const Source& source) {
  return source.is_named_hidden ? Ones::hidden : family.ones;
}

Reading reading_of(const CheckedMask& mask, int sequence, const CheckOptions& chosen,
                   Spelling spelling) {
  Reading reading = start_reading(merged(mask.options, chosen), mask.source, spelling);
  const Family& family = *reading.family;
  Source& source = reading.source;
  if (!mask.options.contains("family") && !family.is_xlnet()) source.family_basis = Basis::cells;
  const Sequence& own = mask.batch[sequence];
  const bool has_own_targets = own.options.contains("targets") && family.takes("targets") &&
                               !reading.options.contains("targets");
  for (const auto& [key, value] : own.options) {
    // A tree's positions repeat, and would pass for documents. Only targets can be kept.
    // Labels count the rows, which are a decoder's tokens only where there is no cache.
    const bool is_void = (key == "documents" && reading.options.contains("parents")) ||
                         (key == "targets" && family.is_causal() &&
                          !own.heads[0].mask.is_square() && !source.targets_name.empty()) ||
                         (key == "kept" && !has_own_targets);
    if (family.takes(key) && !is_void) reading.options.try_emplace(key, value);
  }
  if (!reading.options.contains("targets")) source.targets_name.clear();
  if (mask.has_memory) reading.depth.empty_row = EmptyRow::zero;
  if (!mask.is_run) choose_ones(reading);
  unite_heads(reading, own.heads, mask.source);

  measure_text(reading);
  read_options(reading, family.required);
  Parameters& parameters = reading.parameters;
  parameters.has_labels = has_own_targets && !source.targets_name.empty();
  if (has_own_targets && source.has_next_labels && family.is_causal() && parameters.targets) {
    for (int& target : *parameters.targets) ++target;
    std::erase(*parameters.targets, parameters.length);
  }
  refuse_unfitting_rules(parameters, reading.masks.mask, spelling);
  if (family.guess != nullptr) family.guess(parameters, reading.masks.mask);
  note_lack(reading);
  lay_out_slots(reading);
  if (family.sound != nullptr) reading.sound = family.sound(parameters);
  finish_layout(reading, mask, sequence);
  if (reading.layout.streams == Streams::two && !reading.masks.content &&
      reading.depth.layers != 1) {
    reading.suggestion = {{"layers", "1"}};
    reading.lack =
        tr("From the second layer on, a leak can run through the content stream. Give its mask "
           "with {content}, or check one layer with {layers}.",
           {{"content", spelling == Spelling::window ? verbatim("content_mask = …")
                                                     : option_name("content", spelling)},
            {"layers", spelling == Spelling::window ? option_name("layers", spelling)
                                                    : options_text(reading.suggestion, spelling)}});
  }
  return reading;
}

Reading example_of(const CheckedMask& example, Parameters text, Spelling spelling) {
  Reading reading = start_reading(example.options, example.source, spelling);
  const Family& family = *reading.family;
  reading.is_example = true;
  Parameters& parameters = reading.parameters = std::move(text);
  if (family.sound == nullptr) parameters.length = 2 * max_mask_side;
  // A cache comes before the text, as XLNet's memory does.
  if (reading.options.contains("cache"))
    parameters.cache = read_count(reading.options, "cache", spelling, max_tokens, 0).value_or(2);
  parameters.length += parameters.cache.value_or(0);
  std::vector<std::string> needed = family.required;
  std::erase(needed, "length");
  if (family.takes("block")) needed.emplace_back("block");
  read_options(reading, needed);
  if (family.is_causal()) {
    parameters.rows = row_slots(parameters).size();
    parameters.columns = parameters.length;
    refuse_unfitting_rules(parameters, Visibility(parameters.rows, parameters.columns, true),
                           spelling);
  }
  note_lack(reading);
  lay_out_slots(reading);
  if (count_of(reading.layout.slots) > max_pasted_side)
    fail("This mask would have {count} columns. permlens takes up to {limit}.",
         {{"count", reading.layout.slots.size()}, {"limit", max_pasted_side}});
  if (family.sound != nullptr) {
    reading.sound = reading.masks = family.sound(parameters);
  } else {
    reading.lack = tr("Only you know what a custom mask should be, so permlens cannot build one.");
    reading.masks = {Visibility::from(count_of(parameters.slots), std::greater_equal<>())};
  }
  const StreamMasks usual = reading.masks;
  for (const Mistake& mistake :
       example.shows_mistake ? family.mistakes(parameters) : std::vector<Mistake>()) {
    reading.masks = mistake.build();
    if (mistake.keeps_targets) {
      parameters.kept = parameters.targets_or_default();
      lay_out_slots(reading);
    }
    if (reading.masks != usual) break;
  }
  finish_layout(reading, example, 0);
  if (!example.shows_mistake && reading.sound) reading.masks = *reading.sound;
  return reading;
}

Reading meant_reading(const CheckedMask& said, int rows, int columns) {
  Reading reading = start_reading(said.options, said.source, Spelling::python);
  const Family& family = *reading.family;
  reading.is_example = true;
  reading.masks = {Visibility(rows, columns, true)};
  measure_text(reading);
  std::vector<std::string> needed = family.required;
  if (said.expected.empty())
    needed.insert(needed.end(), family.shaping.begin(), family.shaping.end());
  read_options(reading, needed);
  refuse_unfitting_rules(reading.parameters, reading.masks.mask, reading.spelling);
  note_lack(reading);
  if (!reading.lack.empty()) fail_with(reading.lack);
  lay_out_slots(reading);
  if (family.sound != nullptr) reading.sound = family.sound(reading.parameters);
  finish_layout(reading, said, 0);
  reading.masks = reading.sound.value_or(reading.masks);
  return reading;
}

CheckOptions settled_options(const Reading& reading, Spelling spelling) {
  const Family& family = *reading.family;
  Parameters parameters = reading.parameters;
  if (family.is_xlnet() && parameters.predict) parameters.targets = parameters.targets_or_default();
  CheckOptions options{{"family", family.name}};
  for (const CheckOption& option : check_options()) {
    const std::string key = option.key;
    // A guess from a user's mask must not pass for what was meant.
    if (!family.takes(key) || !(reading.is_example || reading.options.contains(key))) continue;
    const std::string value = key == "layers" && reading.options.contains(key)
                                  ? std::to_string(reading.depth.layers)
                                  : parameter_text(parameters, key, spelling);
    if (!value.empty()) options[key] = value;
  }
  if (reading.depth.empty_row == EmptyRow::uniform || reading.options.contains("empty-row"))
    options["empty-row"] = name_of(reading.depth.empty_row);
  return options;
}

CheckedMask settled_mask(const Reading& reading) {
  CheckedMask mask{settled_options(reading, Spelling::window), {{{reading.masks}}}, reading.source};
  if (reading.is_example) mask.source = {Notation::marks, {}, Ones::visible, Basis::option};
  if (mask.source.ones_basis == Basis::assumed) mask.source.ones_basis = Basis::cells;
  mask.source.has_next_labels = mask.source.has_plain_expected = false;
  if (reading.has_expected && reading.sound) mask.expected = {reading.sound->mask};
  return mask;
}

}  // namespace permlens
