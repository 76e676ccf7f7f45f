#include "core/model/language_model.hpp"

#include <algorithm>

#include "core/base/platform.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/model/architectures.hpp"
#include "core/model/bundled.hpp"
#include "core/model/trained.hpp"

namespace permlens {
namespace {

struct Location {
  Path folder;
  std::string name;
  Message title;
};

Location locate(const std::string& name) {
  if (is_bundled(name)) return {assets_folder() / bundled_folder(name), name, bundled_title(name)};
  std::error_code problem;
  if (exists(Path(name), problem)) {
    // People often point at the weights themselves.
    Path folder =
        without_links(is_directory(Path(name)) ? Path(name) : absolute(Path(name)).parent_path());
    if (!folder.has_filename()) folder = folder.parent_path();
    return {folder, folder.string(), shown(folder.filename())};
  }
  if (const auto folder = find_cached_model(name))
    return {*folder, name, name.substr(name.find('/') + 1)};
  if (is_hub_name(name))
    fail(
        "{name} is neither a folder nor a downloaded model. To fetch it, run \"permlens download "
        "{name}\", or use the window's Model menu.",
        {{"name", name}});
  fail("There is no model folder \"{name}\". Give a folder that holds config.json and the weights.",
       {{"name", shown(name)}});
}

/// Early configurations name no type.
std::string type_of(const Config& config) {
  return config.text(
      "model_type", config.has("hidden_size") ? "bert" : (config.has("n_embd") ? "gpt2" : "xlnet"));
}

void add_tokenizer(LanguageModel& model, const Path& folder, const Config& config) {
  for (const char* file : tokenizer_file_names) refuse_lfs_stub(folder / file);
  try {
    model.tokenizer = load_tokenizer(folder, type_of(config), config.text("tokenizer_class", ""),
                                     config.flag("permlens_split_unknown", false));
  } catch (const UnknownTokenizer& cause) {
    model.why_no_tokenizer =
        sentences({tr("The model {model} takes token ids, but no text.", {{"model", model.title}}),
                   cause.message()});
  }
}

}  // namespace

bool is_in_every_copy(const std::string& name) {
  return is_bundled(name) || name == no_model || train::ModelName::is_one(name);
}

Message model_title(const std::string& name) {
  return train::ModelName::is_one(name) ? tr("Trained XLNet") : Message(shown(last_name(name)));
}

const std::vector<std::string>& model_types() {
  static const std::vector<std::string> types{"xlnet", "bert", "gpt2"};
  return types;
}

Task<LanguageModel> start_loading_model(std::string name, Progress& progress) {
  if (name == no_model) co_return LanguageModel();
  if (train::ModelName::is_one(name)) {
    auto training = train_again(name, progress);
    co_return co_await training;
  }
  const Location location = locate(name);
  const Path& folder = location.folder;
  if (is_bundled(location.name) && !has_bundled_model(location.name))
    fail("This copy of permlens does not hold the model {model}.", {{"model", location.name}});
  if (!exists(folder / "config.json"))
    fail("{folder} has no config.json, so it is not a Hugging Face model folder.",
         {{"folder", shown(folder)}});
  const Config config(folder / "config.json");
  const auto type = std::ranges::find(model_types(), type_of(config));
  if (type == model_types().end()) config.refuse_type(model_types());

  if (config.has("transformers_weights") &&
      config.text("transformers_weights", "") != weight_files[0])
    config.refuse("transformers_weights",
                  tr("Rename that file to model.safetensors, and remove the setting."));

  LanguageModel model{location.name, location.title};
  add_tokenizer(model, folder, config);
  co_await progress.pause();
  Weights weights(folder, progress);
  const auto load = std::array{load_xlnet, load_bert, load_gpt2}[type - model_types().begin()];
  model.network = co_await load(config, weights, progress);
  if (model.tokenizer && model.tokenizer->trained_size() > model.network->info().vocabulary_size) {
    fail(
        "The tokenizer in {folder} has {pieces} pieces, but the model has only {embeddings} "
        "embeddings. Use the tokenizer that the model was trained with.",
        {{"folder", shown(folder)},
         {"pieces", model.tokenizer->trained_size()},
         {"embeddings", model.network->info().vocabulary_size}});
  }
  co_return model;
}

LanguageModel load_language_model(const std::string& name) {
  Progress unwatched;
  return start_loading_model(name, unwatched).get();
}

}  // namespace permlens
