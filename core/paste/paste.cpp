#include "core/paste/paste.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/paste/array_files.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/documents.hpp"
#include "core/paste/mask_values.hpp"
#include "core/paste/statements.hpp"
#include "core/paste/table_names.hpp"
#include "core/paste/targets.hpp"

namespace permlens {
namespace {

struct PasteContents {
  std::vector<NumberTable> tables;  // in the order of their lines
  std::vector<OnesStatement> statements;
  std::string options;
  std::optional<int> window;
  std::string code;  // the text before its tables were taken out
  bool has_own_targets = false;
};

void refuse_unreadable_file(std::string_view bytes) {
  if (bytes.size() > max_mask_bytes) fail_too_large();
  if (bytes.starts_with("PK\3\4"))
    fail("The mask is a zip archive, such as .npz or .pt. Give it as a file, by its name.");
  if (bytes.starts_with('\x80'))
    fail("The mask is a pickle. Save it with numpy.save, or with torch.save as a file.");
}

PasteContents read_pasted_text(std::string_view bytes) {
  // Only a mask's digits matter, so its labels may be in any code page.
  std::string text = with_plain_characters(decode_text(bytes, tr("The mask"), BadBytes::replaced));
  if (has_part(text, "#NAME?"))
    fail(
        "The mask has #NAME?, since Excel took -inf for a formula. Use the file as it was before "
        "Excel saved it, or write -10000.");
  text = with_bare_lines(std::move(text));
  PasteContents contents{.statements = find_ones_statements(text),
                         .options = find_family_options(text),
                         .window = find_window(text)};
  const bool is_object =
      trimmed(text).starts_with("{") && trimmed(text).ends_with('}') && has_part(text, "\":");
  for (const Ones ones : {Ones::hidden, Ones::visible}) {
    if (is_object && has_part(text, "\"ones\": \"" + name_of(ones)))
      contents.statements.push_back({ones, 1});
  }
  const bool is_document = has_part(text, "\"format\"") && has_part(text, "\"permlens\"");
  contents.has_own_targets =
      !has_part(text, "\"options\"") && (is_document || has_part(text, "\"content_visible\""));
  // A document's second plan is only there for comparison.
  if (is_document) text.resize(std::min(text.find("\"pinned_plan\""), text.size()));

  if (!is_object && has_part(text, "[")) contents.code = text;
  text = without_python_types(without_latex(std::move(text)));
  auto& tables = contents.tables;
  tables = take_lists(text);
  const bool has_matrix = std::ranges::any_of(tables, [](const NumberTable& table) {
    return !table.is_minor && !is_companion_name(table.name);
  });
  if (!has_matrix && has_part(text, "BlockMask(")) {
    fail(
        "This print of a BlockMask shows blocks, not tokens. Print create_mask(mask_mod, 1, 1, n, "
        "n) instead.");
  }
  if (!is_object && !is_document) {
    for (NumberTable& grid : find_grids(text, has_matrix)) tables.push_back(std::move(grid));
  }
  std::ranges::stable_sort(tables, {}, &NumberTable::line);
  return contents;
}

/// Gives each mask its content mask, in the sense of the query mask.
void add_content_masks(const ChosenTables& chosen, const PasteContents& contents, Paste& paste) {
  std::vector<Message> repeated_notes;
  const BatchAxes axes = find_batch_axes(*chosen.content, chosen.all, repeated_notes);
  MaskValues content = read_mask_values(*chosen.content, axes);
  const Visibility& query = paste.masks[0].cells;
  const auto query_ones = paste.notation == Notation::numbers ? paste.ones : Ones::visible;
  const auto content_ones = content.notation == Notation::numbers
                                ? stated_ones(*chosen.content, chosen, contents.statements)
                                : Ones::visible;
  if (content.masks.size() != paste.masks.size() || axes.columns != query.columns() ||
      (axes.rows != query.rows() && axes.rows != axes.columns) ||
      query_ones.has_value() != content_ones.has_value()) {
    paste.notes.push_back(unfitting_table_note(*chosen.content));
    return;
  }
  paste.hides_by_constant |= content.hides_by_constant;
  if (paste.odd_value.empty()) paste.odd_value = content.odd_value;
  for (int index = 0; index < axes.masks(); ++index) {
    Visibility& cells = content.masks[index];
    paste.masks[index].content = query_ones == content_ones ? std::move(cells) : cells.inverted();
  }
}

bool is_named_padding(const ChosenTables& chosen, const BatchAxes& axes) {
  const NumberTable& mask = *chosen.mask;
  const bool has_ids = std::ranges::any_of(chosen.all, [&](const NumberTable& table) {
    return table.name == "input_ids" && table.shape == mask.shape;
  });
  if (axes.rows == axes.columns) return has_ids && mask.name == "attention_mask";
  return has_ids || mask.name == "attention_mask" || has_part(mask.name, "padding") ||
         mask.name.ends_with("pad_mask");
}

void add_sequences(const ChosenTables& chosen, const BatchAxes& axes, bool has_own_targets,
                   Paste& paste) {
  paste.sequences.resize(axes.sequences);
  try {
    add_pasted_targets(chosen, axes, has_own_targets, paste);
  } catch (const Error& error) {
    paste.targets_fault = error.message();
  }
  try {
    auto documents = pasted_documents(chosen.all, axes);
    for (int index = 0; index < count_of(documents); ++index)
      paste.sequences[index].documents = std::move(documents[index]);
  } catch (const Error& error) {
    paste.documents_fault = error.message();
  }
}

Paste paste_from(const PasteContents& contents) {
  Paste paste{.window = contents.window, .options = contents.options};
  const ChosenTables chosen = choose_tables(contents.tables, !paste.options.empty(), paste.notes);
  const NumberTable& table = *chosen.mask;
  refuse_changed_table(contents.code, table);
  const BatchAxes axes = find_batch_axes(table, chosen.all, paste.notes);
  MaskValues values = read_mask_values(table, axes);

  for (Visibility& cells : values.masks) paste.masks.push_back({std::move(cells)});
  paste.heads = axes.heads;
  paste.notation = values.notation;
  paste.is_float = table.is_float || is_typed_float(contents.code, table);
  paste.hides_by_constant = values.hides_by_constant;
  paste.odd_value = values.odd_value;
  if (!values.note.empty()) paste.notes.push_back(values.note);
  paste.name = table.name;
  paste.may_be_padding = axes.may_be_padding;
  paste.has_row_batch = axes.may_be_padding && table.shape.size() > 2 && axes.rows > 1;
  if (paste.notation == Notation::numbers)
    paste.ones = stated_ones(table, chosen, contents.statements);
  if (chosen.content != nullptr) add_content_masks(chosen, contents, paste);
  paste.is_named_padding = axes.may_be_padding && is_named_padding(chosen, axes);
  const BatchAxes by_row{.sequences = axes.rows, .rows = axes.columns, .columns = axes.columns};
  add_sequences(chosen, paste.is_named_padding || paste.has_row_batch ? by_row : axes,
                contents.has_own_targets, paste);
  return paste;
}

}  // namespace

Paste read_paste(std::string_view bytes) {
  if (is_npy(bytes)) return read_tables({npy_table(bytes)});
  refuse_unreadable_file(bytes);
  return paste_from(read_pasted_text(bytes));
}

Paste read_tables(std::vector<NumberTable> tables) { return paste_from({std::move(tables)}); }

std::string read_mask_text(const Path& file) {
  if (std::error_code problem; file_size(file, problem) > max_mask_bytes && !problem)
    fail_too_large();
  return read_file(file, max_mask_bytes);
}

Paste read_paste_file(const Path& file) {
  std::vector<NumberTable> tables = array_tables(file);
  return tables.empty() ? read_paste(read_mask_text(file)) : read_tables(std::move(tables));
}

}  // namespace permlens
