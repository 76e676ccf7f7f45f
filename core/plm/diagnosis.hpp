#pragma once

#include <optional>

#include "core/plm/leaks.hpp"

namespace permlens {

/// The sequence of predictions that a mask stands for. Both parts are unset if a target lies on a
/// cycle.
struct Structure {
  std::optional<Order> order;  // if it is exactly one order's mask
  /// Each group reads only earlier ones and, if it is context, itself.
  std::optional<std::vector<std::vector<int>>> groups;
};

Structure recover_structure(const Masks& masks);

struct Finding {
  enum class Kind { fine, note, warning, leak };
  Kind kind = Kind::note;
  Message text;
  Message remedy;  // a few words for a button, if `mended` is set
  std::optional<Visibility> mended;
};

struct Diagnosis {
  std::vector<Leak> leaks;
  std::vector<int> empty_rows;
  Structure structure;
  std::vector<Finding> findings;  // the verdict first
};

/// `intended` is the order that the mask was meant to give, if that is known.
Diagnosis diagnose(const Masks& masks, const LeakOptions& options,
                   const std::optional<Order>& intended);

/// "3 → 2 → 3", shortened in the middle if it is long.
std::string path_text(const std::vector<int>& path);

}  // namespace permlens
