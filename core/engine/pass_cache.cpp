#include "core/engine/pass_cache.hpp"

#include <unordered_set>

#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr int most_cached_passes = 64;

/// Of the rows that are not among those `counted`, to which it adds them.
std::size_t further_bytes(const Trace& trace, std::unordered_set<const void*>& counted) {
  if (!counted.insert(&trace).second) return 0;
  std::size_t bytes = static_cast<std::size_t>(trace.size()) * trace.size();  // its masks
  for (const auto& rows : trace.rows) {
    for (const auto& row : rows)
      bytes += row && counted.insert(row.get()).second ? row->bytes() : 0;
  }
  return bytes + (trace.memory ? further_bytes(*trace.memory, counted) : 0);
}

}  // namespace

std::size_t PassCache::budget_for(const ModelInfo& info) {
  const std::size_t width = info.width;
  const std::size_t weights =
      width *
      (info.layers * (5 * width + 2 * std::size_t{1} * info.inner_width) + info.vocabulary_size);
  return std::clamp<std::size_t>(weights * sizeof(float) / 2, 24 * megabyte, 512 * megabyte);
}

std::size_t PassCache::bytes_of(const Trace& trace) {
  std::unordered_set<const void*> counted{trace.memory.get()};
  return further_bytes(trace, counted);
}

std::shared_ptr<const Trace> PassCache::find(const Document& document, const Model* model) {
  const Document inputs = document.pass_inputs();
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.trace->model.get() == model && entry.inputs == inputs;
  });
  if (found == entries_.end()) return nullptr;
  std::rotate(entries_.begin(), found, found + 1);
  return entries_[0].trace;
}

void PassCache::keep(const Document& document, std::shared_ptr<const Trace> trace) {
  if (!find(document, trace->model.get()))
    entries_.insert(entries_.begin(), {document.pass_inputs(), std::move(trace)});
}

void PassCache::trim(const Trace& shown, std::size_t spare) {
  std::unordered_set<const void*> counted;
  further_bytes(shown, counted);
  const std::size_t budget = budget_for(shown.model->info());
  int count = 0;
  for (; count < std::min(count_of(entries_), most_cached_passes); ++count) {
    spare += further_bytes(*entries_[count].trace, counted);
    if (spare > budget) break;
  }
  entries_.resize(count);
}

}  // namespace permlens
