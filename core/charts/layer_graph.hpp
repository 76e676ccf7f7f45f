#pragma once

#include "core/draw/canvas.hpp"
#include "core/plm/leaks.hpp"

// A network with its layers unrolled: a lane for each state, and a level for each layer.

namespace permlens {

struct NodeId {
  int lane = 0;
  int level = 0;
};

struct NodeLook {
  Color fill;
  Color border;
  Color ink;
  std::string label;
};

class LayerGraph {
 public:
  enum class Flow { upwards, rightwards };

  /// `lanes` and `levels` are the nodes' centres across the flow and along it.
  LayerGraph(Flow flow, std::vector<float> lanes, std::vector<float> levels, Point node_size)
      : flow_(flow), lanes_(std::move(lanes)), levels_(std::move(levels)), node_size_(node_size) {}

  [[nodiscard]] Box box(NodeId node) const;
  /// How far a point is from the edge between two nodes.
  [[nodiscard]] float distance_to_edge(Point point, NodeId from, NodeId to) const;

  void draw_edge(Canvas& canvas, NodeId from, NodeId to, Color color, float width) const;
  /// Along one lane.
  void draw_dashes(Canvas& canvas, NodeId from, NodeId to, Color color, float width) const;
  void draw_node(Canvas& canvas, NodeId node, const NodeLook& look) const;

 private:
  [[nodiscard]] Point direction() const {
    return flow_ == Flow::upwards ? Point{0, -1} : Point{1, 0};
  }
  /// The four points of the curve from one node's rim to the other's.
  [[nodiscard]] std::vector<Point> curve(NodeId from, NodeId to) const;

  Flow flow_;
  std::vector<float> lanes_;
  std::vector<float> levels_;
  Point node_size_;
};

void draw_dashed_line(Canvas& canvas, Point from, Point to, Color color, float width);

/// The positions that most deserve a lane, best first: those `wanted`, then `centre` and its
/// neighbours.
std::vector<int> positions_to_show(const std::vector<int>& wanted, int centre, int size, int most);

/// In one layer, the row of position `to` reads the answer from the content state of `from`.
struct LeakHop {
  int layer = 0;  // from 1
  int from = 0;
  int to = 0;
  bool reaches_query = false;
};
/// From the answer on. None for null.
std::vector<LeakHop> hops_of(const Leak* leak);
/// The positions that those hops leave.
std::vector<int> positions_on(const Leak* leak);

}  // namespace permlens
