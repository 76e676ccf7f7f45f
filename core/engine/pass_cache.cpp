#include "core/engine/pass_cache.hpp"

#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr int most_cached_passes = 64;

}  // namespace

std::size_t PassCache::budget_for(const ModelInfo& info) {
  const std::size_t width = info.width;
  const std::size_t weights =
      width *
      (info.layers * (5 * width + 2 * std::size_t{1} * info.inner_width) + info.vocabulary_size);
  return std::clamp<std::size_t>(weights * sizeof(float) / 2, 24 * megabyte, 512 * megabyte);
}

std::size_t PassCache::bytes_of(const Trace& trace) {
  std::size_t bytes = static_cast<std::size_t>(trace.size()) * trace.size();  // its masks
  for (const auto& rows : trace.rows) {
    for (const auto& row : rows) bytes += row ? row->bytes() : 0;
  }
  return bytes;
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
  if (find(document, trace->model.get())) return;
  const std::size_t bytes = bytes_of(*trace);
  entries_.insert(entries_.begin(), {document.pass_inputs(), std::move(trace), bytes});
}

void PassCache::trim(const Trace& shown, std::size_t spare) {
  const std::size_t budget = budget_for(shown.model->info());
  int count = 0;
  for (; count < std::min(count_of(entries_), most_cached_passes); ++count) {
    const Trace& trace = *entries_[count].trace;
    if (&trace != &shown) spare += entries_[count].bytes;
    if (trace.memory && trace.memory != shown.memory) spare += bytes_of(*trace.memory);
    if (spare > budget) break;
  }
  entries_.resize(count);
}

}  // namespace permlens
