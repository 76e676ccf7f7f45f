#include "core/draw/graphics.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/limits.hpp"

namespace permlens {
namespace {

class PageByPageWriter final : public PageWriter {
 public:
  explicit PageByPageWriter(std::function<std::string(const Scene&)> encode)
      : encode_(std::move(encode)) {}
  void add(const Scene& page) override { bytes_ += encode_(page); }
  std::string finish() override { return std::move(bytes_); }

 private:
  std::function<std::string(const Scene&)> encode_;
  std::string bytes_;
};

}  // namespace

std::unique_ptr<PageWriter> page_by_page_writer(std::function<std::string(const Scene&)> encode) {
  return std::make_unique<PageByPageWriter>(std::move(encode));
}

Format format_of(const Path& file) {
  const std::string extension = file.extension().string();
  if (extension.empty()) {
    fail("\"{file}\" has no extension to tell the format. End it in one of: {extensions}.",
         {{"file", shown(file)}, {"extensions", "." + joined(all_names<Format>(), ", .")}});
  }
  const std::string name = ascii_lowercase(extension.substr(1));
  if (std::ranges::count(names_of<Format>, name) == 0) {
    fail("A figure cannot be saved as \"{extension}\". Use one of: {formats}.",
         {{"extension", excerpt(extension)}, {"formats", joined(all_names<Format>(), ", ")}});
  }
  return parse_name<Format>(name, extension);
}

void check_image_size(Point page, float scale) {
  const Point size{std::round(page.x * scale), std::round(page.y * scale)};
  if (size.x >= 1 && size.y >= 1 && size.x <= max_image_side && size.y <= max_image_side) return;
  fail(
      "At scale {scale} the picture would be about {width}×{height} pixels, and each side must be "
      "from 1 to {most}. Change the scale, or export SVG or PDF.",
      {{"scale", fmt::to_string(scale)},
       {"width", decimal(size.x, 0)},
       {"height", decimal(size.y, 0)},
       {"most", max_image_side}});
}

}  // namespace permlens
