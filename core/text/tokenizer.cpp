#include "core/text/tokenizer.hpp"

#include <algorithm>

#include "core/base/strings.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {

Tokenizer::Roles Tokenizer::roles_in(const TokenizerFiles& files) {
  const bool is_bert = files.algorithm == Algorithm::wordpiece;
  Roles roles{files.special("unk_token", is_bert ? "[UNK]" : "<unk>"),
              files.special("sep_token", is_bert ? "[SEP]" : "<sep>"),
              files.special("cls_token", is_bert ? "[CLS]" : "<cls>"),
              files.special("mask_token", is_bert ? "[MASK]" : "<mask>")};
  if (files.algorithm == Algorithm::byte_pairs) {
    roles.unknown.clear();  // every text can be spelled in bytes
  } else if (files.algorithm == Algorithm::unigram && !files.file.is_null()) {
    const Json& model = files.file.at("model");
    roles.unknown = model.at("vocab").at(model.value("unk_id", std::size_t{0})).at(0);
  } else if (files.follows_file) {
    roles.unknown = files.file.at("model").at("unk_token");
  }
  return roles;
}

void Tokenizer::add_tokens(const TokenizerFiles& files, const Usual& usual) {
  trained_size_ = size();
  const bool spells_out = files.settings.value("split_special_tokens", Json()) == true;
  for (const AddedToken& added : files.added_tokens())
    add_token(added, !added.is_special || !spells_out);
  if (files.follows_file && files.algorithm != Algorithm::word_level)
    return read_template(files.file.value("post_processor", Json()));
  for (const std::string& piece : usual.special_tokens) {
    if (find(piece)) add_token({piece}, !spells_out);
  }
  before_ = usual.before;
  after_ = usual.after;
  if (files.algorithm == Algorithm::byte_pairs && !files.file.is_null())
    read_template(files.file.value("post_processor", Json()));
}

void Tokenizer::add_token(AddedToken added, bool is_recognised) {
  if (!is_special_.emplace(added.content, added.is_special).second) return;
  if (added.id && !find(added.content)) {
    // transformers would give it the next free id instead, and with that another embedding.
    if (added.id != size())
      throw UnknownTokenizer(
          tr("Its added token \"{piece}\" has the id {id}, but the next free id is {next}.",
             {{"piece", excerpt(added.content)}, {"id", *added.id}, {"next", size()}}));
    vocabulary_.add(size(), added.content);
  }
  if (!is_recognised) return;
  added.id = find(added.content);
  if (added.id && added.is_normalized) added.content = normalizer_(added.content);
  (added.is_normalized ? in_normalized_text_ : in_typed_text_).push_back(std::move(added));
}

void Tokenizer::read_template(const Json& processor) {
  for (const Json& step : steps_of(processor, "processors")) {
    if (step.at("type") == "BertProcessing" || step["type"] == "RobertaProcessing") {
      before_.push_back(step.at("cls").at(0));
      after_.push_back(step.at("sep").at(0));
    } else if (step["type"] == "TemplateProcessing") {
      auto* side = &before_;
      for (const Json& part : step.at("single")) {
        if (part.contains("Sequence")) {
          side = &after_;
          continue;
        }
        const auto name = part.at("SpecialToken").at("id").get<std::string>();
        for (const Json& id : step.at("special_tokens").at(name).at("ids")) {
          if (id < 0 || id >= size()) refuse_part("post_processor", step);
          side->push_back(vocabulary_.piece(id));
        }
      }
    } else if (step["type"] != "ByteLevel") {
      refuse_part("post_processor", step);
    }
  }
}

Token Tokenizer::token_of(const AddedToken& added) const {
  if (!added.id)
    fail("The tokenizer names the special token {piece}, but gives it no id.",
         {{"piece", excerpt(added.content)}});
  return token(*added.id);
}

Tokens Tokenizer::encode(std::string_view text) const {
  Tokens tokens;
  for (const TextPart& part : split_at_added(text, in_typed_text_))
    part.added != nullptr ? tokens.push_back(token_of(*part.added))
                          : append_typed(part.text, tokens);
  return tokens;
}

void Tokenizer::append_typed(std::string_view text, Tokens& tokens) const {
  const std::string normal = normalizer_(text);
  for (const TextPart& part : split_at_added(normal, in_normalized_text_))
    part.added != nullptr ? tokens.push_back(token_of(*part.added)) : append(part.text, tokens);
}

Tokens Tokenizer::with_special_tokens(Tokens tokens) const {
  Tokens whole;
  for (const std::string& piece : before_) whole.push_back(named(piece));
  std::ranges::move(tokens, std::back_inserter(whole));
  for (const std::string& piece : after_) whole.push_back(named(piece));
  return whole;
}

Token Tokenizer::ordinary_token(int id) const {
  return {id, vocabulary_.piece(id), vocabulary_.piece(id)};
}

Token Tokenizer::unknown(const std::string& piece, const std::string& label) const {
  return {vocabulary_.id(roles_.unknown), piece, label, Token::Kind::unknown};
}

Token Tokenizer::token(int id) const {
  const std::string& piece = vocabulary_.piece(id);
  if (piece.empty()) return numbered_token(id, id);
  const auto added = is_special_.find(piece);
  if (added == is_special_.end()) return ordinary_token(id);
  Token result{id, piece, piece, added->second ? Token::Kind::special : Token::Kind::ordinary};
  if (piece == roles_.unknown) result.kind = Token::Kind::unknown;
  if (piece == roles_.mask) result.kind = Token::Kind::mask;
  if (piece == roles_.separator || piece == roles_.classifier) result.kind = Token::Kind::separator;
  return result;
}

std::unique_ptr<Tokenizer> load_tokenizer(const Path& folder, const std::string& model_type,
                                          const std::string& named_class, bool split_unknown) {
  try {
    const TokenizerFiles files(folder, model_type, named_class);
    switch (files.algorithm) {
      case Algorithm::wordpiece:
        return make_wordpiece_tokenizer(files);
      case Algorithm::byte_pairs:
        return make_byte_pair_tokenizer(files);
      case Algorithm::word_level:
        return make_word_level_tokenizer(files);
      case Algorithm::unigram:
        break;
    }
    return make_unigram_tokenizer(files, split_unknown);
  } catch (const Json::exception&) {
    throw UnknownTokenizer(
        tr("Its tokenizer is damaged, or has a form that permlens does not know."));
  }
}

}  // namespace permlens
