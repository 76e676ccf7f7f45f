#pragma once

#include <atomic>
#include <exception>

namespace permlens {

/// Unwinds a computation whose result nobody wants any more.
class Cancelled : public std::exception {};

/// The line between a long computation and whoever waits for it, safe across threads.
class Progress {
 public:
  void cancel() { cancelled_ = true; }
  void throw_if_cancelled() const {
    if (cancelled_) throw Cancelled();
  }
  void report(double fraction) {
    fraction_ = fraction;
    throw_if_cancelled();
  }
  [[nodiscard]] double fraction() const { return fraction_; }

 private:
  std::atomic<bool> cancelled_{false};
  std::atomic<double> fraction_{0};
};

}  // namespace permlens
