#include "app/desktop/termination.hpp"

#include <csignal>
#include <list>

#if defined(G_OS_UNIX)
#include <glib-unix.h>
#endif

namespace permlens {
namespace {

#if defined(G_OS_UNIX)
/// GLib gives a signal its usual effect again when this goes.
class SignalSource {
 public:
  SignalSource(int number, GMainContext* context, std::atomic<int>& received)
      : number_(number), received_(received), source_(g_unix_signal_source_new(number)) {
    const GSourceFunc receive = [](void* self) -> gboolean {
      const auto* source = static_cast<const SignalSource*>(self);
      source->received_ = source->number_;
      return G_SOURCE_CONTINUE;
    };
    g_source_set_callback(source_, receive, this, nullptr);
    g_source_attach(source_, context);
  }
  ~SignalSource() {
    g_source_destroy(source_);
    g_source_unref(source_);
  }
  SignalSource(const SignalSource&) = delete;
  SignalSource& operator=(const SignalSource&) = delete;

 private:
  int number_;
  std::atomic<int>& received_;
  GSource* source_;
};
#endif

}  // namespace

Termination::Termination([[maybe_unused]] std::function<void()> wake) {
#if defined(G_OS_UNIX)
  std::list<SignalSource> sources;
  for (const int number : {SIGTERM, SIGHUP, SIGINT}) {
    // Under nohup, and in a shell's background job, one of them is meant to be ignored.
    struct sigaction now {};
    sigaction(number, nullptr, &now);
    if (now.sa_handler != SIG_IGN) sources.emplace_back(number, context_, signal_);
  }
  listener_ = std::thread([this, wake = std::move(wake), watched = std::move(sources)]() mutable {
    while (!is_over_ && signal_ == 0) g_main_context_iteration(context_, TRUE);
    watched.clear();
    wake();
  });
#endif
}

Termination::~Termination() {
  is_over_ = true;
  g_main_context_wakeup(context_);
  if (listener_.joinable()) listener_.join();
  g_main_context_unref(context_);
  if (signal_ != 0) std::raise(signal_);
}

}  // namespace permlens
