#include "core/model/model.hpp"

#include "core/model/pass.hpp"
#include "core/model/reuse.hpp"

namespace permlens {

void check_segment_count(int segments, int tokens) {
  if (segments == tokens) return;
  if (tokens == 1)
    fail("There are {count} segment ids for 1 token. Give one for each token.",
         {{"count", segments}});
  fail_with(tr_plural("There is {count} segment id for {tokens} tokens. Give one for each token.",
                      "There are {count} segment ids for {tokens} tokens. Give one for each token.",
                      segments, {{"tokens", tokens}}));
}

void Model::check(const std::vector<int>& ids, const std::vector<int>& segments,
                  bool has_memory) const {
  const std::string& name = info_.architecture;
  if (count_of(ids) > info_.max_positions)
    fail(
        "The input has {count} tokens, and this {architecture} has only {limit} positions. Use a "
        "shorter one.",
        {{"count", ids.size()}, {"architecture", name}, {"limit", info_.max_positions}});
  if (has_memory && !info_.has_query_stream())
    fail("{architecture} has no memory. Put the earlier text into the sentence.",
         {{"architecture", name}});
  if (!segments.empty()) check_segment_count(count_of(segments), count_of(ids));
  if (!segments.empty() && info_.segment_count == 0)
    fail("{architecture} has no segments.", {{"architecture", name}});
  for (const int segment : segments) {
    if (segment < 0 || segment >= info_.segment_count)
      fail(
          "This {architecture} has no segment {segment}. They count from 0, and BERT takes two "
          "sentences at most.",
          {{"architecture", name}, {"segment", segment}});
  }
  for (const int id : ids) {
    if (id < 0 || id >= info_.vocabulary_size)
      fail("The id {id} is outside this model's vocabulary, which runs from 0 to {last}.",
           {{"id", id}, {"last", info_.vocabulary_size - 1}});
  }
}

void Model::check(const std::vector<HeadId>& heads) const {
  for (const HeadId head : heads) {
    if (head.layer >= info_.layers || head.head >= info_.heads)
      fail("There is no head {pair} to switch off. This model’s last is {last}, as layer:head.",
           {{"pair", heads_text({head})},
            {"last", heads_text({{info_.layers - 1, info_.heads - 1}})}});
  }
}

Task<std::shared_ptr<const Trace>> Model::start(Request request,
                                                std::shared_ptr<const Trace> earlier,
                                                Progress& progress) const {
  check(request.ids, request.segments, !request.memory.empty());
  check(request.switched_off.heads);
  if (!request.masks || request.masks->size() != count_of(request.ids))
    fail_with(tr_plural("The masks do not match the {count} token.",
                        "The masks do not match the {count} tokens.", count_of(request.ids)));
  if (earlier != nullptr && earlier->model.get() != this) earlier = nullptr;
  auto trace = std::make_shared<Trace>();
  trace->model = shared_from_this();
  trace->request = std::move(request);
  trace->objective = info_.objective;
  trace->layout = {info_.layers, info_.width, info_.heads, trace->memory_size() + trace->size()};
  for (auto& rows : trace->rows) rows.resize(trace->size());

  double memory_share = 0;  // of the work
  if (earlier != nullptr && earlier->request.memory == trace->request.memory &&
      earlier->request.switched_off.heads == trace->request.switched_off.heads) {
    trace->memory = earlier->memory;
  } else if (trace->memory_size() > 0) {
    // Earlier text is read as in fine-tuning: one stream, nothing hidden.
    Request remembered;
    remembered.ids = trace->request.memory;
    remembered.switched_off.heads = trace->request.switched_off.heads;
    remembered.masks =
        std::make_shared<Masks>(Visibility(trace->memory_size(), true), std::vector<int>{});
    memory_share = static_cast<double>(trace->memory_size()) / trace->layout.columns;
    Progress remembering(progress, 0, memory_share);
    auto memory_pass = start(std::move(remembered), nullptr, remembering);
    trace->memory = co_await memory_pass;
  }
  if (earlier != nullptr && earlier->request.same_but_for_masks(trace->request))
    reuse_rows(*earlier, *trace);
  earlier.reset();  // its other rows need not outlast this pass

  Progress computing(progress, memory_share, 1);
  Pass pass({trace}, computing);
  if (!pass.rows().empty()) co_await forward(pass);
  co_return trace;
}

Task<std::vector<std::shared_ptr<const Trace>>> Model::start_under(
    std::vector<std::shared_ptr<const Masks>> masks, std::shared_ptr<const Trace> earlier,
    Progress& progress) const {
  std::vector<std::shared_ptr<Trace>> traces;
  for (auto& each : masks) {
    Trace& trace = *traces.emplace_back(std::make_shared<Trace>(Trace{
        earlier->model, earlier->request, earlier->objective, earlier->layout, earlier->memory}));
    trace.request.masks = std::move(each);
    for (auto& rows : trace.rows) rows.resize(trace.size());
    reuse_rows(*earlier, trace);
  }
  earlier.reset();
  Pass pass(traces, progress);
  if (!pass.rows().empty()) co_await forward(pass);
  co_return std::vector<std::shared_ptr<const Trace>>(traces.begin(), traces.end());
}

std::shared_ptr<const Trace> Model::run(Request request, const Trace* earlier) const {
  Progress unwatched;
  // The caller keeps `earlier` alive, so this pointer owns nothing.
  std::shared_ptr<const Trace> borrowed(std::shared_ptr<const Trace>(), earlier);
  return start(std::move(request), std::move(borrowed), unwatched).get();
}

}  // namespace permlens
