#include <fmt/format.h>

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/byte_pieces.hpp"
#include "core/text/gpt2_chunks.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {
namespace {

void require_byte_level(const TokenizerFiles& files) {
  const Json splitting = files.file.value("pre_tokenizer", Json());
  if (splitting.is_null() || splitting.at("type") != "ByteLevel")
    refuse_part("pre_tokenizer", splitting);
  if (!splitting.value("use_regex", true)) refuse_part("use_regex", false);
  files.require_of_model("dropout", Json::array({nullptr, 0}));
  files.require_of_model("ignore_merges", Json::array({false}));
  for (const char* key : {"continuing_subword_prefix", "end_of_word_suffix"})
    files.require_of_model(key, Json::array({nullptr, ""}));
}

class BytePairs final : public Tokenizer {
 public:
  explicit BytePairs(const TokenizerFiles& files)
      : Tokenizer(files.follows_file ? files.file.value("normalizer", Json()) : Json()),
        adds_space_(files.setting("add_prefix_space", "pre_tokenizer", "add_prefix_space", false) ==
                    true) {
    const std::string usual = "<|endoftext|>";
    Usual special;
    for (const char* role : {"bos_token", "eos_token", "unk_token"})
      special.special_tokens.push_back(files.special(role, usual.c_str()));
    // Of a merge that is listed twice, the later counts.
    auto add_merge = [this, rank = 0](std::string pair) mutable {
      ranks_[std::move(pair)] = rank++;
    };
    if (!files.file.is_null()) {
      require_byte_level(files);
      vocabulary_.add_all(files.file["model"].at("vocab"));
      for (const Json& merge : files.file["model"].at("merges")) {
        add_merge(merge.is_array()
                      ? merge.at(0).get<std::string>() + " " + merge.at(1).get<std::string>()
                      : merge.get<std::string>());
      }

    } else {
      vocabulary_.add_all(read_json_object(files.folder / "vocab.json"));
      const std::string lines = read_text_file(files.folder / "merges.txt", max_json_bytes);
      if (lines.empty()) throw UnknownTokenizer(tr("Its merges.txt is empty."));
      for (const auto line : split(lines, '\n')) {
        if (!line.starts_with("#version")) add_merge(std::string(trimmed(line)));
      }
      if (files.settings.value("add_bos_token", Json()) == true)
        special.before = {files.special("bos_token", usual.c_str())};
      if (files.settings.value("add_eos_token", Json()) == true)
        special.after = {files.special("eos_token", usual.c_str())};
    }
    roles_ = roles_in(files);
    add_tokens(files, special);
  }

 private:
  [[nodiscard]] Token ordinary_token(int id) const override {
    const std::string& piece = vocabulary_.piece(id);
    const std::string bytes = bytes_of(piece);
    Token token = token_of_bytes(id, piece, bytes);
    if (token.kind == Token::Kind::ordinary && joins_into_words(decode_utf8(bytes)[0]))
      token.label.insert(0, "-");
    return token;
  }

  [[nodiscard]] std::vector<std::string> merged(std::string_view chunk) const {
    constexpr int never = INT32_MAX;
    std::vector<std::string> parts;
    for (const unsigned char byte : chunk) parts.push_back(encode_utf8(byte_symbols[byte]));
    const auto rank_at = [&](int index) {
      const auto found = index + 1 < count_of(parts)
                             ? ranks_.find(parts[index] + " " + parts[index + 1])
                             : ranks_.end();
      return found != ranks_.end() ? found->second : never;
    };
    std::vector<int> ranks(parts.size());  // of each part with the next
    for (int index = 0; index < count_of(parts); ++index) ranks[index] = rank_at(index);
    for (auto best = std::ranges::min_element(ranks); *best != never;
         best = std::ranges::min_element(ranks)) {
      const auto index = static_cast<int>(best - ranks.begin());
      parts[index] += parts[index + 1];
      parts.erase(parts.begin() + index + 1);
      ranks.erase(best);
      for (int changed = std::max(index - 1, 0); changed <= index; ++changed)
        ranks[changed] = rank_at(changed);
    }
    return parts;
  }

  void append(std::string_view typed, Tokens& tokens) const override {
    const std::string text =
        (adds_space_ && !typed.starts_with(' ') ? " " : "") + std::string(typed);
    for (const std::string& chunk : split_gpt2_chunks(text)) {
      if (count_of(tokens) > max_tokens) return;  // enough to be refused
      if (chunk.size() > max_text_bytes / 8)
        fail("The text has a run of {bytes} bytes without a break. Use a shorter one.",
             {{"bytes", chunk.size()}});
      std::size_t end = 0;
      for (const std::string& piece : merged(chunk)) {
        Token next = named(piece);
        const bool starts_word = end == 0;
        end += decode_utf8(piece).size();
        if (starts_word && next.label == "-" + bytes_of(piece)) next.label.erase(0, 1);
        name_character(next, chunk, end);
        tokens.push_back(std::move(next));
      }
    }
  }

  std::unordered_map<std::string, int> ranks_;  // of "left right"
  bool adds_space_;
};

}  // namespace

std::unique_ptr<Tokenizer> make_byte_pair_tokenizer(const TokenizerFiles& files) {
  if (files.file.is_null() && !exists(files.folder / "vocab.json")) return nullptr;
  return std::make_unique<BytePairs>(files);
}

}  // namespace permlens
