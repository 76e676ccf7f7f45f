#include <algorithm>

#include "core/check/subject.hpp"

// From what a paste says to what its masks mean.

namespace permlens {
namespace {

/// How many ones the row has, if they stand together at that end.
std::optional<int> padded_length(std::span<const std::uint8_t> row, bool is_on_left) {
  const int count = static_cast<int>(std::ranges::count(row, 1));
  const auto run = is_on_left ? row.first(count) : row.last(count);
  return count > 0 && std::ranges::count(run, 1) == count ? std::optional(count) : std::nullopt;
}

/// Whether each row is one sequence of a batch: ones for its tokens, and zeros for its padding.
bool is_padding_mask(const Paste& paste, const Family& family) {
  const Visibility& cells = paste.masks[0].cells;
  if (!paste.may_be_padding || family.right == nullptr || paste.name.ends_with("perm_mask"))
    return false;
  if (paste.is_named_padding) return true;
  if (cells.is_square() || paste.name.find("causal") != std::string::npos) return false;
  return std::ranges::any_of(std::array{true, false}, [&](bool is_on_left) {
    std::vector<int> lengths;
    for (int row = 0; row < cells.rows(); ++row) {
      const std::optional<int> length = padded_length(cells.row(row), is_on_left);
      if (!length) return false;
      lengths.push_back(*length);
    }
    if (family.hides_only_padding) return true;
    const bool is_causal = family.is_plain_causal;
    if (is_causal && cells.rows() == 1)
      return is_on_left && lengths[0] < cells.columns() && !cells.sees(0, cells.columns() - 1);
    // A causal mask over a cache shows one column more in each row, from the first or to the last.
    bool climbs = is_on_left && lengths[0] < cells.columns() &&
                  (lengths[0] == 1 || lengths.back() == cells.columns());
    for (int row = 1; row < cells.rows(); ++row)
      climbs = climbs && lengths[row] == std::min(lengths[row - 1] + 1, cells.columns());
    if (climbs && cells.rows() > 1) return false;
    // In XLNet's, the zeros on the left are the memory.
    return is_on_left || is_causal || std::ranges::max(lengths) == cells.columns();
  });
}

[[noreturn]] void fail_on_padding_mask(Door door) {
  fail_with(sentences(
      {tr("This looks like a padding mask, with a row for each sequence of a batch and 1 for each "
          "real token. It does not say which token reads which. Give the mask that the model "
          "builds from it, or for BERT give {option}.",
          {{"option", door == Door::window ? family_of({{"family", "masked"}}).title
                                           : Message(options_text({{"family", "masked"}}, door))}}),
       door == Door::window
           ? tr("If it is a causal mask over a cache, write causal_mask = before it.")
           : tr("If it is a causal mask over a cache, give {options}.",
                {{"options", options_text({{"family", "causal"}, {"ones", "visible"}}, door)}})}));
}

/// BERT's code repeats a sequence's row for each token.
void spread_padding(Paste& paste) {
  const PastedMask rows = paste.masks[0];
  if (1LL * rows.cells.rows() * rows.cells.columns() * rows.cells.columns() > (1 << 24))
    fail("This batch is too large to check at once. Give fewer of its rows.");
  paste.masks.clear();
  for (int sequence = 0; sequence < rows.cells.rows(); ++sequence) {
    PastedMask& mask = paste.masks.emplace_back(
        paste.sequences.empty() ? PastedMask() : paste.sequences[sequence]);
    mask.cells = Visibility::from(rows.cells.columns(), [&](int /*row*/, int column) {
      return rows.cells.sees(sequence, column);
    });
  }
}

void take_pasted_options(const Paste& paste, CheckOptions& options, Reading& reading, Door door) {
  reading.family_basis = options.contains("family") ? Basis::option : Basis::assumed;
  const CheckOptions pasted = parse_options_text(paste.options);
  if (!options.contains("family") &&
      (pasted.contains("family") || paste.name.ends_with("perm_mask") || paste.name == "M_g"))
    reading.family_basis = Basis::paste;
  if (!pasted.contains("family")) return;
  options.try_emplace("family", pasted.at("family"));
  if (options.at("family") != pasted.at("family")) return;
  for (const auto& [key, value] : pasted) {
    if ((family_of(options, door).takes(key) || key == "ones" || key == "empty-row") &&
        options.try_emplace(key, value).second && key == "targets")
      reading.targets_name = "--targets";
  }
}

/// What a set cell of the paste stands for.
void choose_ones(const Paste& paste, const CheckOptions& options, Reading& reading, Door door) {
  const Family& family = family_of(options, door);
  const Message name = option_name("ones", door);
  const std::optional<Ones> stated = options.contains("ones")
                                         ? std::optional(parse_name<Ones>(options.at("ones"), name))
                                         : std::nullopt;
  reading.notation = paste.notation;
  if (paste.notation != Notation::numbers) {
    const bool is_overruled = paste.notation == Notation::marks && stated == Ones::hidden;
    reading.ones = is_overruled ? Ones::hidden : Ones::visible;
    reading.ones_basis = is_overruled ? Basis::option : Basis::paste;
    return;
  }
  if (!stated && !paste.ones && !family.ones && door != Door::window)
    fail("Say what 1 means in this mask, with {option}: hidden or visible.", {{"option", name}});
  const auto is_zero = [](const PastedMask& mask) {
    return mask.cells == Visibility(mask.cells.rows(), mask.cells.columns(), false);
  };
  if (!stated && !paste.ones && family.ones != Ones::hidden &&
      std::ranges::all_of(paste.masks, is_zero))
    fail(
        "The mask holds only zeros. As an additive mask it hides nothing, and with 1 for visible "
        "it hides everything. Give all ones if nothing is hidden.");
  reading.ones = stated.value_or(paste.ones.value_or(family.ones.value_or(Ones::visible)));
  reading.ones_basis = stated ? Basis::option : (paste.ones ? Basis::paste : Basis::assumed);
}

/// XLNet's two masks are one table, unless they disagree. A query without a row is no target.
void join_streams(Reads& reads, std::optional<std::vector<int>>& targets) {
  if (!reads.content || reads.content->rows() != reads.mask.rows() ||
      reads.content->columns() != reads.mask.columns() || reads.mask.rows() > reads.mask.columns())
    return;
  Visibility table = *reads.content;
  std::vector<int> queries;
  bool has_context = false;
  for (int row = 0; row < table.rows(); ++row) {
    const int own = table.columns() - table.rows() + row;
    table.set(row, own, reads.mask.sees(row, own));
    const bool is_empty = std::ranges::count(reads.mask.row(row), 1) == 0;
    const bool is_same = std::ranges::equal(table.row(row), reads.mask.row(row));
    if (!is_empty && !is_same) return;
    has_context = has_context || !is_same;
    if (!is_empty) queries.push_back(row);
  }
  reads = {table};
  if (has_context && !targets) targets = queries;
}

Visibility visible_cells(Visibility cells, Ones ones) {
  return ones == Ones::visible ? std::move(cells) : cells.inverted();
}

void take_pasted_targets(const Paste& paste, const PastedMask& pasted, CheckedMask& mask,
                         Door door) {
  const Family& family = family_of(mask.options, door);
  const int origin = origin_of(door);
  if (pasted.replaced && !pasted.replaced->empty() && family.takes("replaced"))
    mask.options.try_emplace("replaced", numbers_text(*pasted.replaced, origin));
  if (!pasted.targets || !family.takes("targets") || mask.options.contains("targets")) return;
  if (pasted.targets->empty())
    fail("By the paste’s {name}, nothing is predicted. Name the targets with {option}.",
         {{"name", paste.targets_name}, {"option", option_name("targets", door)}});
  mask.options["targets"] = numbers_text(*pasted.targets, origin);
  mask.reading.targets_name = paste.targets_name.empty() ? paste.name : paste.targets_name;
  if (!pasted.replaced || !family.takes("kept")) return;
  std::vector<int> kept = *pasted.targets;
  std::erase_if(kept, [&](int target) { return std::ranges::count(*pasted.replaced, target) > 0; });
  if (!kept.empty()) mask.options.try_emplace("kept", numbers_text(kept, origin));
}

void judge_odd_value(const Paste& paste, const Family& family, Ones ones,
                     std::vector<Message>& notes) {
  if (paste.odd_value.empty()) return;
  if (!family.is_xlnet() || ones != Ones::hidden)
    fail_with(sentences({paste.odd_value, tr("A mask holds only 0 and 1, or only 0 and -inf.")}));
  notes.push_back(sentences(
      {paste.odd_value, tr("transformers hides every value above 0, so it was read as hidden.")}));
}

}  // namespace

std::vector<CheckedMask> masks_in(Paste paste, std::optional<Paste> content, CheckOptions options,
                                  Door door, std::vector<Message>& notes) {
  Reading reading{
      .is_named_content = paste.name.find("content") != std::string::npos || paste.name == "M_h",
      .has_shifted_labels = paste.has_shifted_labels};
  take_pasted_options(paste, options, reading, door);
  const Family& family = family_of(options, door);
  if (is_padding_mask(paste, family) && !(family.is_plain_causal && options.contains("ones"))) {
    if (!family.hides_only_padding) fail_on_padding_mask(door);
    // PyTorch's key_padding_mask is True for the padding.
    if (!paste.ones && paste.name.ends_with("key_padding_mask")) paste.ones = Ones::hidden;
    spread_padding(paste);
  }
  if (!paste.targets_fault.empty() && family.takes("targets") && !options.contains("targets"))
    fail_with(paste.targets_fault);
  choose_ones(paste, options, reading, door);
  judge_odd_value(paste, family, reading.ones, notes);
  Reading content_reading = reading;
  if (content) {
    choose_ones(*content, options, content_reading, door);
    judge_odd_value(*content, family, content_reading.ones, notes);
    if (content->masks.size() != 1 && content->masks.size() != paste.masks.size())
      fail("There are {count} masks, but {contents} content masks.",
           {{"count", paste.masks.size()}, {"contents", content->masks.size()}});
  }
  if (paste.masks[0].targets && !family.takes("targets"))
    notes.push_back(
        tr("The family {family} decides what is predicted, so the paste’s {name} is not used.",
           {{"family", family.name}, {"name", paste.targets_name}}));

  std::vector<CheckedMask> masks;
  for (PastedMask& pasted : paste.masks) {
    Reads reads{visible_cells(std::move(pasted.cells), reading.ones)};
    if (content) {
      const PastedMask& own = content->masks[masks.size() % content->masks.size()];
      reads.content = visible_cells(own.content.value_or(own.cells), content_reading.ones);
    } else if (pasted.content) {
      reads.content = visible_cells(std::move(*pasted.content), reading.ones);
    }
    if (family.is_xlnet()) join_streams(reads, pasted.targets);
    take_pasted_targets(paste, pasted,
                        masks.emplace_back(CheckedMask{options, std::move(reads), reading}), door);
  }
  return masks;
}

}  // namespace permlens
