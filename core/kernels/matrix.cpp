#include "core/kernels/matrix.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>

#include "core/base/half.hpp"
#include "core/base/platform.hpp"

namespace permlens {

void FloatBuffer::Release::operator()(float* floats) const { ::operator delete(floats, alignment); }

void FloatBuffer::reserve(std::size_t count) {
  if (count <= capacity_) return;
  // A pass streams through all weights, and with small pages waits for their addresses too.
  const std::size_t bytes = count * sizeof(float);
  const bool is_large = bytes >= huge_page_bytes;
  const std::align_val_t alignment{is_large ? huge_page_bytes : panel_width * sizeof(float)};
  floats_ = {static_cast<float*>(::operator new(bytes, alignment)), Release{alignment}};
  if (is_large) prefer_huge_pages(floats_.get(), bytes);
  std::fill_n(floats_.get(), count, 0.0F);
  capacity_ = count;
}

Rows Matrix::reshape(int rows, int columns) {
  // An odd number of cache lines a row keeps the rows of a tile out of each other's cache sets.
  const int stride = (panels_for(columns) | 1) * panel_width;
  buffer_.reserve(static_cast<std::size_t>(rows) * stride);
  rows_ = {buffer_.data(), rows, stride};
  return rows_;
}

PackedMatrix::PackedMatrix(std::span<const float> values, int inputs, int outputs, Layout layout) {
  reshape(inputs, outputs);
  if (layout == Layout::inputs_by_outputs) {
    for (int input = 0; input < inputs; ++input)
      set_input(input, &values[static_cast<std::size_t>(input) * outputs]);
  } else {
    for (int output = 0; output < outputs; ++output)
      set_output(output, &values[static_cast<std::size_t>(output) * inputs]);
  }
}

void PackedMatrix::narrow_if_exact() {
  const std::span<const float> values(buffer_.data(),
                                      static_cast<std::size_t>(inputs_) * padded(outputs_));
  const auto narrow = [&](Precision precision, auto bits_of, auto widen) {
    const auto is_exact = [&](float value) { return widen(bits_of(value)) == value; };
    if (precision_ != Precision::single || !std::ranges::all_of(values, is_exact)) return;
    FloatBuffer narrowed;
    narrowed.reserve(values.size() / 2);
    for (std::size_t index = 0; index < values.size(); index += 2) {
      const std::array pair{bits_of(values[index]), bits_of(values[index + 1])};
      std::memcpy(narrowed.data() + index / 2, pair.data(), sizeof pair);
    }
    buffer_ = std::move(narrowed);
    precision_ = precision;
  };
  narrow(
      Precision::brain, [](float value) { return bfloat_from_float(value); },
      [](std::uint16_t bits) { return float_from_bfloat(bits); });
  narrow(
      Precision::half, [](float value) { return half_from_float(value); },
      [](std::uint16_t bits) { return float_from_half(bits); });
}

void PackedMatrix::reshape(int inputs, int outputs) {
  inputs_ = inputs;
  outputs_ = outputs;
  buffer_.reserve(static_cast<std::size_t>(inputs) * padded(outputs));
}

void PackedMatrix::set_input(int input, const float* values) {
  int output = 0;
  for (; output + panel_width <= outputs_; output += panel_width)
    std::copy_n(values + output, panel_width, at(input, output));
  if (output < outputs_) std::copy(values + output, values + outputs_, at(input, output));
}

void PackedMatrix::set_output(int output, const float* values) {
  float* column = at(0, output);
  for (std::ptrdiff_t input = 0; input < inputs_; ++input)
    column[input * panel_width] = values[input];
}

void PackedMatrix::get_output(int output, float* values) const {
  for (int input = 0; input < inputs_; ++input) {
    if (precision_ == Precision::single) {
      values[input] = *at(input, output);
      continue;
    }
    const std::size_t index = offset(input, output);
    const auto pair = std::bit_cast<std::array<std::uint16_t, 2>>(buffer_.data()[index / 2]);
    values[input] =
        (precision_ == Precision::half ? float_from_half : float_from_bfloat)(pair[index % 2]);
  }
}

}  // namespace permlens
