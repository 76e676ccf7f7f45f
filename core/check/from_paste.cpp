#include <algorithm>

#include "core/check/family.hpp"
#include "core/check/reading.hpp"

// From what a paste says to a mask that can be checked.

namespace permlens {
namespace {

/// How many ones the row has, if they stand together at that end.
std::optional<int> padded_length(const Visibility& cells, int row, bool is_on_left) {
  const int count = cells.count_in(row);
  const bool is_run = is_on_left ? last_bit(cells.row(row)) == count - 1
                                 : next_bit(cells.row(row)) == cells.columns() - count;
  return count > 0 && is_run ? std::optional(count) : std::nullopt;
}

/// Whether each row is one sequence of a batch: ones for its tokens, and zeros for its padding.
bool is_padding_mask(const Paste& paste, const Family& family, const CheckOptions& options) {
  const Visibility& cells = paste.masks[0].cells;
  // Any of these says that the mask is a decoder's.
  const bool is_decoders = options.contains("cache") || options.contains("parents") ||
                           options.contains("window") || options.contains("blocks") ||
                           (family.is_causal() && options.contains("ones"));
  if (!paste.may_be_padding || family.sound == nullptr || paste.name.ends_with("perm_mask") ||
      is_decoders)
    return false;
  if (paste.is_named_padding) return true;
  if ((cells.is_square() && !paste.has_row_batch) ||
      paste.name.find("causal") != std::string::npos ||
      (family.is_causal() && !paste.options.empty()))
    return false;
  // With no padding, a mask that is added or that marks the padding holds only zeros.
  if (cells.count() == 0) return family.is_causal() && (cells.rows() == 1 || paste.has_row_batch);
  return std::ranges::any_of(std::array{true, false}, [&](bool is_on_left) {
    std::vector<int> lengths;
    for (int row = 0; row < cells.rows(); ++row) {
      const std::optional<int> length = padded_length(cells, row, is_on_left);
      if (!length) return false;
      lengths.push_back(*length);
    }
    if (family.name == "masked") return true;
    // A causal mask over a cache shows one column more in each row.
    bool climbs = is_on_left && lengths[0] < cells.columns() && cells.rows() > 1 &&
                  (cells.rows() > 2 || lengths[0] == 1 || lengths.back() == cells.columns());
    for (int row = 1; row < cells.rows(); ++row)
      climbs = climbs && lengths[row] == std::min(lengths[row - 1] + 1, cells.columns());
    // In XLNet's, the zeros on the left are the memory.
    return !climbs &&
           (is_on_left || family.is_causal() || std::ranges::max(lengths) == cells.columns());
  });
}

[[noreturn]] void fail_on_padding_mask(const Visibility& cells, Spelling spelling) {
  CheckOptions over_cache{{"family", "causal"}};
  if (cells.count() == 0) {
    over_cache["cache"] = std::to_string(cells.columns() - 1);
  } else {
    over_cache["ones"] = "visible";
  }
  const bool is_window = spelling == Spelling::window;
  fail_with(sentences(
      {tr("This looks like a padding mask, with a row for each sequence of a batch and 1 for each "
          "real token. It does not say which token reads which. Give the mask that the model "
          "builds from it, or for BERT give {option}.",
          {{"option", is_window ? family_named("masked").title
                                : Message(options_text({{"family", "masked"}}, spelling))}}),
       is_window ? tr("If it is a causal mask over a cache, write causal_mask = before it.")
                 : tr("If it is a causal mask over a cache, give {options}.",
                      {{"options", options_text(over_cache, spelling)}})}));
}

/// Makes each row a mask of its own, which repeats it `rows` times.
void spread_rows(Paste& paste, int rows) {
  const Visibility cells = paste.masks[0].cells;
  if (1LL * cells.rows() * rows * cells.columns() > max_mask_cells ||
      cells.rows() > max_pasted_masks)
    fail("This batch is too large to check at once. Give fewer of its rows.");
  paste.masks.clear();
  for (int sequence = 0; sequence < cells.rows(); ++sequence) {
    paste.masks.push_back(
        {Visibility::by_rows(rows, cells.columns(), [&](int /*row*/, BitsSpan bits) {
          add_bits(bits, cells.row(sequence));
        })});
  }
  // What the paste said of a square of rows is not of these sequences.
  if (!paste.is_named_padding && !paste.has_row_batch && cells.rows() > 1) paste.sequences.clear();
  paste.sequences.resize(cells.rows());
}

Basis take_pasted_options(const Paste& paste, CheckOptions& options, Spelling spelling) {
  const Basis basis = options.contains("family") ? Basis::option : Basis::paste;
  const CheckOptions pasted = parse_options_text(paste.options);
  if (pasted.contains("family")) options.try_emplace("family", pasted.at("family"));
  if (paste.name.ends_with("perm_mask") || paste.name == "M_g" || paste.name == "query_visible")
    options.try_emplace("family", "xlnet");
  const Family& family = family_of(options, spelling);
  if (paste.window && (family.is_causal() || !options.contains("family")))
    options.try_emplace("window", std::to_string(*paste.window));
  if (!options.contains("family")) return Basis::assumed;
  options["family"] = family.name;
  if (!pasted.contains("family") || pasted.at("family") != family.name) return basis;
  for (const auto& [key, value] : pasted) {
    if (family.takes(key) || key == "ones" || key == "empty-row") options.try_emplace(key, value);
  }
  return basis;
}

Source source_of(const Paste& paste, const Family& family) {
  constexpr std::array torch_names{"tgt_mask", "src_mask", "memory_mask"};
  Source source{
      .notation = paste.notation,
      .targets_name = paste.targets_name.empty() ? paste.name : paste.targets_name,
      .is_pasted = true,
      .is_named_content = paste.name.find("content") != std::string::npos || paste.name == "M_h",
      .is_named_hidden = std::ranges::count(torch_names, paste.name) > 0 ||
                         paste.name.ends_with("key_padding_mask"),
      .is_float = paste.is_float,
      .hides_by_constant = paste.hides_by_constant,
      .has_next_labels = paste.has_next_labels};
  std::optional<Ones> stated = paste.notation == Notation::numbers ? paste.ones : Ones::visible;
  // transformers reads its perm_mask in one way only.
  if (!stated && family.is_xlnet() && paste.name.ends_with("perm_mask")) stated = Ones::hidden;
  source.ones = stated.value_or(usual_ones(family, source).value_or(Ones::visible));
  source.ones_basis = stated ? Basis::paste : Basis::assumed;
  return source;
}

Visibility visible_cells(const Visibility& cells, Notation notation, Ones ones) {
  return notation == Notation::numbers && ones == Ones::hidden ? cells.inverted() : cells;
}

/// A content mask that comes by itself may have a notation of its own.
void take_content(CheckedMask& mask, const Paste& content, const Family& family) {
  Source& source = mask.source;
  source.content_notation = content.ones ? Notation::marks : content.notation;
  source.hides_by_constant = source.hides_by_constant || content.hides_by_constant;
  if (!source.has_numbers(false) && source.has_numbers(true)) {
    source.ones = family.ones.value_or(Ones::visible);
    source.ones_basis = Basis::assumed;
  }
  const std::size_t count = mask.batch.size() * mask.batch[0].heads.size();
  if (content.masks.size() != 1 && content.masks.size() != count)
    fail("There are {count} masks, but {contents} content masks.",
         {{"count", count}, {"contents", content.masks.size()}});
  std::size_t index = 0;
  for (Sequence& sequence : mask.batch) {
    for (StreamMasks& head : sequence.heads) {
      const PastedMask& own = content.masks[index++ % content.masks.size()];
      head.content = visible_cells(own.content.value_or(own.cells), content.notation,
                                   content.ones.value_or(source.ones));
    }
  }
}

void take_expected(CheckedMask& mask, const Paste& expected) {
  const std::size_t count = expected.masks.size() / expected.heads;
  if (count != 1 && count != mask.batch.size())
    fail("There are {count} masks, but {expected} expected masks.",
         {{"count", mask.batch.size()}, {"expected", count}});
  if (!expected.odd_value.empty())
    fail_with(
        sentences({expected.odd_value, tr("A mask holds only 0 and 1, or only 0 and -inf.")}));
  mask.source.has_plain_expected = expected.notation == Notation::numbers && !expected.ones;
  mask.expected.clear();
  for (int index = 0; index < count_of(expected.masks); ++index) {
    const Visibility& cells = expected.masks[index].cells;
    if (index % expected.heads == 0) {
      mask.expected.push_back(
          visible_cells(cells, expected.notation, expected.ones.value_or(Ones::visible)));
    } else if (cells != expected.masks[index - 1].cells) {
      fail("The expected mask differs from head to head. Give the union of its heads.");
    }
  }
}

/// XLNet's two masks are one table, unless they disagree. A query without a row is no target.
void join_streams(StreamMasks& masks, std::optional<std::vector<int>>& targets) {
  const Visibility& query = masks.mask;
  if (!masks.content || masks.content->rows() != query.rows() ||
      masks.content->columns() != query.columns() || query.rows() > query.columns())
    return;
  const Visibility table = masks.content->edited([&](int row, BitsSpan bits) {
    const int own = query.columns() - query.rows() + row;
    set_bit(bits, own, query.sees(row, own));
  });
  std::vector<int> queries;
  for (int row = 0; row < table.rows(); ++row) {
    if (query.is_empty(row)) continue;
    if (!std::ranges::equal(table.row(row), query.row(row))) return;
    queries.push_back(row);
  }
  if (table != query && !targets) targets = queries;
  masks = {table};
}

CheckOptions options_of(const PastedSequence& pasted, int origin) {
  CheckOptions options;
  if (!pasted.documents.empty()) options["documents"] = numbers_text(pasted.documents, 0);
  if (!pasted.targets) return options;
  options["targets"] = positions_text(*pasted.targets, origin);
  if (!pasted.replaced) return options;
  if (!pasted.replaced->empty()) options["replaced"] = positions_text(*pasted.replaced, origin);
  const Bits replaced = bits_at(*pasted.replaced, max_mask_side);
  std::vector<int> kept = *pasted.targets;
  std::erase_if(kept, [&](int target) { return has_bit(replaced, target); });
  if (!kept.empty()) options["kept"] = positions_text(kept, origin);
  return options;
}

/// Throws where the family needs what the paste does not make clear, and notes what it ignores.
void judge_companions(Paste& paste, const CheckOptions& options, Spelling spelling,
                      std::vector<Message>& notes) {
  const Family& family = family_of(options, spelling);
  const auto needs = [&](const char* key) {
    return (family.takes(key) || !options.contains("family")) && !options.contains(key);
  };
  if (needs("targets") && !paste.targets_fault.empty()) fail_with(paste.targets_fault);
  if (needs("documents") && !paste.documents_fault.empty()) fail_with(paste.documents_fault);
  if (!paste.sequences[0].targets) return;
  const auto predicts = [](const PastedSequence& each) {
    return !each.targets || !each.targets->empty();
  };
  if (needs("targets") && std::ranges::none_of(paste.sequences, predicts))
    fail("By the paste’s {name}, nothing is predicted. Name the targets with {option}.",
         {{"name", paste.targets_name}, {"option", option_name("targets", spelling)}});
  if (!family.takes("targets"))
    notes.push_back(
        tr("The family {family} decides what is predicted, so the paste’s {name} is not used.",
           {{"family", family.name}, {"name", paste.targets_name}}));
}

void judge_odd_value(const Paste& paste, const CheckedMask& mask, std::vector<Message>& notes) {
  if (paste.odd_value.empty()) return;
  if (!family_of(mask.options).is_xlnet() || mask.source.ones != Ones::hidden)
    fail_with(sentences({paste.odd_value, tr("A mask holds only 0 and 1, or only 0 and -inf.")}));
  notes.push_back(sentences(
      {paste.odd_value, tr("transformers hides every value above 0, so it was read as hidden.")}));
}

}  // namespace

CheckedMask mask_from_paste(Paste paste, const CompanionMasks& companions, CheckOptions options,
                            Spelling spelling, std::vector<Message>& notes) {
  const bool has_own_targets = options.contains("targets");
  const Basis family_basis = take_pasted_options(paste, options, spelling);
  const Family& family = family_of(options, spelling);
  if (is_padding_mask(paste, family, options)) {
    if (family.name != "masked") fail_on_padding_mask(paste.masks[0].cells, spelling);
    // BERT's code repeats a sequence's row for each token.
    spread_rows(paste, paste.masks[0].cells.columns());
  } else if (paste.has_row_batch) {
    spread_rows(paste, 1);
  } else if (paste.is_named_padding) {
    paste.sequences.assign(1, {});
  }
  judge_companions(paste, options, spelling, notes);
  if (paste.notation == Notation::marks && options.contains("ones") &&
      options.at("ones") == "hidden")
    paste.notation = Notation::numbers;

  CheckedMask mask{.source = source_of(paste, family)};
  const auto visible = [&](const Visibility& cells) {
    return visible_cells(cells, paste.notation, mask.source.ones);
  };
  for (int index = 0; index < count_of(paste.masks); ++index) {
    if (index % paste.heads == 0) mask.batch.emplace_back();
    const PastedMask& pasted = paste.masks[index];
    std::vector<StreamMasks>& heads = mask.batch.back().heads;
    const bool repeats =
        !heads.empty() && pasted.cells == paste.masks[index - 1].cells && !pasted.content;
    heads.push_back(repeats ? heads.back()
                            : StreamMasks{visible(pasted.cells),
                                          pasted.content ? std::optional(visible(*pasted.content))
                                                         : std::nullopt});
  }
  mask.options = options;
  add_companions(mask, companions);
  mask = with_options(std::move(mask), options, spelling);
  mask.source.family_basis = family_basis;
  if (options.contains("targets") && !has_own_targets) mask.source.targets_name = "--targets";
  judge_odd_value(paste, mask, notes);
  if (companions.content) judge_odd_value(*companions.content, mask, notes);

  for (int index = 0; index < count_of(mask.batch); ++index) {
    Sequence& sequence = mask.batch[index];
    if (family.is_xlnet() && sequence.heads.size() == 1 && options.contains("family"))
      join_streams(sequence.heads[0], paste.sequences[index].targets);
    sequence.options = options_of(paste.sequences[index], origin_of(spelling));
  }
  if (!options.contains("targets") && !mask.batch[0].options.contains("targets"))
    mask.source.targets_name.clear();
  return mask;
}

void add_companions(CheckedMask& mask, const CompanionMasks& companions) {
  if (companions.content) take_content(mask, *companions.content, family_of(mask.options));
  if (companions.expected) take_expected(mask, *companions.expected);
}

}  // namespace permlens
