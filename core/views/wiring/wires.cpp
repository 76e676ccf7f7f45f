#include "core/views/wiring/wires.hpp"

#include "core/charts/layer_graph.hpp"
#include "core/charts/what_if.hpp"

namespace permlens {
namespace {

constexpr int most_kept_positions = 24;
constexpr int most_attended_kept = 3;

/// The positions that a row reads, beside the memory.
std::vector<int> positions_read(const Snapshot& snapshot, RowAddress row) {
  return row.stream == Stream::query && snapshot.is_uniform_row(row.position)
             ? snapshot.masks().order().positions()
             : snapshot.masks().context(row.stream, row.position);
}

RowAddress root_of(const Snapshot& snapshot) {
  const int position = snapshot.focus();
  if (!snapshot.masks().is_target(position)) return {Stream::content, position};
  if (snapshot.has_order()) return {Stream::query, position};
  return {Stream::content,
          position - (snapshot.sentence().objective == Objective::next_token ? 1 : 0)};
}

std::optional<Leak> leak_to(const Snapshot& snapshot, RowAddress root) {
  if (root.stream != Stream::query ||
      (!snapshot.masks().is_custom() && !snapshot.is_uniform_row(root.position)))
    return std::nullopt;
  const std::vector<Leak> leaks =
      find_leaks(Masks(snapshot.masks().visibility(), {root.position}), snapshot.leak_options());
  return leaks.empty() ? std::nullopt : std::optional(leaks[0]);
}

std::vector<std::vector<bool>> states_reaching(const Snapshot& snapshot, RowAddress root,
                                               int layers) {
  std::vector reaches(layers + 1, std::vector<bool>(snapshot.size()));
  reaches[layers][root.position] = root.stream == Stream::content;
  // A content state reads itself, so whatever reaches the root does so from every level below.
  std::vector<RowAddress> readers{root};
  for (int level = layers - 1; level >= 0; --level) {
    reaches[level] = reaches[level + 1];
    for (const RowAddress reader : std::exchange(readers, {})) {
      for (const int source : positions_read(snapshot, reader)) {
        if (!reaches[level][source]) readers.push_back({Stream::content, source});
        reaches[level][source] = true;
      }
    }
  }
  return reaches;
}

std::vector<int> positions_to_keep(const Snapshot& snapshot, const Wires& wires) {
  std::vector<int> wanted{wires.root.position, snapshot.focus()};
  for (const int position : positions_on(wires.leak ? &*wires.leak : nullptr))
    wanted.push_back(position);
  std::vector<int> seen = positions_read(snapshot, wires.root);
  if (snapshot.trace()) {
    const std::vector<float> weights =
        flowing_attention(snapshot, *snapshot.trace(), wires.root, snapshot.layer());
    std::ranges::sort(seen, {}, [&](int position) {
      return std::pair(-weights[snapshot.trace()->memory_size() + position], position);
    });
    wanted.insert(wanted.end(), seen.begin(),
                  seen.begin() + std::min(count_of(seen), most_attended_kept));
  }
  return positions_to_show(wanted, wires.root.position, snapshot.size(), most_kept_positions);
}

Wires::Reading sum_reading(const Snapshot& snapshot, const Wires& wires, int layer, Stream stream,
                           bool only_paths) {
  const int count = count_of(wires.lanes);
  const int memory = count_of(snapshot.sentence().memory);
  std::vector<int> lane_of;  // by column
  for (int lane = 0; lane < count; ++lane) lane_of.resize(memory + wires.lanes[lane].end, lane);

  Wires::Reading reading{std::vector<int>(count), std::vector<int>(count * count),
                         std::vector<float>(count * count)};
  for (int position = 0; position < snapshot.size(); ++position) {
    if (!snapshot.masks().has_row(stream, position) ||
        (only_paths && !wires.can_reach_root(layer + 1, stream, {position, position + 1})))
      continue;
    const int reader = lane_of[memory + position];
    ++reading.rows[reader];
    if (memory > 0) reading.cells[reader * count] += memory;
    for (const int source : positions_read(snapshot, {stream, position}))
      ++reading.cells[reader * count + lane_of[memory + source]];
    if (!snapshot.trace()) continue;
    const std::vector<float> weights =
        flowing_attention(snapshot, *snapshot.trace(), {stream, position}, layer);
    for (int column = 0; column < count_of(weights); ++column)
      reading.weights[reader * count + lane_of[column]] += weights[column];
  }
  return reading;
}

}  // namespace

std::vector<Lane> lanes_keeping(std::vector<int> kept, const Snapshot& snapshot) {
  std::vector<Lane> lanes;
  if (const int memory = count_of(snapshot.sentence().memory); memory > 0)
    lanes.push_back({-memory, 0});
  std::ranges::sort(kept);
  int next = 0;
  for (const int position : kept) {
    if (next < position) lanes.push_back({next, position});
    lanes.push_back({position, next = position + 1});
  }
  if (next < snapshot.size()) lanes.push_back({next, snapshot.size()});
  return lanes;
}

std::optional<float> Wires::weight(int layer, Stream stream, Lane reader, Lane source) const {
  const Reading& reading = readings[layer][static_cast<int>(stream)];
  const auto index_of = [this](int position) {
    return static_cast<int>(std::ranges::lower_bound(lanes, position, {}, &Lane::first) -
                            lanes.begin());
  };
  int rows = 0;
  int cells = 0;
  float sum = 0;
  for (int from = index_of(reader.first); from < index_of(reader.end); ++from) {
    rows += reading.rows[from];
    for (int to = index_of(source.first); to < index_of(source.end); ++to) {
      cells += reading.cells[from * count_of(lanes) + to];
      sum += reading.weights[from * count_of(lanes) + to];
    }
  }
  return cells > 0 ? std::optional(sum / static_cast<float>(rows)) : std::nullopt;
}

bool Wires::can_reach_root(int level, Stream stream, Lane lane) const {
  if (stream == Stream::query) return root.stream == stream && lane.holds(root.position);
  if (lane.is_memory()) return level < layers;
  return std::count(reaches[level].begin() + lane.first, reaches[level].begin() + lane.end, true) >
         0;
}

std::vector<float> flowing_attention(const Snapshot& snapshot, const Trace& trace, RowAddress row,
                                     int layer) {
  const RowRecord& record = *trace.row(row.stream, row.position);
  const std::vector<HeadId> heads = heads_meant(snapshot, layer, snapshot.head());
  const float share = 1 / static_cast<float>(heads.size());
  std::vector<float> weights(trace.layout.columns);
  for (const HeadId head : heads) {
    if (snapshot.switched_off().has(head)) continue;
    const float* weight = record.weights(layer, head.head);
    for (const int column : record.read()) weights[column] += *weight++ * share;
  }
  return weights;
}

Task<Wires> trace_wires(const Snapshot& snapshot, bool only_paths, Progress& progress) {
  Wires wires;
  wires.root = root_of(snapshot);
  wires.leak = leak_to(snapshot, wires.root);
  // With no model to say, there are enough layers to show the leak.
  wires.layers = snapshot.can_run() ? snapshot.layer_count()
                                    : std::clamp(wires.leak ? wires.leak->layers() : 0, 3, 48);
  if (wires.leak && wires.leak->layers() > wires.layers) wires.leak.reset();
  wires.reaches = states_reaching(snapshot, wires.root, wires.layers);
  wires.kept = positions_to_keep(snapshot, wires);
  wires.lanes = lanes_keeping(wires.kept, snapshot);
  for (int layer = 0; layer < wires.layers; ++layer) {
    auto& readings = wires.readings.emplace_back();
    for (const Stream stream : snapshot.streams())
      readings[static_cast<int>(stream)] = sum_reading(snapshot, wires, layer, stream, only_paths);
    co_await progress.pause();
  }
  co_return wires;
}

}  // namespace permlens
