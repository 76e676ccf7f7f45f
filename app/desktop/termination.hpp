#pragma once

#include <glib.h>

#include <atomic>
#include <functional>
#include <thread>

namespace permlens {

/// While it lives, SIGTERM, SIGHUP and Ctrl C in the terminal wait until the work is kept. A second
/// signal ends the program at once.
class Termination {
 public:
  /// `wake` is called from another thread when a signal has come.
  explicit Termination(std::function<void()> wake);
  /// Ends the program by the signal that came, if one did.
  ~Termination();
  Termination(const Termination&) = delete;
  Termination& operator=(const Termination&) = delete;

  [[nodiscard]] bool is_asked_for() const { return signal_ != 0; }

 private:
  GMainContext* context_ = g_main_context_new();
  std::atomic<int> signal_{0};
  std::atomic<bool> is_over_{false};
  std::thread listener_;
};

}  // namespace permlens
