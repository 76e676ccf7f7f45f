#include "core/engine/lookahead.hpp"

namespace permlens {
namespace {

/// Up to so many rows, a pass mostly waits for the weights, so several may as well share them.
constexpr int most_shared_rows = 48;

bool differs_only_in_order(Document first, const Document& second) {
  first.plan.order = second.plan.order;
  return first == second;
}

/// Both streams', from the first step that differs.
int rows_to_compute(const Order& from, const Order& to) {
  return 2 * static_cast<int>(to.positions().end() -
                              std::ranges::mismatch(from.positions(), to.positions()).in2);
}

Task<Traces> compute_ahead(std::vector<Document> documents, std::shared_ptr<const Trace> shown,
                           Progress& progress) {
  const std::shared_ptr<const Model> model = shown->model;
  std::vector<Request> requests;
  requests.reserve(documents.size());
  for (const Document& each : documents)
    requests.push_back(
        request_for(each, std::make_shared<Masks>(masks_for(*each.sentence, each.plan))));
  auto passes = model->start_all(std::move(requests), std::move(shown), progress);
  co_return co_await passes;
}

}  // namespace

Snapshot Lookahead::with_cached_pass(const Snapshot& snapshot) {
  return snapshot.trace() ? snapshot
                          : snapshot.with_trace(
                                cache_.find(snapshot.document(), snapshot.model().network.get()));
}

void Lookahead::note_shown(const Snapshot& passed) {
  Document inputs = passed.document().pass_inputs();
  if (shown_ == inputs) return;
  order_before_.reset();
  if (shown_ && differs_only_in_order(*shown_, inputs)) order_before_ = shown_->plan.order;
  cache_.keep(inputs, passed.trace());
  cache_.trim(*passed.trace());
  shown_ = std::move(inputs);
  planned_for_.reset();
}

bool Lookahead::is_computing(const Snapshot& asked) {
  if (!jobs_.is_busy(lane)) return false;
  if (std::ranges::count(running_, asked.document().pass_inputs()) > 0) asked_ = asked;
  if (!asked_) cancel();
  return asked_.has_value();
}

std::vector<Document> Lookahead::expected_after(const Snapshot& current,
                                                const Intent& intent) const {
  const Document now = current.document().pass_inputs();
  std::vector<Document> documents;
  if (intent.next && intent.next->sentence->model == now.sentence->model &&
      Snapshot(*intent.next, current.model()).can_run())
    documents.push_back(intent.next->pass_inputs());
  // Blanks are filled anew in each order, so their passes cannot be known.
  if (!current.has_order() || now.plan.custom || now.sentence->has_blanks()) return documents;
  for (Order& order : likely_orders(now.plan.order, order_before_, intent.chip, current.row())) {
    Document next = now;
    next.plan.order = std::move(order);
    if (next != now && std::ranges::count(documents, next) == 0)
      documents.push_back(std::move(next));
  }
  return documents;
}

void Lookahead::update(const Snapshot& current, const Intent& intent) {
  const Trace& shown = *current.trace();
  if (const std::pair key(intent, current.row()); std::exchange(planned_for_, key) != key) {
    expected_ = expected_after(current, intent);
    const std::size_t room =
        PassCache::budget_for(shown.model->info()) / PassCache::bytes_of(shown);
    expected_.resize(std::min(expected_.size(), room));
    // Backwards, so that the likeliest of those in the cache is the last to leave it.
    for (int index = count_of(expected_) - 1; index >= 0; --index) {
      if (cache_.find(expected_[index], shown.model.get()))
        expected_.erase(expected_.begin() + index);
    }
  }
  asked_.reset();
  const bool has_other_work =
      std::ranges::any_of(jobs_.statuses(), [](const auto& status) { return status.lane != lane; });
  if (has_other_work || expected_.empty() || std::ranges::count(running_, expected_[0]) == 0)
    cancel();
  if (!has_other_work && !expected_.empty() && running_.empty()) start(current);
}

void Lookahead::start(const Snapshot& current) {
  const Document now = current.document().pass_inputs();
  int rows = 0;
  for (const Document& next : expected_) {
    rows += differs_only_in_order(next, now) ? rows_to_compute(now.plan.order, next.plan.order)
                                             : most_shared_rows + 1;
    if (rows > most_shared_rows && !running_.empty()) break;
    running_.push_back(next);
  }
  cache_.trim(*current.trace(), running_.size() * PassCache::bytes_of(*current.trace()));
  // A failure shows once the pass is really asked for.
  const auto give_up = [this](const Message& /*problem*/) {
    cancel();
    expected_.clear();
  };
  jobs_.submit(lane, {{},
                      [this, documents = running_,
                       shown = current.trace()](Progress& progress) mutable -> Task<Delivery> {
                        auto computing = compute_ahead(documents, std::move(shown), progress);
                        const auto traces = co_await computing;
                        co_return [this, traces] {
                          for (int index = count_of(traces) - 1; index >= 0; --index) {
                            cache_.keep(running_[index], traces[index]);
                            std::erase(expected_, running_[index]);
                          }
                          running_.clear();
                          if (const auto asked = std::exchange(asked_, std::nullopt))
                            take_(with_cached_pass(*asked));
                        };
                      },
                      give_up});
}

void Lookahead::cancel() {
  if (!running_.empty()) jobs_.cancel(lane);
  running_.clear();
  asked_.reset();
}

void Lookahead::forget() {
  cancel();
  cache_.clear();
  shown_.reset();
}

}  // namespace permlens
