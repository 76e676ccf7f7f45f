#include "core/paste/choice.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

using TableChoices = std::vector<const NumberTable*>;

template <typename Test>
TableChoices choices_where(TableChoices tables, const Test& test) {
  std::erase_if(tables, [&](const NumberTable* table) { return !test(*table); });
  return tables;
}

/// A lone row with other numbers, as in "perm_mask: [1, 4, 4]", is a shape.
TableChoices choices_named(const TableChoices& tables, std::string_view name) {
  return choices_where(tables, [&](const NumberTable& table) {
    return table.name == name &&
           !(table.is_minor &&
             std::ranges::any_of(table.values, [](float value) { return value > 1; }));
  });
}

const NumberTable* only_choice(const TableChoices& tables) {
  if (tables.empty())
    fail_with(
        sentences({tr("There is no mask here. Give rows of 0 and 1, such as [[1, 0], [1, 1]]."),
                   npy_hint()}));
  if (tables.size() > 1 && tables[0]->line == 0)
    fail(
        "The file has {count} matrices, such as {first} and {second}. Save the mask by itself, or "
        "name it mask.",
        {{"count", tables.size()},
         {"first", excerpt(tables[0]->name)},
         {"second", excerpt(tables[1]->name)}});
  if (tables.size() > 1) {
    fail(
        "There are {count} matrices here, the first two at lines {first} and {second}. Give only "
        "the mask.",
        {{"count", tables.size()}, {"first", tables[0]->line}, {"second", tables[1]->line}});
  }
  if (!tables[0]->fault.empty()) fail_with(tables[0]->fault);
  return tables[0];
}

/// Sets both masks if there are two streams. Names that belong together come before mixed ones.
bool choose_streams(const TableChoices& tables, ChosenTables& chosen) {
  for (const bool may_mix : {false, true}) {
    for (const auto& query_names : stream_mask_names) {
      for (const auto& content_names : stream_mask_names) {
        if (!may_mix && query_names != content_names) continue;
        const auto queries = choices_named(tables, query_names[0]);
        const auto contents = choices_named(tables, content_names[1]);
        if (queries.empty() || contents.empty()) continue;
        chosen.mask = only_choice(queries);
        chosen.content = only_choice(contents);
        return true;
      }
    }
  }
  return false;
}

}  // namespace

ChosenTables choose_tables(std::span<const NumberTable> tables, bool has_family,
                           std::vector<Message>& notes) {
  TableChoices masks;
  for (const NumberTable& table : tables) {
    if (!is_companion_name(table.name)) masks.push_back(&table);
  }
  // With nothing to accompany, a table of 0 and 1 is the mask, whatever its name.
  if (masks.empty() && tables.size() == 1 && !tables[0].is_minor &&
      tables[0].name != "target_mapping" && !tables[0].name.ends_with("_ids"))
    masks.push_back(tables.data());
  ChosenTables chosen{tables};
  if (const auto named = choices_named(masks, "perm_mask"); !named.empty()) {
    chosen.mask = only_choice(named);
  } else if (!choose_streams(masks, chosen)) {
    auto left = has_family || (!masks.empty() && masks[0]->line == 0) ? choices_named(masks, "mask")
                                                                      : TableChoices();
    if (left.empty())
      left = choices_where(masks, [](const auto& table) { return !table.is_minor; });
    chosen.mask = only_choice(left.empty() ? masks : left);
  }

  const NumberTable& mask = *chosen.mask;
  const auto count = std::ranges::count_if(tables, [&](const NumberTable& table) {
    return !table.is_minor || table.shape.size() > 1 || &table == &mask;
  });
  if (mask.line == 0) {
    if (count > 1 && chosen.content == nullptr && !mask.name.empty())
      notes.push_back(tr("Of {count} arrays, {name} was read.",
                         {{"count", count}, {"name", excerpt(mask.name)}}));
  } else if (chosen.content != nullptr) {
    notes.push_back(
        tr("The query mask was read from line {query}, and the content mask from line {content}.",
           {{"query", mask.line}, {"content", chosen.content->line}}));
  } else if (count > 1 && mask.name.empty()) {
    notes.push_back(tr("Of {count} matrices, the one at line {line} was read.",
                       {{"count", count}, {"line", mask.line}}));
  } else if (count > 1) {
    notes.push_back(tr("Of {count} matrices, {name} at line {line} was read.",
                       {{"count", count}, {"name", excerpt(mask.name)}, {"line", mask.line}}));
  }
  notes.insert(notes.end(), mask.notes.begin(), mask.notes.end());
  return chosen;
}

Message unfitting_table_note(const NumberTable& table) {
  if (table.line == 0)
    return tr("{name} does not fit the mask, and was not used.", {{"name", excerpt(table.name)}});
  return tr("{name} at line {line} does not fit the mask, and was not used.",
            {{"name", excerpt(table.name)}, {"line", table.line}});
}

}  // namespace permlens
