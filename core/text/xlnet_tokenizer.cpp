#include <sentencepiece_processor.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/unigram.hpp"

namespace permlens {
namespace {

class XlnetTokenizer final : public Tokenizer {
 public:
  /// `tokenizer` is the folder's tokenizer.json, or null.
  XlnetTokenizer(const Path& folder, const Json& tokenizer, bool split_unknown)
      : split_unknown_(split_unknown) {
    if (!tokenizer.is_null()) {
      unigram_.emplace(tokenizer, vocabulary_);
      vocabulary_.add_added_tokens(tokenizer);
    } else {
      if (!sentence_piece_
               .LoadFromSerializedProto(read_file(folder / "spiece.model", max_json_bytes))
               .ok()) {
        fail("{file} is damaged or is no SentencePiece model. Download or copy it again.",
             {{"file", shown(folder / "spiece.model")}});
      }
      for (int id = 0; id < sentence_piece_.GetPieceSize(); ++id)
        vocabulary_.add(id, encode_utf8(decode_utf8(sentence_piece_.IdToPiece(id))));
    }
    vocabulary_.reserve(
        {"<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"});
    unknown_id_ = vocabulary_.id("<unk>");
    lowercases_ =
        exists(folder / "tokenizer_config.json") &&
        read_json_object(folder / "tokenizer_config.json").value("do_lower_case", Json()) == true;
  }

  [[nodiscard]] Tokens with_special_tokens(Tokens tokens) const override {
    tokens.insert(tokens.end(), {named("<sep>"), named("<cls>")});
    return tokens;
  }

 private:
  void append(std::string_view text, Tokens& tokens) const override {
    split_unknown_ ? append_with_unknown_split(text, tokens) : append_pieces(text, tokens);
  }

  [[nodiscard]] Token ordinary_token(int id) const override {
    const std::string& piece = vocabulary_.piece(id);
    if (piece == word_start) return {id, piece, "␣", Token::Kind::space};
    if (piece.starts_with(word_start)) return {id, piece, piece.substr(word_start.size())};
    // A hyphen tells the ending "-s" from the word "s".
    return {id, piece, joins_into_words(decode_utf8(piece)[0]) ? "-" + piece : piece};
  }

  [[nodiscard]] Token unknown(const std::string& text) const {
    return {unknown_id_, text, text, Token::Kind::unknown};
  }

  [[nodiscard]] std::vector<std::string> pieces_of(std::string_view text) const {
    const std::string quoted = replaced(replaced(std::string(text), "``", "\""), "''", "\"");
    std::u32string characters = decode_utf8(normalized(quoted, NormalForm::nfkd));
    std::erase_if(characters, is_mark);
    if (lowercases_) std::ranges::transform(characters, characters.begin(), lowercase_letter);
    return unigram_ ? unigram_->pieces(encode_utf8(characters))
                    : sentence_piece_.EncodeAsPieces(encode_utf8(characters));
  }

  void append_pieces(std::string_view text, Tokens& tokens) const {
    for (const std::string& piece : pieces_of(text)) {
      const bool starts_word = !tokens.empty() && tokens.back().kind == Token::Kind::space;
      const auto id = vocabulary_.find(piece);
      tokens.push_back(id ? token(*id) : unknown(piece));
      if (starts_word && tokens.back().label == "-" + piece) tokens.back().label = piece;
    }
  }

  [[nodiscard]] bool knows(const std::string& grapheme) const {
    // Full-width punctuation would normalize to ASCII, and then not show as typed.
    if (is_full_width_ascii(decode_utf8(grapheme)[0])) return false;
    return std::ranges::all_of(pieces_of(grapheme), [&](const std::string& piece) {
      return vocabulary_.find(piece).has_value();
    });
  }

  void append_with_unknown_split(std::string_view text, Tokens& tokens) const {
    std::string run;
    bool run_is_known = true;
    const auto finish_run = [&] {
      if (run_is_known) {
        append_pieces(run, tokens);
      } else {
        for (const std::string& word : split_words(run)) tokens.push_back(unknown(word));
      }
      run.clear();
    };
    for (const std::string& grapheme : graphemes(text)) {
      const bool is_known = knows(grapheme);
      if (is_known != run_is_known) finish_run();
      run_is_known = is_known;
      run += grapheme;
    }
    finish_run();
  }

  std::optional<Unigram> unigram_;
  sentencepiece::SentencePieceProcessor sentence_piece_;
  int unknown_id_ = 0;
  bool lowercases_ = false;
  bool split_unknown_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_xlnet_tokenizer(const Path& folder, bool split_unknown) {
  const Path file = folder / "tokenizer.json";
  if (!exists(file) && !exists(folder / "spiece.model")) return nullptr;
  const Json tokenizer = exists(file) ? read_json_object(file) : Json();
  if (exists(file) && tokenizer.at("model").value("type", "") == "WordLevel")
    return make_character_tokenizer(tokenizer);
  return std::make_unique<XlnetTokenizer>(folder, tokenizer, split_unknown);
}

}  // namespace permlens
