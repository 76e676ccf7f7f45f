#pragma once

#include "core/document/setting.hpp"
#include "core/draw/theme.hpp"

namespace permlens {

/// What an export holds: the view, a page for each factorization step or score stage, or exercises.
enum class Frames { single, steps, stages, worksheet };
template <>
inline constexpr std::array<std::string_view, 4> names_of<Frames>{"single", "steps", "stages",
                                                                  "worksheet"};

namespace setting {

inline const Setting<Frames> frames(
    {.key = "frames",
     .option = "--frames",
     .placeholder = "steps|stages",
     .help = tr("A page for each factorization step or score stage (PDF, GIF)"),
     .label = tr_context("export", "Save"),
     .choices = {{tr_context("export", "View"), tr("This view, with its selection")},
                 {tr_context("export", "Steps"), tr("A page for each step of the factorization")},
                 {tr("Stages"), tr("A page for each stage of the selected score")},
                 {tr("Worksheet"), tr("Exercises, then their answer key")}}});
inline const Setting<ThemeKind> theme(
    {.key = "theme",
     .option = "--theme",
     .help = tr("The colours (default: light)"),
     .label = tr("Theme"),
     .choices = {{tr("Light")},
                 {tr("Dark")},
                 {tr_context("theme", "Paper"), tr("Red and white dots, as in the XLNet paper")}}});
inline const Setting<std::string> title({.key = "title",
                                         .option = "--title",
                                         .placeholder = "TEXT",
                                         .help = tr("A title above the figure"),
                                         .label = tr("Title"),
                                         .is_typed = true});
inline const Setting<bool> transparent({.key = "transparent",
                                        .option = "--transparent",
                                        .help = tr("No background"),
                                        .label = tr("Background"),
                                        .choices = {{tr("Solid")}, {tr("Transparent")}}});
inline const Setting<float> scale(
    {.key = "scale",
     .option = "--scale",
     .placeholder = "S",
     .help = tr("Pixels a unit in a bitmap (default: 2, or less for a long GIF)"),
     .lowest = 0.0001,
     .highest = 100},
    2);

inline const SettingList of_export{&frames, &theme, &title, &transparent, &scale};

}  // namespace setting
}  // namespace permlens
