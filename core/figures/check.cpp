#include "core/figures/check.hpp"

#include "core/figures/grid.hpp"
#include "core/figures/wording.hpp"

namespace permlens {

const Leak* traced_leak(const Details& details) {
  if (!details.diagnosis) return nullptr;
  const auto found =
      std::ranges::find(details.diagnosis->leaks, details.traced_target, &Leak::target);
  return found != details.diagnosis->leaks.end() ? &*found : nullptr;
}

void draw_mask_editor(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const Masks& masks = *snapshot.masks;
  const GridAxes axes{
      &snapshot.tokens(),
      {},
      slots_for(snapshot.size(),
                snapshot.view().sorted && canvas.is_export() ? &masks.order() : nullptr)};
  using Kind = LegendItem::Kind;
  const bool has_context = count_of(masks.targets()) < masks.size();
  draw_legend(
      canvas, room.take_bottom(22, 4),
      {{Kind::visible, has_context ? "target reads" : "visible", nullptr, canvas.theme.query},
       {Kind::visible, has_context ? "context reads" : "", nullptr, canvas.theme.content},
       {Kind::hidden, "hidden"}});
  Grid grid;
  grid.read_row = [&](int row, std::span<float> values) {
    std::ranges::transform(masks.visibility().row(row), values.begin(),
                           [](std::uint8_t visible) { return visible != 0 ? 1.0F : hidden_value; });
    return true;
  };
  grid.hue = canvas.theme.query;
  for (int row = 0; row < masks.size(); ++row)
    grid.row_hues.push_back(canvas.hue(masks.is_target(row) ? Stream::query : Stream::content));
  grid.name = "editor";
  grid.revision = snapshot.revision;
  grid.hit = [&snapshot, &masks](int row, int column) {
    const bool is_visible = masks.visibility().sees(row, column);
    CustomMask edited{masks.visibility(), masks.targets()};
    edited.visibility.set(row, column, !is_visible);
    return Hit{
        fmt::format("Row {}, column {}: {} {} {}. Click to {} it.", row + 1, column + 1,
                    quoted_token(snapshot.tokens(), row), is_visible ? "reads" : "cannot read",
                    quoted_token(snapshot.tokens(), column), is_visible ? "hide" : "show"),
        action::SetMask{std::move(edited)}};
  };
  const GridLayout layout = lay_out_grid(canvas, room, axes, {{}, true, 4});
  draw_grid(canvas, layout, axes, grid);
  const Leak* leak = snapshot.details ? traced_leak(*snapshot.details) : nullptr;
  for (int hop = 0; leak != nullptr && hop < leak->layers(); ++hop) {
    const Box cell = layout.cell(axes.slots[leak->path[hop]], axes.slots[leak->path[hop + 1]]);
    canvas.frame(cell.inset(layout.pitch < 12 ? -3 : 0), canvas.theme.warning,
                 cell_radius(cell) + 2, layout.pitch < 20 ? 2 : 3);
  }
}

void draw_findings(Canvas& canvas, Box room, const Snapshot& snapshot) {
  if (!snapshot.details || !snapshot.details->diagnosis) return;
  const Details& details = *snapshot.details;
  const Theme& theme = canvas.theme;
  const std::vector<Finding>& findings = details.diagnosis->findings;
  const bool leaks = !details.diagnosis->leaks.empty();
  canvas.text(room.take_top(28, 4), leaks ? "This mask leaks" : "No leak",
              canvas.heading().with(leaks ? theme.warning : theme.positive));

  constexpr float button_height = 28;
  const auto has_button = [&](const Finding& finding) {
    return finding.mended && !canvas.is_export();
  };
  Style style = canvas.body();
  const auto needed = [&] {
    float total = 0;
    for (const Finding& finding : findings)
      total += paragraph_height(finding.text, style, room.width) +
               (has_button(finding) ? button_height + 2 : 0) + 6;
    return total;
  };
  while (needed() > room.height && style.size > 11.5F) style.size -= 1;
  for (const Finding& finding : findings) {
    if (room.height < style.line_height() + (has_button(finding) ? button_height : 0)) break;
    const Box words =
        room.take_top(std::min(paragraph_height(finding.text, style, room.width),
                               room.height - (has_button(finding) ? button_height : 0)),
                      2);
    Box lines = words;
    canvas.paragraph(lines, finding.text,
                     style.with(finding.kind == Finding::Kind::note ? theme.muted : theme.ink));
    if (words.height + 1 < paragraph_height(finding.text, style, room.width))
      canvas.explain(words, finding.text);
    if (has_button(finding)) {
      const Style label = canvas.label().sized(13).centred();
      const Box button = room.take_top(button_height)
                             .take_left(text_width(finding.remedy, label) + 24)
                             .inset(0, 1);
      canvas.panel(button, theme.card, theme.line, 7);
      canvas.text(button, finding.remedy, label);
      canvas.control(finding.remedy, button, "",
                     action::SetMask{CustomMask{*finding.mended, details.diagnosed->targets()}});
    }
    room.take_top(4);
  }
}

}  // namespace permlens
