#include "core/model/language_model.hpp"

#include "core/base/json.hpp"
#include "core/base/platform.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/model/architectures.hpp"

namespace permlens {
namespace {

struct Location {
  Path folder;
  std::string name;
  std::string title;
};

Location locate(const std::string& name) {
  if (name == bundled_model) return {assets_folder() / "model", name, "bundled XLNet"};
  std::error_code problem;
  if (exists(Path(name), problem)) {
    // People often point at the weights themselves.
    const Path folder =
        canonical(is_directory(Path(name)) ? Path(name) : absolute(Path(name)).parent_path());
    return {folder, folder.string(), shown(folder.filename())};
  }
  if (const auto folder = find_cached_model(name))
    return {*folder, name, name.substr(name.find('/') + 1)};
  if (is_hub_name(name))
    fail(
        "{0} is neither a folder nor a downloaded model. To fetch it, run \"permlens download "
        "{0}\", or use the window's Model menu.",
        name);
  fail("There is no model folder \"{}\". Give a folder that holds config.json and the weights.",
       shown(name));
}

/// Early configurations name no type.
std::string type_of(const Config& config) {
  return config.text(
      "model_type", config.has("hidden_size") ? "bert" : (config.has("n_embd") ? "gpt2" : "xlnet"));
}

std::unique_ptr<Tokenizer> load_tokenizer(const Path& folder, const Config& config) {
  for (const char* file : {"spiece.model", "tokenizer.json"}) refuse_lfs_stub(folder / file);
  try {
    if (type_of(config) == "bert") return load_wordpiece_tokenizer(folder);
    if (type_of(config) == "gpt2") return load_byte_pair_tokenizer(folder);
    return load_xlnet_tokenizer(folder, config.flag("permlens_split_unknown", false));
  } catch (const Json::exception&) {
    fail("The tokenizer in {} is damaged, or is not of the kind that {} uses.", shown(folder),
         type_of(config));
  }
}

}  // namespace

const std::vector<std::string>& model_types() {
  static const std::vector<std::string> types{"xlnet", "bert", "gpt2"};
  return types;
}

LanguageModel load_language_model(const std::string& name, Progress& progress) {
  if (name == no_model) return {};
  const Location location = locate(name);
  const Path& folder = location.folder;
  if (!exists(folder / "config.json"))
    fail("{} has no config.json, so it is not a Hugging Face model folder.", shown(folder));
  const Config config(folder / "config.json");
  const auto type = std::ranges::find(model_types(), type_of(config));
  if (type == model_types().end())
    config.refuse("model_type", "permlens runs " + listed(model_types()));

  LanguageModel model{location.name, location.title, nullptr, load_tokenizer(folder, config)};
  Weights weights(folder, progress);
  model.network =
      std::array{load_xlnet, load_bert, load_gpt2}[type - model_types().begin()](config, weights);
  if (model.tokenizer && model.tokenizer->size() > model.network->info().vocabulary_size) {
    fail(
        "The tokenizer in {} has {} pieces, but the model has only {} embeddings. Use the "
        "tokenizer that the model was trained with.",
        shown(folder), model.tokenizer->size(), model.network->info().vocabulary_size);
  }
  return model;
}

LanguageModel load_language_model(const std::string& name) {
  Progress unwatched;
  return load_language_model(name, unwatched);
}

}  // namespace permlens
