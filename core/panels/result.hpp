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

  Snapshot inputs;
  Task<Answer> (*compute)(const Snapshot& inputs, Progress& progress);

  bool operator==(const Study&) const = default;
};

/// What a view computes with. Of earlier results it hands on only what is checked against the new
/// inputs, so nothing stale can get into a new one.
class Work {
 public:
  /// Passes by name, whose rows the next pass of that name takes over where they still hold.
  using Passes = std::map<std::string, std::shared_ptr<const Trace>>;
  struct Finished {
    Study study;
    Study::Answer answer;
  };

  /// Unless it `waits`, a study that is not the `known` one is only noted, in `wanted`.
  Work(Progress& work_progress, Passes& passes, std::optional<Finished> known, bool waits)
      : progress(work_progress), passes_(passes), known_(std::move(known)), waits_(waits) {}

  Progress& progress;

  /// A pass beside the snapshot's own. The first of its name starts from `similar`, which may be
  /// null.
  Task<std::shared_ptr<const Trace>> run(std::string name, const Model& model, Request request,
                                         std::shared_ptr<const Trace> similar);
  /// The same for another whole document.
  Task<Snapshot> run(std::string name, Snapshot other);
  /// Null while it is only wanted.
  Task<Study::Answer> answer(Study study);

  [[nodiscard]] const std::optional<Study>& wanted() const { return wanted_; }
  [[nodiscard]] const std::optional<Finished>& known() const { return known_; }

 private:
  Passes& passes_;
  std::optional<Finished> known_;
  std::optional<Study> wanted_;
  bool waits_;
};

/// A card with only these words.
std::shared_ptr<const Result> notice_result(const Snapshot& snapshot, const Message& words);

}  // namespace permlens
