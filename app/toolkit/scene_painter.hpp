#pragma once

#include "app/toolkit/atlas.hpp"

struct ImDrawList;

namespace permlens {

/// Replays a scene into a Dear ImGui draw list, snapped to whole pixels.
class ScenePainter {
 public:
  explicit ScenePainter(const Display& display) : display_(display), atlas_(display) {}
  ~ScenePainter();
  ScenePainter(const ScenePainter&) = delete;
  ScenePainter& operator=(const ScenePainter&) = delete;

  /// `scale` is in pixels a unit.
  void paint(ImDrawList& list, const Scene& scene, float scale);

 private:
  struct ImageTexture {
    std::shared_ptr<const CellImage> image;
    unsigned texture = 0;
    bool is_used = false;
  };

  void draw(const mark::Rectangle& shape);
  void draw(const mark::Hatch& hatch);
  void draw(const mark::Line& line);
  void draw(const mark::Text& text);
  void draw(const mark::Cells& cells);
  void draw(const mark::BeginClip& clip);
  void draw(const mark::EndClip& end);

  void replay(const Scene& scene);
  [[nodiscard]] Box snapped(const Box& box) const;
  void quad(const Box& target, const Box& source, Color color);
  void rounded(const Box& box, float radius, float stroke, Color color);

  const Display& display_;
  Atlas atlas_;
  std::vector<ImageTexture> images_;
  ImDrawList* list_ = nullptr;
  float scale_ = 1;
};

}  // namespace permlens
