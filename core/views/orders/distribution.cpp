#include <cmath>

#include "core/charts/wording.hpp"
#include "core/views/orders/orders.hpp"
#include "core/views/orders/parts.hpp"

namespace permlens {
namespace {

/// log p along the width of a box.
struct Axis {
  Box box;
  double low = 0;
  double high = 1;

  [[nodiscard]] float x(double value) const {
    return box.x + static_cast<float>((value - low) / (high - low)) * box.width;
  }
};

std::string order_words(const Snapshot& snapshot, const Order& order) {
  const std::vector<int>& positions = order.positions();
  std::string words;
  for (int place = 0; place < std::min(order.size(), 16); ++place) {
    if (place > 0) words += order.are_tied(positions[place - 1], positions[place]) ? " + " : " › ";
    words += token_name(snapshot.tokens()[positions[place]]);
  }
  return words + (order.size() > 16 ? " › …" : "");
}

void draw_axis(Canvas& canvas, const Axis& axis) {
  const double rough = (axis.high - axis.low) / std::max(2.0F, axis.box.width / 100);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double interval = decade * (rough / decade > 5 ? 10 : (rough / decade > 2 ? 5 : 2));
  // One tick would give no scale.
  if (std::floor(axis.high / interval) <= std::ceil(axis.low / interval))
    interval = decade * (rough / decade > 5 ? 5 : (rough / decade > 2 ? 2 : 1));
  canvas.fill({axis.box.x, axis.box.bottom(), axis.box.width, 1}, canvas.theme.line);
  for (auto tick = static_cast<long long>(std::ceil(axis.low / interval));
       static_cast<double>(tick) * interval <= axis.high; ++tick) {
    const double value = static_cast<double>(tick) * interval;
    canvas.fill({axis.x(value), axis.box.bottom(), 1, 5}, canvas.theme.line);
    canvas.text(Point{axis.x(value), axis.box.bottom() + 16},
                decimal(value, std::max(0, -static_cast<int>(std::floor(std::log10(interval))))),
                canvas.caption().centred());
  }
}

void draw_histogram(Canvas& canvas, Box room, const Snapshot& snapshot, const Survey& survey) {
  const std::optional<double> current = snapshot.trace() && !snapshot.masks().is_custom()
                                            ? snapshot.trace()->log_prob()
                                            : std::nullopt;
  const double low = std::min(survey.worst().log_prob, current.value_or(0));
  const double high =
      std::max(std::ranges::max_element(survey.entries, {}, &Survey::Entry::log_prob)->log_prob,
               current.value_or(low));
  const double margin = std::max(0.02 * (high - low), 0.01);
  const Message name = snapshot.sentence().unknown_count() > 0
                           ? tr("A sum of logs with <unk>, and no probability of the text")
                           : tr("log p(x | order), in nats: likelier to the right");
  canvas.block(room.take_bottom(canvas.height_of(name, canvas.caption(), room.width), 28), name,
               canvas.caption().centred());
  room.take_top(34);
  const Axis axis{room.inset(space::loose, 0), low - margin, high + margin};
  draw_axis(canvas, axis);

  std::vector<std::vector<const Survey::Entry*>> bins(
      std::clamp((count_of(survey.entries) + count_of(survey.waiting)) / 3, 16, 48));
  for (const auto& entry : survey.entries) {
    bins[std::clamp(static_cast<int>((entry.log_prob - axis.low) / (axis.high - axis.low) *
                                     count_of(bins)),
                    0, count_of(bins) - 1)]
        .push_back(&entry);
  }
  const auto tallest = static_cast<float>(
      std::ranges::max_element(bins, {}, [](const auto& bin) { return bin.size(); })->size());
  for (int index = 0; index < count_of(bins); ++index) {
    if (bins[index].empty()) continue;
    const Box column = axis.box.column(index, count_of(bins)).inset(1, 0);
    const Box bar = Box(column).take_bottom(
        std::max(3.0F, (column.height - 18) * as_float(count_of(bins[index])) / tallest));
    canvas.fill(bar, mixed(canvas.theme.card, canvas.theme.query, 0.42F), 3);
    const bool is_marked = current && std::abs(axis.x(*current) - bar.centre().x) < 10;
    const std::string count = is_marked ? "" : std::to_string(bins[index].size());
    if (const Style style = canvas.caption().sized(canvas.readable(11));
        canvas.width_of(count, style) <= column.width - 2)
      canvas.text(Point{bar.centre().x, bar.y - 9}, count, style.centred());
    canvas.region(
        column, [&snapshot, bar, entry = bins[index].front(), size = count_of(bins[index])](Point) {
          return Hit{tr_plural("{count} order near {value}. Click for {order}.",
                               "{count} orders near {value}. Click for {order}.", size,
                               {{"value", decimal(entry->log_prob)},
                                {"order", order_words(snapshot, entry->order)}}),
                     edit::order(entry->order), bar};
        });
  }
  if (!current) return;
  const Message label = tr("this order: {value}", {{"value", decimal(*current)}});
  const float half = canvas.width_of(label, canvas.strong()) / 2;
  canvas.fill({axis.x(*current) - 1, axis.box.y - 8, 2, axis.box.height + 8}, canvas.theme.ink);
  canvas.text(Point{std::clamp(axis.x(*current), room.x + half,
                               std::max(room.x + half, room.right() - half)),
                    axis.box.y - 20},
              label, canvas.strong().centred());
}

/// Takes a button that chooses the entry's order off the top of `room`.
void draw_extreme(Canvas& canvas, Box& room, const Snapshot& snapshot, const char* id,
                  const Message& title, const Survey::Entry& entry) {
  canvas.control(room.take_top(50, space::tight),
                 {.id = id,
                  .label = tr("{title}: {explanation}",
                              {{"title", title}, {"explanation", decimal(entry.log_prob)}}),
                  .hint = tr("Take this order"),
                  .is_on = entry.order == snapshot.document().plan.order,
                  .role = Role::chip,
                  .edit = edit::order(entry.order),
                  .note = order_words(snapshot, entry.order)});
}

void draw_survey_summary(Canvas& canvas, Box& room, const Snapshot& snapshot,
                         const Survey& survey) {
  const bool is_exhaustive = survey.is_exhaustive;
  draw_extreme(canvas, room, snapshot, "best order",
               is_exhaustive ? tr("Best order") : tr("Best in the sample"), survey.best());
  draw_extreme(canvas, room, snapshot, "worst order",
               is_exhaustive ? tr("Worst order") : tr("Worst in the sample"), survey.worst());
  room.take_top(space::tight);
  double mean = 0;
  for (const auto& entry : survey.entries) mean += entry.log_prob / count_of(survey.entries);
  const Message spread = snapshot.document().plan.predict
                             ? tr("Only the last steps are targets, so orders also differ in which "
                                  "tokens they predict.")
                             : tr("By the chain rule a perfect model would give every order the "
                                  "same probability; the spread is how far this one is from that.");
  const Message aim =
      tr("Training maximizes the mean over orders, here {mean}.", {{"mean", decimal(mean)}});
  const Message both = sentences({aim, spread});
  canvas.prose(room, canvas.height_of(both, canvas.body(), room.width) <= room.height ? both : aim,
               canvas.body());
}

}  // namespace

Card distribution_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result) {
  if (!result.data.survey) return waiting_card();
  return {.draw = [&result](Canvas& canvas, Box& room) {
    draw_histogram(canvas, room, result, *result.data.survey);
  }};
}

Card survey_summary_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result) {
  const Survey* survey = result.data.survey.get();
  if (survey != nullptr && !survey->waiting.empty()) {
    Card waiting = waiting_card();
    waiting.title = tr("{count} of {all} orders so far",
                       {{"count", survey->entries.size()},
                        {"all", survey->entries.size() + survey->waiting.size()}});
    return waiting;
  }
  return {.title = result.size() <= largest_exhaustive_size
                       ? tr_plural("All {count} order", "All {count} orders",
                                   static_cast<int>(order_count(result.size()).value_or(0)))
                       : tr_plural("{count} sampled order", "{count} sampled orders",
                                   result[setting::samples]),
          .draw = [&result](Canvas& canvas, Box& room) {
            if (result.data.survey) draw_survey_summary(canvas, room, result, *result.data.survey);
          }};
}

}  // namespace permlens
