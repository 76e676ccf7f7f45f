#pragma once

#include "core/base/zip.hpp"
#include "core/draw/graphics.hpp"
#include "core/slides/layout.hpp"

namespace permlens {

/// Writes a .pptx whose titles, captions and notes are text that can be edited.
class PowerPoint {
 public:
  struct Picture {
    Box box;
    std::string svg;
    /// It is for a reader that takes no SVG, and is finished only after the next slide is drawn.
    std::unique_ptr<PageWriter> png;
    std::string description;
  };

  /// Lengths are in a slide's units.
  PowerPoint(Point size, const Theme& theme, std::string title)
      : size_(size), theme_(theme), title_(std::move(title)) {}

  void add(const SlidePage& page, const std::string& notes, const Language& language,
           std::optional<Picture> picture);
  /// The file's bytes.
  std::string finish();

 private:
  /// A link from one part to another: the last word of its type, and its target.
  using Links = std::vector<std::pair<std::string, std::string>>;

  /// The links get the ids rId1, rId2 and so on.
  void add_part(const std::string& name, const std::string& type, const std::string& xml,
                const Links& links);
  void add_masters();
  void finish_png();

  Point size_;
  const Theme& theme_;
  std::string title_;
  int slides_ = 0;
  std::string content_types_;
  std::vector<ZipEntry> entries_;
  std::string png_name_;
  std::unique_ptr<PageWriter> png_;
};

}  // namespace permlens
