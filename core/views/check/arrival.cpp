#include "core/views/check/arrival.hpp"

#include "core/check/verdicts.hpp"

namespace permlens {
namespace {

/// What the user has said about the family, and not about one mask.
CheckOptions standing_options(const Document& document, const Paste& paste) {
  if (!paste.options.empty() || paste.name.ends_with("perm_mask")) return {};
  if (!document.checks_slots()) {
    // Targets that were chosen for an earlier mask stay.
    const bool were_typed = document.plan.custom &&
                            count_of(document.plan.custom->targets) < document.size() &&
                            (!document.checked || document.checked->reading.targets_name.empty());
    return were_typed && !paste.masks[0].targets && paste.masks[0].cells.rows() == document.size()
               ? CheckOptions{{"targets", numbers_text(document.plan.custom->targets)}}
               : CheckOptions();
  }
  CheckOptions options = document.checked->options;
  for (const char* key : {"order", "ones"}) options.erase(key);
  if (paste.masks[0].targets || !document.checked->reading.targets_name.empty()) {
    for (const char* key : {"targets", "replaced", "kept"}) options.erase(key);
  }
  // XLNet is only the default, and a mask of another family must still be recognized.
  if (family_of(options).is_xlnet()) options.erase("family");
  return options;
}

}  // namespace

Arrival read_arrival(std::string_view bytes, const Document& document) {
  Paste paste = read_paste(bytes);
  Arrival arrival{.notes = paste.notes};
  const CheckOptions options = standing_options(document, paste);
  const std::vector<CheckedMask> masks =
      masks_in(std::move(paste), std::nullopt, options, Door::window, arrival.notes);
  arrival.mask = worst_mask(masks, Door::window, arrival.notes);

  const Family& family = family_of(arrival.mask.options);
  if (&family != &checked_family(document))
    arrival.notes.push_back(
        tr("Family: {family} ({basis}).",
           {{"family", family.title}, {"basis", tr_context("basis", "from the paste")}}));
  if (!is_for_plan(arrival.mask)) return arrival;
  arrival.is_in_doubt = verdicts_of(arrival.mask, Door::window).look_alike.has_value();
  if (const auto replaced = document.settings[setting::replaced_positions];
      !replaced.empty() && !document.checks_slots() && arrival.plan_size() == document.size() &&
      arrival.mask.reading.targets_name.empty() &&
      (!document.checked || document.checked->reading.targets_name.empty()))
    arrival.mask.options.try_emplace("replaced", numbers_text(replaced));
  return arrival;
}

}  // namespace permlens
