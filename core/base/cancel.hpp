#pragma once

#include <atomic>
#include <exception>

namespace permlens {

/// Unwinds a computation whose result nobody wants any more.
class Cancelled : public std::exception {};

/// The line between a long computation and whoever waits for it, safe across threads.
class Progress {
 public:
  Progress() = default;
  /// For a part of a larger job: it is cancelled with that job, but reports for itself.
  explicit Progress(Progress& whole) : whole_(&whole) {}

  void cancel() { cancelled_ = true; }
  void throw_if_cancelled() const {
    if (cancelled_) throw Cancelled();
    if (whole_ != nullptr) whole_->throw_if_cancelled();
  }
  void report(double fraction) {
    fraction_ = fraction;
    throw_if_cancelled();
  }
  [[nodiscard]] double fraction() const { return fraction_; }

 private:
  const Progress* whole_ = nullptr;
  std::atomic<bool> cancelled_{false};
  std::atomic<double> fraction_{0};
};

}  // namespace permlens
