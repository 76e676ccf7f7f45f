#pragma once

#include "core/document/setting.hpp"
#include "core/draw/theme.hpp"

namespace permlens {

/// What an export holds: the view, a page for each factorization step, score stage or round of
/// filling, or exercises.
enum class Stops { single, steps, stages, rounds, worksheet };
template <>
inline constexpr std::array<std::string_view, 5> names_of<Stops>{"single", "steps", "stages",
                                                                 "rounds", "worksheet"};

/// A page that fits its figure, or a slide.
enum class PageShape { fit, wide, classic };
template <>
inline constexpr std::array<std::string_view, 3> names_of<PageShape>{"fit", "16:9", "4:3"};

enum class WorksheetPart { questions, answers, both };
template <>
inline constexpr std::array<std::string_view, 3> names_of<WorksheetPart>{"questions", "answers",
                                                                         "both"};

namespace setting {

inline const Setting<Stops> frames(
    {.key = "frames",
     .option = "--frames",
     .placeholder = "steps|stages|rounds",
     .help = tr("A page for each factorization step, score stage or round of filling (PDF, GIF)"),
     .label = tr_context("export", "Save"),
     .choices = {{tr_context("export", "View"), tr("This view, with its selection")},
                 {tr_context("export", "Steps"), tr("A page for each step of the factorization")},
                 {tr("Stages"), tr("A page for each stage of the selected score")},
                 {tr("Rounds"), tr("A page for each round of filling the blanks")},
                 {tr("Worksheet"), tr("Exercises, then their answer key")}}});
inline const Setting<ThemeKind> theme(
    {.key = "theme",
     .option = "--theme",
     .help = tr("The colours (default: light)"),
     .label = tr("Theme"),
     .choices = {{tr("Light")},
                 {tr("Dark")},
                 {tr("Red dots"), tr("Red and white dots, as in the XLNet paper")},
                 {tr("Print"), tr("Black, white and greys")}}});
inline const Setting<std::string> title({.key = "title",
                                         .option = "--title",
                                         .placeholder = "TEXT",
                                         .help = tr("A title above the figure"),
                                         .label = tr("Title"),
                                         .is_typed = true});
inline const Setting<std::string> caption({.key = "caption",
                                           .option = "--caption",
                                           .placeholder = "TEXT",
                                           .help = tr("Text under the figure"),
                                           .label = tr("Caption"),
                                           .is_typed = true});
inline const Setting<PageShape> page(
    {.key = "page",
     .option = "--page",
     .help = tr("A page that fits the figure, or a slide (default: fit; 16:9 for a lesson)"),
     .label = tr("Page"),
     .choices = {{tr("Fit the figure")},
                 {verbatim("16:9"), tr("A slide, laid out for a room")},
                 {verbatim("4:3"), tr("A slide, laid out for a room")}}});
inline const Setting<std::string> panels({.key = "panels",
                                          .option = "--panels",
                                          .placeholder = "A,B",
                                          .help = tr("Only these parts of the figure")});
inline const Setting<std::string> width(
    {.key = "width",
     .option = "--width",
     .placeholder = "8.5cm",
     .help = tr("Lay the figure out for this width, with no type under 7 pt")});
inline const Setting<bool> bare({.key = "bare",
                                 .option = "--bare",
                                 .help = tr("No title, note or legend on a panel"),
                                 .label = tr("Title, legend"),
                                 .choices = {{tr("With")}, {tr("Without")}}});
inline const Setting<WorksheetPart> part(
    {.key = "part",
     .option = "--part",
     .help = tr("What of a worksheet to save (default: both)"),
     .label = tr_context("worksheet", "Part"),
     .choices = {{tr("Questions")}, {tr("Answers")}, {tr("Both")}}},
    WorksheetPart::both);
inline const Setting<int> variants(
    {.key = "variants",
     .option = "--variants",
     .placeholder = "N",
     .help = tr("So many worksheets, with seeds from --seed on"),
     .lowest = 1,
     .highest = 1000,
     .label = tr("Variants"),
     .hint = tr("Each has other exercises, and a mark that matches its key"),
     .stepper_label =
         [](int value) { return tr_plural("{count} variant", "{count} variants", value); }},
    1);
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

inline const SettingList of_export{&frames, &theme, &title, &caption,  &page,        &panels,
                                   &width,  &bare,  &part,  &variants, &transparent, &scale};

}  // namespace setting
}  // namespace permlens
