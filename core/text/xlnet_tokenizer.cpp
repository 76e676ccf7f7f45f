#include <sentencepiece_processor.h>

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/tokenizer_files.hpp"
#include "core/text/unigram.hpp"

namespace permlens {
namespace {

Json xlnet_normalizer(const TokenizerFiles& files) {
  Json own = files.file.contains("normalizer") ? files.file["normalizer"] : Json();
  if (files.follows_file) return own;
  Json steps = Json::parse(R"([{"type": "Replace", "pattern": {"String": "``"}, "content": "\""},
                               {"type": "Replace", "pattern": {"String": "''"}, "content": "\""},
                               {"type": "NFKD"}, {"type": "StripAccents"}])");
  if (files.settings.value("do_lower_case", Json()) == true)
    steps.push_back({{"type", "Lowercase"}});
  for (const Json& step : steps_of(own, "normalizers")) {
    if (step.at("type") == "Precompiled") steps.push_back(step);
  }
  return {{"type", "Sequence"}, {"normalizers", steps}};
}

/// Where a word gets the mark of its start.
enum class Marking {
  each_word,   // White space is dropped first, as XLNetTokenizer does it.
  each_part,   // At each space, at the start of the text and after each added token.
  first_part,  // At each space, and at the start of the text.
};

Marking marking_of(const TokenizerFiles& files) {
  if (!files.follows_file) return Marking::each_word;
  const Json splitting = files.file.value("pre_tokenizer", Json());
  const std::vector<Json> steps = steps_of(splitting, "pretokenizers");
  const bool drops = !steps.empty() && steps[0].at("type") == "WhitespaceSplit";
  if (steps.size() != (drops ? 2 : 1) || steps.back().at("type") != "Metaspace")
    refuse_part("pre_tokenizer", splitting);
  const bool is_first = !drops && steps.back().value("prepend_scheme", Json()) == "first";
  const Json usual{{"replacement", word_start},
                   {"prepend_scheme", is_first ? "first" : "always"},
                   {"add_prefix_space", true},
                   {"split", true}};
  for (const auto& item : usual.items()) {
    if (const Json value = steps.back().value(item.key(), item.value()); value != item.value())
      refuse_part(item.key().c_str(), value);
  }
  if (drops) return Marking::each_word;
  return is_first ? Marking::first_part : Marking::each_part;
}

class XlnetTokenizer final : public Tokenizer {
 public:
  XlnetTokenizer(const TokenizerFiles& files, bool split_unknown)
      : Tokenizer(xlnet_normalizer(files)),
        marking_(marking_of(files)),
        split_unknown_(split_unknown) {
    const Path& folder = files.folder;
    if (!files.file.is_null()) {
      files.require_of_model("byte_fallback", Json::array({false}));
      unigram_.emplace(files.file["model"], vocabulary_);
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
    roles_ = roles_in(files);
    add_tokens(files, {{roles_.unknown, roles_.separator, roles_.classifier, roles_.mask, "<s>",
                        "</s>", "<pad>", "<eod>", "<eop>"},
                       {},
                       {roles_.separator, roles_.classifier}});
  }

 private:
  [[nodiscard]] Token ordinary_token(int id) const override {
    const std::string& piece = vocabulary_.piece(id);
    if (piece == word_start) return {id, piece, "␣", Token::Kind::space};
    if (piece.starts_with(word_start)) return {id, piece, piece.substr(word_start.size())};
    // A hyphen tells the ending "-s" from the word "s".
    return {id, piece, joins_into_words(decode_utf8(piece)[0]) ? "-" + piece : piece};
  }

  [[nodiscard]] std::vector<std::string> pieces_of(std::string_view text, bool is_first) const {
    if (!unigram_) return sentence_piece_.EncodeAsPieces(std::string(text));
    if (marking_ != Marking::each_word)
      return unigram_->pieces(text, is_first || marking_ == Marking::each_part);
    const std::string plain = with_plain_spaces(text);
    std::vector<std::string> pieces;
    for (const auto word : split(plain, ' ')) {
      if (!word.empty()) std::ranges::move(unigram_->pieces(word), std::back_inserter(pieces));
    }
    return pieces;
  }

  void append(std::string_view text, Tokens& tokens) const override {
    for (const std::string& piece : pieces_of(text, tokens.empty())) {
      const bool starts_word = !tokens.empty() && tokens.back().kind == Token::Kind::space;
      const auto id = find_trained(piece);
      tokens.push_back(id ? token(*id) : unknown(piece, piece));
      if (starts_word && tokens.back().label == "-" + piece) tokens.back().label = piece;
    }
  }

  [[nodiscard]] bool knows(const std::string& grapheme) const {
    // Full-width punctuation would normalize to ASCII, and then not show as typed.
    if (is_full_width_ascii(decode_utf8(grapheme)[0])) return false;
    return std::ranges::all_of(
        pieces_of(normalizer_(grapheme), true),
        [&](const std::string& piece) { return find_trained(piece).has_value(); });
  }

  void append_typed(std::string_view text, Tokens& tokens) const override {
    if (!split_unknown_) return Tokenizer::append_typed(text, tokens);
    std::string run;
    bool run_is_known = true;
    const auto finish_run = [&] {
      if (run_is_known) {
        Tokenizer::append_typed(run, tokens);
      } else {
        for (const std::string& word : split_words(run)) tokens.push_back(unknown(word, word));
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
  Marking marking_;
  bool split_unknown_;
};

}  // namespace

std::unique_ptr<Tokenizer> make_unigram_tokenizer(const TokenizerFiles& files, bool split_unknown) {
  if (files.file.is_null() && !exists(files.folder / "spiece.model")) return nullptr;
  return std::make_unique<XlnetTokenizer>(files, split_unknown);
}

}  // namespace permlens
