#include "core/analysis/snapshot.hpp"

#include <algorithm>

namespace permlens {
namespace {

int largest(const Snapshot& snapshot, int ModelInfo::*size) {
  int result = snapshot.model.network ? snapshot.model.network->info().*size : 1;
  for (const LanguageModel& other : snapshot.compared) {
    if (other.network && snapshot.view().figure == FigureKind::compare)
      result = std::max(result, other.network->info().*size);
  }
  return result;
}

}  // namespace

std::string Snapshot::why_not_run() const {
  if (size() == 0) return "The text is empty. Give a sentence.";
  if (document.sentence->input.kind == Input::Kind::length)
    return "Bare tokens have masks only. Give a sentence to see attention and predictions.";
  if (document.sentence->model != model.name) {
    return fmt::format("The model {} is not loaded, so there are masks only.",
                       shown(document.sentence->model));
  }
  return "With no model there are masks only. Choose a model to see attention and predictions.";
}

int Snapshot::layer_count() const { return largest(*this, &ModelInfo::layers); }
int Snapshot::head_count() const { return largest(*this, &ModelInfo::heads); }

int Snapshot::layer() const { return std::clamp(view().layer, 0, layer_count() - 1); }

int Snapshot::head() const {
  return model.network ? std::clamp(view().head, mean_of_heads, head_count() - 1) : 0;
}

int Snapshot::focus() const {
  if (view().row) return *view().row;
  return masks->targets().empty() ? 0 : masks->targets().back();
}

Snapshot snapshot_of(Document document, LanguageModel model) {
  Snapshot snapshot;
  snapshot.masks = std::make_shared<Masks>(masks_for(*document.sentence, document.plan));
  snapshot.document = std::move(document);
  snapshot.model = std::move(model);
  return snapshot;
}

}  // namespace permlens
