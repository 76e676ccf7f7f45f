#pragma once

#include "core/document/shared_settings.hpp"
#include "core/model/sentence.hpp"

// What options, lessons and documents can say about a document's input and plan. They are declared
// like settings, but `set_up` turns them into edits, and a document does not keep them.

namespace permlens {

enum class Switch { off, on };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Switch>{"off", "on"};

namespace setup_key {

inline const Setting<std::string> text({.key = "text",
                                        .option = "--text",
                                        .placeholder = "TEXT",
                                        .help = tr("The sentence (default: New York is a city)")});
inline const Setting<std::vector<int>> ids({.key = "ids",
                                            .option = "--ids",
                                            .placeholder = "5,9,7",
                                            .help = tr("Token ids in place of a text")});
inline const Setting<int> length({.key = "length",
                                  .option = "--length",
                                  .placeholder = "N",
                                  .help = tr("Bare tokens 1 to N, for masks"),
                                  .lowest = 1,
                                  .highest = max_tokens});
inline const Setting<std::vector<int>> segments({.key = "segments",
                                                 .option = "--segments",
                                                 .placeholder = "0,0,1",
                                                 .help = tr("A segment id for each token")});
inline const Setting<std::string> memory({.key = "memory",
                                          .option = "--memory",
                                          .placeholder = "TEXT",
                                          .help = tr("Earlier text, which every row sees")});
inline const Setting<Switch> special_tokens({.key = "special_tokens",
                                             .option = "--special-tokens",
                                             .help = tr("Add the model’s own to the text")});

inline const Setting<Split> split(
    {.key = "split",
     .option = "--split",
     .help = tr("With no model, spaces takes words as you spaced them (default: characters)")});

inline const Setting<std::vector<int>> blanks(
    {.key = "blanks",
     .option = "--blanks",
     .placeholder = "4,2",
     .help = tr("Positions to leave blank, in the order of filling"),
     .counts = Counts::positions});

inline const Setting<std::string> order({.key = "order",
                                         .option = "--order",
                                         .placeholder = "3,2,4,1",
                                         .help = tr("Positions in the order of prediction, with + "
                                                    "for a shared step; also reverse or random")});
inline const Setting<int> predict({.key = "predict",
                                   .option = "--predict",
                                   .placeholder = "K",
                                   .help = tr("Only the last K tokens of the order are targets"),
                                   .lowest = INT_MIN});
inline const Setting<Recipe> recipe({.key = "recipe",
                                     .option = "--recipe",
                                     .help = tr("What non-targets see (default: paper)")});
inline const Setting<std::vector<int>> targets(
    {.key = "targets",
     .option = "--targets",
     .placeholder = "4,2",
     .help = tr("A custom mask’s targets (default: all)"),
     .counts = Counts::positions});
inline const Setting<EmptyRow> empty_row(
    {.key = "empty_row",
     .option = "--empty-row",
     .help = tr("What a row with nothing in view attends to (default: zero)")});
inline const Setting<std::string> pin({.key = "pin",
                                       .option = "--pin",
                                       .placeholder = "ORDER",
                                       .help = tr("The order A, which Heads compares with")});

inline const Setting<std::string> without_heads({.key = "without_heads",
                                                 .option = "--without-heads",
                                                 .placeholder = "1:1,3:2",
                                                 .help = tr("Heads to switch off, as layer:head")});
inline const Setting<std::optional<Term>> without_term(
    {.key = "without_term",
     .option = "--without-term",
     .help = tr("Leave this term out of the query stream’s scores")});

inline const SettingList of_input{&text,           &ids,   &length, &segments, &memory,
                                  &special_tokens, &split, &blanks};
inline const SettingList of_pass{&empty_row, &without_heads, &without_term};
inline const SettingList of_plan{&order, &predict, &recipe, &targets};

}  // namespace setup_key
}  // namespace permlens
