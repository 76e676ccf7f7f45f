#include <sentencepiece_processor.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"

namespace permlens {
namespace {

constexpr std::string_view word_start = "▁";

/// What XLNet does to text before SentencePiece sees it.
std::string preprocessed(std::string_view text) {
  const std::string quoted = replaced(replaced(std::string(text), "``", "\""), "''", "\"");
  std::u32string characters = decode_utf8(normalized(quoted, NormalForm::nfkd));
  std::erase_if(characters, is_mark);
  return encode_utf8(characters);
}

class XlnetTokenizer final : public Tokenizer {
 public:
  XlnetTokenizer(const Path& file, bool split_unknown) : split_unknown_(split_unknown) {
    if (!pieces_.LoadFromSerializedProto(read_file(file, max_json_bytes)).ok()) {
      fail("{} is damaged or is no SentencePiece model. Download or copy it again.", shown(file));
    }
    for (const char* word :
         {"<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"}) {
      if (pieces_.IdToPiece(pieces_.PieceToId(word)) == word) reserved_.emplace_back(word);
    }
  }

  [[nodiscard]] Tokens encode(std::string_view text) const override {
    Tokens tokens;
    for (const TextPart& part : split_at_reserved(text, reserved_)) {
      if (part.is_reserved) {
        tokens.push_back(named(std::string(part.text)));
      } else if (split_unknown_) {
        append_with_unknown_split(part.text, tokens);
      } else {
        append(part.text, tokens);
      }
    }
    return tokens;
  }

  [[nodiscard]] Token token(int id) const override {
    const std::string piece = encode_utf8(decode_utf8(pieces_.IdToPiece(id)));
    if (pieces_.IsUnknown(id)) return {id, piece, piece, Token::Kind::unknown};
    if (piece == "<sep>" || piece == "<cls>") return {id, piece, piece, Token::Kind::separator};
    if (piece == "<mask>") return {id, piece, piece, Token::Kind::mask};
    if (std::ranges::count(reserved_, piece) > 0) return {id, piece, piece, Token::Kind::special};
    if (piece == word_start) return {id, piece, "␣", Token::Kind::space};
    if (piece.starts_with(word_start)) return {id, piece, piece.substr(word_start.size())};
    // A hyphen tells the ending "-s" from the word "s".
    const bool continues_word = !piece.empty() && joins_into_words(decode_utf8(piece)[0]);
    return {id, piece, continues_word ? "-" + piece : piece};
  }

  [[nodiscard]] int size() const override { return pieces_.GetPieceSize(); }

  [[nodiscard]] Tokens with_special_tokens(Tokens tokens) const override {
    tokens.push_back(named("<sep>"));
    tokens.push_back(named("<cls>"));
    return tokens;
  }

 private:
  [[nodiscard]] Token named(const std::string& piece) const {
    return token(pieces_.PieceToId(piece));
  }
  [[nodiscard]] Token unknown(const std::string& text) const {
    return {pieces_.unk_id(), text, text, Token::Kind::unknown};
  }

  void append(std::string_view text, Tokens& tokens) const {
    for (const std::string& piece : pieces_.EncodeAsPieces(preprocessed(text))) {
      const int id = pieces_.PieceToId(piece);
      tokens.push_back(pieces_.IsUnknown(id) ? unknown(piece) : token(id));
      if (count_of(tokens) > 1 && tokens[tokens.size() - 2].kind == Token::Kind::space &&
          tokens.back().label == "-" + piece) {
        tokens.back().label = piece;  // it starts the word after all
      }
    }
  }

  void append_with_unknown_split(std::string_view text, Tokens& tokens) const {
    std::string run;
    bool run_is_known = true;
    const auto finish_run = [&] {
      if (run_is_known) {
        append(run, tokens);
      } else {
        for (const std::string& word : split_words(run)) tokens.push_back(unknown(word));
      }
      run.clear();
    };
    for (const std::string& grapheme : graphemes(text)) {
      const bool is_known =
          std::ranges::count(pieces_.EncodeAsIds(preprocessed(grapheme)), pieces_.unk_id()) == 0 &&
          !is_wide(grapheme);
      if (is_known != run_is_known) finish_run();
      run_is_known = is_known;
      run += grapheme;
    }
    finish_run();
  }

  /// Full-width punctuation would normalize to ASCII, and then not show as typed.
  [[nodiscard]] bool is_wide(const std::string& grapheme) const {
    const char32_t first = decode_utf8(grapheme)[0];
    return first > 0xFF00 && first <= 0xFF5E && pieces_.IsUnknown(pieces_.PieceToId(grapheme));
  }

  sentencepiece::SentencePieceProcessor pieces_;
  std::vector<std::string> reserved_;
  bool split_unknown_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_xlnet_tokenizer(const Path& folder, bool split_unknown) {
  return std::make_unique<XlnetTokenizer>(folder / "spiece.model", split_unknown);
}

}  // namespace permlens
