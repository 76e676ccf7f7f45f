#pragma once

#include "core/draw/graphics.hpp"
#include "core/export/settings.hpp"
#include "core/views/result.hpp"

namespace permlens {

/// The pages that a snapshot's `frames` asks for. It computes what the snapshot lacks.
class Export {
 public:
  /// Throws at once if there is nothing to draw, or the format cannot hold it.
  Export(Snapshot snapshot, Format format, const Graphics& graphics, Language language = {});

  [[nodiscard]] int page_count() const { return count_of(pages_); }
  /// Pixels a unit: the setting, unless that is the default and would make a GIF huge.
  [[nodiscard]] float usual_scale() const;

  Task<Scene> page(int index, Progress& progress);
  /// The whole file.
  Task<std::string> bytes(float scale, Progress& progress);

 private:
  [[nodiscard]] Snapshot snapshot_for(int index) const;
  [[nodiscard]] Point smallest_size() const;
  [[nodiscard]] Scene worksheet_page(int index) const;

  Snapshot snapshot_;
  Format format_;
  const Graphics& graphics_;
  Language language_;
  std::vector<Settings> pages_;
  Work::Passes passes_;
};

}  // namespace permlens
