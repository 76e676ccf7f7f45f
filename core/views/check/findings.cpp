#include "core/views/check/check.hpp"

namespace permlens {

void draw_findings(Canvas& canvas, Box room, const ResultOf<CheckData>& result) {
  const Theme& theme = canvas.theme;
  const std::vector<Finding>& findings = result.data.diagnosis.findings;
  const bool leaks = !result.data.diagnosis.leaks.empty();
  canvas.title(room.take_top(28, 4), leaks ? tr("This mask leaks") : tr("No leak"),
               canvas.heading().with(leaks ? theme.warning : theme.positive));

  const auto button_height = [&](const Finding& finding) {
    return finding.mended && !canvas.is_export() ? 28.0F : 0.0F;
  };
  Style style = canvas.body();
  const auto needed = [&] {
    float total = 0;
    for (const Finding& finding : findings)
      total += canvas.height_of(finding.text, style, room.width) + button_height(finding) + 6;
    return total;
  };
  while (needed() > room.height && style.size > 11.5F) style.size -= 1;
  for (int index = 0; index < count_of(findings); ++index) {
    const Finding& finding = findings[index];
    if (room.height < style.line_height() + button_height(finding)) break;
    const float height = canvas.height_of(finding.text, style, room.width);
    Box lines = room.take_top(std::min(height, room.height - button_height(finding)), 2);
    if (lines.height + 1 < height) canvas.explain(lines, finding.text);
    canvas.paragraph(lines, finding.text,
                     style.with(finding.kind == Finding::Kind::note ? theme.muted : theme.ink));
    if (button_height(finding) > 0) {
      const Style label = canvas.label().sized(13).centred();
      const Box button =
          room.take_top(button_height(finding))
              .take_left(std::min(room.width, canvas.width_of(finding.remedy, label) + 24))
              .inset(0, 1);
      canvas.panel(button, theme.card, theme.line, 7);
      canvas.text(button, finding.remedy, label);
      // The result outlives the frame in which the click is applied.
      canvas.pressable(
          "mend " + std::to_string(index + 1), button, finding.remedy, {},
          edit::change_mask([&finding](const Visibility& /*mask*/) { return *finding.mended; }));
    }
    room.take_top(4);
  }
}

}  // namespace permlens
