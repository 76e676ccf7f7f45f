#include "core/check/perm_mask.hpp"

#include "core/check/family.hpp"

namespace permlens {

ReadMask read_mask(Paste paste, std::optional<Ones> ones) {
  ReadMask read{.notes = paste.notes};
  // A paste that names no target at all still holds a mask.
  for (PastedSequence& sequence : paste.sequences) {
    if (sequence.targets && sequence.targets->empty()) sequence.targets.reset();
  }
  if (paste.masks.size() > 1)
    fail("This is a batch of {count} masks. A model runs with one, so give mask[0].",
         {{"count", paste.masks.size()}});
  const int rows = paste.masks[0].cells.rows();
  const CheckOptions pasted = parse_options_text(paste.options);
  CheckOptions options{{"family", family_of(pasted).name}};
  if (ones) options["ones"] = name_of(*ones);
  const CheckedMask mask =
      mask_from_paste(std::move(paste), {}, options, Spelling::command_line, read.notes);
  const StreamMasks& masks = mask.batch[0].heads[0];
  if (!family_of(mask.options).is_xlnet() || masks.content || ones == Ones::added)
    fail(
        "This is not one perm_mask of XLNet, so the model cannot run with it. It can still be "
        "checked.");
  if (!masks.mask.is_square())
    fail(
        "The mask is {rows}×{columns}, but must be square for the model to run. Leave out memory "
        "columns.",
        {{"rows", rows}, {"columns", masks.mask.columns()}});
  if (rows > max_tokens)
    fail("The mask has {rows} rows. A model runs with up to {limit} tokens.",
         {{"rows", rows}, {"limit", max_tokens}});
  read.visibility = masks.mask;
  read.source = mask.source;
  Parameters given{.length = rows};
  read_parameters(given, merged(mask.options, mask.batch[0].options), Spelling::command_line);
  read.targets = given.targets;
  if (mask.source.notation == Notation::additive) read.notes.push_back(additive_warning());
  return read;
}

Message additive_warning() {
  return tr(
      "This is an additive mask: 0 is visible and a large negative number is hidden. As a "
      "perm_mask, transformers would treat those hidden cells as visible, because it hides "
      "only values above 0. Pass (mask < 0).float().");
}

}  // namespace permlens
