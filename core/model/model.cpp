#include "core/model/model.hpp"

#include "core/model/pass.hpp"
#include "core/model/reuse.hpp"

namespace permlens {

void Model::check(const Request& request) const {
  const int size = count_of(request.ids);
  if (!request.masks || request.masks->size() != size)
    fail("The masks do not match the {}.", counted(size, "token"));
  if (!request.segments.empty() && count_of(request.segments) != size)
    fail("The segments do not match the {}.", counted(size, "token"));

  for (const int id : request.ids) {
    if (id < 0 || id >= info_.vocabulary_size)
      fail("The id {} is outside this model's vocabulary, which runs from 0 to {}.", id,
           info_.vocabulary_size - 1);
  }
}

std::shared_ptr<const Trace> Model::run(Request request, const Trace* earlier,
                                        Progress& progress) const {
  check(request);
  if (earlier != nullptr && earlier->model.get() != this) earlier = nullptr;
  auto trace = std::make_shared<Trace>();
  trace->model = shared_from_this();
  trace->request = std::move(request);
  trace->layout = {info_.layers, info_.width, info_.heads, trace->memory_size() + trace->size()};
  for (auto& rows : trace->rows) rows.resize(trace->size());

  if (earlier != nullptr && earlier->request.memory == trace->request.memory) {
    trace->memory = earlier->memory;
  } else if (trace->memory_size() > 0) {
    // Earlier text is read as in fine-tuning: one stream, nothing hidden.
    Request remembered;
    remembered.ids = trace->request.memory;
    remembered.masks =
        std::make_shared<Masks>(Visibility(trace->memory_size(), true), std::vector<int>{});
    trace->memory = run(std::move(remembered), nullptr, progress);
  }
  if (earlier != nullptr && earlier->request.same_but_for_masks(trace->request))
    reuse_rows(*earlier, *trace);

  Pass pass(*trace, progress);
  if (!pass.rows().empty()) forward(pass);
  return trace;
}

std::shared_ptr<const Trace> Model::run(Request request, const Trace* earlier) const {
  Progress unwatched;
  return run(std::move(request), earlier, unwatched);
}

}  // namespace permlens
