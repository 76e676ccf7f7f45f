#include "core/model/pass.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/platform.hpp"
#include "core/kernels/thread_pool.hpp"

namespace permlens {
namespace {

using Part = RowRecord::Part;

constexpr int large_pass = 512 * 768;  // rows × width

// Used only within `attend`, which never pauses.
thread_local HeadAttention head_attention;

std::vector<int> columns_read(const Trace& trace, Stream stream, int position) {
  std::vector<int> columns;
  columns.reserve(trace.layout.columns);
  const int memory = trace.memory_size();
  for (int column = 0; column < trace.layout.columns; ++column) {
    if (column < memory || trace.masks().sees(stream, position, column - memory))
      columns.push_back(column);
  }
  if (columns.empty() && trace.request.empty_row == EmptyRow::uniform) {
    columns.resize(trace.layout.columns);
    std::iota(columns.begin(), columns.end(), 0);
  }
  return columns;
}

/// For each position, whether the pass needs its content row.
std::vector<std::uint8_t> content_rows_needed(const Trace& trace) {
  std::vector<std::uint8_t> is_needed(trace.size(), trace.request.is_for_predictions_only ? 0 : 1);
  if (!trace.request.is_for_predictions_only) return is_needed;
  std::vector<RowAddress> readers;
  const auto need = [&](int position) {
    if (position >= 0 && std::exchange(is_needed[position], 1) == 0)
      readers.push_back({Stream::content, position});
  };
  for (const int target : trace.masks().targets()) {
    trace.objective == Objective::permutation ? readers.push_back({Stream::query, target})
                                              : need(target - trace.predicted_by(0));
  }
  while (!readers.empty()) {
    const RowAddress reader = readers.back();
    readers.pop_back();
    for (const int column : columns_read(trace, reader.stream, reader.position))
      need(column - trace.memory_size());
  }
  return is_needed;
}

Prediction prediction_from(float* logits, int vocabulary_size, int true_id) {
  const float normalizer = log_sum_exp(logits, vocabulary_size);
  Prediction prediction{logits[true_id] - normalizer, {}};
  std::vector<Guess>& top = prediction.top;
  top.reserve(Prediction::guess_count + 1);
  float threshold = -HUGE_VALF;
  for (int start = 0; start < vocabulary_size; start += panel_width) {
    int better = 0;  // counted without a branch, since most panels have none
    for (int offset = 0; offset < panel_width; ++offset)
      better += logits[start + offset] > threshold ? 1 : 0;
    for (int id = start; better > 0 && id < std::min(start + panel_width, vocabulary_size); ++id) {
      if (logits[id] <= threshold) continue;
      top.insert(std::ranges::upper_bound(top, logits[id], std::greater{}, &Guess::logit),
                 {id, logits[id], logits[id] - normalizer});
      if (count_of(top) > Prediction::guess_count) top.pop_back();
      if (count_of(top) == Prediction::guess_count) threshold = top.back().logit;
    }
  }
  return prediction;
}

}  // namespace

Pass::Pass(const std::vector<std::shared_ptr<Trace>>& traces, Progress& progress)
    : trace_(*traces.at(0)), progress_(progress) {
  for (const Stream stream : {Stream::query, Stream::content}) {
    query_rows_ = count_of(rows_);
    if (stream == Stream::query && trace_.objective != Objective::permutation) continue;
    for (const auto& trace : traces) {
      const auto is_needed =
          stream == Stream::content ? content_rows_needed(*trace) : std::vector<std::uint8_t>();
      for (int position = 0; position < trace->size(); ++position) {
        auto& slot = trace->rows[static_cast<int>(stream)][position];
        if (slot || (stream == Stream::content ? is_needed[position] == 0
                                               : !trace->masks().is_target(position)))
          continue;
        slot = std::make_shared<RowRecord>(stream, trace->layout,
                                           columns_read(*trace, stream, position));
        rows_.push_back({stream, position});
        owners_.push_back(trace.get());
        ++trace->computed_rows;
      }
    }
  }
  states_.input = scratch_->input.reshape(count_of(rows_), trace_.layout.width);
}

RowRecord& Pass::record(int index) const {
  return *owners_[index]->rows[static_cast<int>(rows_[index].stream)][rows_[index].position];
}

void Pass::take_layers(const Trace& earlier, int layers) {
  known_layers_ = layers;
  ThreadPool::shared().run(count_of(rows_), [&](int index) {
    record(index).copy_layers(*earlier.row(rows_[index].stream, rows_[index].position), layers);
  });
}

int Pass::skip_known_layers() const {
  for (int index = 0; known_layers_ > 0 && index < count_of(rows_); ++index)
    std::copy_n(record(index).vector(known_layers_, Part::input), trace_.layout.width,
                states_.input[index]);
  return known_layers_;
}

void Pass::store(Rows source, int first, int layer, Part part) const {
  for (int index = 0; index < source.count; ++index)
    std::copy_n(source[index], trace_.layout.width, record(first + index).vector(layer, part));
}

void Pass::project(int layer, Rows source, const Layer& weights) {
  progress_.report(static_cast<double>(layer) / depth());
  // During a drag, the trace before last is dropped while this one fills.
  if (count_of(rows_) * trace_.layout.width > large_pass) return_free_memory();
  store(states_.input, 0, layer, Part::input);
  store(weights.query(source, states_.fed), 0, layer, Part::query);
  // Both streams read keys and values from the content stream alone.
  const Rows content = source.slice(query_rows_, source.count - query_rows_);
  store(weights.key(content, states_.fed), query_rows_, layer, Part::key);
  store(weights.value(content, states_.fed), query_rows_, layer, Part::value);
}

void Pass::attend(int layer, const RelativeTerms* relative) {
  const RowRecord::Layout& layout = trace_.layout;
  const int head_width = layout.width / layout.heads;
  const int going_on = layer + 1 == depth() && trace_.objective == Objective::permutation
                           ? query_rows_
                           : count_of(rows_);
  const Rows mixed = states_.mixed.reshape(going_on, layout.width);
  const auto distances = relative != nullptr ? relative->distances(layout.columns) : nullptr;

  ThreadPool::shared().run(layout.heads, [&](int head) {
    for (int first = 0, end = 0; first < count_of(rows_); first = end) {
      end = std::min(first + HeadAttention::block_rows,
                     first < query_rows_ ? query_rows_ : count_of(rows_));
      while (owners_[end - 1] != owners_[first]) --end;
      if (first == 0 || owners_[first] != owners_[first - 1])
        head_attention.load(*owners_[first], layer, head, relative, distances.get());
      head_attention.score(rows().subspan(first, end - first));
      head_attention.weigh();
      for (int index = first; index < end; ++index) {
        const float* all = head_attention.scores(index - first);
        float* kept = record(index).weights(layer, head);
        for (const int column : record(index).read()) *kept++ = all[column];
      }
      if (first >= going_on) continue;
      const Rows sums = head_attention.mix();
      for (int index = first; index < end; ++index)
        std::copy_n(sums[index - first], head_width, mixed[index] + head * head_width);
    }
  });
  states_.input.count = going_on;
}

Task<> Pass::predict(Rows source, const Linear& vocabulary) {
  store(states_.input, 0, depth(), Part::input);
  if (!trace_.model->info().predicts) co_return;
  std::vector<int> predicting;  // gathered at the top of `source`
  for (int index = 0; index < source.count; ++index) {
    if (owners_[index]->predicting_row(trace_.predicted_by(rows_[index].position)) == nullptr)
      continue;
    if (count_of(predicting) < index)
      std::copy_n(source[index], trace_.layout.width, source[count_of(predicting)]);
    predicting.push_back(index);
  }
  constexpr int block_rows = 96;  // bounds the logits' memory
  for (int first = 0; first < count_of(predicting); first += block_rows) {
    const Rows logits = vocabulary(
        source.slice(first, std::min(block_rows, count_of(predicting) - first)), scratch_->logits);
    ThreadPool::shared().run(logits.count, [&](int offset) {
      const int index = predicting[first + offset];
      const int target = trace_.predicted_by(rows_[index].position);
      Prediction& prediction = record(index).prediction.emplace(
          prediction_from(logits[offset], vocabulary.weights().outputs(), request().ids[target]));
      if (trace_.objective == Objective::masked ||
          std::ranges::count(request().placeholders, target) > 0)
        prediction.log_prob = NAN;
    });
    co_await pause();
  }
}

}  // namespace permlens
