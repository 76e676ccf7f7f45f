#include "core/views/check/probe.hpp"

#include "core/model/readout.hpp"

namespace permlens {

Task<LeakProbe> probe_leak(std::shared_ptr<const Trace> trace, int target, Work& work) {
  Request request = trace->request;
  // A word from the middle of the vocabulary: an ordinary one, and always another.
  const int words = trace->model->info().vocabulary_size;
  request.ids[target] = (words / 8 + (request.ids[target] == words / 8 ? 1 : 0)) % words;
  LeakProbe probe{request.ids[target], {}};
  auto pass = work.run("probe", *trace->model, request, trace);
  const std::shared_ptr<const Trace> changed = co_await pass;
  for (int depth = 1; depth <= trace->layout.layers; ++depth) {
    probe.movement.push_back(total_variation(distribution_at(*trace, target, depth),
                                             distribution_at(*changed, target, depth)));
    co_await work.progress.pause();
  }
  co_return probe;
}

}  // namespace permlens
