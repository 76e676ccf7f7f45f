#include <chrono>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/base/limits.hpp"
#include "core/engine/benchmark.hpp"
#include "core/kernels/kernels.hpp"
#include "core/kernels/thread_pool.hpp"

namespace permlens {
namespace {

/// The most that all threads do in a second, if each `work` does `amount`.
double best_rate(double amount, const std::function<void(int thread)>& work) {
  ThreadPool& pool = ThreadPool::shared();
  const auto seconds = [&] {
    const auto start = std::chrono::steady_clock::now();
    pool.run(pool.thread_count(), work);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  return amount * pool.thread_count() / measure_repeatedly(3, seconds).front();
}

int print_limits(const Console& console) {
  constexpr int turns = 4'000'000;
  const double operations =
      best_rate(bare_arithmetic(turns), [](int /*thread*/) { bare_arithmetic(turns); });
  console.print(tr("arithmetic  {rate} GFLOP/s", {{"rate", decimal(operations / 1e9, 0)}}));

  const std::size_t threads = ThreadPool::shared().thread_count();
  const std::size_t share = (std::size_t{1} << 27) / threads;  // floats, too many for any cache
  FloatBuffer values;
  values.reserve(share * threads);
  const double bytes = best_rate(static_cast<double>(share * sizeof(float)), [&](int thread) {
    bare_reading({values.data() + thread * share, share});
  });
  console.print(tr("memory      {rate} GB/s", {{"rate", decimal(bytes / 1e9, 1)}}));
  return 0;
}

int bench(const Arguments& arguments, const Console& console) {
  if (arguments.has("--limits")) return print_limits(console);
  const int size = arguments.has("--tokens") ? arguments.integer("--tokens", 1, max_tokens) : 16;
  const LanguageModel model = load_model(
      arguments.has("--model") ? arguments.text("--model") : std::string(english_model), console);
  if (!model.network) fail("There is nothing to time without a model.");
  use_portable_kernels(arguments.has("--portable"));
  PassTimer timer(model, size);
  const double full = timer.usual_full_pass();
  const bool has_orders = size > 1 && model.network->info().has_query_stream();
  const bool drags = has_orders && !arguments.has("--no-drag");
  const double drag = drags ? timer.usual_drag_step() : NAN;
  const double follow =
      drags || (has_orders && arguments.has("--follow")) ? time_to_follow(model, size) : NAN;
  const std::string instructions = instruction_set();
  use_portable_kernels(false);

  if (!arguments.has("--json")) {
    const int threads = ThreadPool::shared().thread_count();
    console.print(tr("{model}, {tokens}, {instructions} on {threads}",
                     {{"model", model.title},
                      {"tokens", tr_plural("{count} token", "{count} tokens", size)},
                      {"instructions", instructions},
                      {"threads", tr_plural("{count} thread", "{count} threads", threads)}}));
    console.print(tr("full pass  {time} ms", {{"time", decimal(full)}}));
    if (!std::isnan(drag)) console.print(tr("drag step  {time} ms", {{"time", decimal(drag)}}));
    if (!std::isnan(follow)) console.print(tr("following  {time} ms", {{"time", decimal(follow)}}));
    return 0;
  }
  JsonObject object(console.out);
  object["tokens"] << size;
  object["full_ms"] << json_number(full);
  object["drag_ms"] << json_number(drag);
  object["follow_ms"] << json_number(follow);
  object["threads"] << ThreadPool::shared().thread_count();
  object["instructions"] << json_string(instructions);
  return 0;
}

}  // namespace

Command bench_command() {
  return {"bench",
          tr("Time a full pass and a drag step"),
          {{"--tokens", "N", tr("The length (default: 16)")},
           {"--model", "MODEL", tr("A folder or a downloaded model (default: bundled-en)")},
           {"--no-drag", "", tr("Skip the drag, which takes N - 1 passes")},
           {"--follow", "", tr("With --no-drag, still time how the engine follows a pointer")},
           {"--limits", "", tr("Measure this machine's arithmetic and memory speed instead")},
           {"--portable", "", tr("Use no instructions beyond the processor family's baseline")},
           json_option},
          {},
          bench};
}

}  // namespace permlens
