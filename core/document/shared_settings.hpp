#pragma once

#include "core/base/limits.hpp"
#include "core/document/setting.hpp"
#include "core/plm/masks.hpp"

// The settings that several views share. A view declares its own in its folder.

namespace permlens {

inline constexpr int mean_of_heads = -1;

/// Which blanks are filled next.
enum class Pick { order, confident, random };
template <>
inline constexpr std::array<std::string_view, 3> names_of<Pick>{"order", "confident", "random"};

namespace setting {

/// One of the names in the list of views.
inline const Setting<std::string> figure(
    {.key = "figure", .option = "--figure", .placeholder = "NAME"}, "masks");

inline const Setting<int> layer({.key = "layer",
                                 .option = "--layer",
                                 .placeholder = "L",
                                 .help = tr("The selected layer"),
                                 .counts = Counts::layers});
inline const Setting<int> head({.key = "head",
                                .option = "--head",
                                .placeholder = "H|mean",
                                .help = tr("The selected head"),
                                .counts = Counts::heads,
                                .word_for_none = "mean"});
inline const Setting<Stream> stream(
    {.key = "stream",
     .option = "--stream",
     .help = tr("The selected stream"),
     .choices = {{tr_context("stream", "Content"), tr("The content stream (C)")},
                 {tr_context("stream", "Query"),
                  tr("The query stream, which only targets have (Q)")}}},
    Stream::query);
inline const Setting<std::optional<int>> row({.key = "row",
                                              .option = "--row",
                                              .placeholder = "P",
                                              .help = tr("The selected position"),
                                              .counts = Counts::positions,
                                              .follows_sentence = true});
/// With `row`, the pinned cell. Memory columns are negative.
inline const Setting<std::optional<int>> column({.key = "column",
                                                 .option = "--column",
                                                 .placeholder = "P",
                                                 .help = tr("With --row, the pinned cell"),
                                                 .counts = Counts::positions,
                                                 .needs = &row});
inline const Setting<int> seed({.key = "seed",
                                .option = "--seed",
                                .placeholder = "N",
                                .help = tr("Seed for what is random (default: 0)"),
                                .hint = tr("Another seed draws other orders"),
                                .stepper_label = [](int value) {
                                  return tr("Seed {number}", {{"number", value}});
                                }});

inline const Setting<float> temperature(
    {.key = "temperature",
     .option = "--temperature",
     .placeholder = "T",
     .help = tr("How freely blanks are filled (default: 0, the likeliest token)"),
     .highest = 100});

inline const Setting<Pick> pick(
    {.key = "pick",
     .option = "--pick",
     .help = tr("Which blanks come next (default: order)"),
     .label = tr("Next"),
     .choices = {
         {tr("In order"), tr("Fill the blanks as they stand in the Order row")},
         {tr("Surest first"), tr("The model chooses the blanks whose best guess is likeliest")},
         {tr("At random")}}});
inline const Setting<bool> sorted(
    {.key = "sorted",
     .option = "--sorted",
     .help = tr("Sort rows and columns by the order"),
     .label = tr("Sort by order"),
     .hint = tr("Arrange both axes by step, and the masks become triangles (O)")});
inline const Setting<bool> memory_collapsed({.key = "memory_collapsed",
                                             .label = tr("Show it as"),
                                             .choices = {{tr("A column for each token")},
                                                         {tr("One column")}}});

// The part of the grids that is on show: 1 fits everything, and the corner is in cells.
inline const Setting<float> zoom(
    {.key = "zoom", .lowest = 1, .highest = max_tokens, .follows_sentence = true}, 1);
inline const Setting<float> pan_x({.key = "pan_x", .lowest = -1e6, .follows_sentence = true});
inline const Setting<float> pan_y({.key = "pan_y", .lowest = -1e6, .follows_sentence = true});

/// Those that every subcommand takes.
inline const SettingList selection{&layer, &head, &stream, &row, &column, &seed};
inline const SettingList of_grids{&sorted, &memory_collapsed, &zoom, &pan_x, &pan_y};

}  // namespace setting
}  // namespace permlens
