#include "core/model/trained.hpp"

#include <bit>

#include "core/base/json.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/config.hpp"
#include "core/checkpoint/weights.hpp"
#include "core/model/architectures.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {
namespace {

Json config_of(const train::Trainer& trainer) {
  const train::Sizes& sizes = trainer.layout().sizes;
  const train::Recipe& recipe = trainer.recipe();
  return {
      {"architectures", {"XLNetLMHeadModel"}},
      {"model_type", "xlnet"},
      {"vocab_size", sizes.vocabulary},
      {"n_layer", sizes.layers},
      {"d_model", sizes.width},
      {"n_head", sizes.heads},
      {"d_head", sizes.head_width()},
      {"d_inner", sizes.inner_width},
      {"ff_activation", "relu"},
      {"layer_norm_eps", train::LayerNorm::epsilon},
      {"dropout", 0.0},
      {"pad_token_id", 3},
      {training_key,
       {{"scheme", name_of(recipe.scheme)}, {"steps", trainer.steps()}, {"seed", recipe.seed}}}};
}

Json tokenizer_of(const train::Corpus& corpus) {
  Json file = Json::parse(R"({"version": "1.0", "added_tokens": [],
    "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFC"}, {"type": "Lowercase"}]},
    "model": {"type": "WordLevel", "unk_token": "<unk>"}})");
  file["pre_tokenizer"] = splitting_by(word_pattern);
  for (int id = 0; id < count_of(corpus.words); ++id) {
    file["model"]["vocab"][corpus.words[id]] = id;
    if (id < count_of(train::Corpus::reserved))
      file["added_tokens"].push_back({{"id", id},
                                      {"content", corpus.words[id]},
                                      {"special", true},
                                      {"normalized", false},
                                      {"single_word", false},
                                      {"lstrip", false},
                                      {"rstrip", false}});
  }
  return file;
}

/// The safetensors format is the header's length, the header, and all numbers.
std::string safetensors_of(const train::Trainer& trainer) {
  Json header{{"__metadata__", {{"format", "pt"}}}};
  std::string numbers;
  const auto add = [&](const std::string& name, const Shape& shape,
                       const std::vector<float>& values) {
    const std::size_t start = numbers.size();
    numbers.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    header[name] = {{"dtype", "F32"}, {"shape", shape}, {"data_offsets", {start, numbers.size()}}};
  };
  const train::Layout& layout = trainer.layout();
  for (const train::Tensor& tensor : layout.all)
    add(tensor.name, tensor.shape, trainer.parameters().values.stored(tensor));
  // Single sentences teach nothing about segments, so that term is 0.
  const std::vector<float> zeros(layout.sizes.width);
  for (const train::LayerTensors& layer : layout.layers) {
    const std::string prefix = replaced(layer.content_bias.name, "r_w_bias", "");
    add(prefix + "r_s_bias", layer.content_bias.shape, zeros);
    add(prefix + "seg_embed", {2, layout.sizes.heads, layout.sizes.head_width()},
        std::vector<float>(2 * zeros.size()));
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const auto length = std::bit_cast<std::array<char, 8>>(std::uint64_t{text.size()});
  return std::string(length.begin(), length.end()) + text + numbers;
}

}  // namespace

Message scheme_name(train::Scheme scheme) {
  return std::array{tr("Left to right (GPT)"), tr("Random orders (XLNet)"),
                    tr("Hide only the diagonal"), tr("Your mask")}[static_cast<int>(scheme)];
}

LanguageModel trained_model(const train::Trainer& trainer) {
  const Json config = config_of(trainer);
  const Json tokenizer = tokenizer_of(trainer.corpus());
  const Json settings{{"tokenizer_class", "PreTrainedTokenizerFast"},
                      {"unk_token", "<unk>"},
                      {"cls_token", "<cls>"},
                      {"sep_token", "<sep>"},
                      {"pad_token", "<pad>"},
                      {"mask_token", "<mask>"}};
  const std::string tensors = safetensors_of(trainer);

  LanguageModel model{train::ModelName{trainer.recipe(), trainer.steps()}.text()};
  model.title = model_title(model.name);
  Progress unwatched;
  Weights weights = Weights::in_memory(tensors, unwatched);
  model.network = load_xlnet(Config::in_memory(config), weights, unwatched).get();
  model.tokenizer = make_word_level_tokenizer(TokenizerFiles::in_memory(tokenizer, settings));
  model.files = std::make_shared<const std::vector<ZipEntry>>(
      std::vector<ZipEntry>{{"config.json", config.dump(2) + "\n"},
                            {"model.safetensors", tensors},
                            {"tokenizer.json", tokenizer.dump() + "\n"},
                            {"tokenizer_config.json", settings.dump(2) + "\n"}});
  return model;
}

Task<LanguageModel> train_again(std::string name, Progress& progress) {
  const train::ModelName parsed = train::ModelName::parse(name);
  train::Trainer trainer(parsed.recipe, parsed.recipe.read_corpus());
  co_await trainer.train_until(parsed.steps, progress);
  co_return trained_model(trainer);
}

void check_folder_for_model(const Path& folder) {
  std::error_code absent;
  if (!exists(folder, absent) || (is_directory(folder) && is_empty(folder))) return;
  if (!exists(folder / "config.json", absent) || !Config(folder / "config.json").has(training_key))
    fail(
        "{folder} exists, and holds no model that permlens trained. Choose a new name for the "
        "folder.",
        {{"folder", shown(folder)}});
}

}  // namespace permlens
