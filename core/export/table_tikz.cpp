#include "core/export/table_tikz.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

// Lengths are in points. Text is measured in our own font, which is wider than LaTeX's usual ones.
constexpr float points_per_unit = 0.75F;
constexpr float label_points =
    9;  // This is \footnotesize in an 11 pt document, and a bound for 10.
constexpr float label_margin = 8;
constexpr float smallest_pitch = 9;
constexpr float largest_pitch = 45;
constexpr float pitch_for_numbers = 21;
constexpr float gap_between_tables = 14;

/// On Linux, ctex's own font lacks many traditional characters. Noto's has both scripts.
constexpr const char* chinese_packages =
    "{ctex}  % For Chinese. Compile with xelatex or lualatex.\n"
    "\\IfFontExistsTF{Noto Serif CJK SC}{\\setCJKmainfont{Noto Serif CJK SC}}{}";

bool is_chinese_character(char32_t character) {
  return (character >= 0x4E00 && character <= 0x9FFF) ||
         std::u32string_view(U"，。、？！：；（）《》「」").find(character) != std::u32string::npos;
}

/// A label as TeX that only sets text. There is none for a character that its fonts may lack.
std::optional<std::string> label_as_tex(const std::string& label) {
  static const std::map<char32_t, std::string_view> commands{{U'\\', "\\textbackslash{}"},
                                                             {U'^', "\\textasciicircum{}"},
                                                             {U'~', "\\textasciitilde{}"},
                                                             {U'<', "\\textless{}"},
                                                             {U'>', "\\textgreater{}"},
                                                             {U'|', "\\textbar{}"},
                                                             {U'{', "\\textbraceleft{}"},
                                                             {U'}', "\\textbraceright{}"},
                                                             {U'"', "\\textquotedbl{}"},
                                                             // A loop takes three dots for a range.
                                                             {U'.', ".{}"},
                                                             {U'…', "\\dots{}"},
                                                             {U'’', "'"},
                                                             {U'‘', "`"},
                                                             {U'“', "``"},
                                                             {U'”', "\'\'"}};
  std::string tex;
  for (const char32_t character : decode_utf8(label)) {
    const bool is_latin =
        (character >= U' ' && character <= U'~') || (character >= U'À' && character <= U'ÿ');
    if (commands.contains(character)) {
      tex += commands.at(character);
    } else if (is_latin || is_chinese_character(character)) {
      const bool is_special = std::u32string_view(U"#$%&_").find(character) != std::u32string::npos;
      tex += (is_special ? "\\" : "") + encode_utf8(character);
    } else {
      return std::nullopt;
    }
  }
  return tex;
}

std::string color_definition(const char* name, Color color) {
  return fmt::format("  \\definecolor{{{}}}{{HTML}}{{{:02X}{:02X}{:02X}}}\n", name, color.red,
                     color.green, color.blue);
}

/// The styles that the cells of such tables use.
std::string cell_styles(const std::vector<GridTable>& tables, const Theme& theme, float pitch) {
  const auto is_mask = [](const GridTable& table) { return !table.high; };
  const bool has_only_dots = theme.draws_dots && std::ranges::all_of(tables, is_mask);
  std::string styles = fmt::format("  cell/.style={{minimum size={:.1f}pt, inner sep=0pt, {}}},\n",
                                   (has_only_dots ? 0.72F : 0.92F) * pitch,
                                   has_only_dots ? "circle" : "rounded corners=2pt");
  styles +=
      has_only_dots
          ? "  hidden/.style={cell, draw=black!40},\n"
          : "  hidden/.style={cell, fill=black!4, path picture={\\draw[black!25, sharp corners]\n"
            "    (path picture bounding box.south west) -- (path picture bounding box.north "
            "east);}},\n";
  if (std::ranges::any_of(tables, is_mask))
    styles += has_only_dots ? "  visible/.style={cell, fill=stream},\n"
                            : fmt::format(
                                  "  visible/.style={{cell, fill=stream!20, path picture={{\n"
                                  "    \\fill[stream] (path picture bounding box.center) "
                                  "circle[radius={:.1f}pt];}}}},\n",
                                  0.2F * pitch);
  if (!std::ranges::all_of(tables, is_mask))
    styles += "  value/.style={cell, font=\\scriptsize},\n";
  return styles;
}

