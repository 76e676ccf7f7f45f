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

Task<std::shared_ptr<const Trace>> Model::remember(const Request& request, const Trace* earlier,
                                                   Progress& progress) const {
  if (request.memory.empty()) co_return nullptr;
  // Earlier text is read as in fine-tuning: one stream, nothing hidden.
  Request remembered;
  remembered.ids = request.memory;
  remembered.switched_off.heads = request.switched_off.heads;
  const std::shared_ptr<const Trace> before = earlier != nullptr ? earlier->memory : nullptr;
  if (before && before->request.ids == remembered.ids &&
      before->request.switched_off == remembered.switched_off)
    co_return before;
  remembered.masks =
      std::make_shared<Masks>(Visibility(count_of(request.memory), true), std::vector<int>{});
  auto pass = start(std::move(remembered), before, progress);
  co_return co_await pass;
}

Task<Traces> Model::start_all(std::vector<Request> requests, std::shared_ptr<const Trace> earlier,
                              Progress& progress) const {
  if (earlier != nullptr && earlier->model.get() != this) earlier = nullptr;
  std::vector<std::shared_ptr<Trace>> traces;
  int known_layers = earlier != nullptr ? info_.layers : 0;
  double memory_share = 0;  // of the work
  for (Request& request : requests) {
    check(request.ids, request.segments, !request.memory.empty());
    check(request.switched_off.heads);
    if (!request.masks || request.masks->size() != count_of(request.ids))
      fail_with(tr_plural("The masks do not match the {count} token.",
                          "The masks do not match the {count} tokens.", count_of(request.ids)));
    const int columns = count_of(request.memory) + count_of(request.ids);
    Trace& trace = *traces.emplace_back(
        std::make_shared<Trace>(Trace{shared_from_this(),
                                      std::move(request),
                                      info_.objective,
                                      {info_.layers, info_.width, info_.heads, columns}}));
    for (auto& rows : trace.rows) rows.resize(trace.size());

    const double share = 1.0 * trace.memory_size() / std::max(columns, 1) / count_of(requests);
    Progress remembering(progress, memory_share, memory_share + share);
    auto memory_pass = remember(trace.request, earlier.get(), remembering);
    trace.memory = co_await memory_pass;
    if (earlier == nullptr || trace.memory != earlier->memory) memory_share += share;
    if (earlier == nullptr) continue;
    reuse_rows(*earlier, trace);
    known_layers = std::min(known_layers, layers_in_common(earlier->request, trace.request));
  }
  if (known_layers == 0) earlier.reset();  // Its other rows need not outlast this pass.

  Progress computing(progress, memory_share, 1);
  Pass pass(traces, computing);
  if (const auto known = std::move(earlier)) pass.take_layers(*known, known_layers);
  if (!pass.rows().empty()) co_await forward(pass);
  co_return Traces(traces.begin(), traces.end());
}

Task<std::shared_ptr<const Trace>> Model::start(Request request,
                                                std::shared_ptr<const Trace> earlier,
                                                Progress& progress) const {
  std::vector<Request> requests;
  requests.push_back(std::move(request));
  auto pass = start_all(std::move(requests), std::move(earlier), progress);
  const Traces traces = co_await pass;
  co_return traces[0];
}

std::shared_ptr<const Trace> Model::run(Request request, const Trace* earlier) const {
  Progress unwatched;
  // The caller keeps `earlier` alive, so this pointer owns nothing.
  std::shared_ptr<const Trace> borrowed(std::shared_ptr<const Trace>(), earlier);
  return start(std::move(request), std::move(borrowed), unwatched).get();
}

}  // namespace permlens
