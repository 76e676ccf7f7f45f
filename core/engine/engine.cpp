#include "core/engine/engine.hpp"

#include "core/analysis/details.hpp"
#include "core/analysis/survey.hpp"

namespace permlens {
namespace {

/// A shorter lag is not worth a flicker.
constexpr std::chrono::milliseconds noticeable_lag{120};

bool wants_survey(const Snapshot& snapshot) {
  return snapshot.view().figure == FigureKind::orders &&
         snapshot.view().orders_mode == OrdersMode::distribution &&
         survey_obstacle(snapshot).empty();
}

}  // namespace

Engine::Engine(const std::function<void()>& wake)
    : forward_(wake), detailing_(wake), surveying_(wake) {}

void Engine::keep_survey_current() {
  const bool is_unwatched = !wants_survey(snapshot_) && !snapshot_.survey;
  if (surveyed_ && (is_unwatched || !have_same_survey(*surveyed_, snapshot_.document))) {
    surveying_.cancel();
    surveyed_.reset();
    snapshot_.survey = nullptr;
  }
  if (surveyed_ || !wants_survey(snapshot_)) return;
  surveyed_ = snapshot_.document;
  surveying_.submit([this, document = snapshot_.document,
                     network = snapshot_.model.network](Progress& progress) -> Worker::Delivery {
    return [this, survey = std::make_shared<Survey>(survey_orders(document, *network, progress))] {
      snapshot_.survey = survey;
    };
  });
}

void Engine::ask_for_details() {
  const FigureKind figure = snapshot_.view().figure;
  if (figure == FigureKind::masks || figure == FigureKind::attention) {
    detailing_.cancel();
    snapshot_.details = nullptr;
    return;
  }
  detailing_.submit([this, asked = snapshot_](Progress& progress) -> Worker::Delivery {
    return [this, details = compute_details(asked, asked.details.get(), progress)] {
      snapshot_.details = details;
    };
  });
}

void Engine::ask_for_trace() {
  const bool was_current = !snapshot_.trace || snapshot_.trace->request.masks == asked_.masks;
  if (was_current) behind_since_ = std::chrono::steady_clock::now();
  asked_ = request_for(snapshot_.document, snapshot_.masks);
  forward_.submit([this, network = snapshot_.model.network,
                   request = asked_](Progress& progress) -> Worker::Delivery {
    if (reusable_ && reusable_->request.ids != request.ids && reusable_->request.memory.empty())
      reusable_ = nullptr;
    reusable_ = network->run(request, reusable_.get(), progress);
    return [this, trace = reusable_] { snapshot_.trace = trace; };
  });
}

void Engine::update(const Document& document, const LanguageModel& model,
                    const ComparedModels& compared) {
  const std::uint64_t revision = snapshot_.revision;
  const bool new_input = !snapshot_.masks || document.sentence != snapshot_.document.sentence ||
                         model.network != snapshot_.model.network;
  const bool new_request = new_input || document.plan != snapshot_.document.plan ||
                           document.empty_row != snapshot_.document.empty_row;
  const bool new_company = !std::ranges::equal(compared, snapshot_.compared, {},
                                               &LanguageModel::network, &LanguageModel::network);
  if (new_request || new_company || document != snapshot_.document) {
    snapshot_.compared = compared;
    snapshot_.document = document;
    snapshot_.model = model;
    ++snapshot_.revision;
  }
  if (new_input) {
    forward_.cancel();
    detailing_.cancel();
    snapshot_.trace = nullptr;
    snapshot_.survey = nullptr;
    surveying_.cancel();
    surveyed_.reset();
    snapshot_.details = nullptr;
  }
  if (new_request) {
    snapshot_.masks = std::make_shared<Masks>(masks_for(*document.sentence, document.plan));
    if (snapshot_.can_run()) ask_for_trace();
  }
  if (forward_.deliver()) ++snapshot_.revision;
  if (snapshot_.revision != revision) ask_for_details();
  if (detailing_.deliver()) ++snapshot_.revision;
  keep_survey_current();
  if (surveying_.deliver()) ++snapshot_.revision;
  snapshot_.is_behind = snapshot_.trace && snapshot_.trace->request.masks != snapshot_.masks &&
                        std::chrono::steady_clock::now() - behind_since_ > noticeable_lag;
}

void Engine::finish() {
  while (is_busy() || is_surveying()) {
    surveying_.wait();
    forward_.wait();
    detailing_.wait();
    update(snapshot_.document, snapshot_.model, snapshot_.compared);
  }
}

Snapshot completed(Snapshot snapshot, Progress& progress) {
  if (snapshot.can_run() && (!snapshot.trace || snapshot.trace->request.masks != snapshot.masks)) {
    snapshot.trace = snapshot.model.network->run(request_for(snapshot.document, snapshot.masks),
                                                 snapshot.trace.get(), progress);
  }
  snapshot.details = compute_details(snapshot, snapshot.details.get(), progress);
  if (wants_survey(snapshot) && !snapshot.survey)
    snapshot.survey = std::make_shared<Survey>(
        survey_orders(snapshot.document, *snapshot.model.network, progress));
  snapshot.is_behind = false;
  return snapshot;
}

Snapshot compute_snapshot(const Document& document, const LanguageModel& model) {
  Progress unwatched;
  return completed(snapshot_of(document, model), unwatched);
}

Snapshot compute_trace(const Document& document, const LanguageModel& model) {
  Snapshot snapshot = snapshot_of(document, model);
  if (!snapshot.can_run()) throw Error(snapshot.why_not_run());
  snapshot.trace = model.network->run(request_for(document, snapshot.masks));
  return snapshot;
}

}  // namespace permlens
