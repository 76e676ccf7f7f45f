#include "core/check/perm_mask.hpp"

#include "core/check/subject.hpp"

namespace permlens {

ReadMask read_mask(std::string_view bytes, std::optional<Ones> ones) {
  Paste paste = read_paste(bytes);
  ReadMask read{.notes = paste.notes};
  // A paste that names no target at all still holds a mask.
  for (PastedMask& mask : paste.masks) {
    if (mask.targets && mask.targets->empty()) mask.targets.reset();
  }
  const std::vector<CheckedMask> masks =
      masks_in(std::move(paste), std::nullopt,
               ones ? CheckOptions{{"ones", name_of(*ones)}} : CheckOptions(), Door::command_line,
               read.notes);
  if (masks.size() > 1)
    fail("This is a batch of {count} masks. A model runs with one, so give mask[0].",
         {{"count", masks.size()}});
  const CheckedMask& mask = masks[0];
  const Reads reads = mask.reads.value_or(Reads());
  if (!family_of(mask.options).is_xlnet() || reads.content)
    fail(
        "This is not one perm_mask of XLNet, so the model cannot run with it. It can still be "
        "checked.");
  if (!reads.mask.is_square())
    fail(
        "The mask is {rows}×{columns}, but must be square for the model to run. Leave out memory "
        "columns.",
        {{"rows", reads.mask.rows()}, {"columns", reads.mask.columns()}});
  read.visibility = reads.mask;
  read.reading = mask.reading;
  if (mask.options.contains("targets"))
    read.targets =
        parse_positions(mask.options.at("targets"), reads.mask.size(), read.reading.targets_name);
  if (mask.reading.notation == Notation::additive) read.notes.push_back(additive_warning());
  return read;
}

Message additive_warning() {
  return tr(
      "This is an additive mask: 0 is visible and a large negative number is hidden. As a "
      "perm_mask, transformers would treat those hidden cells as visible, because it hides "
      "only values above 0. Pass (mask < 0).float().");
}

}  // namespace permlens
