#include "core/figures/orders.hpp"

#include "core/analysis/survey.hpp"
#include "core/figures/color_scale.hpp"
#include "core/figures/wording.hpp"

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
    words.push_back(token_name(snapshot.tokens(), position));
  return joined(words, " › ") + (order.size() > 16 ? " › …" : "");
}

void draw_axis(Canvas& canvas, const Axis& axis) {
  const double rough = (axis.high - axis.low) / std::max(2.0F, axis.box.width / 100);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double interval = decade * (rough / decade > 5 ? 10 : (rough / decade > 2 ? 5 : 2));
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
              "log p(x | order), in nats: likelier to the right", canvas.caption().centred());
}

void draw_histogram(Canvas& canvas, Box room, const Snapshot& snapshot, const Survey& survey) {
  const std::optional<double> current =
      snapshot.trace && !snapshot.masks->is_custom() ? snapshot.trace->log_prob() : std::nullopt;
  const double low = std::min(survey.worst().log_prob, current.value_or(0));
  const double high =
      std::max(std::ranges::max_element(survey.entries, {}, &Survey::Entry::log_prob)->log_prob,
               current.value_or(low));
  const double margin = std::max(0.02 * (high - low), 0.01);
  room.take_bottom(50);
  room.take_top(34);
  const Axis axis{room.inset(30, 0), low - margin, high + margin};
  draw_axis(canvas, axis);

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
        std::max(3.0F, (column.height - 18) * real(count_of(bins[index])) / tallest));
    canvas.fill(bar, mixed(canvas.theme.card, canvas.theme.query, 0.42F), 3);
    const bool is_marked = current && std::abs(axis.x(*current) - bar.centre().x) < 10;
    const std::string count = is_marked ? "" : std::to_string(bins[index].size());
    if (const Style style = canvas.caption().sized(11);
        text_width(count, style) <= column.width + 1)
      canvas.text(Point{bar.centre().x, bar.y - 9}, count, style.centred());
    canvas.region(
        column, [&snapshot, bar, entry = bins[index].front(), size = count_of(bins[index])](Point) {
          return Hit{fmt::format("{} near {}. Click for {}.", counted(size, "order"),
                                 decimal(entry->log_prob), order_words(snapshot, entry->order)),
                     action::SetOrder{entry->order}, bar};
        });
  }
  if (!current) return;
  const std::string label = "this order: " + decimal(*current);
  const float half = text_width(label, canvas.strong()) / 2;
  canvas.fill({axis.x(*current) - 1, axis.box.y - 8, 2, axis.box.height + 8}, canvas.theme.ink);
  canvas.text(Point{std::clamp(axis.x(*current), room.x + half,
                               std::max(room.x + half, room.right() - half)),
                    axis.box.y - 20},
              label, canvas.strong().centred());
}

void draw_extreme(Canvas& canvas, Box box, const Snapshot& snapshot, const std::string& title,
                  const Survey::Entry& entry) {
  const bool is_current = entry.order == snapshot.document.plan.order;
  canvas.panel(box,
               is_current ? mixed(canvas.theme.card, canvas.theme.query, 0.12F) : canvas.theme.card,
               is_current ? canvas.theme.query : canvas.theme.line, 9);
  canvas.control(title, box, "Take this order", action::SetOrder{entry.order});
  box = box.inset(12, 6);
  canvas.text(box.row(0, 2), title, canvas.strong());
  canvas.text(box.row(0, 2), decimal(entry.log_prob), canvas.strong().right());
  canvas.text(box.row(1, 2), order_words(snapshot, entry.order), canvas.body());
}

void draw_distribution(Canvas& canvas, const Box& main, Box side, const Snapshot& snapshot) {
  const Survey* survey = snapshot.survey.get();
  const std::string obstacle = survey_obstacle(snapshot);
  const std::string title =
      snapshot.size() <= largest_exhaustive_size
          ? fmt::format(
                "All {}",
                counted(static_cast<int>(order_count(snapshot.size()).value_or(0)), "order"))
          : fmt::format("{} sampled orders", snapshot.view().samples);
  canvas.text(side.take_top(28, 4), title, canvas.heading());
  if (!obstacle.empty()) return canvas.notice(main, obstacle);
  if (survey == nullptr) return;
  draw_histogram(canvas, main, snapshot, *survey);

  const float height = side.height < 330 ? 50 : 60;
  const std::string noun = survey->is_exhaustive ? " order" : " in the sample";
  draw_extreme(canvas, side.take_bottom(height, 8), snapshot, "Worst" + noun, survey->worst());
  draw_extreme(canvas, side.take_bottom(height, 8), snapshot, "Best" + noun, survey->best());
  double mean = 0;
  for (const auto& entry : survey->entries) mean += entry.log_prob / count_of(survey->entries);
  const bool is_partial = snapshot.document.plan.predict.has_value();
  canvas.paragraph(
      side,
      fmt::format("Training maximizes the mean over orders, here {}. {}", decimal(mean),
                  is_partial ? "Only the last steps are targets, so orders also differ in which "
                               "tokens they predict."
                             : "By the chain rule a perfect model would give every order the same "
                               "probability; the spread is how far this one is from that."),
      canvas.body().sized(side.height < 200 ? 13 : 14.5F));
}

}  // namespace

void draw_orders(Canvas& canvas, const Box& main, const Box& side, const Snapshot& snapshot) {
  const OrdersMode mode = snapshot.view().orders_mode;
  if (mode == OrdersMode::distribution) draw_distribution(canvas, main, side, snapshot);
  if (mode == OrdersMode::context) draw_context_shares(canvas, main, side, snapshot);
  if (mode == OrdersMode::word_order) draw_word_order(canvas, main, side, snapshot);
}

}  // namespace permlens
