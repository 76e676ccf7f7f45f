#include "core/views/check/check.hpp"

namespace permlens {
namespace {

constexpr float findings_title_height = 32;

float remedy_height(const Canvas& canvas, const Finding& finding) {
  return (finding.mended || finding.restated) && !canvas.is_export() ? 28 : 0;
}

Message verdict_title(Verdict verdict) {
  if (verdict == Verdict::unclear) return tr("Unclear so far");
  if (verdict == Verdict::leak) return tr("This mask leaks");
  if (verdict == Verdict::forbidden) return tr("It reads a forbidden token");
  return verdict == Verdict::mutual ? tr("No leak, but mutual") : tr("No leak");
}

Edit remedy_of(const Finding& finding, int sequence) {
  if (finding.restated) return edit::check_options(*finding.restated);
  return edit::change_masks(sequence, [mended = finding.mended](const StreamMasks& masks) {
    return mended.value_or(masks);
  });
}

float height_of_findings(const Canvas& canvas, const std::vector<Finding>& findings,
                         const Style& style, float width) {
  float total = 0;
  for (const Finding& finding : findings)
    total += canvas.height_of(finding.text, style, width) + remedy_height(canvas, finding) + 6;
  return total;
}

}  // namespace

float findings_height(const Canvas& canvas, float width, const CheckData& data) {
  return findings_title_height +
         height_of_findings(canvas, data.report.findings, canvas.body(), width);
}

void draw_findings(Canvas& canvas, Box room, const ResultOf<CheckData>& result) {
  const Theme& theme = canvas.theme;
  const std::vector<Finding>& findings = result.data.report.findings;
  const Report& report = result.data.report;
  const Verdict verdict = report.verdict;
  const bool is_open = verdict == Verdict::unclear || verdict == Verdict::mutual;
  canvas.title(room.take_top(findings_title_height - 4, 4), verdict_title(verdict),
               canvas.heading().with(
                   is_open ? theme.ink : (is_fault(verdict) ? theme.warning : theme.positive)));

  Style style = canvas.body().sized(canvas.is_slide ? 15 : 17.5F);

  while (height_of_findings(canvas, findings, style, room.width) > room.height &&
         style.size > canvas.readable(11.5F))
    style.size -= 1;
  for (int index = 0; index < count_of(findings); ++index) {
    const Finding& finding = findings[index];
    if (room.height < style.line_height() + remedy_height(canvas, finding)) break;
    const float height = canvas.height_of(finding.text, style, room.width);
    if (canvas.is_slide && index > 0 && height + remedy_height(canvas, finding) > room.height)
      break;
    Box lines = room.take_top(std::min(height, room.height - remedy_height(canvas, finding)), 2);
    if (lines.height + 1 < height) canvas.explain(lines, finding.text);
    canvas.paragraph(lines, finding.text,
                     style.with(finding.kind == Finding::Kind::note ? theme.muted : theme.ink));
    if (remedy_height(canvas, finding) > 0) {
      const Style label = canvas.label().sized(13).centred();
      const Box button =
          room.take_top(remedy_height(canvas, finding))
              .take_left(std::min(room.width, canvas.width_of(finding.remedy, label) + 24))
              .inset(0, 1);
      canvas.plate(button, theme.card, theme.line, 7);
      canvas.text(button, finding.remedy, label);

      canvas.pressable("mend " + std::to_string(index + 1), button, finding.remedy, {},
                       remedy_of(finding, report.sequence));
    }
    room.take_top(4);
  }
}

}  // namespace permlens
