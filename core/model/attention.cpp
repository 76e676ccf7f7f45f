#include "core/model/attention.hpp"

#include <algorithm>
#include <cmath>

namespace permlens {

using Part = RowRecord::Part;

void HeadAttention::load(const Trace& trace, int layer, int head, const RelativeTerms* relative,
                         const DistanceTable* distances) {
  trace_ = &trace;
  relative_ = relative;
  distances_ = distances;
  layer_ = layer;
  head_ = head;
  head_width_ = trace.layout.width / trace.layout.heads;
  const int columns = trace.layout.columns;
  keys_.reshape(head_width_, columns);
  values_.reshape(columns, head_width_);
  // No computed row reads a row that was left out, so zeros stand in for those.
  const std::vector<float> zeros(head_width_);
  for (int column = 0; column < columns; ++column) {
    const RowRecord* source = trace.column(column);
    const auto own = [&](Part part) {
      return source != nullptr ? source->vector(layer, part) + head * head_width_ : zeros.data();
    };
    keys_.set_output(column, own(Part::key));
    values_.set_input(column, own(Part::value));
  }
  visible_.assign(columns, 1);  // memory stays visible
}

void HeadAttention::project(const float* bias, const PackedMatrix& keys, int first_panel,
                            int panel_count, Matrix& output) {
  const Rows queries = queries_.reshape(count_of(rows_), head_width_);
  const int start = head_ * head_width_;
  for (int index = 0; index < queries.count; ++index) {
    const float* query =
        trace_->row(rows_[index].stream, rows_[index].position)->vector(layer_, Part::query) +
        start;
    if (bias == nullptr) {
      std::copy_n(query, head_width_, queries[index]);
    } else {
      std::transform(query, query + head_width_, bias + start, queries[index], std::plus{});
    }
  }
  multiply(queries, keys, first_panel, panel_count, nullptr,
           output.reshape(queries.count, panel_count * panel_width));
}

int HeadAttention::distance_index(int position) const {
  return distances_->index_of(trace_->memory_size() + position);
}

const float* HeadAttention::position(int index) const {
  return position_[index] + distance_index(rows_[index].position) - first_distance_;
}

float HeadAttention::segment(int index, int column) const {
  const std::vector<int>& segments = trace_->request.segments;
  if (segments.empty()) return 0;
  const int other = column < trace_->memory_size() ? 0 : segments[column - trace_->memory_size()];
  return segment_[index][other != segments[rows_[index].position] ? 1 : 0];
}

void HeadAttention::leave_out(Term term) {
  const int columns = trace_->layout.columns;
  for (int index = 0; index < count_of(rows_); ++index) {
    if (rows_[index].stream != Stream::query) continue;
    if (term == Term::content) std::fill_n(content_[index], columns, 0.0F);
    if (term == Term::position)
      std::fill_n(position_[index] + distance_index(rows_[index].position) - first_distance_,
                  columns, 0.0F);
    if (term == Term::segment && !trace_->request.segments.empty())
      std::fill_n(segment_[index], 2, 0.0F);
  }
}

void HeadAttention::score(std::span<const RowAddress> rows) {
  rows_ = rows;
  const int columns = trace_->layout.columns;
  const bool has_segments = relative_ != nullptr && !trace_->request.segments.empty();
  project(relative_ != nullptr ? relative_->content_bias.data() : nullptr, keys_, 0,
          keys_.panel_count(), content_);
  if (relative_ != nullptr) {
    const auto [leftmost, rightmost] = std::ranges::minmax(rows, {}, &RowAddress::position);
    const int first_panel = distance_index(rightmost.position) / panel_width;
    const int end_panel = panels_for(distance_index(leftmost.position) + columns);
    first_distance_ = first_panel * panel_width;
    project(relative_->position_bias.data(), distances_->heads[head_], first_panel,
            end_panel - first_panel, position_);
  }
  if (has_segments)
    project(relative_->segment_bias.data(), relative_->segments[head_], 0, 1, segment_);
  if (const std::optional<Term> term = trace_->request.switched_off.term) leave_out(*term);

  const float scale = 1 / std::sqrt(static_cast<float>(head_width_));
  const Rows scores = scores_.reshape(count_of(rows), columns);
  for (int index = 0; index < scores.count; ++index) {
    float* sum = scores[index];
    const float* content_term = content(index);
    if (relative_ == nullptr) {
      for (int column = 0; column < columns; ++column) sum[column] = content_term[column] * scale;
      continue;
    }
    const float* position_term = position(index);
    if (has_segments) {
      for (int column = 0; column < columns; ++column)
        sum[column] =
            (content_term[column] + position_term[column] + segment(index, column)) * scale;
    } else {
      for (int column = 0; column < columns; ++column)
        sum[column] = (content_term[column] + position_term[column]) * scale;
    }
  }
}

void HeadAttention::weigh() {
  const int columns = trace_->layout.columns;
  for (int index = 0; index < count_of(rows_); ++index) {
    const auto [stream, position] = rows_[index];
    std::uint8_t* sentence = visible_.data() + trace_->memory_size();
    unpack_bits(trace_->masks().visibility().row(position), std::span(sentence, trace_->size()));
    if (stream == Stream::content) sentence[position] = 1;
    if (std::ranges::find(visible_, 1) != visible_.end()) {
      masked_softmax(scores_[index], visible_.data(), columns);
    } else {
      const bool is_uniform = trace_->request.empty_row == EmptyRow::uniform;
      std::fill_n(scores_[index], columns, is_uniform ? 1 / static_cast<float>(columns) : 0.0F);
    }
  }
}

Rows HeadAttention::mix() {
  multiply(scores_.rows(), values_, 0, values_.panel_count(), nullptr,
           mixed_.reshape(count_of(rows_), head_width_));
  if (trace_->request.switched_off.has({layer_, head_})) {
    for (int index = 0; index < count_of(rows_); ++index)
      std::fill_n(mixed_[index], head_width_, 0.0F);
  }
  return mixed_.rows();
}

}  // namespace permlens
