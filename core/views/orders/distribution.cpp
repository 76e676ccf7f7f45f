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
  std::vector<std::string> words;
  for (const int position : std::span(order.positions()).first(std::min(order.size(), 16)))
    words.push_back(token_name(snapshot.tokens()[position]));
  return joined(words, " › ") + (order.size() > 16 ? " › …" : "");
}

void draw_axis(Canvas& canvas, const Axis& axis, bool has_unknown) {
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
  canvas.text(Point{axis.box.centre().x, axis.box.bottom() + 37},
              has_unknown ? tr("A sum of logs with <unk>, and no probability of the text")
                          : tr("log p(x | order), in nats: likelier to the right"),
              canvas.caption().centred(), axis.box.width + 60);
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
  room.take_bottom(50);
  room.take_top(34);
  const Axis axis{room.inset(30, 0), low - margin, high + margin};
  draw_axis(canvas, axis, snapshot.sentence().unknown_count() > 0);

  std::vector<std::vector<const Survey::Entry*>> bins(
      std::clamp(count_of(survey.entries) / 3, 16, 48));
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

void draw_extreme(Canvas& canvas, Box box, const Snapshot& snapshot, const char* id,
                  const Message& title, const Survey::Entry& entry) {
  const bool is_current = entry.order == snapshot.document().plan.order;
  canvas.plate(box,
               is_current ? mixed(canvas.theme.card, canvas.theme.query, 0.12F) : canvas.theme.card,
               is_current ? canvas.theme.query : canvas.theme.line, 9);
  canvas.pressable(id, box, title, tr("Take this order"), edit::order(entry.order));
  box = box.inset(12, 6);
  Box line = box.row(0, 2);
  line.take_right(canvas.text(line, decimal(entry.log_prob), canvas.strong().right()), 8);
  canvas.text(line, title, canvas.strong());
  canvas.text(box.row(1, 2), order_words(snapshot, entry.order), canvas.body());
}

}  // namespace

void draw_distribution(Canvas& canvas, const Box& room, const Snapshot& snapshot,
                       const Survey* survey) {
  if (survey != nullptr) return draw_histogram(canvas, room, snapshot, *survey);
  canvas.places["study progress"] = room;
}

void draw_survey_summary(Canvas& canvas, Box side, const Snapshot& snapshot, const Survey* survey) {
  const bool is_exhaustive = snapshot.size() <= largest_exhaustive_size;
  canvas.title(side.take_top(28, 4),
               is_exhaustive ? tr_plural("All {count} order", "All {count} orders",
                                         static_cast<int>(order_count(snapshot.size()).value_or(0)))
                             : tr_plural("{count} sampled order", "{count} sampled orders",
                                         snapshot[setting::samples]),
               canvas.heading());
  if (survey == nullptr) return;

  const float height = side.height < 330 ? 50 : 60;
  draw_extreme(canvas, side.take_bottom(height, 8), snapshot, "worst order",
               is_exhaustive ? tr("Worst order") : tr("Worst in the sample"), survey->worst());
  draw_extreme(canvas, side.take_bottom(height, 8), snapshot, "best order",
               is_exhaustive ? tr("Best order") : tr("Best in the sample"), survey->best());
  double mean = 0;
  for (const auto& entry : survey->entries) mean += entry.log_prob / count_of(survey->entries);
  const Message spread = snapshot.document().plan.predict
                             ? tr("Only the last steps are targets, so orders also differ in which "
                                  "tokens they predict.")
                             : tr("By the chain rule a perfect model would give every order the "
                                  "same probability; the spread is how far this one is from that.");
  const Message aim =
      tr("Training maximizes the mean over orders, here {mean}.", {{"mean", decimal(mean)}});
  const Style style = canvas.body().sized(side.height < 200 || canvas.is_slide ? 13 : 14.5F);
  const Message both = sentences({aim, spread});
  canvas.paragraph(side, canvas.height_of(both, style, side.width) <= side.height ? both : aim,
                   style);
}

}  // namespace permlens
