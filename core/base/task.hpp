#pragma once

#include <optional>
#include <type_traits>

#include "core/base/progress.hpp"

namespace permlens {

template <typename Value>
struct TaskValue {
  std::optional<Value> value;
  void return_value(Value result) { value.emplace(std::move(result)); }
};
template <>
struct TaskValue<void> {
  void return_void() {}
};

/// Slow work, written as a coroutine so that it can also run in slices where there are no threads.
/// It starts when it is awaited or run, and what it takes by reference must outlive it.
///
/// GCC 12 destroys some temporaries of a `co_await` expression twice. Give the arguments names
/// first, unless they are plain numbers.
template <typename Value = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskValue<Value> {
    std::exception_ptr error;
    std::coroutine_handle<> caller = std::noop_coroutine();

    struct ReturnToCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> task) noexcept {
        return task.promise().caller;
      }
    };
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ReturnToCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }
  };

  Task(Task&& other) noexcept
      : handle_(std::exchange(other.handle_, nullptr)), paused_(other.paused_) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Runs it to its end, for a caller that can wait. Its `Progress` must not be in a slice.
  Value get() && {
    resume();
    return result();
  }
  /// Runs it up to the first pause after `deadline`. Returns whether it has ended.
  bool run_until(Progress& progress, Progress::Clock::time_point deadline) {
    progress.begin_slice(deadline);
    resume();
    paused_ = progress.end_slice();
    return handle_.done();
  }
  /// Once it has ended: its value, or its exception.
  Value result() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    if constexpr (!std::is_void_v<Value>) return std::move(*handle_.promise().value);
  }

  // An awaited task runs as a plain call until it pauses, so that loops do not grow the stack.
  bool await_ready() {
    resume();
    return handle_.done();
  }
  void await_suspend(std::coroutine_handle<> caller) { handle_.promise().caller = caller; }
  Value await_resume() { return result(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  void resume() {
    if (handle_.done()) return;
    paused_ ? std::exchange(paused_, nullptr).resume() : handle_.resume();
  }

  Handle handle_;
  std::coroutine_handle<> paused_;  // between slices: itself, or the innermost task that it awaits
};

}  // namespace permlens
