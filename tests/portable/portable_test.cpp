// Links the numbers, the figures and the window's contents without Pango, Cairo, GLib, libcurl or
// GLFW, and draws every view with no threads: what another platform has to supply is all here.

#include <iostream>

#include "app/window/app.hpp"
#include "core/base/unicode.hpp"
#include "core/document/examples.hpp"

namespace permlens {
namespace {

class PlainText final : public ShapedText {
 public:
  PlainText(std::string line, Weight weight) : ShapedText(std::move(line), weight) {
    width_ = as_float(terminal_width(text_)) / 2;
  }
  GlyphImage rasterize(const Glyph&, float, float) const override { return {}; }
  float caret_at(int index) const override { return as_float(index) / 2; }
  int index_at(float) const override { return 0; }
  std::vector<Point> stretches(int, int) const override { return {}; }
};

class PlainShaper final : public TextShaper {
  std::shared_ptr<const ShapedText> shape_line(std::string text, Weight weight) override {
    return std::make_shared<PlainText>(std::move(text), weight);
  }
  std::vector<std::string> break_lines(const std::string& text, Weight, float) override {
    return {text};
  }
};

class BarePlatform final : public Platform, Graphics {
 public:
  const Graphics& graphics() const override { return *this; }
  Language system_language() const override { return {}; }
  Path state_folder() const override { return "portable-state"; }
  Path data_folder() const override { return "portable-state"; }
  void write_file(const Path&, std::string_view) override {}
  std::shared_ptr<const void> try_lock(const Path&) override { return nullptr; }
  bool has_file_dialog() const override { return false; }
  Task<std::optional<Path>> choose_path(Choose, Path, Progress&) override {
    co_return std::nullopt;
  }
  Task<> copy_image(std::string, Progress&) override { co_return; }
  Task<LanguageModel> load_model(std::string, bool, Progress&) override { co_return {}; }
  std::string page_text() const override { return ""; }

 private:
  TextShaper& shaper(const Language&) const override { return shaper_; }
  CellImage rasterize(const Scene&, float) const override { return {}; }
  std::unique_ptr<PageWriter> writer(Format, float) const override { return nullptr; }

  mutable PlainShaper shaper_;
};

}  // namespace
}  // namespace permlens

int main() {
  using namespace permlens;
  const LanguageModel model = load_language_model("bundled-en");
  const ImGuiSession imgui;
  const Display display;
  BarePlatform platform;
  App app(OpenDocument(opening_document(model)), model, {}, display, platform,
          JobQueue::Mode::slices);
  double time = 0;
  for (const std::string& figure : figure_names()) {
    app.session().set(setting::figure, figure);
    while (app.frame({}, time += 0.01) == 0 || app.session().jobs.is_busy())
      app.session().jobs.run_slices(std::chrono::milliseconds(4));
    const Result& result = *app.session().engine.result();
    if (result[setting::figure] == figure && result.trace() && app.scene().marks.size() > 150)
      continue;
    std::cerr << "The figure " << figure << " was not drawn.\n";
    return 1;
  }
}
