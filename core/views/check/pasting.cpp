#include "core/views/check/pasting.hpp"

namespace permlens {
namespace {

/// What the user has said about their model, and not about one mask.
CheckOptions standing_options(const Document& document, const Paste& paste) {
  const PastedSequence& pasted = paste.sequences.at(0);
  if (!document.checked) {
    // Targets that were typed for an earlier mask stay.
    const auto& custom = document.plan.custom;
    if (!custom || !custom->source.targets_name.empty() || pasted.targets ||
        paste.masks[0].cells.rows() != document.size())
      return {};
    CheckOptions options = checked_mask(document).options;
    std::erase_if(options, [&](const auto& option) {
      return option.first != "replaced" &&
             (option.first != "targets" || count_of(custom->targets) == document.size());
    });
    return options;
  }
  CheckOptions options = document.checked->options;
  for (const char* key : {"order", "ones", "cache", "blocks", "parents", "empty-row"})
    options.erase(key);
  if (pasted.targets || !document.checked->source.targets_name.empty()) {
    for (const char* key : {"targets", "replaced", "kept"}) options.erase(key);
  }
  if (!pasted.documents.empty()) options.erase("documents");
  if (paste.window) options.erase("window");
  // XLNet is only the default, and a mask of another family must still be recognized.
  if (family_of(options).is_xlnet()) options.erase("family");
  return options;
}

}  // namespace

PastedForCheck take_paste(Paste paste, const Document& document) {
  PastedForCheck taken{.notes = paste.notes};
  const bool names_family = !paste.options.empty() || paste.name.ends_with("perm_mask");
  const CheckOptions options = names_family ? CheckOptions() : standing_options(document, paste);
  taken.mask = mask_from_paste(std::move(paste), {}, options, Spelling::window, taken.notes);
  if (document.checked && document.checked->expected.size() == 1) {
    taken.mask.expected = document.checked->expected;
    taken.mask.source.has_plain_expected = document.checked->source.has_plain_expected;
  }
  if (const auto reading = reading_for_model(taken.mask))
    taken.model_size = reading->masks.mask.size();
  return taken;
}

}  // namespace permlens
