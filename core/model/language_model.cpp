#include "core/model/language_model.hpp"

#include "core/base/platform.hpp"
#include "core/model/architectures.hpp"

namespace permlens {
namespace {

Path find_folder(const std::string& name) {
  if (name == bundled_model) return assets_folder() / "model";
  std::error_code problem;
  Path folder = canonical(Path(name), problem);
  if (problem)
    fail("There is no model folder \"{}\". Give a folder that holds config.json and the weights.",
         shown(name));
  // People often point at the weights themselves.
  return is_directory(folder) ? folder : canonical(absolute(Path(name)).parent_path());
}

}  // namespace

LanguageModel load_language_model(const std::string& name, Progress& progress) {
  if (name == no_model) return {};
  const Path folder = find_folder(name);
  if (!exists(folder / "config.json"))
    fail("{} has no config.json, so it is not a Hugging Face model folder.", shown(folder));
  const Config config(folder / "config.json");
  if (config.text("model_type", "xlnet") != "xlnet")
    config.refuse("model_type", "permlens runs XLNet");

  LanguageModel model;
  model.name = name == bundled_model ? name : folder.string();
  model.title = name == bundled_model ? "bundled XLNet" : shown(folder.filename());
  if (exists(folder / "spiece.model")) {
    refuse_lfs_stub(folder / "spiece.model");
    model.tokenizer = load_xlnet_tokenizer(folder, config.flag("permlens_split_unknown", false));
  }
  Weights weights(folder, progress);
  model.network = load_xlnet(config, weights);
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
