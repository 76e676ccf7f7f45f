#include "core/text/tokenizer_files.hpp"

#include <algorithm>
#include <map>

#include "core/base/limits.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

Json object_in(const Path& file) {
  if (!exists(file)) return Json::object();
  // Python writes that for a model with no limit on its length.
  return parse_json_object(
      replaced(read_text_file(file, max_json_bytes), "\": Infinity", "\": 1e30"), shown(file));
}

/// The earliest files name no type.
std::string type_of_model(const Json& model) {
  if (model.contains("type")) return model["type"].get<std::string>();
  if (model.contains("merges")) return "BPE";
  return model.at("vocab").is_array() ? "Unigram" : "WordPiece";
}

/// `token` is a piece, or an object with the piece and its flags.
AddedToken added_token(const Json& token, std::optional<int> id, bool is_special) {
  const Json flags = token.is_object() ? token : Json{{"content", token}};
  is_special = flags.value("special", is_special);
  return {flags.at("content").get<std::string>(),
          id,
          is_special,
          flags.value("normalized", !is_special),
          flags.value("single_word", false),
          flags.value("lstrip", false),
          flags.value("rstrip", false)};
}

std::vector<AddedToken> special_tokens_in(const Json& settings) {
  std::vector<AddedToken> tokens;
  for (const auto& item : settings.items()) {
    const Json& value = item.value();
    if (item.key().ends_with("_token") && (value.is_string() || value.is_object()))
      tokens.push_back(added_token(value, std::nullopt, true));
    if (!item.key().ends_with("_special_tokens") || !value.is_structured()) continue;
    for (const Json& each : value) tokens.push_back(added_token(each, std::nullopt, true));
  }
  return tokens;
}

/// Without a class, the usual steps are assumed. The file must not speak against that.
void require_usual_steps(const Json& file, Algorithm algorithm) {
  const auto require = [&](const char* key, const Json& type) {
    const Json step = file.value(key, Json());
    if ((step.is_null() ? step : step.at("type")) == type) return;
    throw UnknownTokenizer(
        tr("Its tokenizer.json has an unusual \"{key}\", which counts only for some classes. Name "
           "the \"tokenizer_class\" in tokenizer_config.json: PreTrainedTokenizerFast follows the "
           "file.",
           {{"key", verbatim(key)}}));
  };
  if (algorithm == Algorithm::unigram) return;  // the published files differ among themselves
  const bool is_bert = algorithm == Algorithm::wordpiece;
  require("normalizer", is_bert ? Json("BertNormalizer") : Json());
  require("pre_tokenizer", is_bert ? "BertPreTokenizer" : "ByteLevel");
}

}  // namespace

TokenizerFiles::TokenizerFiles(Path place, const std::string& model_type, std::string named_class)
    : folder(std::move(place)), settings(object_in(folder / "tokenizer_config.json")) {
  static const std::map<std::string, Algorithm> by_class{
      {"BertTokenizer", Algorithm::wordpiece},       {"DistilBertTokenizer", Algorithm::wordpiece},
      {"MobileBertTokenizer", Algorithm::wordpiece}, {"ElectraTokenizer", Algorithm::wordpiece},
      {"GPT2Tokenizer", Algorithm::byte_pairs},      {"XLNetTokenizer", Algorithm::unigram}};
  static const std::map<std::string, Algorithm> by_model_type{{"bert", Algorithm::wordpiece},
                                                              {"gpt2", Algorithm::byte_pairs},
                                                              {"xlnet", Algorithm::unigram}};
  static const std::map<std::string, Algorithm> by_file{{"WordPiece", Algorithm::wordpiece},
                                                        {"BPE", Algorithm::byte_pairs},
                                                        {"Unigram", Algorithm::unigram},
                                                        {"WordLevel", Algorithm::word_level}};
  if (exists(folder / "tokenizer.json")) file = read_json_object(folder / "tokenizer.json");
  if (settings.contains("fast_tokenizer_files"))
    throw UnknownTokenizer(
        tr("Its tokenizer_config.json chooses another file with \"fast_tokenizer_files\", which "
           "permlens does not read."));
  if (!settings.contains("added_tokens_decoder")) {
    const Json older = object_in(folder / "special_tokens_map.json");
    // A list there adds to the settings' own.
    for (const auto& item : older.items())
      settings[(item.key().ends_with("_special_tokens") ? "more_" : "") + item.key()] =
          item.value();
  }
  if (settings["tokenizer_class"].is_string()) named_class = settings["tokenizer_class"];
  const std::string name = replaced(named_class, "TokenizerFast", "Tokenizer");
  const std::string type = file.is_null() ? "" : type_of_model(file.at("model"));
  follows_file = !file.is_null() && (name == "PreTrainedTokenizer" || name == "TokenizersBackend" ||
                                     (name.empty() && type == "WordLevel"));
  if (!file.is_null() && !by_file.contains(type)) refuse_part("model", type);
  if (!follows_file && !name.empty() && !by_class.contains(name))
    throw UnknownTokenizer(tr("Its tokenizer is a {name}, which permlens does not know.",
                              {{"name", excerpt(named_class)}}));
  algorithm = follows_file   ? by_file.at(type)
              : name.empty() ? by_model_type.at(model_type)
                             : by_class.at(name);
  // Blanks and separators are typed and written in the spelling of XLNet's own vocabularies.
  if (model_type == "xlnet" && algorithm != Algorithm::unigram &&
      algorithm != Algorithm::word_level)
    throw UnknownTokenizer(
        tr("Its tokenizer is of the type {type}, which permlens does not use with XLNet.",
           {{"type", verbatim(algorithm == Algorithm::wordpiece ? "WordPiece" : "BPE")}}));
  if (file.is_null() || follows_file) return;
  if (by_file.at(type) != algorithm)
    throw UnknownTokenizer(
        tr("Its tokenizer.json is of the type {type}, which {name} does not use. Name the right "
           "\"tokenizer_class\" in tokenizer_config.json.",
           {{"type", type}, {"name", name.empty() ? model_type : named_class}}));
  if (name.empty()) require_usual_steps(file, algorithm);
}

