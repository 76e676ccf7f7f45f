#pragma once

#include <cstdint>
#include <string>

#include "core/kernels/matrix.hpp"

// Vector code for the processor that the program finds itself on. Every kernel works a row at a
// time, so a row's result is the same to the bit whichever rows are computed with it.

namespace permlens {

enum class Activation { none, gelu, gelu_tanh, relu, silu };

/// output = input · weights + bias, for `panel_count` panels from `first_panel`. The first of
/// them lands in column 0 of `output`. `bias` is null or padded, and indexed like the weights.
void multiply(Rows input, const PackedMatrix& weights, int first_panel, int panel_count,
              const float* bias, Rows output);

/// output = left · right + start, for matrices that change too often to be packed. `start` may be
/// `output`, or empty for zeros. Only `left` may be a transposed view. The rows of the other three
/// are read and written in whole panels.
void multiply(const MatrixView& left, const MatrixView& right, const MatrixView& output,
              const MatrixView& start = {});

/// Whether weights in 16 bits multiply faster here than the same in 32.
bool has_quick_narrow_weights();

/// The next three work in place on a row that is padded to whole panels.
void activate(Activation activation, float* values, int count);
/// Hidden entries get exactly 0. At least one entry must be visible.
void masked_softmax(float* scores, const std::uint8_t* visible, int count);
float log_sum_exp(float* values, int count);

void layer_norm(const float* input, const float* gain, const float* bias, float epsilon, int count,
                float* output);

/// Multiplies and adds in registers. Returns the number of operations.
double bare_arithmetic(int turns);
/// Reads the values as fast as memory gives them. Returns their sum.
float bare_reading(std::span<const float> values);

/// The instruction set in use, such as "AVX2".
std::string instruction_set();
/// Restricts the kernels to code that any processor of this family runs. For tests and benchmarks.
void use_portable_kernels(bool portable);

}  // namespace permlens
