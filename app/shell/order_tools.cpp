#include "app/shell/order_tools.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/shell/commands.hpp"
#include "app/shell/fill_controls.hpp"
#include "core/base/unicode.hpp"
#include "core/document/blanks.hpp"
#include "core/panels/rounds_stepper.hpp"

namespace permlens {
namespace {

/// "4.8×10⁸" for 12. Most are too large for a double.
std::string rounded_factorial(int number) {
  constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
  double digits = 0;
  for (int factor = 2; factor <= number; ++factor) digits += std::log10(factor);
  std::string text = fmt::format("{:.1f}×10", std::pow(10, digits - std::floor(digits)));
  for (const char digit : std::to_string(static_cast<int>(digits)))
    text += encode_utf8(raised[digit - '0']);
  return text;
}

Message part_of(long long part, long long whole) {
  return tr("{part} of {whole}", {{"part", part}, {"whole", whole}});
}

Message order_number(std::uint64_t number, std::uint64_t count) {
  return tr("Order {number} of {count}", {{"number", number}, {"count", count}});
}

Message permutation_label(const Snapshot& snapshot) {
  const Order& order = snapshot.masks().order();
  if (!snapshot.shows_order()) return tr("no order");
  if (snapshot.fills_blanks()) return tr("blanks’ order");
  if (order.has_ties()) return tr("With ties");
  if (order.size() > 8)
    return tr("One of {count} orders", {{"count", rounded_factorial(order.size())}});
  return order_number(order.dictionary_index().value_or(0) + 1,
                      order_count(order.size()).value_or(0));
}

std::vector<Alternative> recipes() {
  return {{"paper", tr_context("recipe", "Paper"),
           tr("As in the paper: non-targets follow the order too")},
          {"released", tr_context("recipe", "Released"),
           tr("As in XLNet’s released code: non-targets all see each other. It matters once some "
              "steps are not targets")}};
}

}  // namespace

Tool shuffle_tool(Frame& frame) {
  return tool(frame.ui, {"shuffle", tr("Shuffle"), tr("A random order (S)")},
              [&frame](int) { shuffle_order(frame); });
}

Tool blank_tool(Frame& frame) {
  const Snapshot& snapshot = frame.snapshot;
  const int position = snapshot.focus();
  const bool was_made = std::ranges::count(snapshot.sentence().input.blanks, position) > 0;
  const Message obstacle = why_no_blanks(snapshot);
  const Message hint = was_made ? tr("Put the sentence’s own token back (X)")
                                : tr("Take the selected token out, for the model to fill in. All "
                                     "the others then see each other (X)");
  return tool(
      frame.ui,
      {.id = "blank",
       .label = was_made ? tr("Bring it back") : tr("Make a blank"),
       .hint = obstacle.empty() ? hint : obstacle,
       .is_enabled = obstacle.empty() && (was_made || !snapshot.sentence().is_blank(position)),
       .widest = tr("Make a blank")},
      [&frame](int) { toggle_selected_blank(frame); });
}

Tools order_tools(Frame& frame) {
  Ui& ui = frame.ui;
  return {tool(ui, {"reverse", tr("Reverse"), tr("This order backwards (R)")},
               [&frame](int) { reverse_order(frame); }),
          tool(ui,
               {"left to right", tr("Left to right"),
                tr("The order of an ordinary language model (L)")},
               [&frame](int) { order_left_to_right(frame); }),
          tool(ui,
               {.id = "permutation",
                .label = permutation_label(frame.snapshot),
                .hint = tr("The previous or next permutation (P, N)"),
                .is_enabled = frame.snapshot.ordering() == Ordering::given,
                .role = Role::stepper,
                .name = tr("Order"),
                .widest = order_number(8888, 8888)},
               [&frame](int direction) { step_permutation(frame, direction); })};
}

Tools urgent_tools(Frame& frame) {
  if (frame.snapshot.fills_blanks()) return FillControls::tools(frame);
  if (!frame.snapshot.masks().is_custom()) return {};
  return {tool(
      frame.ui,
      {.id = "back to order", .label = tr("Back to the order"), .edit = edit::mask(std::nullopt)})};
}

Tools target_tools(Frame& frame) {
  if (frame.snapshot.fills_blanks() || frame.snapshot.masks().is_custom()) return {};
  Ui& ui = frame.ui;
  const Document& document = frame.snapshot.document();
  const auto label = [&ui](const Message& words) {
    return tool(ui, {.label = words, .role = Role::label});
  };
  const Control targets{
      .id = "targets",
      .label = part_of(document.target_count(), document.size()),
      .hint = tr("Only the last tokens of the order are targets; the rest is context (K)"),
      .role = Role::stepper,
      .name = tr("Predict the last"),
      .widest = part_of(888, 888)};
  Tools recipe{label(tr("Recipe"))};
  for (Control& radio :
       choice_of("recipe", tr("Recipe"), recipes(), static_cast<int>(document.plan.recipe))) {
    radio.edit = edit::recipe(static_cast<Recipe>(recipe.size() - 1));
    recipe.push_back(tool(ui, radio));
  }
  return {joined_tools({label(targets.name),
                        tool(ui, targets,
                             [&frame](int direction) { step_target_count(frame, direction); })}),
          joined_tools(recipe)};
}

Tools round_tools(Frame& frame) {
  const Snapshot& snapshot = frame.snapshot;
  if (snapshot.masks().is_custom()) return {};
  const bool is_tied = snapshot.masks().order().group_of(Position{snapshot.focus()}).size() > 1;
  Tools tools{tool(frame.ui,
                   {"tie", tr("Tie"),
                    tr("The selected token shares the step before it, or leaves its group (G)"),
                    is_tied, snapshot.size() > 1, Role::toggle},
                   [&frame](int) { toggle_tie(frame); })};
  // The tools for blanks have their own, which is always on show.
  if (!snapshot.fills_blanks()) tools.push_back(tool(frame.ui, rounds_stepper(snapshot)));
  return tools;
}

Tools all_order_tools(Frame& frame) {
  if (!frame.snapshot.has_order()) return {};
  Tools all{shuffle_tool(frame)};
  for (const auto more : {order_tools, target_tools, round_tools, urgent_tools})
    std::ranges::move(more(frame), std::back_inserter(all));
  return all;
}

}  // namespace permlens
