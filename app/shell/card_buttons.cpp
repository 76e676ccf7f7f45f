#include "app/shell/card_buttons.hpp"

#include "app/shell/export_job.hpp"

namespace permlens {

namespace {

float labelled_width(const Canvas& canvas) {
  return canvas.widest({tr("Save"), tr("Copy")}, canvas.caption()) + 14;
}

}  // namespace

Point card_buttons_size(const Canvas& canvas, float card_width) {
  const float height = std::max(24.0F, canvas.medium.least_target);
  return {2 * std::max(card_width > 285 ? labelled_width(canvas) : 0, height) + space::tight,
          height};
}

void draw_card_buttons(Frame& frame, const Box& box, const Panel& panel) {
  const auto press = [&](int index, const std::string& action, const Message& label,
                         const Message& hint, Sign sign) {
    return button(
        frame.ui, box.column(index, 2, space::tight),
        {.id = action + " panel " + panel.id,
         .label = label,
         .hint = hint,
         .role = Role::quiet,
         .name = tr("{title}: {explanation}", {{"title", label}, {"explanation", panel.label}}),
         .sign = box.width < 2 * labelled_width(frame.canvas) ? sign : Sign::none});
  };
  if (press(0, "copy", tr("Copy"), tr("Copy this panel as an image"), Sign::copy))
    frame.session.attempt(
        [&] { ExportJob(frame, Exported::panel, panel, std::nullopt).copy_image(); });
  if (press(1, "save", tr("Save"), tr("Save this panel alone, as PDF, SVG, PNG or TikZ"),
            Sign::save))
    frame.open_export(Exported::panel, panel);
}

}  // namespace permlens
