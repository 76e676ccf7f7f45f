#include "core/model/model.hpp"

#include "core/model/pass.hpp"
#include "core/model/reuse.hpp"

namespace permlens {

void Model::check(const std::vector<int>& ids, const std::vector<int>& segments,
                  bool has_memory) const {
  const std::string& name = info_.architecture;
  if (count_of(ids) > info_.max_positions)
    fail("The input has {} tokens, and this {} has only {} positions. Use a shorter one.",
         ids.size(), name, info_.max_positions);
  if (has_memory && !info_.has_query_stream())
    fail("{} has no memory. Put the earlier text into the sentence.", name);
  if (!segments.empty() && segments.size() != ids.size())
    fail("There are {} for {}. Give one for each token.", counted(count_of(segments), "segment id"),
         counted(count_of(ids), "token"));
  if (!segments.empty() && info_.segment_count == 0) fail("{} has no segments.", name);
  for (const int segment : segments) {
    if (segment < 0 || segment >= info_.segment_count)
      fail("This {} has no segment {}. They count from 0, and BERT takes two sentences at most.",
           name, segment);
  }
  for (const int id : ids) {
    if (id < 0 || id >= info_.vocabulary_size)
      fail("The id {} is outside this model's vocabulary, which runs from 0 to {}.", id,
           info_.vocabulary_size - 1);
  }
}

std::shared_ptr<const Trace> Model::run(Request request, const Trace* earlier,
                                        Progress& progress) const {
  check(request.ids, request.segments, !request.memory.empty());
  if (!request.masks || request.masks->size() != count_of(request.ids))
    fail("The masks do not match the {}.", counted(count_of(request.ids), "token"));
  if (earlier != nullptr && earlier->model.get() != this) earlier = nullptr;
  auto trace = std::make_shared<Trace>();
  trace->model = shared_from_this();
  trace->request = std::move(request);
  trace->objective = info_.objective;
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
