#pragma once

#include <memory>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/text/added_tokens.hpp"
#include "core/text/normalizer.hpp"
#include "core/text/vocabulary.hpp"

namespace permlens {

struct TokenizerFiles;

inline constexpr std::array tokenizer_file_names{
    "tokenizer.json", "spiece.model",          "vocab.txt",         "vocab.json",
    "merges.txt",     "tokenizer_config.json", "added_tokens.json", "special_tokens_map.json"};

/// permlens cannot promise this folder's ids. Its weights are still of use.
class UnknownTokenizer : public Error {
 public:
  using Error::Error;
};

class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  /// Added tokens typed into the text, such as <sep>, are recognised. None is put around it.
  [[nodiscard]] Tokens encode(std::string_view text) const;
  /// `id` is below `size()`.
  [[nodiscard]] Token token(int id) const;
  [[nodiscard]] int size() const { return vocabulary_.size(); }
  /// Without the added tokens, which a model need not have embeddings for.
  [[nodiscard]] int trained_size() const { return trained_size_; }
  [[nodiscard]] std::optional<int> find(const std::string& piece) const {
    return vocabulary_.find(piece);
  }
  /// Puts the model's own special tokens around a text.
  [[nodiscard]] Tokens with_special_tokens(Tokens tokens) const;
  /// The piece that ends a segment.
  [[nodiscard]] const std::string& separator() const { return roles_.separator; }

 protected:
  struct Roles {
    std::string unknown, separator, classifier, mask;
  };
  /// What a class such as BertTokenizer has, unless the folder says otherwise.
  struct Usual {
    std::vector<std::string> special_tokens;
    std::vector<std::string> before, after;  // a text
  };

  explicit Tokenizer(const nlohmann::json& normalizer) : normalizer_(normalizer) {}

  /// With the names of XLNet, or else of BERT, where the folder gives none.
  static Roles roles_in(const TokenizerFiles& files);
  /// Once `vocabulary_` is filled.
  void add_tokens(const TokenizerFiles& files, const Usual& usual);
  [[nodiscard]] Token named(const std::string& piece) const { return token(vocabulary_.id(piece)); }
  [[nodiscard]] Token unknown(const std::string& piece, const std::string& label) const;

  /// An added token is no piece that a word can be split into.
  [[nodiscard]] std::optional<int> find_trained(const std::string& piece) const {
    const auto id = find(piece);
    return id < trained_size_ ? id : std::nullopt;
  }

  /// `text` is as typed, and holds none of the tokens that are looked for in typed text.
  virtual void append_typed(std::string_view text, Tokens& tokens) const;
  /// `text` is normalized, and holds no added token.
  virtual void append(std::string_view text, Tokens& tokens) const = 0;
  [[nodiscard]] virtual Token ordinary_token(int id) const;

  Vocabulary vocabulary_;
  Normalizer normalizer_;
  Roles roles_;

 private:
  void add_token(AddedToken added, bool is_recognised);
  void read_template(const nlohmann::json& processor);
  [[nodiscard]] Token token_of(const AddedToken& added) const;

  int trained_size_ = 0;
  std::vector<AddedToken> in_typed_text_, in_normalized_text_;
  std::unordered_map<std::string, bool> is_special_;  // of each added token
  std::vector<std::string> before_, after_;
};

/// Null if the folder has none. Throws `UnknownTokenizer` rather than ignore what would change ids.
/// The reference fuses a run of unknown characters into one token. For XLNet's tokenizer,
/// `split_unknown` gives each unknown word or CJK character its own, spelled as typed.
std::unique_ptr<Tokenizer> load_tokenizer(const Path& folder, const std::string& model_type,
                                          const std::string& named_class = "",
                                          bool split_unknown = false);

// One for each algorithm.
std::unique_ptr<Tokenizer> make_unigram_tokenizer(const TokenizerFiles& files, bool split_unknown);
std::unique_ptr<Tokenizer> make_wordpiece_tokenizer(const TokenizerFiles& files);
std::unique_ptr<Tokenizer> make_byte_pair_tokenizer(const TokenizerFiles& files);
std::unique_ptr<Tokenizer> make_word_level_tokenizer(const TokenizerFiles& files);

}  // namespace permlens
