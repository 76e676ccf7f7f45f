#include "core/paste/targets.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

constexpr float ignored_label = -100;

/// A companion's values for each sequence, or one list for all. Empty if none fits.
struct PerSequence {
  std::vector<std::vector<float>> parts;

  [[nodiscard]] int length() const { return parts.empty() ? -1 : count_of(parts[0]); }
  const std::vector<float>& operator[](int sequence) const {
    return parts[sequence % parts.size()];
  }
};

struct TargetClaim {
  std::string name;
  std::vector<int> targets;
};

bool holds_only_bits(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return value == 0 || value == 1; });
}

/// Turns one-hot rows into their positions, and rows of zeros into -1. False for any other rows.
bool to_mapped_positions(std::vector<float>& values, int width) {
  if (!holds_only_bits(values)) return false;
  std::vector<float> positions(values.size() / width, -1);
  std::vector<bool> is_taken(width);
  for (int index = 0; index < count_of(values); ++index) {
    if (values[index] == 0) continue;
    if (positions[index / width] >= 0 || is_taken[index % width]) return false;
    positions[index / width] = static_cast<float>(index % width);
    is_taken[index % width] = true;
  }
  values = std::move(positions);
  return true;
}

class TargetFinder {
 public:
  TargetFinder(const ChosenTables& chosen, const BatchAxes& axes, bool has_own_targets,
               std::vector<Message>& notes)
      : chosen_(chosen), axes_(axes), rows_(axes.rows), notes_(notes) {
    mapping_ =
        read("target_mapping", 2, [&](auto& part) { return to_mapped_positions(part, rows_); });
    const auto has_length = [&](const auto& part) {
      return count_of(part) == rows_ || count_of(part) == mapping_.length();
    };
    flags_ = read("target_mask", 1,
                  [&](auto& part) { return has_length(part) && holds_only_bits(part); });
    labels_ = read("labels", 1, has_length);
    if (labels_.length() > 0)
      ids_ = read("input_ids", 1, [&](auto& part) { return count_of(part) == rows_; });
    if (has_own_targets) read_own_targets();
    labels_leave_out_ = std::ranges::any_of(labels_.parts, [](const auto& part) {
      return std::ranges::count(part, ignored_label) > 0;
    });
  }

  /// What each source says, the first in rank first.
  [[nodiscard]] std::vector<TargetClaim> claims(int sequence) const {
    std::vector<TargetClaim> claims;
    if (auto claim = mapping_claim(sequence)) claims.push_back(std::move(*claim));
    if (flags_.length() == rows_)
      claims.push_back(
          {"target_mask", rows_where([&](int row) { return flags_[sequence][row] != 0; })});
    if (labels_leave_out_ && !labels_follow_mapping())
      claims.push_back(
          {"labels", rows_where([&](int row) { return labels_[sequence][row] != ignored_label; })});
    if (own_) claims.push_back({"targets", *own_});
    if (const auto& dashed = chosen_.mask->dashed_rows; !dashed.empty())
      claims.push_back({chosen_.mask->name, rows_where([&](int row) {
                          return !std::ranges::binary_search(dashed, row);
                        })});
    return claims;
  }

  /// Whether the labels were shifted already. They then differ from the ids, but nothing was
  /// replaced.
  [[nodiscard]] bool has_next_labels(int sequence, const std::vector<int>& targets) const {
    if (ids_.length() < 0 || labels_.length() != rows_) return false;
    const auto is_id_at = [&](int shift) {
      return std::ranges::all_of(targets, [&](int row) {
        return row + shift == rows_ || labels_[sequence][row] == ids_[sequence][row + shift];
      });
    };
    return !targets.empty() && targets[0] + 1 < rows_ && is_id_at(1) && !is_id_at(0);
  }

  [[nodiscard]] std::optional<std::vector<int>> replaced(int sequence,
                                                         const std::vector<int>& targets) const {
    if (ids_.length() < 0 || has_next_labels(sequence, targets)) return std::nullopt;
    std::vector<float> by_row = labels_[sequence];
    if (labels_follow_mapping()) {
      by_row.assign(rows_, ignored_label);
      for (int step = 0; step < mapping_.length(); ++step) {
        if (const int row = static_cast<int>(mapping_[sequence][step]); row >= 0)
          by_row[row] = labels_[sequence][step];
      }
    }
    std::vector<int> result = targets;
    std::erase_if(result, [&](int row) {
      return by_row[row] == ids_[sequence][row] || by_row[row] == ignored_label;
    });
    return result;
  }

