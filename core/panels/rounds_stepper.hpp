#pragma once

#include "core/document/edits.hpp"
#include "core/document/snapshot.hpp"
#include "core/draw/control.hpp"

namespace permlens {

inline Message rounds_text(int count) {
  return tr_plural("{count} round", "{count} rounds", count);
}

/// From one round for all blanks or targets, to a round for each.
inline Control rounds_stepper(const Snapshot& snapshot, std::string id = "rounds") {
  const int most = snapshot.document().predicted_count();
  const int rounds = snapshot.masks().order().rounds_of_last(most);
  return {.id = std::move(id),
          .label = rounds_text(rounds),
          .hint = tr("The tokens of one round are predicted at once, and do not see each other"),
          .is_enabled = most > 1 && snapshot.has_order() && !snapshot.masks().is_custom(),
          .role = Role::stepper,
          .edit = edit::rounds(rounds + 1),
          .edit_back = edit::rounds(rounds - 1),
          .name = tr("Rounds"),
          .widest = rounds_text(most)};
}

}  // namespace permlens
