#pragma once

#include <memory>
#include <optional>

#include "core/base/files.hpp"
#include "core/text/token.hpp"

namespace permlens {

class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  /// Reserved tokens typed into the text, such as <sep>, are recognised. None is added.
  [[nodiscard]] virtual Tokens encode(std::string_view text) const = 0;
  /// `id` is below `size()`.
  [[nodiscard]] virtual Token token(int id) const = 0;
  [[nodiscard]] virtual int size() const = 0;
  /// Puts the model's own special tokens around a text.
  [[nodiscard]] virtual Tokens with_special_tokens(Tokens tokens) const = 0;
};

/// XLNet's tokenizer, from spiece.model. The reference fuses a run of unknown characters into one
/// token; `split_unknown` gives each unknown word or CJK character its own, spelled as typed.
std::unique_ptr<Tokenizer> load_xlnet_tokenizer(const Path& folder, bool split_unknown);

}  // namespace permlens
