#include <cmath>

#include "core/charts/color_scale.hpp"
#include "core/charts/wording.hpp"
#include "core/views/heads/heads.hpp"

namespace permlens {
namespace {

constexpr float faintest_weight = 0.03F;
constexpr int most_lines = 1500;

Color head_color(int head) {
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

void draw_head_switches(Canvas& canvas, Box row, const Snapshot& snapshot) {
  const int heads = snapshot.trace()->layout.heads;
  row = Box::around(row.centre(), std::min(row.width, 96 * as_float(heads)), row.height);
  for (int head = 0; head < heads; ++head) {
    const Box box = row.column(head, heads, 5);
    const bool on = is_on(snapshot, head);
    canvas.plate(box, on ? head_color(head) : canvas.theme.card, head_color(head), 7);
    const Style style = canvas.label().sized(13).with(on ? canvas.theme.ink_on(head_color(head))
                                                         : canvas.theme.muted);
    canvas.text(box, head_label(canvas, head, style, box.width - 14), style.centred());
    if (snapshot.switched_off().has({snapshot.layer(), head}))
      canvas.line({box.left_middle() + Point{6, 0}, box.right_middle() - Point{6, 0}}, style.color,
                  2);
    canvas.pressable("head switch " + std::to_string(head + 1), box,
                     tr("Head {head}", {{"head", head + 1}}),
                     on ? tr("Hide the lines of head {head}", {{"head", head + 1}})
                        : tr("Show the lines of head {head}", {{"head", head + 1}}),
                     toggle_head(head));
  }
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

}  // namespace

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
  canvas.text(room.take_bottom(20, 2), sentences({key, limit}), canvas.caption().centred());
  draw_head_switches(canvas, room.take_bottom(28, 8), snapshot);

  room = Box::around(room.centre(), std::min(room.width, 820.0F),
                     std::min(room.height, 22 + 64 * as_float(trace.layout.columns)));
  Box readers = room.take_left(canvas.is_slide ? 100 : 130, 8);
  Box sources = room.take_right(canvas.is_slide ? 100 : 130, 8);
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
        head_color(strand.head).faded(opacity),
        0.8F + strand.weight * std::clamp(pitch / 8, 1.5F, 5.0F));
  }

  const int interval = static_cast<int>(std::ceil((canvas.is_slide ? 15 : 10) / pitch));
  const Style style = canvas.label().sized(canvas.readable(std::clamp(pitch * 0.8F, 9.0F, 17.0F)));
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
    canvas.region(place(readers, column), [position, is_selected](Point) {
      return Hit{is_selected ? tr("Show every row alike") : tr("Bring this row forward"),
                 edit::set(setting::row, is_selected ? std::nullopt : std::optional(position))};
    });
  }
}

}  // namespace permlens
