#pragma once

#include <functional>
#include <iosfwd>

#include "core/base/language.hpp"
#include "core/base/task.hpp"

namespace permlens {

struct Console {
  std::istream& in;
  std::ostream& out;  // results
  std::ostream& err;  // notes, progress and errors
  Language language;
  double progress_delay = 2;  // the seconds for which a job runs silently
  bool owns_process = true;   // false inside another program, whose signals are not ours to handle

  [[nodiscard]] std::string text(const Message& message) const { return language.text(message); }
  void print(const Message& line) const;
  /// Does nothing with an empty one.
  void note(const Message& words) const;

  /// Runs a job to its end, with its progress if it is long. Ctrl C cancels it, and then throws
  /// `Cancelled`.
  void wait_for(const Message& title, const std::function<Task<>(Progress&)>& start) const;
  template <typename Value>
  Value result_of(const Message& title, const std::function<Task<Value>(Progress&)>& start) const {
    std::optional<Value> result;
    wait_for(title, [&](Progress& progress) -> Task<> {
      auto task = start(progress);
      result.emplace(co_await task);
    });
    return std::move(*result);
  }
};

}  // namespace permlens