/// The body of the loop over one row's cells.
std::string cell_code(const GridTable& table, const Theme& theme, float pitch) {
  if (!table.high)
    return "      \\ifnum\\cell=1 \\node[visible] at (\\column,\\row) {};\n"
           "      \\else \\node[hidden] at (\\column,\\row) {}; \\fi\n";
  std::string tint = fmt::format("min(100, 9+91*abs(\\cell)/{:.3g})", *table.high);
  std::string fill = "stream";
  if (table.negative_hue && theme.is_grey) {
    tint = fmt::format("50+45*(\\cell)/{:.3g}", *table.high);
  } else if (table.negative_hue) {
    fill = "\\ifdim\\cell pt<0pt negative\\else stream\\fi";
  }
  const float digits_width = table.negative_hue ? 1.35F * pitch_for_numbers : pitch_for_numbers;
  return fmt::format(
      "      \\if x\\cell \\node[hidden] at (\\column,\\row) {{}};\n"
      "      \\else \\pgfmathtruncatemacro\\tint{{{}}}\n"
      "        \\node[value, fill={}!\\tint, text=\\ifnum\\tint>72 white\\else black\\fi]\n"
      "          at (\\column,\\row) {{{}}}; \\fi\n",
      tint, fill, pitch >= digits_width ? "$\\cell$" : "");
}

/// `rows` and `columns` are the table's labels as TeX.
std::string table_code(const GridTable& table, const std::vector<std::string>& rows,
                       const std::vector<std::string>& columns, const std::string& cell) {
  std::string code = color_definition("stream", table.hue);
  if (table.negative_hue) code += color_definition("negative", *table.negative_hue);
  code += fmt::format(
      "  \\foreach \\name [count=\\column] in {{{{{}}}}}\n"
      "    \\node[column label] at (\\column,0.5) {{\\strut\\name}};\n"
      "  % {}\n"
      "  \\foreach \\name/\\cells [count=\\row] in {{%\n",
      joined(columns, "}, {"),
      table.high ? "Each row has a number for each column, or x where that is hidden."
                 : "Each row has 1 for a column that it reads, and 0 for a hidden one.");
  for (int row = 0; row < count_of(rows); ++row) {
    std::vector<std::string> cells;
    for (const float value : table.rows[row]) {
      const bool is_hidden = std::isnan(value);
      cells.push_back(
          !table.high
              ? (is_hidden ? "0" : "1")
              : (is_hidden ? "x" : fmt::format("{:.{}f}", value, *table.high >= 10 ? 1 : 2)));
    }
    code += fmt::format("    {{{}}}/{{{}}}{}\n", rows[row], joined(cells, ","),
                        row + 1 < count_of(rows) ? "," : "} {");
  }
  code +=
      "    \\node[row label] at (0.5,\\row) {\\strut\\name};\n"
      "    \\foreach \\cell [count=\\column] in \\cells {\n" +
      cell + "    }\n  }\n";
  if (table.selected_row)
    code += fmt::format("  \\draw[selected] (0.5,{0}.5) rectangle ({1}.5,{2}.5);\n",
                        *table.selected_row, columns.size(), *table.selected_row + 1);
  return code;
}

}  // namespace

