#pragma once

#include <span>

#include "core/paste/number_table.hpp"
#include "core/paste/paste.hpp"

namespace permlens {

/// The mask among a paste's tables. It points into them.
struct ChosenTables {
  std::span<const NumberTable> all;
  const NumberTable* mask = nullptr;
  const NumberTable* content = nullptr;
};

/// Throws if there is no mask, if there may be two, or if it is unreadable.
ChosenTables choose_tables(std::span<const NumberTable> tables, bool has_family,
                           std::vector<Message>& notes);

/// The note for a table that should have been used.
Message unfitting_table_note(const NumberTable& table);

}  // namespace permlens
