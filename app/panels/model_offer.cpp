#include "app/panels/model_offer.hpp"

#include "core/checkpoint/hub_cache.hpp"
#include "core/views/compare/compare.hpp"

namespace permlens {

void ModelOffer::draw(Frame& frame, const Box& place) {
  Session& session = frame.session;
  const PublishedModel& published = published_models[is_decoder_ ? 3 : 2];
  if (!cached_)
    session.attempt([&] { cached_.emplace() = cached_models({is_decoder_ ? "gpt2" : "bert"}); });
  const bool downloads = cached_->empty();
  const std::string name = downloads || std::ranges::count(*cached_, published.name) > 0
                               ? std::string(published.name)
                               : cached_->front();
  const Message label = downloads
                            ? tr("Download {model} ({megabytes} MB)",
                                 {{"model", verbatim(is_decoder_ ? "GPT-2" : "BERT")},
                                  {"megabytes", published.megabytes}})
                            : tr("Load {model}", {{"model", name.substr(name.find('/') + 1)}});
  if (!button(frame.ui, is_decoder_ ? "offer decoder" : "offer bert", place, label,
              {name, false, !session.jobs.is_busy(Models::lane)}))
    return;
  session.models.load(name, downloads, [this, &session](const LanguageModel& model) {
    cached_.reset();
    session.set(is_decoder_ ? setting::compared_decoder : setting::compared_bert, model.name);
  });
}

}  // namespace permlens