std::optional<std::string> tables_as_tikz(const Scene& page, const Theme& theme, TextShaper& shaper,
                                          const Language& language) {
  const std::vector<GridTable>& tables = page.tables;
  if (tables.empty() || theme.card != Color::hex(0xFFFFFF)) return std::nullopt;
  bool is_settable = true;
  bool has_chinese = false;
  const auto as_tex = [&](std::vector<std::string> labels) {
    for (std::string& label : labels) {
      has_chinese = has_chinese || std::ranges::any_of(decode_utf8(label), is_chinese_character);
      const std::optional<std::string> tex = label_as_tex(label);
      is_settable = is_settable && tex;
      label = tex.value_or("");
    }
    return labels;
  };
  const auto widest = [&](const std::vector<std::string>& labels) {
    float width = 0;
    for (const std::string& label : labels)
      width = std::max(width, shaper.shape(label, Weight::regular)->width() * label_points);
    return width;
  };

  // All tables of a page have the same labels. They stand side by side if they all fit.
  const float count = as_float(count_of(tables[0].column_names));
  const float names_width = widest(tables[0].row_names) + label_margin;
  const auto pitch_with = [&](int across) {
    const float share = (page.size.x * points_per_unit + gap_between_tables) / as_float(across) -
                        gap_between_tables;
    return std::min(std::floor((share - names_width) / count), largest_pitch);
  };
  int across = count_of(tables);
  while (across > 1 &&
         pitch_with(across) < (tables[0].high ? pitch_for_numbers : 1.5F * smallest_pitch))
    --across;
  const float pitch = pitch_with(across);
  const bool stands_on_end = widest(tables[0].column_names) > pitch;
  const float names_height =
      (stands_on_end ? widest(tables[0].column_names) : label_points) + label_margin;

  const Point step{
      count * pitch + names_width + gap_between_tables,
      as_float(count_of(tables[0].rows)) * pitch + names_height + 2 * gap_between_tables};
  std::string body;
  for (int index = 0; index < count_of(tables); ++index) {
    const GridTable& table = tables[index];
    std::string code = table_code(table, as_tex(table.row_names), as_tex(table.column_names),
                                  cell_code(table, theme, pitch));
    if (!table.title.empty())
      code += fmt::format("  \\node[title] at ({:g},0.5) {{\\strut {}}};\n", (count + 1) / 2,
                          as_tex({table.title})[0]);
    const int line = index / across;
    body +=
        index == 0
            ? code
            : fmt::format("\\begin{{scope}}[xshift={:.0f}pt, yshift={:.0f}pt]\n{}\\end{{scope}}\n",
                          as_float(index % across) * step.x, as_float(-line) * step.y, code);
  }
  if (!tables[0].title.empty()) {
    // The legend stands under the first table of the last line. Only a bare page has no titles.
    const int lines = (count_of(tables) - 1) / across;
    const float down =
        as_float(count_of(tables[0].rows)) + 0.5F + (as_float(lines) * step.y + 10) / pitch;
    const std::vector words = as_tex({language.text(tr("hidden")), language.text(tr("visible"))});
    for (int index = 0; index < (tables[0].high ? 1 : 2); ++index)
      body += fmt::format("  \\node[{}, scale={:.2f}, label=right:{}] at ({:.1f},{:.1f}) {{}};\n",
                          index == 0 ? "hidden" : "visible", 9 / pitch, words[index],
                          0.5F + (5 + 50 * as_float(index)) / pitch, down);
  }
  if (!is_settable || pitch < smallest_pitch) return std::nullopt;

  std::string styles = cell_styles(tables, theme, pitch);
  if (tables[0].selected_row) styles += "  selected/.style={thick, rounded corners=3pt},\n";
  if (!tables[0].title.empty())
    styles +=
        fmt::format("  title/.style={{above={:.0f}pt, font=\\small\\bfseries}},\n", names_height);
  return fmt::format(
      "% Made by permlens. Compile this file, or paste its picture into a document that loads "
      "tikz.\n"
      "\\documentclass[tikz]{{standalone}}\n"
      "\\usepackage{}\n"
      "\\begin{{document}}\n"
      "\\begin{{tikzpicture}}[x={}pt, y=-{}pt, font=\\footnotesize,\n"
      "{}"
      "  row label/.style={{anchor=east}},\n"
      "  column label/.style={{{}}}]\n"
      "{}"
      "\\end{{tikzpicture}}\n"
      "\\end{{document}}\n",
      has_chinese ? chinese_packages : "[T1]{fontenc}", pitch, pitch, styles,
      stands_on_end ? "anchor=west, rotate=90" : "anchor=south, inner sep=1pt", body);
}

}  // namespace permlens
