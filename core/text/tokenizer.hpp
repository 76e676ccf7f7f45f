#pragma once

#include <memory>

#include "core/base/files.hpp"
#include "core/text/vocabulary.hpp"

namespace permlens {

class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  /// Reserved tokens typed into the text, such as <sep>, are recognised. None is added.
  [[nodiscard]] Tokens encode(std::string_view text) const;
  /// `id` is below `size()`.
  [[nodiscard]] Token token(int id) const;
  [[nodiscard]] int size() const { return vocabulary_.size(); }
  [[nodiscard]] std::optional<int> find(const std::string& piece) const {
    return vocabulary_.find(piece);
  }
  /// Puts the model's own special tokens around a text.
  [[nodiscard]] virtual Tokens with_special_tokens(Tokens tokens) const = 0;

 protected:
  /// `text` holds no reserved token.
  virtual void append(std::string_view text, Tokens& tokens) const = 0;
  [[nodiscard]] virtual Token ordinary_token(int id) const = 0;
  [[nodiscard]] Token named(const std::string& piece) const { return token(vocabulary_.id(piece)); }

  Vocabulary vocabulary_;
};

// Each prefers tokenizer.json, and returns null if the folder has no tokenizer.

/// The reference fuses a run of unknown characters into one token. `split_unknown` gives each
/// unknown word or CJK character its own, spelled as typed.
std::unique_ptr<Tokenizer> load_xlnet_tokenizer(const Path& folder, bool split_unknown);
std::unique_ptr<Tokenizer> load_wordpiece_tokenizer(const Path& folder);
std::unique_ptr<Tokenizer> load_byte_pair_tokenizer(const Path& folder);

/// From a tokenizer.json of the type WordLevel, as the bundled Chinese model has.
std::unique_ptr<Tokenizer> make_character_tokenizer(const nlohmann::json& tokenizer);

/// The one for a `model_type`. It reports a file of another shape as an `Error`.
std::unique_ptr<Tokenizer> load_tokenizer(const Path& folder, const std::string& type,
                                          bool split_unknown);

}  // namespace permlens
