#include "core/charts/layer_graph.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace permlens {

Box LayerGraph::box(NodeId node) const {
  const float across = lanes_[node.lane];
  const float along = levels_[node.level];
  return Box::around(flow_ == Flow::upwards ? Point{across, along} : Point{along, across},
                     node_size_.x, node_size_.y);
}

std::vector<Point> LayerGraph::curve(NodeId from, NodeId to) const {
  const Point rim = direction() * node_size_ / 2.0F;
  const Point start = box(from).centre() + rim;
  const Point end = box(to).centre() - rim;
  const Point reach = direction() * glm::dot(end - start, direction()) * 0.55F;
  return {start, start + reach, end - reach, end};
}

float LayerGraph::distance_to_edge(Point point, NodeId from, NodeId to) const {
  constexpr int pieces = 12;
  const std::vector<Point> controls = curve(from, to);
  float nearest = glm::distance(point, controls[0]);
  Point last = controls[0];
  for (int piece = 1; piece <= pieces; ++piece) {
    std::vector<Point> mixes = controls;  // de Casteljau's steps
    for (int count = 3; count > 0; --count) {
      for (int index = 0; index < count; ++index)
        mixes[index] = glm::mix(mixes[index], mixes[index + 1], as_float(piece) / pieces);
    }
    const Point along = mixes[0] - last;
    const float share = glm::dot(point - last, along) / std::max(glm::dot(along, along), 1e-6F);
    nearest = std::min(nearest, glm::distance(point, last + along * std::clamp(share, 0.0F, 1.0F)));
    last = mixes[0];
  }
  return nearest;
}

void LayerGraph::draw_edge(Canvas& canvas, NodeId from, NodeId to, Color color, float width) const {
  canvas.scene.marks.emplace_back(mark::Line{curve(from, to), color, width, true});
}

void LayerGraph::draw_dashes(Canvas& canvas, NodeId from, NodeId to, Color color,
                             float width) const {
  const std::vector<Point> points = curve(from, to);
  draw_dashed_line(canvas, points.front(), points.back(), color, width);
}

void LayerGraph::draw_node(Canvas& canvas, NodeId node, const NodeLook& look) const {
  const Canvas::Silence silence(canvas);
  const Box place = box(node);
  canvas.plate(place, look.fill, look.border, std::min(7.0F, place.height / 2));
  const Style style{std::min(15.0F, place.height * 0.68F), look.ink, Weight::bold, Align::centre};
  canvas.text(place.inset(1, 0), look.label, style);
}

void draw_dashed_line(Canvas& canvas, Point from, Point to, Color color, float width) {
  const int dashes = std::max(1, static_cast<int>(glm::distance(from, to) / 7));
  const Point period = (to - from) / as_float(dashes);
  for (int dash = 0; dash < dashes; ++dash)
    canvas.line({from + period * (as_float(dash) + 0.2F), from + period * (as_float(dash) + 0.8F)},
                color, width);
}

std::vector<int> positions_to_show(const std::vector<int>& wanted, int centre, int size, int most) {
  std::vector<int> positions;
  const auto take = [&](int position) {
    if (position >= 0 && position < size && count_of(positions) < most &&
        std::ranges::count(positions, position) == 0)
      positions.push_back(position);
  };
  std::ranges::for_each(wanted, take);
  for (int distance = 0; distance < most; ++distance) {
    take(centre - distance);
    take(centre + distance);
  }
  return positions;
}

std::vector<LeakHop> hops_of(const Leak* leak) {
  std::vector<LeakHop> hops;
  for (int layer = 1; leak != nullptr && layer <= leak->layers(); ++layer) {
    const int index = leak->layers() - layer;
    hops.push_back({layer, leak->path[index + 1], leak->path[index], index == 0});
  }
  return hops;
}

std::vector<int> positions_on(const Leak* leak) {
  return leak != nullptr ? std::vector(leak->path.rbegin(), leak->path.rend() - 1)
                         : std::vector<int>();
}

}  // namespace permlens
