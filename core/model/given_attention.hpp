#pragma once

#include "core/base/files.hpp"
#include "core/model/model.hpp"
#include "core/paste/number_table.hpp"

namespace permlens {

/// A document holds this many weights at most, which makes a file of 53 MB.
inline constexpr long long max_saved_weights = 10'000'000;
/// The most values of an array of attention, those that are 0 included.
inline constexpr long long max_attention_values = 300'000'000;

/// Attention that another program computed, for one text. It stands in for a model whose one pass
/// is known already. So figures of attention draw it like any other, and nothing can be run again.
class GivenAttention final : public Model {
 public:
  /// The table is [layer, head, row, column]. Leading axes may be missing, and a batch of one may
  /// come after the layers. Throws if it holds no weights of self-attention.
  explicit GivenAttention(const NumberTable& table);
  /// From what `bytes` gave. Throws if they do not fit.
  GivenAttention(int layers, int heads, Visibility read, std::string_view bytes);

  /// The cells that have a weight above 0 in any head of any layer.
  [[nodiscard]] const Visibility& read() const { return read_; }
  [[nodiscard]] long long weight_count() const;
  /// The weights of those cells in float32, as [row, layer, head, column].
  [[nodiscard]] std::string bytes() const;

  Task<Traces> start_all(std::vector<Request> requests, std::shared_ptr<const Trace> earlier,
                         Progress& progress) const override;
  void finish_layer(int layer, LayerStates& states) const override;
  [[nodiscard]] std::vector<float> logits(const float* state, int depth) const override;

  bool operator==(const GivenAttention& other) const;

 private:
  Task<> forward(Pass& pass) const override;
  [[nodiscard]] RowRecord::Layout layout() const;
  [[nodiscard]] std::span<float> weights_of(int row) const;
  void make_rows();

  Visibility read_;
  std::vector<std::shared_ptr<RowRecord>> rows_;
};

/// Whether the table looks like such weights, and not like a mask.
bool holds_attention(const NumberTable& table);

/// The one array of a .npy, .npz, .pt or .safetensors file.
std::shared_ptr<const GivenAttention> read_attention(const Path& file);

/// The lines of a text that has a token on each. Throws unless there are `count` of them.
std::vector<std::string> pieces_in_lines(std::string_view text, int count);
void check_piece_count(int pieces, int count);

/// Why nothing can be computed anew from such weights, with what works.
Message why_not_with_given_attention();

}  // namespace permlens
