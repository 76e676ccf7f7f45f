#include <chrono>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/base/limits.hpp"
#include "core/engine/benchmark.hpp"
#include "core/kernels/kernels.hpp"
#include "core/kernels/thread_pool.hpp"

namespace permlens {
namespace {

/// The most of `amount` a second that all threads reach when each repeats one product `count`
/// times.
double best_rate(int rows, int inputs, int outputs, int count, double amount) {
  ThreadPool& pool = ThreadPool::shared();
  std::vector<PackedMatrix> weights(pool.thread_count());
  std::vector<std::array<Matrix, 2>> sides(pool.thread_count());
  for (int thread = 0; thread < pool.thread_count(); ++thread) {
    weights[thread].reshape(inputs, outputs);
    sides[thread][0].reshape(rows, inputs);
    sides[thread][1].reshape(rows, outputs);
  }
  const auto seconds = [&] {
    const auto start = std::chrono::steady_clock::now();
    pool.run(pool.thread_count(), [&](int thread) {
      for (int turn = 0; turn < count; ++turn)
        multiply(sides[thread][0].rows(), weights[thread], 0, weights[thread].panel_count(),
                 nullptr, sides[thread][1].rows());
    });
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  return amount * count * pool.thread_count() / measure_repeatedly(3, seconds).front();
}

/// One product small enough for the first-level cache, and one too large for any.
int print_limits(const Console& console) {
  console.print(tr("arithmetic  {rate} GFLOP/s",
                   {{"rate", decimal(best_rate(6, 256, 16, 40000, 2.0 * 6 * 256 * 16) / 1e9, 0)}}));
  console.print(tr("memory      {rate} GB/s",
                   {{"rate", decimal(best_rate(2, 768, 65536, 1, 4.0 * 768 * 65536) / 1e9, 1)}}));
  return 0;
}

int bench(const Arguments& arguments, const Console& console) {
  if (arguments.has("--limits")) return print_limits(console);
  const int size = arguments.has("--tokens") ? arguments.integer("--tokens", 1, max_tokens) : 16;
  const LanguageModel model = load_model(
      arguments.has("--model") ? arguments.text("--model") : std::string(bundled_model), console);
  if (!model.network) fail("There is nothing to time without a model.");
  use_portable_kernels(arguments.has("--portable"));
  PassTimer timer(model, size);
  const double full = timer.usual_full_pass();
  const bool drags =
      size > 1 && model.network->info().has_query_stream() && !arguments.has("--no-drag");
  const double drag = drags ? timer.usual_drag_step() : NAN;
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
    return 0;
  }
  JsonObject object(console.out);
  object["tokens"] << size;
  object["full_ms"] << json_number(full);
  object["drag_ms"] << json_number(drag);
  object["threads"] << ThreadPool::shared().thread_count();
  object["instructions"] << json_string(instructions);
  return 0;
}

}  // namespace

Command bench_command() {
  return {"bench",
          tr("Time a full pass and a drag step"),
          {{"--tokens", "N", tr("The length (default: 16)")},
           {"--model", "MODEL", tr("A folder or a downloaded model (default: bundled)")},
           {"--no-drag", "", tr("Skip the drag, which takes N - 1 passes")},
           {"--limits", "", tr("Measure this machine's arithmetic and memory speed instead")},
           {"--portable", "", tr("Use no instructions beyond the processor family's baseline")},
           json_option},
          {},
          bench};
}

}  // namespace permlens
