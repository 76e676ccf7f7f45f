#include "core/views/check/check.hpp"

namespace permlens {
namespace {

constexpr float findings_title_height = 32;

float remedy_height(const Canvas& canvas, const Finding& finding) {
  return (finding.mended || finding.restated) && !canvas.is_export() ? 28 : 0;
}

Message verdict_title(const ResultOf<CheckData>& result) {
  const Report& report = result.data.report;
  const Verdict verdict = report.analysis.verdict;
  if (report.look_alike) return tr("Which family is it?");
  if (verdict == Verdict::leak) return tr("This mask leaks");
  if (verdict == Verdict::forbidden) return tr("A forbidden token is known");
  if (verdict == Verdict::mutual) return tr("No leak, but mutual");
  if (!result.document().checks_slots()) return tr("No leak");
  return verdict == Verdict::chain ? tr("No leak: a chain") : tr("No leak: a partial chain");
}

/// The finding outlives the frame in which the click is applied.
Edit remedy_of(const Finding& finding) {
  return [&finding](Document& document) {
    if (finding.restated) return edit::check(*finding.restated)(document);
    edit::change_reads([&](const Reads& reads) { return finding.mended.value_or(reads); })(
        document);
  };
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
  const Verdict verdict = report.analysis.verdict;
  const bool is_open = report.look_alike || verdict == Verdict::mutual;
  canvas.title(room.take_top(findings_title_height - 4, 4), verdict_title(result),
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
      canvas.panel(button, theme.card, theme.line, 7);
      canvas.text(button, finding.remedy, label);

      canvas.pressable("mend " + std::to_string(index + 1), button, finding.remedy, {},
                       remedy_of(finding));
    }
    room.take_top(4);
  }
}

}  // namespace permlens
