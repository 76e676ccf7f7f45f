#include "core/homework/worksheet.hpp"

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/export_settings.hpp"
#include "core/homework/parts.hpp"

namespace permlens {
namespace {

Tokens exercise_tokens(const Snapshot& snapshot) {
  // The exercises' masks read every token, which no blank or pad allows.
  if (snapshot.size() < 4 || !snapshot.sentence().open_blanks().empty() ||
      !snapshot.sentence().pads().empty())
    return bare_positions(5);
  return {snapshot.tokens().begin(), snapshot.tokens().begin() + std::min(snapshot.size(), 6)};
}

/// The seed, and letters that follow from the sentence too: a key for another sentence has others.
std::string sheet_mark(std::uint64_t seed, const Tokens& tokens) {
  std::string text = std::to_string(seed);
  for (const Token& token : tokens) text += " " + token.label;
  std::uint32_t hash = 2166136261U;  // FNV-1a, which is the same on every system
  for (const unsigned char byte : text) hash = (hash ^ byte) * 16777619U;
  constexpr std::string_view letters = "BCDFGHJKLMNPRSTVWXZ";
  std::string mark = std::to_string(seed) + "-";
  for (int count = 0; count < 3; ++count, hash /= letters.size())
    mark += letters[hash % letters.size()];
  return mark;
}

Style exercise_style(const Canvas& canvas) {
  return canvas.body()
      .with(canvas.theme.ink)
      .sized(canvas.language.second() != nullptr ? 12.5F : 14);
}

}  // namespace

void draw_question(Canvas& canvas, Box& room, int number, const Message& question) {
  const Style body = exercise_style(canvas);
  canvas.fill(room.take_top(1, 8), canvas.theme.border);
  canvas.text(room.take_left(24).take_top(body.line_height()), std::to_string(number) + ".",
              canvas.strong());
  canvas.paragraph(room, canvas.language.text_in_both(question, "\n"), body, 6);
}

void draw_answer_space(Canvas& canvas, Box room, const Message& answer, bool is_key) {
  for (int line = 0; !is_key && line < 4 && room.height >= 26; ++line)
    canvas.fill(room.take_top(std::min(room.height, 34.0F)).take_bottom(1), canvas.theme.line);
  if (!is_key) return;
  const std::string words = canvas.language.text_in_both(answer, "\n");
  Style style = exercise_style(canvas).with(canvas.theme.content);
  while (style.size > 8 && canvas.height_of(words, style, room.width) > room.height)
    style.size -= 0.5F;
  canvas.paragraph(room, words, style);
}

Tokens with_positions(Tokens tokens) {
  for (int position = 0; position < count_of(tokens); ++position) {
    if (const std::string number = std::to_string(position + 1); tokens[position].label != number)
      tokens[position].label.insert(0, number + "\u2009");
  }
  return tokens;
}

GridLayout draw_exercise_mask(Canvas& canvas, Box box, const Tokens& tokens, const Masks& masks,
                              Stream stream, bool is_blank) {
  const Tokens rows = with_positions(tokens);
  const Tokens columns = bare_positions(count_of(tokens));
  const GridAxes axes{&rows, {}, slots_for(count_of(tokens), nullptr), {}, &columns};
  box.take_top(20);
  const GridLayout layout = lay_out_grid(canvas, box, axes, {{}, true, 4, 44});
  Grid grid;
  grid.read_row = [&](int row, std::span<float> values) {
    return read_stream_row(masks, nullptr, stream, 0, 0, row, values);
  };
  grid.hue = stream_color(canvas.theme, stream);
  canvas.text(Point{layout.cells.centre().x, layout.cells.y - layout.column_label_height - 10},
              canvas.language.text_in_both(stream_title(stream), " · "),
              canvas.strong().sized(13).with(grid.hue).centred());
  canvas.concealed = is_blank ? Concealed::mask : Concealed::none;
  draw_grid(canvas, layout, axes, grid);
  return layout;
}

std::vector<WorksheetPage> worksheet_pages(const Settings& settings) {
  std::vector<WorksheetPage> pages;
  for (const bool is_key : {false, true}) {
    if (settings[setting::part] == (is_key ? WorksheetPart::questions : WorksheetPart::answers))
      continue;
    for (int page = 0; page < 2 * settings[setting::variants]; ++page)
      pages.push_back(
          {static_cast<std::uint64_t>(settings[setting::seed]) + page / 2, page % 2, is_key});
  }
  return pages;
}

void draw_worksheet_page(Canvas& canvas, const Box& page, const Snapshot& snapshot,
                         const WorksheetPage& which) {
  const auto [seed, side, is_key] = which;
  const std::string title = snapshot[setting::title];
  const Tokens tokens = exercise_tokens(snapshot);
  Box room = page.inset(56, 40);
  Box heading = room.take_top(34, 4);
  heading.take_right(
      canvas.text(heading,
                  is_key ? canvas.language.text_in_both(tr("Answer key"), " · ")
                         : tr("Name: ____________________"),
                  (is_key ? canvas.heading().with(canvas.theme.content) : canvas.body()).right()),
      16);
  canvas.title(heading, title.empty() ? tr("XLNet’s attention masks") : Message(title),
               canvas.heading().sized(22));
  canvas.text(room.take_top(22, 6),
              canvas.language.text_in_both(
                  tr("Positions count from 1. A row reads from the columns that have a dot."), " "),
              canvas.caption().sized(canvas.language.second() != nullptr ? 11 : 13));
  canvas.text(room.take_bottom(18, 4),
              tr("Sheet {number}, page {page} of 2",
                 {{"number", sheet_mark(seed, tokens)}, {"page", side + 1}}),
              canvas.strong().sized(13).right());
  side == 0 ? draw_mask_exercises(canvas, room, seed, is_key)
            : draw_further_exercises(canvas, room, further_exercises(tokens, seed), is_key);
}

}  // namespace permlens
