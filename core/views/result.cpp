#include "core/views/result.hpp"

#include "core/views/list.hpp"

namespace permlens {
namespace {

class Notice final : public Result {
 public:
  Notice(const Snapshot& snapshot, Message words) : Result(snapshot), words_(std::move(words)) {}
  void draw(Canvas& canvas, const Box& box) const override {
    canvas.notice(main_card(canvas, box), words_);
  }

 private:
  Message words_;
};

/// `least` is the smallest need that a missing model stands in the way of.
Message obstacle_to_figure(const Snapshot& snapshot, Needs least) {
  const View& view = view_of(snapshot.document().settings);
  if (snapshot.size() == 0 || (!snapshot.can_run() && view.needs(snapshot) >= least))
    return snapshot.why_not_run();
  return view.obstacle(snapshot);
}

}  // namespace

Box main_card(Canvas& canvas, const Box& box) {
  Box room = canvas.card(box);
  if (canvas.has_controls && !canvas.is_slide) canvas.places["modes"] = room.take_top(30, 6);
  return room;
}

Task<std::shared_ptr<const Trace>> Work::run(std::string name, const Model& model, Request request,
                                             std::shared_ptr<const Trace> similar) {
  std::shared_ptr<const Trace>& kept = passes_[name];
  auto pass = model.start(std::move(request), kept ? kept : std::move(similar), progress);
  kept = co_await pass;
  co_return kept;
}

Task<Snapshot> Work::run(std::string name, Snapshot other) {
  std::shared_ptr<const Trace>& kept = passes_[name];
  auto pass = other.with_pass(kept, progress);
  Snapshot passed = co_await pass;
  kept = passed.trace();
  co_return passed;
}

Task<Study::Answer> Work::answer(Study study) {
  wanted_ = study;
  if (known_ && known_->study == study) co_return known_->answer;
  if (!waits_) co_return nullptr;
  auto computing = study.compute(study.inputs, progress);
  const Study::Answer result = co_await computing;
  known_ = Finished{std::move(study), result};
  co_return result;
}

Task<std::shared_ptr<const Result>> compute_result(Snapshot snapshot, Work& work) {
  const View& view = view_of(snapshot.document().settings);
  Message obstacle = obstacle_to_figure(snapshot, Needs::numbers);
  if (obstacle.empty() && !snapshot.trace() && view.needs(snapshot) == Needs::numbers)
    obstacle = tr("The model is running…");
  if (!obstacle.empty()) co_return notice_result(snapshot, obstacle);
  auto computing = view.make_result(snapshot, work);
  co_return co_await computing;
}

std::shared_ptr<const Result> notice_result(const Snapshot& snapshot, Message words) {
  return std::make_shared<Notice>(snapshot, std::move(words));
}

Message obstacle_to_export(const Snapshot& snapshot) {
  return obstacle_to_figure(snapshot, Needs::numbers_first);
}

}  // namespace permlens
