#include "core/paste/table_names.hpp"

#include "core/base/ascii.hpp"
#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {
namespace {

std::string_view without_last(std::string_view text, std::string_view letters) {
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

/// Removes the identifier with which `text` ends, and returns it.
std::string_view take_last_identifier(std::string_view& text) {
  auto start = text.size();
  while (start > 0 && (is_ascii_alphanumeric(text[start - 1]) || text[start - 1] == '_')) --start;
  const auto identifier = text.substr(start);
  text.remove_suffix(identifier.size());
  return identifier.empty() || is_ascii_digit(identifier[0]) ? "" : identifier;
}

/// "mask[0].int()" becomes "mask". What changes the values, such as ".T", stays.
std::string_view without_indices_and_casts(std::string_view text) {
  constexpr std::array casts{".tolist()", ".int()",   ".long()",   ".float()",  ".bool()",
                             ".cpu()",    ".numpy()", ".detach()", ".squeeze()"};
  while (true) {
    const auto* const cast =
        std::ranges::find_if(casts, [&](const char* each) { return text.ends_with(each); });
    const auto start = text.rfind(cast != casts.end() ? '.' : '[');
    const bool is_index = text.ends_with(']') && start != text.npos &&
                          consists_of(text.substr(start), "[]0123456789:,.- ");
    if (cast == casts.end() && !is_index) return text;
    text = text.substr(0, start);
  }
}

std::string name_in_line(std::string_view line) {
  for (const auto& [heading, name] : own_stream_headings()) {
    if (line == heading) return name;
  }
  const bool is_assigned = line.ends_with('=') || line.ends_with(':');
  if (is_assigned) {
    line = without_last(line.substr(0, line.size() - 1), " ");
  } else if (line.starts_with("print(") && line.ends_with(')')) {
    line = line.substr(6, line.size() - 7);
  }
  line = without_indices_and_casts(line);
  const bool is_key = line.ends_with("']") || line.ends_with("\"]");
  line = without_last(line, is_key ? "'\"]" : "'\"*`");
  const auto name = take_last_identifier(line);
  if (is_assigned) return std::string(name);
  // Otherwise it has to stand alone, but for its owner, as in batch["mask"] or self.mask.
  if (is_key || line.ends_with('.')) {
    line = without_last(line, "['\".");
    if (take_last_identifier(line) != "self" && !is_key) return {};
  }
  return consists_of(line, "#*`'\" ") ? std::string(name) : "";
}

}  // namespace

bool is_companion_name(std::string_view name) {
  constexpr std::array names{
      "target_mapping", "target_mask",   "labels",    "label",          "targets",
      "target",         "slots",         "inp_k",     "inp_q",          "input_k",
      "input_q",        "seg_id",        "is_masked", "masked_indices", "special_tokens_mask",
      "loss_mask",      "offset_mapping"};
  return name.ends_with("_ids") || name.starts_with("cu_seq") ||
         std::ranges::find(names, name) != names.end();
}

std::string_view last_filled_line(std::string_view text) {
  text = text.substr(text.size() - std::min(text.size(), max_text_bytes));
  const auto last = text.find_last_not_of(paste_blanks);
  if (last == text.npos) return {};
  auto start = last;
  while (start > 0 && !ends_row(text[start - 1])) --start;
  return text.substr(start, last + 1 - start);
}

std::string name_at_end(std::string_view text) {
  constexpr std::size_t reach = 400;
  text = without_last(text.substr(text.size() - std::min(text.size(), reach)), " \t\n\v(\\");
  for (auto line = last_filled_line(text); !line.empty(); line = last_filled_line(text)) {
    // A spreadsheet pads a title with empty cells.
    std::string name = name_in_line(trimmed(without_last(line, ",;")));
    if (!name.empty() || !trimmed(line).starts_with('#')) return name;
    text = text.substr(0, line.data() - text.data());
  }
  return {};
}

const std::vector<std::array<std::string, 2>>& own_stream_headings() {
  static const auto headings = [] {
    std::vector<std::array<std::string, 2>> all;
    for (const Language& language : Language::all()) {
      const auto add = [&](const Message& heading, std::string_view name) {
        all.push_back({with_plain_characters(language.text(heading)), std::string(name)});
      };
      add(tr("Query stream (1: the row may read the column)"), stream_mask_names[0][0]);
      add(tr("Content stream (1: the row may read the column)"), stream_mask_names[0][1]);
    }
    return all;
  }();
  return headings;
}

}  // namespace permlens
