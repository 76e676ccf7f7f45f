#include <cmath>

#include "core/charts/color_scale.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/views/heads/heads.hpp"

namespace permlens {
namespace {

constexpr float faintest_weight = 0.03F;
constexpr int most_lines = 1500;

Color head_color(const Theme& theme, int head) {
  if (theme.is_grey) return mixed(theme.ink, theme.card, 0.22F * as_float(head % 4));
  // Okabe and Ito's colours for colour-blind eyes, then Tol's.
  constexpr std::array<std::uint32_t, 12> colors{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7,
                                                 0x56B4E9, 0xD55E00, 0x999933, 0x882255,
                                                 0x44AA99, 0x7766CC, 0xCC6677, 0x888888};
  return Color::hex(colors[head % colors.size()]);
}

bool is_on(const Snapshot& snapshot, int head) {
  return std::ranges::count(snapshot[setting::heads_off], head) == 0;
}

Edit toggle_head(int head) {
  return [head](Document& document) {
    std::vector<int> off = document.settings[setting::heads_off];
    if (std::erase(off, head) == 0) off.push_back(head);
    document.settings.set(setting::heads_off, off);
  };
}

/// Takes a chip for each head off the top of `room`. They are the legend of the lines' colours.
void draw_head_switches(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  const int heads = snapshot.trace()->layout.heads;
  Controls chips;
  for (int head = 0; head < heads; ++head) {
    const bool is_drawn = is_on(snapshot, head);
    const Message name = tr("Head {head}", {{"head", head + 1}});
    const Message label =
        head_label(canvas, head, canvas.label(), room.width / as_float(heads) - 24);
    chips.push_back({.id = "head switch " + std::to_string(head + 1),
                     .label = snapshot.switched_off().has({snapshot.layer(), head})
                                  ? tr("{head}: off", {{"head", label}})
                                  : label,
                     .hint = is_drawn ? tr("Hide the lines of head {head}", {{"head", head + 1}})
                                      : tr("Show the lines of head {head}", {{"head", head + 1}}),
                     .is_on = is_drawn,
                     .role = Role::chip,
                     .edit = toggle_head(head),
                     .name = name,
                     .color = head_color(canvas.theme, head)});
  }
  draw_controls(canvas, room, chips, Spread::centre);
  room.take_top(space::tight);
}

struct Strand {
  int row;
  int column;
  int head;
  float weight;
};

/// The selected row's strands come last, so that they lie on top.
std::vector<Strand> strands_of(const Snapshot& snapshot, bool selected_only) {
  const Trace& trace = *snapshot.trace();
  std::vector<Strand> strands;
  for (int row = 0; row < trace.size(); ++row) {
    if (selected_only && row != snapshot.focus()) continue;
    for (int head = 0; head < trace.layout.heads; ++head) {
      if (!is_on(snapshot, head)) continue;
      const auto weights = trace.attention(snapshot.stream(), snapshot.layer(), head, row);
      for (int column = 0; column < count_of(weights); ++column) {
        if (weights[column] >= faintest_weight)
          strands.push_back({row, column, head, weights[column]});
      }
    }
  }
  const std::optional<int> selected = snapshot.row();
  std::ranges::sort(strands, {}, [&](const Strand& strand) {
    return std::tuple(strand.row == selected, strand.weight, strand.row, strand.column,
                      strand.head);
  });
  if (count_of(strands) > most_lines) strands.erase(strands.begin(), strands.end() - most_lines);
  return strands;
}

void draw_head_lines(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const Trace& trace = *snapshot.trace();
  const std::optional<int> selected = snapshot.row();
  const bool selected_only = trace.size() > 96;
  const auto strands = strands_of(snapshot, selected_only);
  const Message key = selected_only ? tr("Thicker is more attention of the selected row.")
                                    : tr("Thicker is more attention.");
  const Message limit =
      count_of(strands) == most_lines
          ? tr("The {most} strongest are drawn.", {{"most", most_lines}})
          : tr("Weights under {weight} are left out.", {{"weight", decimal(faintest_weight)}});
  draw_legend(canvas, room, {{LegendItem::Kind::words, key}, {LegendItem::Kind::words, limit}});
  draw_head_switches(canvas, room, snapshot);

  room = Box::around(room.centre(), std::min(room.width, 3 * room.height),
                     std::min(room.height, 22 + 120 * as_float(trace.layout.columns)));
  float names = canvas.widest({tr("this token"), tr("reads from")}, canvas.caption());
  for (const Token& token : snapshot.tokens())
    names = std::max(names, canvas.width_of(token.label, canvas.heading()));
  names = std::min(names, room.width * 0.32F);
  Box readers = room.take_left(names, space::usual);
  Box sources = room.take_right(names, space::usual);
  canvas.text(readers.take_top(22), tr("this token"), canvas.caption().right());
  canvas.text(sources.take_top(22), tr("reads from"), canvas.caption());
  const int columns = trace.layout.columns;
  const auto place = [&](const Box& side, int column) {
    const int position = column - trace.memory_size();
    return side.row(snapshot[setting::sorted] && position >= 0
                        ? trace.memory_size() + trace.masks().order().ranks()[position]
                        : column,
                    columns);
  };
  const float pitch = readers.height / as_float(columns);
  for (const Strand& strand : strands) {
    const Point spread{0, (as_float(strand.head) + 0.5F - as_float(trace.layout.heads) / 2) *
                              pitch * 0.5F / as_float(trace.layout.heads)};
    const float opacity =
        (0.25F + 0.7F * strand.weight) * (selected && strand.row != selected ? 0.3F : 1.0F);
    canvas.line(
        {place(readers, trace.memory_size() + strand.row).right_middle() + Point{8, 0} + spread,
         place(sources, strand.column).left_middle() - Point{8, 0} + spread},
        head_color(canvas.theme, strand.head).faded(opacity),
        0.8F + strand.weight * std::clamp(pitch / 8, 1.5F, 5.0F));
  }

  const int interval = static_cast<int>(std::ceil(1.15F * canvas.readable(9) / pitch));
  const Style style = canvas.label().sized(
      canvas.readable(std::clamp(pitch * 0.8F, 9.0F, canvas.heading().size - 2)));
  for (int column = 0; column < columns; ++column) {
    const int position = column - trace.memory_size();
    if (static_cast<int>((place(sources, column).centre().y - sources.y) / pitch) % interval != 0)
      continue;
    canvas.text(place(sources, column), column_token(snapshot, column).label,
                position < 0 ? style.with(canvas.theme.muted) : style);
    if (position < 0) continue;
    const bool is_selected = selected == position;
    canvas.text(
        place(readers, column), column_token(snapshot, column).label,
        (is_selected ? style.with(Weight::bold).with(stream_color(canvas.theme, snapshot.stream()))
                     : style)
            .right());
    canvas.region(place(readers, column), [&snapshot, position, is_selected](Point) {
      return Hit{
          sentences({explain_token(snapshot, position),
                     is_selected ? tr("Show every row alike") : tr("Bring this row forward")}),
          edit::set(setting::row, is_selected ? std::nullopt : std::optional(position))};
    });
  }
}

}  // namespace

Card head_lines_card(const Canvas& /*canvas*/, const Snapshot& snapshot) {
  return {
      .draw = [&snapshot](Canvas& canvas, Box& room) { draw_head_lines(canvas, room, snapshot); }};
}

}  // namespace permlens
