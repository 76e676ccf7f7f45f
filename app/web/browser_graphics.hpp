#pragma once

#include "app/web/browser_text.hpp"
#include "core/draw/graphics.hpp"

namespace permlens {

/// Figures through the painters of page/painters.js. Its PDF is SVG pages, for the print dialog.
class BrowserGraphics final : public Graphics {
 public:
  explicit BrowserGraphics(Js host) : host_(std::move(host)), shaper_(host_["type"]) {}

  [[nodiscard]] TextShaper& shaper() const override { return shaper_; }
  [[nodiscard]] CellImage rasterize(const Scene& scene, float scale) const override;
  [[nodiscard]] bool can_write(Format format) const override { return format != Format::tex; }
  [[nodiscard]] std::unique_ptr<PageWriter> writer(Format format, float scale) const override;

 private:
  /// Returns what the painter's `method` makes of the picture.
  [[nodiscard]] Js painted_bitmap(const Scene& scene, float scale, const char* method) const;

  Js host_;
  mutable BrowserShaper shaper_;
};

}  // namespace permlens