 private:
  template <typename Check>
  PerSequence read(std::string_view name, int rank, const Check& fits) {
    const auto count = std::ranges::count(chosen_.all, name, &NumberTable::name);
    for (const NumberTable& table : chosen_.all) {
      if (table.name != name || &table == chosen_.mask) continue;
      auto parts = split_by_sequence(table, axes_, rank, rank == 2 ? rows_ : 0);
      const auto is_same = [&](const NumberTable& other) {
        return other.name != name || other.values == table.values;
      };
      if (count > 1 && !std::ranges::all_of(chosen_.all, is_same)) {
        fail(
            "The paste has more than one {name}, the first at line {line}. Give only the mask's "
            "own.",
            {{"name", verbatim(name)}, {"line", table.line}});
      }
      if (!parts.empty() && std::ranges::all_of(parts, fits)) return {std::move(parts)};
      notes_.push_back(unfitting_table_note(table));
      break;
    }
    return {};
  }

  void read_own_targets() {
    const auto table = std::ranges::find(chosen_.all, "targets", &NumberTable::name);
    if (table == chosen_.all.end()) return;
    std::vector<int> targets;
    for (const float value : table->values) {
      if (value >= 1 && value <= static_cast<float>(rows_) && value == std::floor(value))
        targets.push_back(static_cast<int>(value) - 1);
    }
    if (table->fault.empty() &&
        std::set(targets.begin(), targets.end()).size() == table->values.size()) {
      own_ = std::move(targets);
    } else {
      notes_.push_back(unfitting_table_note(*table));
    }
  }

  [[nodiscard]] bool labels_follow_mapping() const {
    return labels_.length() > 0 && labels_.length() == mapping_.length();
  }

  [[nodiscard]] std::optional<TargetClaim> mapping_claim(int sequence) const {
    if (mapping_.length() < 0) return std::nullopt;
    // In XLNet's original code, target_mask tells the mapping's real rows from its padding.
    const bool has_step_flags = flags_.length() > 0 && flags_.length() != rows_;
    bool is_identity = mapping_.length() == rows_;
    std::vector<int> targets;
    for (int step = 0; step < mapping_.length(); ++step) {
      const int row = static_cast<int>(mapping_[sequence][step]);
      is_identity = is_identity && row == step;
      if (row >= 0 && !(labels_follow_mapping() && labels_[sequence][step] == ignored_label) &&
          !(has_step_flags && flags_[sequence][step] == 0))
        targets.push_back(row);
    }
    // A collator's identity says nothing of its own.
    if (is_identity && !labels_leave_out_ && flags_.length() == rows_) return std::nullopt;
    return TargetClaim{is_identity && labels_follow_mapping() ? "labels" : "target_mapping",
                       targets};
  }

  template <typename Test>
  [[nodiscard]] std::vector<int> rows_where(const Test& test) const {
    std::vector<int> rows;
    for (int row = 0; row < rows_; ++row) {
      if (test(row)) rows.push_back(row);
    }
    return rows;
  }

  const ChosenTables& chosen_;
  const BatchAxes& axes_;
  int rows_;
  std::vector<Message>& notes_;
  PerSequence mapping_;  // as positions
  PerSequence flags_;
  PerSequence labels_;
  PerSequence ids_;
  std::optional<std::vector<int>> own_;
  bool labels_leave_out_ = false;
};

void check_claims_agree(std::vector<TargetClaim> claims) {
  for (TargetClaim& claim : claims) {
    std::ranges::sort(claim.targets);
    if (claim.targets == claims[0].targets) continue;
    fail(
        "{first} gives the targets [{first_targets}], but {second} gives [{second_targets}]. Leave "
        "out the wrong one.",
        {{"first", claims[0].name},
         {"first_targets", excerpt(joined_from_one(claims[0].targets))},
         {"second", claim.name},
         {"second_targets", excerpt(joined_from_one(claim.targets))}});
  }
}

}  // namespace

void add_pasted_targets(const ChosenTables& chosen, const BatchAxes& axes, bool has_own_targets,
                        Paste& paste) {
  const TargetFinder finder(chosen, axes, has_own_targets, paste.notes);
  for (int sequence = 0; sequence < axes.sequences; ++sequence) {
    const auto claims = finder.claims(sequence);
    if (claims.empty()) continue;
    check_claims_agree(claims);
    if (paste.targets_name.empty()) paste.targets_name = claims[0].name;
    paste.sequences[sequence].targets = claims[0].targets;
    paste.sequences[sequence].replaced = finder.replaced(sequence, claims[0].targets);
    paste.has_next_labels |= finder.has_next_labels(sequence, claims[0].targets);
  }
}

}  // namespace permlens
