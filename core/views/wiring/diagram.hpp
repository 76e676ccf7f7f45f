#pragma once

#include "core/views/wiring/wiring.hpp"

namespace permlens {

/// Some levels of the network in a box, with as many lanes as fit and the other positions folded.
class WiringDiagram {
 public:
  /// `levels` rise, from 0 for the input. With `only`, it is that stream's attention in one layer.
  WiringDiagram(const Canvas& canvas, const Box& room, const Snapshot& snapshot, const Wires& wires,
                std::vector<int> levels, std::optional<Stream> only = std::nullopt);

  /// A number for every edge that there could be, so that each can glide. 0 is no edge.
  [[nodiscard]] std::vector<float> edge_strengths() const;
  void draw(Canvas& canvas, std::span<const float> strengths) const;

  [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }
  /// The room's share of a lane, over the whole height.
  [[nodiscard]] Box lane_box(int lane) const { return room_.column(lane, count_of(lanes_)); }
  /// `level` is an index into the levels.
  [[nodiscard]] Box state_box(Stream stream, int lane, int level) const {
    return graph_.box(node(stream, lane, level));
  }

 private:
  struct Edge {
    int level = 0;  // the lower one's index
    Stream stream = Stream::content;
    int reader = 0;
    int source = 0;
    std::optional<float> weight;
  };

  [[nodiscard]] LayerGraph lay_out(float lowest_node) const;
  [[nodiscard]] std::vector<Edge> possible_edges() const;
  [[nodiscard]] NodeId node(Stream stream, int lane, int level) const {
    return {lane * count_of(snapshot_.streams()) + static_cast<int>(stream), level};
  }
  [[nodiscard]] int lane_of(int position) const;
  [[nodiscard]] bool has_state(Stream stream, int lane) const;
  [[nodiscard]] bool is_followed(Stream stream, int lane) const;
  [[nodiscard]] bool is_lit(Stream stream, int lane, int level) const;
  [[nodiscard]] std::string state_label(Stream stream, int lane, int level) const;
  [[nodiscard]] Hit explain_state(Stream stream, int lane, int level) const;
  [[nodiscard]] Hit explain_nearest_edge(Point point) const;

  void draw_edges(Canvas& canvas, std::span<const float> strengths) const;
  void draw_carried(Canvas& canvas) const;
  void draw_leak(Canvas& canvas) const;

  Box room_;
  const Snapshot& snapshot_;
  const Wires& wires_;
  std::vector<int> levels_;
  std::optional<Stream> only_;
  std::vector<Lane> lanes_;
  LayerGraph graph_;
  std::vector<Edge> edges_;
};

}  // namespace permlens
