#include "core/engine/engine.hpp"

#include "core/base/limits.hpp"
#include "core/views/figure.hpp"

namespace permlens {
namespace {

constexpr double noticeable_lag = 0.12;  // seconds; a shorter one is not worth a flicker

}  // namespace

Engine::Engine(JobQueue& jobs)
    : jobs_(jobs),
      reusable_pass_(std::make_shared<std::weak_ptr<const Trace>>()),
      figure_passes_(std::make_shared<Work::Passes>()),
      lookahead_(jobs, [this](const Snapshot& passed) { take_pass(passed); }),
      pass_(jobs, "pass"),
      figure_(jobs, "figure"),
      study_(jobs, "study") {}

void Engine::follow(const Document& document, const LanguageModel& model,
                    const std::vector<LanguageModel>& others) {
  const Document& before = current_.document();
  const bool is_same_input = document.sentence == before.sentence &&
                             model.network == current_.model().network &&
                             model.name == current_.model().name;
  if (is_same_input && document == before && have_same_networks(others, current_.other_models()))
    return;
  if (!is_same_input || &view_of(document.settings) != &view_of(before.settings)) {
    figure_.forget();
    study_.forget();
    figure_passes_ = std::make_shared<Work::Passes>();
  }
  if (!is_same_input) {
    pass_.forget();
    studied_.keep_only_those_without_model();
    // Another sentence's pass is worth keeping only for its memory.
    if (passed_ && model.network == current_.model().network)
      memory_pass_ = passed_->trace()->memory ? passed_->trace() : nullptr;
    if (model.network != current_.model().network) memory_pass_ = nullptr;
    passed_.reset();
    model.network == current_.model().network ? lookahead_.cancel() : lookahead_.forget();
  }
  if (is_same_input && document.same_but_for_settings(before)) {
    current_ = current_.with_settings(document.settings, others);
    is_stopped_ = is_stopped_ && !current_.can_run();
  } else {
    current_ = lookahead_.with_cached_pass(
        Snapshot(document, model, others).sharing_pass_of(latest_pass()));
    is_stopped_ = false;
  }
  if (current_.trace()) {
    passed_ = current_;
    lookahead_.note_shown(current_);
  } else if (passed_ && passed_->document().settings != document.settings) {
    passed_ = passed_->with_settings(document.settings, others);
  }
}

void Engine::take_pass(const Snapshot& passed) {
  if (!passed.trace()) return;
  memory_pass_ = nullptr;
  lookahead_.note_shown(passed);
  current_ = lookahead_.with_cached_pass(current_.sharing_pass_of(passed));
  if (current_.trace()) lookahead_.note_shown(current_);
  passed_ = current_.trace()
                ? current_
                : passed.with_settings(current_.document().settings, current_.other_models());
}

void Engine::ask_for_pass() {
  if (current_.trace() || !current_.can_run()) return pass_.forget();
  if (lookahead_.is_computing(current_)) return;
  const Document inputs = current_.document().pass_inputs();
  pass_.ask(inputs, [&] {
    const auto give_up = [this, inputs](const Message& problem) {
      if (!pass_.is_for(inputs)) return;
      current_ = current_.with_problem(problem);
      passed_.reset();
    };
    return Job{
        tr("Running the model"),
        [this, asked = current_, reusable = reusable_pass_,
         shown = passed_ ? passed_->trace() : memory_pass_,
         is_queued = jobs_.is_busy(pass_.lane)](Progress& progress) mutable -> Task<Delivery> {
          // The pass that this one waited for is nearer than the one that was on show.
          if (auto newer = is_queued ? reusable->lock() : nullptr) shown = std::move(newer);
          auto pass = asked.with_pass(std::move(shown), progress);
          const Snapshot passed = co_await pass;
          *reusable = passed.trace();
          co_return [this, passed] { take_pass(passed); };
        },
        give_up,
        [this, give_up] {
          give_up(tr("The model was stopped, so there are masks only."));
          is_stopped_ = true;
        }};
  });
}

const Snapshot* Engine::basis() const {
  const Needs needs = view_of(current_.document().settings).needs(current_);
  if (current_.trace() || !current_.can_run() || needs == Needs::masks_only) return &current_;
  const bool is_brief = time_ - pass_current_at_ < noticeable_lag;
  if (passed_) return needs >= Needs::numbers_first || is_brief ? &*passed_ : &current_;
  return is_brief && result_ ? nullptr : &current_;
}

void Engine::ask_for_figure(const Snapshot& basis) {
  if (view_of(basis.document().settings).is_instant(basis)) {
    figure_.forget();
    study_.forget();
    if (result_ && result_->revision() == basis.revision()) return;
    Progress unwatched;
    Work::Passes none;
    Work work(unwatched, none, {}, true);
    result_ = compute_result(basis, work).get();
    return;
  }
  figure_.ask({basis.revision(), answer_count_}, [&] {
    const auto give_up = [this, basis](const Message& problem) {
      result_ = notice_result(basis, problem);
    };
    return Job{tr("Computing the figure"),
               [this, basis, passes = figure_passes_,
                known = studied_](Progress& progress) -> Task<Delivery> {
                 Work work(progress, *passes, known, false);
                 auto computing = compute_result(basis, work);
                 const std::shared_ptr<const Result> result = co_await computing;
                 co_return [this, result, wanted = work.wanted()] {
                   result_ = result;
                   ask_for_study(wanted);
                 };
               },
               give_up,
               [this, give_up] {
                 give_up(tr("Stopped."));
                 is_stopped_ = true;
               }};
  });
}

void Engine::ask_for_study(const std::optional<Study>& wanted) {
  if (wanted && study_.is_for(*wanted)) return;
  study_.forget();
  study_problem_ = {};
  const Study::Answer so_far = wanted ? studied_.to(*wanted) : nullptr;
  if (!wanted || wanted->is_whole(so_far)) return;
  study_.ask(*wanted, [&] {
    return Job{{},
               [this, study = *wanted, so_far](Progress& progress) -> Task<Delivery> {
                 auto computing = study.go_on(so_far, progress);
                 const Study::Answer answer = co_await computing;
                 // The figure is made again. Where its inputs decide how far a study goes, as in a
                 // race, the next instalment waits for that.
                 co_return [this, study, answer] {
                   studied_.keep(study, answer);
                   ++answer_count_;
                   study_.forget();
                   if (!study.takes_other_answers()) ask_for_study(study);
                 };
               },
               [this](const Message& problem) { study_problem_ = problem; },
               [this] { study_problem_ = tr("Stopped."); }};
  });
}

void Engine::run_again() {
  if (!current_.can_run())
    current_ = Snapshot(current_.document(), current_.model(), current_.other_models());
  is_stopped_ = false;
  pass_.forget();
  figure_.forget();
  study_.forget();
}

double Engine::update(const Document& document, const LanguageModel& model,
                      const std::vector<LanguageModel>& others, double time, const Intent& intent) {
  // Up to now they were current, however long ago the last call was.
  time_ = time;
  if (current_.trace() || !current_.can_run()) pass_current_at_ = time;
  if (!result_ || result_->document() == current_.document()) result_current_at_ = time;
  follow(document, model_on_show(document.sentence->input, model), others);
  ask_for_pass();
  if (const Snapshot* chosen = basis()) ask_for_figure(*chosen);
  if (current_.trace()) lookahead_.update(current_, intent);
  if (!current_.can_run()) lookahead_.cancel();
  const bool waits = current_.can_run() && !current_.trace();
  return waits || jobs_.is_busy(figure_.lane) ? noticeable_lag : never_due;
}

bool Engine::is_behind(const Snapshot& shown) const {
  const double since = result_ && &shown == result_.get() ? result_current_at_ : pass_current_at_;
  return time_ - since > noticeable_lag && shown.document() != current_.document();
}

}  // namespace permlens
