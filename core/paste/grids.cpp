#include <utility>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/grid_row.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

constexpr int max_grid_lines = max_pasted_side + 64;

/// Lines that look like rows, with no prose between them.
struct RowRun {
  std::vector<GridRow> rows;
  long long cells = 0;
  long long plain_values = 0;
  long long marks = 0;
  std::string companion;  // the name of a line such as "target_mask: 0 1 0"

  void add(GridRow row) {
    if (count_of(rows) > max_grid_lines) return;  // it will be refused
    cells += row.size() - (row.values[0] > 1 ? 1 : 0);
    plain_values += row.plain_values();
    marks += row.has_marks ? row.plain_values() : 0;
    rows.push_back(std::move(row));
  }
  [[nodiscard]] bool is_clear_table() const {
    const bool has_columns = plain_values > count_of(rows);
    return rows.size() > 1 && has_columns && 2 * plain_values >= cells;
  }
  [[nodiscard]] long long weight() const { return 8 * (plain_values + 2 * marks) + cells; }
};

/// Calls `visit` with each line and its number.
template <typename Visit>
void for_each_grid_line(std::string_view text, const Visit& visit) {
  for (int number = 1; !text.empty(); ++number) {
    for (const auto line : split(take_line(text), row_break)) visit(line, number);
  }
}

/// A word such as "labels" may also be a row's label.
std::string companion_on_row(const GridRow& row) {
  std::string name = row.has_label() ? name_at_end(row.first_cell) : "";
  const bool has_ids = row.large_values > 0 || std::ranges::count(row.values, -100) > 0;
  return is_companion_name(name) && (has_part(name, "_") || has_ids) ? name : "";
}

std::vector<RowRun> find_row_runs(std::string_view text, char separator) {
  std::vector<RowRun> runs;
  RowRun run;
  RowRun best_unclear;
  long long cells = 0;
  const auto close = [&] {
    if (run.rows.empty()) return;
    const GridRow& first = run.rows[0];
    const bool is_bare_row = first.plain_values() == first.size() && first.size() > 1;
    cells += run.cells;
    if (run.is_clear_table() || is_bare_row || first.has_marks || !run.companion.empty() ||
        (first.plain_values() > 1 && first.words <= 1 && first.large_values == 0)) {
      runs.push_back(std::move(run));
    } else if (run.weight() > best_unclear.weight()) {
      best_unclear = std::move(run);
    }
    if (count_of(runs) > max_pasted_masks || cells > max_pasted_values) fail_too_large();
    run = {};
  };
  bool follows_gap = false;
  for_each_grid_line(text, [&](std::string_view line, int number) {
    const bool is_empty = consists_of(line, " \t,;\"[]");
    auto row = is_empty ? std::nullopt : read_grid_row(line, separator);
    // Among labelled rows, "#" is a label too.
    const bool is_comment = trimmed(line).starts_with("# ") &&
                            (!row || row->words > 1 ||
                             (line[0] == '#' && (run.rows.empty() ? !line.starts_with("#  ")
                                                                  : !run.rows.back().has_label())));
    if (is_empty || is_comment) {
      follows_gap = true;
    } else if (!row) {
      close();
    } else {
      row->line = number;
      row->follows_gap = std::exchange(follows_gap, false);
      std::string companion = companion_on_row(*row);
      if (!companion.empty()) close();
      run.companion = std::move(companion);
      run.add(std::move(*row));
      if (!run.companion.empty()) close();
    }
  });
  close();
  if (!best_unclear.rows.empty()) runs.push_back(std::move(best_unclear));
  return runs;
}

NumberTable table_from_run(const RowRun& run, std::string_view text, char separator) {
  const GridRow& first = run.rows[0];
  NumberTable table{.name = run.companion, .line = first.line, .last_line = run.rows.back().line};
  if (!run.companion.empty()) {
    table.shape = {first.size() - 1};
    table.values.assign(first.values.begin() + 1, first.values.end());
    return table;
  }
  try {
    parse_grid(run.rows, text, separator, table);
  } catch (const Error& error) {
    table.fault = error.message();
  }
  return table;
}

