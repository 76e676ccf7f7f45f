#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>

namespace permlens {

/// Floats in one panel's row: a cache line. Matrix rows are padded to a multiple of it.
inline constexpr int panel_width = 16;

constexpr int panels_for(int columns) { return (columns + panel_width - 1) / panel_width; }
constexpr int padded(int columns) { return panels_for(columns) * panel_width; }

/// Aligned storage that only grows, so that a warmed-up pass allocates nothing for scratch.
class FloatBuffer {
 public:
  /// Growing discards the contents and gives zeros.
  void reserve(std::size_t count);
  [[nodiscard]] float* data() const { return floats_.get(); }

 private:
  struct Release {
    std::align_val_t alignment;
    void operator()(float* floats) const;
  };
  std::unique_ptr<float, Release> floats_;
  std::size_t capacity_ = 0;
};

/// Some rows of a matrix that lives elsewhere.
struct Rows {
  float* data = nullptr;
  int count = 0;
  std::ptrdiff_t stride = 0;

  float* operator[](int row) const { return data + row * stride; }
  [[nodiscard]] Rows slice(int first, int length) const { return {(*this)[first], length, stride}; }
};

/// Any rectangle of a matrix that lives elsewhere. A row step of 0 repeats one row, as for a bias.
struct MatrixView {
  float* data = nullptr;
  int rows = 0;
  int columns = 0;
  std::ptrdiff_t row_step = 0;
  std::ptrdiff_t column_step = 1;

  float* operator[](int row) const { return data + row * row_step; }
  [[nodiscard]] MatrixView some_rows(int first, int count) const {
    return {(*this)[first], count, columns, row_step, column_step};
  }
  [[nodiscard]] MatrixView some_columns(int first, int count) const {
    return {data + first * column_step, rows, count, row_step, column_step};
  }
  [[nodiscard]] MatrixView transposed() const {
    return {data, columns, rows, column_step, row_step};
  }
};

class Matrix {
 public:
  /// The contents are unspecified afterwards.
  Rows reshape(int rows, int columns);
  [[nodiscard]] Rows rows() const { return rows_; }
  float* operator[](int row) const { return rows_[row]; }

 private:
  FloatBuffer buffer_;
  Rows rows_;
};

/// IEEE 754's 32 and 16 bits, and bfloat16.
enum class Precision { single, half, brain };

/// The right side of a product, [inputs, outputs], stored as panels of 16 outputs so that the
/// product reads it front to back.
class PackedMatrix {
 public:
  enum class Layout { inputs_by_outputs, outputs_by_inputs };

  PackedMatrix() = default;
  PackedMatrix(std::span<const float> values, int inputs, int outputs, Layout layout);

  /// Keeps the values in 16 bits if that changes none of them. They cannot be set afterwards.
  void narrow_if_exact();

  void reshape(int inputs, int outputs);
  void set_input(int input, const float* values);
  void set_output(int output, const float* values);
  void get_output(int output, float* values) const;

  [[nodiscard]] int inputs() const { return inputs_; }
  [[nodiscard]] int outputs() const { return outputs_; }
  [[nodiscard]] int panel_count() const { return panels_for(outputs_); }
  [[nodiscard]] Precision precision() const { return precision_; }
  /// Its numbers are stored as `precision()` says.
  [[nodiscard]] const void* panel(int index) const {
    const std::size_t first = offset(0, index * panel_width);
    return buffer_.data() + (precision_ == Precision::single ? first : first / 2);
  }

 private:
  [[nodiscard]] std::size_t offset(int input, int output) const {
    const auto line = static_cast<std::size_t>(output / panel_width) * inputs_ + input;
    return line * panel_width + output % panel_width;
  }
  [[nodiscard]] float* at(int input, int output) const {
    return buffer_.data() + offset(input, output);
  }

  FloatBuffer buffer_;
  int inputs_ = 0;
  int outputs_ = 0;
  Precision precision_ = Precision::single;
};

}  // namespace permlens
