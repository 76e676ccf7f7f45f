#pragma once

#include "core/panels/view.hpp"

namespace permlens {

enum class OrdersMode { distribution, context, word_order, rounds };
template <>
inline constexpr std::array<std::string_view, 4> names_of<OrdersMode>{"distribution", "context",
                                                                      "word-order", "rounds"};

namespace setting {

inline const Setting<OrdersMode> orders_mode(
    {.key = "orders_mode",
     .option = "--mode",
     .help = tr("What to find out about orders"),
     .choices = {{tr("Every order")},
                 {tr("Both sides")},
                 {tr("Word order")},
                 {tr("Rounds"), tr("Several tokens in one step, as in a diffusion model")}}});
inline const Setting<int> samples(
    {.key = "samples",
     .option = "--samples",
     .placeholder = "N",
     .help = tr("How many orders to draw beyond 7 tokens (default: 200)"),
     .lowest = 1,
     .highest = 10000,
     .stepper_label =
         [](int count) { return tr_plural("{count} sample", "{count} samples", count); },
     .steps_roundly = true},
    200);
/// How many orders are counted for each token's context.
inline const Setting<int> accumulated(
    {.key = "accumulated",
     .lowest = 1,
     .highest = 1000,
     .stepper_label = [](int count) { return tr_plural("{count} order", "{count} orders", count); },
     .steps_roundly = true},
    100);
/// The layer after which the word-order experiment reads its predictions off.
inline const Setting<int> last_layer({.key = "depth",
                                      .option = "--depth",
                                      .placeholder = "N",
                                      .help = tr("The layers in the word-order experiment"),
                                      .counts = Counts::layers,
                                      .hint = tr("Read the prediction off after this many layers"),
                                      .stepper_label = [](int index) {
                                        return tr_plural("Depth: {count} layer",
                                                         "Depth: {count} layers", index + 1);
                                      }});

}  // namespace setting

/// log p over all orders, how often each side is in view, whether word order is lost, and what
/// fewer rounds cost.
const View& orders_view();

}  // namespace permlens
