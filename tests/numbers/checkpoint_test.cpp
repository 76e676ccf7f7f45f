#include "core/base/half.hpp"
#include "tests/support/support.hpp"

namespace {

struct CopiedModel : TemporaryFolder {
  explicit CopiedModel(const std::string& name = "xlnet") { copy(fixture(name), path); }
  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string bytes = contents(path / file);
    REQUIRE(bytes.find(from) != std::string::npos);
    write_file(path / file, replaced(bytes, from, to));
  }
  LanguageModel load() const { return load_language_model(path.string()); }
};

}  // namespace

TEST_CASE("half floats convert exactly") {
  CHECK(float_from_half(0x3C00) == 1.0F);
  CHECK(float_from_half(0xC500) == -5.0F);
  CHECK(float_from_half(0x7BFF) == 65504.0F);
  CHECK(float_from_half(0x0001) == 0x1p-24F);
  CHECK(std::isinf(float_from_half(0xFC00)));
}

TEST_CASE("a broken model folder is refused with the cause") {
  const CopiedModel model;
  const Path weights = model / "model.safetensors";
  SECTION("Git LFS stub") {
    write_file(weights, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    CHECK_REFUSED(model.load(), "git lfs pull");
  }
  SECTION("cut short anywhere") {
    const std::string whole = contents(weights);
    for (const std::size_t size :
         {std::size_t{0}, std::size_t{5}, std::size_t{200}, whole.size() / 2, whole.size() - 1}) {
      write_file(weights, whole.substr(0, size));
      CHECK_REFUSED(model.load(), "partly downloaded");
    }
  }
  SECTION("another model's configuration") {
    model.edit("config.json", "\"d_inner\": 27", "\"d_inner\": 4000000");
    CHECK_REFUSED(model.load(), "layer.0.ff.layer_1.weight");
  }
  SECTION("a missing layer") {
    model.edit("config.json", "\"n_layer\": 3", "\"n_layer\": 4000000");
    CHECK_REFUSED(model.load(), "lack the tensor layer.3");
  }
  SECTION("an unsupported setting") {
    model.edit("config.json", "\"bi\"", "\"uni\"");
    CHECK_REFUSED(model.load(), "attn_type");
  }
  SECTION("a tokenizer larger than the embedding") {
    copy(fixture("../../assets/model/spiece.model"), model.path);
    CHECK_REFUSED(model.load(), "8000 pieces");
  }
  SECTION("no weights") {
    remove(weights);
    CHECK_REFUSED(model.load(), "model.safetensors");
  }
}

TEST_CASE(
    "a checkpoint with no language-model head has attention, and says why it has no predictions") {
  const CopiedModel model;
  model.edit("model.safetensors", "lm_loss.bias", "logits_.bias");
  const Outcome outcome = cli({"attend", "--model", model.path.string(), "--ids", "1,2", "--json"});
  const Json result = Json::parse(outcome.out);
  CHECK(result["content_attention"][0][0][0] == Json::parse("[1,0]"));
  CHECK(result["predictions"].is_null());
  CHECK_HAS(outcome.err, "no language-model head");
}
