#include "core/panels/result.hpp"

namespace permlens {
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

std::shared_ptr<const Result> notice_result(const Snapshot& snapshot, const Message& words) {
  return std::make_shared<Result>(snapshot, Panels{notice_panel(words)});
}

}  // namespace permlens
