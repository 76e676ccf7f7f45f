#include "core/model/row_steps.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/pass.hpp"

namespace permlens {
namespace {

using Part = RowRecord::Part;

/// One layer's attention, ready to score the rows of a finished trace again.
class LayerAttention : public HeadAttention {
 public:
  LayerAttention(const Trace& trace, int layer)
      : source_(trace),
        layer_index_(layer),
        terms_(trace.model->relative_terms(layer)),
        table_(terms_ != nullptr ? terms_->distances(trace.layout.columns) : nullptr) {}

  void choose(int head) { load(source_, layer_index_, head, terms_, table_.get()); }

  [[nodiscard]] Floats term(Term which, int index) const {
    Floats values(source_.layout.columns);
    if (which == Term::content) std::copy_n(content(index), values.size(), values.begin());
    if (which == Term::position && terms_ != nullptr)
      std::copy_n(position(index), values.size(), values.begin());
    for (int column = 0; which == Term::segment && terms_ != nullptr && column < count_of(values);
         ++column)
      values[column] = segment(index, column);
    return values;
  }
  [[nodiscard]] Floats score_row(int index) const {
    return {scores(index), scores(index) + source_.layout.columns};
  }

 private:
  const Trace& source_;
  int layer_index_;
  const RelativeTerms* terms_;
  std::shared_ptr<const DistanceTable> table_;
};

constexpr std::array all_terms{Term::content, Term::position, Term::segment};

void finish_layer(RowSteps& steps) {
  const ModelInfo& info = steps.trace->model->info();
  Matrix input;
  LayerStates states;
  states.input = input.reshape(1, info.width);
  std::ranges::copy(steps.input(), states.input[0]);
  std::ranges::copy(steps.mixed, states.mixed.reshape(1, info.width)[0]);
  steps.trace->model->finish_layer(steps.layer, states);
  steps.attended.assign(states.attended[0], states.attended[0] + info.width);
  steps.middle.assign(states.middle[0], states.middle[0] + info.width);
  steps.hidden.assign(states.hidden[0], states.hidden[0] + info.inner_width);
  steps.fed.assign(states.fed[0], states.fed[0] + info.width);
  steps.layer_output.assign(input[0], input[0] + info.width);
}

}  // namespace

float largest_magnitude(std::span<const float> values) {
  float largest = 0;
  for (const float value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

std::span<const float> RowSteps::input() const {
  return {trace->row(stream, row)->vector(layer, Part::input), mixed.size()};
}

std::span<const float> RowSteps::query() const {
  return {trace->row(stream, row)->vector(layer, Part::query) + head * head_width(), output.size()};
}

std::span<const float> RowSteps::of_column(int column, Part part) const {
  const float* start = trace->column(column)->vector(layer, part);
  return part == Part::input ? std::span(start, mixed.size())
                             : std::span(start + head * head_width(), output.size());
}

std::array<Floats, 2> RowSteps::factors(Term which, int column) const {
  const auto key = of_column(column, Part::key);
  Floats left(query().begin(), query().end());
  Floats right(key.begin(), key.end());
  const RelativeTerms* relative = trace->model->relative_terms(layer);
  if (relative == nullptr) return {left, right};

  const std::array biases{&relative->content_bias, &relative->position_bias,
                          &relative->segment_bias};
  std::transform(left.begin(), left.end(),
                 biases[static_cast<int>(which)]->begin() + head * head_width(), left.begin(),
                 std::plus{});
  const int position = column - trace->memory_size();
  if (which == Term::position) {
    const auto table = relative->distances(trace->layout.columns);
    table->heads[head].get_output(table->index_of(row - position), right.data());
  } else if (which == Term::segment) {
    const std::vector<int>& segments = trace->request.segments;
    relative->segments[head].get_output(
        (position < 0 ? 0 : segments.at(position)) != segments.at(row) ? 1 : 0, right.data());
  }
  return {left, right};
}

std::vector<Term> terms_in_use(const Model& model, bool has_segments) {
  if (model.relative_terms(0) == nullptr) return {Term::content};
  if (!has_segments) return {Term::content, Term::position};
  return {Term::content, Term::position, Term::segment};
}

RowSteps explain_row(std::shared_ptr<const Trace> trace, HeadAddress address, int row) {
  RowSteps steps{address, std::move(trace), row};
  const Trace& source = *steps.trace;
  const int head_width = source.model->info().head_width();
  const std::array rows{RowAddress{address.stream, row}};
  LayerAttention attention(source, address.layer);
  for (int head = 0; head < source.layout.heads; ++head) {
    attention.choose(head);
    attention.score(rows);
    if (head == address.head) {
      for (const Term term : all_terms)
        steps.terms[static_cast<int>(term)] = attention.term(term, 0);
      steps.score = attention.score_row(0);
    }
    attention.weigh();
    if (head == address.head) steps.attention = attention.score_row(0);
    const float* sum = attention.mix()[0];
    steps.mixed.insert(steps.mixed.end(), sum, sum + head_width);
    if (head == address.head) steps.output.assign(sum, sum + head_width);
  }
  for (int column = -source.memory_size(); column < source.size(); ++column) {
    steps.visible.push_back(column < 0 || source.masks().sees(address.stream, row, column) ? 1 : 0);
  }
  steps.used_terms = terms_in_use(*source.model, !source.request.segments.empty());
  finish_layer(steps);
  return steps;
}

ScoreGrids score_grids(const Trace& trace, HeadAddress address) {
  ScoreGrids grids;
  grids.score.resize(trace.size());
  grids.terms.fill(grids.score);
  std::vector<RowAddress> rows;
  for (int row = 0; row < trace.size(); ++row) {
    if (trace.row(address.stream, row) != nullptr) rows.push_back({address.stream, row});
  }
  LayerAttention attention(trace, address.layer);
  attention.choose(address.head);
  for (int first = 0; first < count_of(rows); first += HeadAttention::block_rows) {
    const auto block =
        std::span(rows).subspan(first, std::min(HeadAttention::block_rows, count_of(rows) - first));
    attention.score(block);
    for (int index = 0; index < count_of(block); ++index) {
      const int row = block[index].position;
      for (const Term term : all_terms) {
        grids.largest_term = std::max(grids.largest_term,
                                      largest_magnitude(grids.terms[static_cast<int>(term)][row] =
                                                            attention.term(term, index)));
      }
      grids.largest_score = std::max(
          grids.largest_score, largest_magnitude(grids.score[row] = attention.score_row(index)));
    }
  }
  return grids;
}

}  // namespace permlens
