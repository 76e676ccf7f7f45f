#include "core/draw/layout.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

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

void draw_findings(Canvas& canvas, Box& room, const Report& report) {
  const auto height_in = [&](const Style& style) {
    float total = 0;
    for (const Finding& finding : report.findings)
      total += canvas.height_of(finding.text, style, room.width) + space::usual +
               (finding.remedy.empty() ? 0 : canvas.medium.control_height);
    return total;
  };
  // A short verdict is set larger than running text.
  Style style = canvas.body().sized(canvas.body().size + 2);
  while (height_in(style) > room.height && style.size > canvas.body().size) --style.size;
  for (int index = 0; index < count_of(report.findings); ++index) {
    const Finding& finding = report.findings[index];
    if (index > 0 &&
        canvas.height_of(finding.text, style, room.width) + canvas.medium.control_height >
            canvas.reach(room))
      break;
    canvas.prose(
        room, finding.text,
        style.with(finding.kind == Finding::Kind::note ? canvas.theme.muted : canvas.theme.ink), 2);
    if (finding.mended || finding.restated)
      draw_controls(canvas, room,
                    {{.id = "mend " + std::to_string(index + 1),
                      .label = finding.remedy,
                      .edit = remedy_of(finding, report.sequence)}});
    room.take_top(space::usual);
  }
}

}  // namespace

Card findings_card(const Canvas& canvas, const ResultOf<CheckData>& result) {
  const Report& report = result.data.report;
  const bool is_open = report.verdict == Verdict::unclear || report.verdict == Verdict::mutual;
  return {.title = verdict_title(report.verdict),
          .hue = is_open
                     ? canvas.theme.ink
                     : (is_fault(report.verdict) ? canvas.theme.warning : canvas.theme.positive),
          .draw = [&report](Canvas& on, Box& room) { draw_findings(on, room, report); }};
}

}  // namespace permlens
