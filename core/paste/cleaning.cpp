#include "core/paste/cleaning.hpp"

#include <unordered_map>

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

std::string plain_character(std::string_view bytes) {
  const char32_t character = decode_utf8(bytes)[0];
  const auto is_in = [&](std::u32string_view set) { return set.find(character) != set.npos; };
  if (is_in(U"│┃║┆┊")) return "|";
  if (character >= U'─' && character <= U'╿') return "-";
  if (is_in(U"“”„")) return "\"";
  if (is_in(U"‘’")) return "'";
  if (is_in(U"⋯⋮⋱")) return "...";
  if (is_unprintable(character) || is_in(U"\uFE0E\uFE0F")) return "";
  return normalized(bytes, NormalForm::nfkc);
}

/// Takes "> " off a quoted passage. A lone ">" among other lines is a row's label.
std::string without_mail_quoting(std::string_view text) {
  const auto is_quoted = [](std::string_view line) {
    return line.starts_with('>') && !line.starts_with(">,") && !line.starts_with(">\t");
  };
  std::string bare;
  bare.reserve(text.size() + 1);
  for (bool may_start = true; !text.empty();) {
    auto line = take_line(text);
    const bool is_stripped = is_quoted(line) && (may_start || is_quoted(text));
    may_start = is_stripped || trimmed(line).empty() || line.ends_with(':');
    // Python's prompt is left for the next step, which needs it to tell "..." from an omission.
    while (is_stripped && line.starts_with('>') && !line.starts_with(">>> "))
      line.remove_prefix(line.starts_with("> ") ? 2 : 1);
    bare.append(line) += '\n';
  }
  return bare;
}

/// The length of Python's or IPython's prompt. Dots are one only while a statement continues.
std::size_t prompt_length(std::string_view line, bool may_continue) {
  const auto indent = std::min(line.find_first_not_of(' '), line.size());
  line.remove_prefix(indent);
  for (const std::string_view prompt : {">>> ", "(Pdb) ", "ipdb> "}) {
    if (line.starts_with(prompt)) return indent + prompt.size();
  }
  if (line == ">>>" || line.starts_with("...:"))
    return indent + std::min<std::size_t>(line.size(), 4);
  if (may_continue && (line == "..." || line.starts_with("... "))) return indent + 3;
  const auto end =
      line.starts_with("In [") || line.starts_with("Out[") ? line.find("]:") : line.npos;
  return end == line.npos ? 0 : indent + end + 2;
}

bool is_fence_or_rule(std::string_view line) {
  if (line.starts_with("```") || line.starts_with("~~~")) return !has_part(line, "[");
  // A lone dash at the end is a cell of a row that is no target.
  return consists_of(line, "-=+|: \t") && line.find_first_of("-=") != line.npos &&
         !line.ends_with(" -");
}

/// The inside of a line that is one quotation. Digits alone keep their marks, which make them a
/// row.
std::string_view unquoted_line(std::string_view line) {
  auto inside = trimmed(line);
  if (inside.ends_with(',')) inside.remove_suffix(1);
  if (inside.size() < 3 || !has_part("\"'`", inside.substr(0, 1)) ||
      inside.find(inside[0], 1) != inside.size() - 1)
    return line;
  inside = inside.substr(1, inside.size() - 2);
  if (inside.ends_with("\\n")) inside.remove_suffix(2);
  return consists_of(inside, "01") ? line : inside;
}

/// Where the first row starts in "mask = 1 0 0", if the rows go on below. Otherwise 0.
std::size_t first_row_after_name(std::string_view line, std::string_view following) {
  const auto sign = line.substr(0, 80).find_first_of("=:");
  const auto next = trimmed(following.substr(0, following.find('\n')));
  const auto is_row = [](std::string_view row) {
    return !row.empty() && consists_of(row, "01., \t");
  };
  if (sign == line.npos) return 0;
  const auto name = trimmed(line.substr(0, sign));
  return name.ends_with("mask") && !is_companion_name(name) &&
                 is_row(trimmed(line.substr(sign + 1))) && is_row(next)
             ? sign + 1
             : 0;
}

std::string without_comment_signs(std::string text) {
  std::string bare;
  for (std::string_view rest = text; !rest.empty();) {
    const auto line = take_line(rest);
    if (!line.starts_with("# ") && !consists_of(line, "# ")) return text;
    bare.append(line.substr(std::min<std::size_t>(line.size(), 2))) += '\n';
  }
  return bare;
}

}  // namespace

std::string with_plain_characters(std::string_view text) {
  std::unordered_map<std::string_view, std::string> known;  // normalizing is slow
  std::string plain;
  plain.reserve(text.size() + 1);
  for (std::size_t index = 0, end = 0; index < text.size(); index = end) {
    end = index + 1;
    if (text[index] == '\x1B' && text.substr(end).starts_with('[')) {
      end = std::min(text.find_first_not_of("0123456789;", end + 1), text.size());
      if (text.substr(end).starts_with('m')) ++end;
    } else if (static_cast<unsigned char>(text[index]) < 0x80) {
      while (end < text.size() && static_cast<signed char>(text[end]) >= ' ') ++end;
      plain.append(text, index, end - index);
    } else {
      while (end < text.size() && continues_character(text[end])) ++end;
      const auto [entry, is_new] = known.try_emplace(text.substr(index, end - index));
      if (is_new) entry->second = plain_character(entry->first);
      plain += entry->second;
    }
  }
  return plain;
}

std::string with_bare_lines(std::string text) {
  if (has_part(text, ">")) text = without_mail_quoting(text);
  const std::string unlogged = without_log_prefixes(text = without_comment_signs(std::move(text)));
  std::string bare = std::move(text);  // for its memory
  bare.clear();
  std::size_t prompt = 0;
  for (std::string_view rest = unlogged; !rest.empty();) {
    auto line = take_line(rest);
    prompt = prompt_length(line, prompt > 0);
    line.remove_prefix(prompt);
    if (!is_fence_or_rule(trimmed(line))) {
      if (const auto name = first_row_after_name(line, rest); name > 0) {
        bare.append(line.substr(0, name)) += row_break;
        line.remove_prefix(name);
      }
      const auto start = bare.size();
      bare += unquoted_line(line);
      if (has_part(line, "/") && consists_of(std::string_view(bare).substr(start), "01/ \t"))
        std::replace(bare.data() + start, bare.data() + bare.size(), '/', row_break);
    }
    bare += '\n';
  }
  return bare;
}

}  // namespace permlens
