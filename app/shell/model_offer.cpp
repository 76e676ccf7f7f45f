#include "app/shell/model_offer.hpp"

#include "core/checkpoint/hub_cache.hpp"
#include "core/views/compare/compare.hpp"

namespace permlens {

void ModelOffer::add_to(Frame& frame, Tools& tools) {
  Session& session = frame.session;
  const auto shown =
      std::dynamic_pointer_cast<const ResultOf<CompareData>>(session.engine.result());
  if (!shown || !(*shown)[setting::compares_attention] || !shown->sentence().has_ids()) return;
  const Scheme& scheme =
      shown->data.scheme(is_decoder_ ? Scheme::Kind::decoder : Scheme::Kind::bert);
  if (scheme.real || (is_decoder_ && scheme.inputs != shown->tokens())) return;

  const Setting<std::string>& chosen =
      is_decoder_ ? setting::compared_decoder : setting::compared_bert;
  const char* id = is_decoder_ ? "offer decoder" : "offer bert";
  const Message kind = verbatim(is_decoder_ ? "GPT-2" : "BERT");
  const auto load = [this, &session, &chosen](const std::string& name, bool downloads) {
    const auto use = [this, asker = std::weak_ptr(session.open()),
                      &chosen](const LanguageModel& model) {
      cached_.reset();
      if (const auto open = asker.lock()) open->history.apply(edit::set(chosen, model.name));
    };
    session.models.load(chosen.key, name, downloads, use);
  };
  if (!session.platform.has_disk()) {
    tools.push_back(tool(
        frame.ui, {id, tr("Open a {model} folder…", {{"model", kind}})}, [&session, load](int) {
          session.choose_path(Choose::folder, "./",
                              [load](const Path& folder) { load(folder.string(), false); });
        }));
    return;
  }
  const PublishedModel& published = published_models[is_decoder_ ? 3 : 2];
  if (!cached_) {
    cached_.emplace();
    session.attempt([&] { cached_ = cached_models({is_decoder_ ? "gpt2" : "bert"}); });
  }
  const bool downloads = cached_->empty();
  const std::string name = downloads || std::ranges::count(*cached_, published.name) > 0
                               ? std::string(published.name)
                               : cached_->front();
  const Message label = downloads
                            ? tr("Download {model} ({megabytes} MB)",
                                 {{"model", kind}, {"megabytes", published.megabytes}})
                            : tr("Load {model}", {{"model", name.substr(name.find('/') + 1)}});
  tools.push_back(tool(frame.ui, {id, label, name, false, !session.jobs.is_busy(Models::lane)},
                       [load, name, downloads](int) { load(name, downloads); }));
}

}  // namespace permlens
