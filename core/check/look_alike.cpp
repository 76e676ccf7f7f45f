#include <algorithm>

#include "core/check/subject.hpp"

namespace permlens {
namespace {

/// Whether the guess is of a real case of the family, and not one that any mask would give.
bool is_plausible(const Family& family, const Parameters& found, bool has_targets) {
  if (found.prefix)
    return *found.prefix > 1 && *found.prefix < found.length - (has_targets ? 1 : 0);
  if (found.block) return *found.block < found.length;
  if (family.takes("documents"))
    return found.documents.size() > 1 && 3 * count_of(found.documents) <= 2 * found.length;
  return true;
}

/// In cells, from the family's sound mask or its nearest typical mistake.
int distance_to(const Family& family, const Parameters& found, const Visibility& mask) {
  const SlotLayout layout = family.lay_out(found);
  const Reads reads{mask};
  int nearest = count_of(differences(layout, reads, family.right(found)));
  // These two families' mistakes are other masks that are sound.
  if (nearest == 0 || mask.columns() < 4 || family.takes("prefix") || family.takes("documents"))
    return nearest;
  for (const Mistake& mistake : family.mistakes(found)) {
    if (mistake.shows_family)
      nearest = std::min(nearest, count_of(differences(layout, reads, mistake.reads)));
  }
  return nearest;
}

/// Such as a sliding window, or a triangle with a slip: each row reads one run of slots around its
/// own, and mostly behind it.
bool leans_causal(const Visibility& mask, bool may_read_ahead) {
  const int cached = mask.columns() - mask.rows();
  int rows = 0;
  int linked = 0;
  int irregular = 0;
  std::ptrdiff_t behind = 0;
  std::ptrdiff_t ahead = 0;
  for (int row = 0; row < mask.rows() && cached >= 0; ++row) {
    const auto cells = mask.row(row);
    const int own = cached + row;
    const auto start = std::ranges::find(cells, 1);
    if (start == cells.end()) continue;
    ++rows;
    linked += own > 0 && mask.sees(row, own) && mask.sees(row, own - 1) ? 1 : 0;
    irregular += std::find(std::find(start, cells.end(), 0), cells.end(), 1) != cells.end() ? 1 : 0;
    behind += std::ranges::count(cells.first(own), 1);
    ahead += std::ranges::count(cells.subspan(own + 1), 1);
    if (!mask.sees(row, own) && ahead > 0) return false;
  }
  if (2 * linked <= rows || 2 * rows <= mask.rows()) return false;
  return ahead == 0 || (may_read_ahead && 4 * ahead < 3 * behind && irregular <= 1 + rows / 6);
}

/// Whether, but for its diagonal, it is exactly one order's mask.
bool follows_an_order(Visibility mask) {
  if (!mask.is_square()) return false;
  for (int row = 0; row < mask.rows(); ++row) mask.set(row, row, false);
  return recover_structure({mask, Order::left_to_right(mask.rows()).positions()}).order.has_value();
}

CheckedMask as_family(const Subject& subject, const Family& family, const Parameters& found,
                      bool is_inverted) {
  CheckedMask other{{{"family", family.name}},
                    is_inverted ? subject.reads.inverted() : subject.reads,
                    subject.reading};
  Reading& reading = other.reading;
  reading.family_basis = Basis::option;
  if (is_inverted) reading.ones = reading.ones == Ones::hidden ? Ones::visible : Ones::hidden;
  if (reading.notation == Notation::numbers && reading.ones != family.ones)
    other.options["ones"] = name_of(reading.ones);
  for (const char* key : {"prefix", "documents", "block"}) {
    if (family.takes(key)) other.options[key] = parameter_text(found, key, subject.door);
  }
  const auto& targets = subject.parameters.targets;
  if (family.takes("targets") && targets && !targets->empty() &&
      std::ranges::max(*targets) < found.length) {
    other.options["targets"] = numbers_text(*targets, origin_of(subject.door));
  } else {
    reading.targets_name.clear();
  }
  if (family.lay_out(found).streams != Streams::two) {
    if (other.reads) other.reads->content.reset();
  } else if (!subject.reads.content && family.usual_layers == 0) {
    other.options["layers"] = "1";
  }
  return other;
}

}  // namespace

std::optional<CheckedMask> look_alike(const Subject& subject, bool has_fault) {
  const Visibility& given = subject.reads.mask;
  if (subject.reading.family_basis != Basis::assumed || subject.is_example ||
      subject.options.contains("order") || given.columns() < 3)
    return std::nullopt;
  // A sound XLNet mask, or one with its targets named, is only doubted on a perfect match.
  const bool has_targets = subject.parameters.targets.has_value();
  const int tolerance = has_fault && !has_targets ? given.rows() / 6 : 0;
  std::vector<Visibility> readings{given};
  if (subject.reading.may_be_inverted()) readings.push_back(given.inverted());

  std::optional<CheckedMask> best;
  int nearest = tolerance + 1;
  for (const char* name : {"causal", "prefix", "packed", "block-diffusion", "parseq", "mpnet"}) {
    const Family& family = family_of({{"family", name}});
    const std::optional<Parameters> shape = parameters_for(family, subject.reads);
    for (int index = 0; shape && index < count_of(readings) && nearest > 0; ++index) {
      Parameters found = *shape;
      if (family.guess != nullptr) family.guess(found, readings[index]);
      // With padding, a causal mask is also the inverse of some orders' sound masks.
      if (!is_plausible(family, found, has_targets) || (!has_fault && !found.padding.empty()))
        continue;
      const int distance = distance_to(family, found, readings[index]);
      if (distance >= nearest) continue;
      nearest = distance;
      best = as_family(subject, family, found, index == 1);
    }
  }
  for (int index = 0; !best && index < count_of(readings) && (has_fault || !has_targets); ++index) {
    const Family& causal = family_of({{"family", "causal"}});
    const std::optional<Parameters> shape = parameters_for(causal, subject.reads);
    const Visibility& mask = readings[index];
    if (shape && (leans_causal(mask, false) ||
                  (!has_targets && leans_causal(mask, true) && !follows_an_order(mask))))
      best = as_family(subject, causal, *shape, index == 1);
  }
  return best;
}

}  // namespace permlens
