#include "app/session/models.hpp"

#include <algorithm>

#include "core/model/bundled.hpp"

namespace permlens {

Models::Models(LanguageModel first, JobQueue& jobs, Platform& platform)
    : jobs_(jobs), platform_(platform), models_{std::move(first)} {}

const LanguageModel& Models::reader_of(const std::string& text, const std::string& name) const {
  const LanguageModel& other = named(other_bundled_model(name));
  return reads_better(other, named(name), text) ? other : named(name);
}

void Models::keep_other_bundled(const std::string& name) {
  const std::string other = other_bundled_model(name);
  if (!is_bundled(name) || named(other).network || !has_bundled_model(other) ||
      std::ranges::count(preloaded_, other) > 0)
    return;
  preloaded_.push_back(other);
  jobs_.submit("other bundled model", {{}, [this, other](Progress& progress) -> Task<Delivery> {
                                         auto loading = start_loading_model(other, progress);
                                         const LanguageModel model = co_await loading;
                                         co_return [this, model] { keep(model); };
                                       }});
}

const LanguageModel& Models::named(const std::string& name) const {
  static const LanguageModel none;
  const auto found = std::ranges::find(models_, name, &LanguageModel::name);
  return found != models_.end() ? *found : none;
}

void Models::want(std::vector<std::string> names) {
  wanted_ = std::move(names);
  keep_other_bundled(wanted_.at(0));
  std::erase_if(tried_,
                [&](const std::string& name) { return std::ranges::count(wanted_, name) == 0; });
  if (!interrupted_.empty() && !jobs_.is_busy(lane)) {
    start(std::move(interrupted_.front()));
    interrupted_.pop_front();
  }
  for (const std::string& name : wanted_) {
    if (named(name).name == name || std::ranges::count(tried_, name) > 0 || jobs_.is_busy(lane))
      continue;
    tried_.push_back(name);
    start({.name = name});
  }
}

void Models::keep(const LanguageModel& model) {
  std::erase_if(models_, [&](const LanguageModel& kept) {
    return kept.name == model.name ||
           (!is_bundled(kept.name) && std::ranges::count(wanted_, kept.name) == 0);
  });
  models_.push_back(model);
}

void Models::load(std::string purpose, std::string name, bool downloads, Then then) {
  if (jobs_.is_busy(lane)) {
    std::erase(tried_, latest_.name);
    if (!latest_.purpose.empty()) interrupted_.push_back(latest_);
  }
  std::erase_if(interrupted_, [&](const Load& each) { return each.purpose == purpose; });
  start({std::move(purpose), std::move(name), downloads, std::move(then)});
}

void Models::start(Load wish) {
  latest_ = std::move(wish);
  const std::string& name = latest_.name;
  const bool downloads = latest_.downloads;
  const Message title = model_title(name);
  // A folder is read again, since its files may have changed.
  const bool is_known = named(name).name == name && !Path(name).is_absolute();
  jobs_.cancel(lane);
  jobs_.submit(lane, {downloads ? tr("Downloading {model}", {{"model", title}})
                                : tr("Loading {model}", {{"model", title}}),
                      [this, &platform = platform_, name, downloads, is_known, known = named(name),
                       then = latest_.then](Progress& progress) -> Task<Delivery> {
                        LanguageModel model = known;
                        if (!is_known) {
                          auto loading = platform.load_model(name, downloads, progress);
                          model = co_await loading;
                        }
                        if (!then) model.name = name;  // as the document spells it
                        co_return [this, model, next = then] {
                          keep(model);
                          if (next) next(model);
                        };
                      }});
}

}  // namespace permlens