/// Whether the line has that many of 0 and 1 in a run.
bool holds_row_of(std::string_view line, long long width) {
  long long run = 0;
  while (!line.empty()) {
    const auto word = line.substr(0, line.find_first_of(" \t,;|=:[]"));
    const auto value =
        word.size() > 1 && consists_of(word, "01") ? std::nullopt : parse_value(word);
    if (std::ssize(word) == width && consists_of(word, "01")) return true;
    if (!word.empty()) run = value == 0.0F || value == 1.0F || parse_mark(word) ? run + 1 : 0;
    if (run == width) return true;
    line.remove_prefix(std::min(word.size() + 1, line.size()));
  }
  return false;
}

/// Without one of its rows, a square mask would pass for one with a cache.
void refuse_lost_row(std::string_view text, NumberTable& table) {
  if (table.shape.size() != 2 || table.shape[0] >= table.shape[1] || table.shape[1] < 3) return;
  for_each_grid_line(text, [&](std::string_view line, int number) {
    if ((number != table.line - 1 && number != table.last_line + 1) ||
        !holds_row_of(line, table.shape[1]) ||
        is_companion_name(trimmed(line.substr(0, line.find_first_of(":=")))))
      return;
    table.fault =
        tr("Line {line} (\"{text}\") may be a row of the mask, or a note. Leave only the values on "
           "it, or take it out.",
           {{"line", number}, {"text", excerpt(trimmed(line))}});
  });
}

/// Names the first few lines that were passed over, since one of them may be a damaged row.
void note_other_lines(std::string_view text, NumberTable& table) {
  constexpr std::size_t most = 4;
  std::vector<Message> notes;
  for_each_grid_line(text, [&](std::string_view line, int number) {
    if (notes.size() == most || (number >= table.line && number <= table.last_line)) return;
    line = trimmed(line);
    if (consists_of(line, " \t,;\"[]") || line.starts_with("# ") ||
        has_part(line, {&table_break, 1}) || (!table.name.empty() && has_part(line, table.name)))
      return;
    notes.push_back(tr("Line {line} (\"{text}\") was taken for a heading or a note.",
                       {{"line", number}, {"text", excerpt(line)}}));
  });
  table.notes.insert(table.notes.begin(), notes.begin(), notes.end());
}

}  // namespace

std::vector<NumberTable> find_grids(std::string_view text, bool is_beside_lists) {
  const char separator = choose_grid_separator(text);
  const std::vector<RowRun> runs = find_row_runs(text, separator);
  const auto largest = std::ranges::max_element(
      runs, {}, [](const RowRun& run) { return run.companion.empty() ? run.weight() : 0; });
  std::vector<NumberTable> tables;
  for (const RowRun& run : runs) {
    NumberTable table = table_from_run(run, text, separator);
    if (table.shape.empty() && table.fault.empty()) continue;
    // A lone row as long as the largest table's may have been cut off from it.
    const bool is_like_largest =
        &run == &*largest ||
        (run.rows[0].size() == largest->rows.back().size() &&
         run.rows[0].has_marks == largest->rows.back().has_marks && run.rows[0].large_values == 0);
    const bool is_outranked = is_beside_lists || (largest->marks > 0 && run.marks == 0);
    table.is_minor =
        is_outranked ? !run.is_clear_table() || !table.fault.empty() ||
                           std::ranges::any_of(table.values, [](float value) { return value > 1; })
                     : !run.is_clear_table() && !is_like_largest;
    tables.push_back(std::move(table));
  }
  const auto is_major = [](const NumberTable& table) {
    return !table.is_minor && !is_companion_name(table.name);
  };
  if (std::ranges::count_if(tables, is_major) != 1) return tables;
  NumberTable& only = *std::ranges::find_if(tables, is_major);
  if (only.fault.empty()) refuse_lost_row(text, only);
  note_other_lines(text, only);
  return tables;
}

}  // namespace permlens
