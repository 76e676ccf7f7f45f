#pragma once

#include "core/panels/panel.hpp"

namespace permlens {

/// All that a figure needs, with the document that it was computed from. It never changes.
class Result : public Snapshot {
 public:
  Result(const Snapshot& snapshot, Panels own) : Snapshot(snapshot), panels(std::move(own)) {}
  virtual ~Result() = default;

  /// Their cards are to be made from this very result.
  const Panels panels;
};

/// A computation so long that the window shows its figure without it meanwhile. It is given nothing
/// but its inputs, so its answer holds wherever they are equal.
struct Study {
  using Answer = std::shared_ptr<const void>;
  /// For a study whose figure fills in while it runs.
  struct Instalments {
    /// What still holds of an answer to any inputs, or null. Without this function, an answer holds
    /// only for its own inputs.
    Answer (*still_holding)(const Snapshot& inputs, const Answer& earlier);
    bool (*is_whole)(const Snapshot& inputs, const Answer& so_far);
    /// `so_far` is null at first.
    Task<Answer> (*go_on)(const Snapshot& inputs, Answer so_far, Progress& progress);
  };

  Snapshot inputs;
  // A study has one of these two.
  Task<Answer> (*compute)(const Snapshot& inputs, Progress& progress) = nullptr;
  const Instalments* instalments = nullptr;

  [[nodiscard]] bool is_of_same_kind(const Study& other) const {
    return compute == other.compute && instalments == other.instalments;
  }
  [[nodiscard]] bool takes_other_answers() const {
    return instalments != nullptr && instalments->still_holding != nullptr;
  }
  [[nodiscard]] bool is_whole(const Answer& answer) const {
    return answer && (instalments == nullptr || instalments->is_whole(inputs, answer));
  }
  [[nodiscard]] Task<Answer> go_on(Answer so_far, Progress& progress) const {
    return instalments != nullptr ? instalments->go_on(inputs, std::move(so_far), progress)
                                  : compute(inputs, progress);
  }
  bool operator==(const Study&) const = default;
};

/// The latest answer to each kind of study.
class Answers {
 public:
  /// All or part of that study's, or null.
  [[nodiscard]] Study::Answer to(const Study& study) const;
  void keep(const Study& study, Study::Answer answer);
  /// The others would keep a model in memory, and hold only for one sentence.
  void keep_only_those_without_model();

 private:
  std::vector<std::pair<Study, Study::Answer>> kept_;
};

/// What a view computes with. Of earlier results it hands on only what is checked against the new
/// inputs, so nothing stale can get into a new one.
class Work {
 public:
  /// Passes by name, whose rows the next pass of that name takes over where they still hold.
  using Passes = std::map<std::string, std::shared_ptr<const Trace>>;
  /// Unless it `waits`, a study is only noted, in `wanted`, and gets what is `known` of it.
  Work(Progress& work_progress, Passes& passes, Answers known, bool waits)
      : progress(work_progress), passes_(passes), known_(std::move(known)), waits_(waits) {}

  Progress& progress;

  /// A pass beside the snapshot's own. The first of its name starts from `similar`, which may be
  /// null.
  Task<std::shared_ptr<const Trace>> run(std::string name, const Model& model, Request request,
                                         std::shared_ptr<const Trace> similar);
  /// The same for another whole document.
  Task<Snapshot> run(std::string name, Snapshot other);
  /// While it is only wanted, the answer is null or a part.
  Task<Study::Answer> answer(Study study);

  [[nodiscard]] const std::optional<Study>& wanted() const { return wanted_; }

 private:
  Passes& passes_;
  Answers known_;
  std::optional<Study> wanted_;
  bool waits_;
};

/// A card with only these words.
std::shared_ptr<const Result> notice_result(const Snapshot& snapshot, const Message& words);

}  // namespace permlens