TokenizerFiles TokenizerFiles::in_memory(Json word_level, Json settings) {
  TokenizerFiles files;
  files.file = std::move(word_level);
  files.settings = std::move(settings);
  // With this key, no older file of added tokens is looked for.
  files.settings["added_tokens_decoder"] = Json::object();
  files.algorithm = Algorithm::word_level;
  files.follows_file = true;
  return files;
}

Json splitting_by(const char* pattern) {
  Json steps = Json::parse(R"({"type": "Sequence", "pretokenizers": [
    {"type": "WhitespaceSplit"}, {"type": "Split", "behavior": "Isolated", "invert": false}]})");
  steps["pretokenizers"][1]["pattern"]["Regex"] = pattern;
  return steps;
}

std::string TokenizerFiles::special(const char* role, const char* usual) const {
  const Json token = settings.value(role, Json());
  return token.is_null() ? usual : added_token(token, std::nullopt, true).content;
}

Json TokenizerFiles::setting(const char* name, const char* step, const char* key,
                             const Json& usual) const {
  if (!follows_file && !settings.value(name, Json()).is_null()) return settings[name];
  return file.contains(step) && file[step].contains(key) ? file[step][key] : usual;
}

std::vector<AddedToken> TokenizerFiles::added_tokens() const {
  const std::vector<AddedToken> named = special_tokens_in(settings);
  const auto is_named = [&](const std::string& piece) {
    return std::ranges::count(named, piece, &AddedToken::content) > 0;
  };
  std::map<int, AddedToken> by_id;
  const auto add = [&](const Json& token, int id, bool is_special) {
    by_id.insert_or_assign(id, added_token(token, id, is_special));
  };
  const bool has_list = settings.contains("added_tokens_decoder");
  if (!has_list) {
    const Json older = object_in(folder / "added_tokens.json");
    for (const auto& item : older.items())
      add(item.key(), item.value().get<int>(), is_named(item.key()));
  }
  if (file.contains("added_tokens") && (follows_file || !has_list)) {
    for (const Json& token : file["added_tokens"]) add(token, token.at("id").get<int>(), false);
  }
  if (has_list) {
    for (const auto& item : settings["added_tokens_decoder"].items())
      add(item.value(), parse_integer(item.key()).value_or(-1), false);
  }
  std::vector<AddedToken> tokens;
  tokens.reserve(by_id.size() + named.size());
  for (auto& [id, token] : by_id) {
    token.is_special = token.is_special || is_named(token.content);
    tokens.push_back(std::move(token));
  }
  tokens.insert(tokens.end(), named.begin(), named.end());
  return tokens;
}

void TokenizerFiles::require_of_model(const char* key, const Json& values) const {
  const Json& model = file.at("model");
  if (model.contains(key) && std::ranges::count(values, model[key]) == 0)
    refuse_part(key, model[key]);
}

void refuse_part(const char* key, const Json& value) {
  throw UnknownTokenizer(
      tr("Its tokenizer.json sets \"{key}\" to {value}, which permlens cannot follow.",
         {{"key", verbatim(key)},
          {"value", excerpt((value.contains("type") ? value["type"] : value).dump())}}));
}

std::vector<Json> steps_of(const Json& part, const char* key) {
  if (part.is_null()) return {};
  if (part.at("type") != "Sequence") return std::vector<Json>(1, part);
  std::vector<Json> steps;
  for (const Json& inner : part.at(key))
    std::ranges::move(steps_of(inner, key), std::back_inserter(steps));
  return steps;
}

}  // namespace permlens
