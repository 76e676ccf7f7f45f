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
  Study::Answer result = known_.to(study);
  while (waits_ && !study.is_whole(result)) {
    auto computing = study.go_on(result, progress);
    result = co_await computing;
    known_.keep(study, result);
  }
  co_return result;
}

Study::Answer Answers::to(const Study& study) const {
  for (const auto& [earlier, answer] : kept_) {
    if (study.takes_other_answers() && earlier.is_of_same_kind(study))
      return study.instalments->still_holding(study.inputs, answer);
    if (earlier == study) return answer;
  }
  return nullptr;
}

void Answers::keep(const Study& study, Study::Answer answer) {
  std::erase_if(kept_, [&](const auto& each) { return each.first.is_of_same_kind(study); });
  kept_.emplace_back(study, std::move(answer));
}

void Answers::keep_only_those_without_model() {
  std::erase_if(kept_,
                [](const auto& each) { return each.first.inputs.model().network != nullptr; });
}

std::shared_ptr<const Result> notice_result(const Snapshot& snapshot, const Message& words) {
  return std::make_shared<Result>(snapshot, Panels{notice_panel(words)});
}

}  // namespace permlens
