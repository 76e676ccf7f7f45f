#pragma once

#include "app/web/browser_text.hpp"
#include "core/draw/graphics.hpp"

namespace permlens {

/// Figures through the painters of page/painters.js. Its PDF is SVG pages, for the print dialog.
class BrowserGraphics final : public Graphics {
 public:
  explicit BrowserGraphics(Js host)
      : host_(std::move(host)),
        simplified_(host_["simplifiedType"]),
        traditional_(host_["traditionalType"]) {}

  [[nodiscard]] TextShaper& shaper(const Language& language) const override {
    return language.is_traditional() ? traditional_ : simplified_;
  }
  [[nodiscard]] CellImage rasterize(const Scene& scene, float scale) const override;
  [[nodiscard]] bool can_write(Format format) const override { return format != Format::tex; }
  [[nodiscard]] std::unique_ptr<PageWriter> writer(Format format, float scale) const override;

 private:
  /// Returns what the painter's `method` makes of the picture.
  [[nodiscard]] Js painted_bitmap(const Scene& scene, float scale, const char* method) const;

  Js host_;
  mutable BrowserShaper simplified_;
  mutable BrowserShaper traditional_;
};

}  // namespace permlens
