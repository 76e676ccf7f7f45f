#include "core/document/snapshot.hpp"

#include <algorithm>

#include "core/document/edits.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

std::uint64_t new_revision() {
  static std::atomic<std::uint64_t> count{0};
  return ++count;
}

Ordering ordering_of(const Document& document, const Masks& masks) {
  if (!document.plan.custom) return Ordering::given;
  const Structure structure = recover_structure(masks.visibility(), masks.targets());
  if (!structure.groups) return Ordering::cycle;
  return structure.order == masks.order() ? Ordering::read_off : Ordering::groups;
}

Message obstacle_to_running(const Sentence& sentence, const LanguageModel& model) {
  if (sentence.size() == 0) return tr("The text is empty. Give a sentence.");
  if (sentence.input.attention) return {};
  if (sentence.input.kind == Input::Kind::length)
    return tr("Bare tokens have masks only. Give a sentence to see attention and predictions.");
  if (!model.network && sentence.model != model.name) {
    return tr("The model {model} is not loaded, so there are masks only.",
              {{"model", model_title(sentence.model)}});
  }
  if (!model.network)
    return tr(
        "With no model there are masks only. Choose a model to see attention and predictions.");
  const Message remedy = tr("Give the text again, so that this model reads it.");
  if (model.network->info().objective != sentence.objective || !sentence.has_ids())
    return sentences({tr("The document’s tokens are those of another kind of model."), remedy});
  try {
    model.network->check(ids_of(sentence.tokens), sentence.segments, !sentence.memory.empty());
    model.network->check(ids_of(sentence.memory), {}, false);
  } catch (const Error& error) {
    return sentences({error.message(), remedy});
  }
  return {};
}

}  // namespace

Snapshot::Snapshot(Document document, const LanguageModel& model, std::vector<LanguageModel> others)
    : document_(std::move(document)),
      model_(model_on_show(document_.sentence->input, model)),
      others_(std::move(others)),
      masks_(std::make_shared<Masks>(masks_for(*document_.sentence, document_.plan))),
      ordering_(ordering_of(document_, *masks_)),
      why_not_run_(obstacle_to_running(*document_.sentence, model_)),
      revision_(new_revision()) {}

Snapshot::Snapshot(const Snapshot& other) = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot Snapshot::next_revision() const {
  Snapshot next = *this;
  next.revision_ = new_revision();
  return next;
}

Task<Snapshot> Snapshot::with_pass(std::shared_ptr<const Trace> reusable,
                                   Progress& progress) const {
  if (trace_ || !can_run()) co_return *this;
  Snapshot next = next_revision();
  auto pass = model_.network->start(request(), std::move(reusable), progress);
  next.trace_ = co_await pass;
  co_return next;
}

Snapshot Snapshot::with_trace(std::shared_ptr<const Trace> trace) const {
  if (!can_run() || !trace || trace->model != model_.network || trace->request != request())
    return *this;
  Snapshot next = next_revision();
  next.trace_ = std::move(trace);
  return next;
}

Snapshot Snapshot::with_settings(const Settings& settings,
                                 std::vector<LanguageModel> others) const {
  Snapshot next = next_revision();
  next.document_ = edited(document_, edit::settings(settings));
  next.others_ = std::move(others);
  return next;
}

Snapshot Snapshot::with_problem(Message problem) const {
  Snapshot next = next_revision();
  next.trace_ = nullptr;
  next.why_not_run_ = std::move(problem);
  return next;
}

LeakOptions Snapshot::leak_options(std::vector<int> replaced) const {
  return {.empty_row = document_.empty_row,
          .replaced = std::move(replaced),
          .has_memory = !sentence().memory.empty()};
}

bool Snapshot::is_uniform_row(int position) const {
  return has_order() && document_.empty_row == EmptyRow::uniform && sentence().memory.empty() &&
         masks_->is_target(position) && masks_->visibility().is_empty(position);
}

Message Snapshot::why_no_probability() const {
  if (const int unknown = sentence().unknown_count(); unknown > 0)
    return tr_plural(
        "The model does not know {count} token and reads <unk> in its place, so its predictions "
        "give no probability of this text.",
        "The model does not know {count} tokens and reads <unk> in their place, so its predictions "
        "give no probability of this text.",
        unknown);
  if (!sentence().open_blanks().empty())
    return tr("A blank is still open, so the text has no probability yet.");
  if (sentence().sees_ahead)
    return tr("This GPT-2 reads its own answers, so it gives no probability of the text.");
  if (ordering_ != Ordering::cycle &&
      std::ranges::none_of(masks_->targets(), [&](int row) { return is_uniform_row(row); }))
    return {};
  return tr(
      "An answer reaches its own prediction here, so the product of these predictions is no "
      "probability of the text.");
}

Message Snapshot::why_no_experiment() const {
  if (!can_run()) return why_not_run_;
  if (!has_order()) return why_no_order();
  if (sentence().has_blanks()) return tr("This experiment needs a text without blanks.");
  if (model_.network->info().predicts) return {};
  return tr("This checkpoint has no language-model head, so it gives no probabilities to compare.");
}

int Snapshot::largest(int ModelInfo::*size) const {
  int result = size_of(model_, size);
  for (const LanguageModel& other : others_) result = std::max(result, size_of(other, size));
  return result;
}

Stream Snapshot::stream() const { return has_order() ? (*this)[setting::stream] : Stream::content; }

int Snapshot::layer() const { return std::clamp((*this)[setting::layer], 0, layer_count() - 1); }

int Snapshot::head() const {
  return model_.network ? std::clamp((*this)[setting::head], mean_of_heads, head_count() - 1) : 0;
}

int Snapshot::focus() const {
  if (is_given()) return row().value_or(size() - 1);
  return row().value_or(masks_->targets().empty() ? 0 : masks_->targets().back());
}

bool have_same_networks(const std::vector<LanguageModel>& first,
                        const std::vector<LanguageModel>& second) {
  return std::ranges::equal(first, second, {}, &LanguageModel::network, &LanguageModel::network);
}

bool operator==(const Snapshot& first, const Snapshot& second) {
  return first.revision() == second.revision() ||
         (first.document() == second.document() &&
          first.model().network == second.model().network &&
          have_same_networks(first.other_models(), second.other_models()) &&
          !first.trace() == !second.trace() && first.can_run() == second.can_run());
}

}  // namespace permlens
