#include "app/gui/session.hpp"

#include "core/checkpoint/download.hpp"

namespace permlens {
namespace {

/// The models that a document calls for: its own, and those of the Compare view.
std::vector<std::string> wanted_models(const Document& document) {
  std::vector<std::string> names{document.sentence->model};
  for (const std::string& name : document.view.compared_models) {
    if (!name.empty() && document.view.figure == FigureKind::compare) names.push_back(name);
  }
  return names;
}

/// As much of the input as another model can take.
Input adapted(Input input, const LanguageModel& model) {
  input.segments.clear();
  input.special_tokens.reset();
  if (model.network && !model.network->info().has_query_stream()) input.memory.clear();
  if (model.network && !model.tokenizer && input.kind != Input::Kind::length) {
    return {Input::Kind::ids, "",
            Order::left_to_right(std::min(5, model.network->info().vocabulary_size)).positions()};
  }
  return model.tokenizer && input.kind == Input::Kind::ids ? Input{} : input;
}

}  // namespace

Session::Session(Document document, LanguageModel model, const Desktop& desktop)
    : history(std::move(document)),
      errands(desktop.wake),
      models_{std::move(model)},
      engine_(desktop.wake),
      loader_(desktop.wake) {
  update();
}

const LanguageModel& Session::loaded(const std::string& name) const {
  static const LanguageModel none;
  const auto found = std::ranges::find(models_, name, &LanguageModel::name);
  return found != models_.end() ? *found : none;
}

void Session::update() {
  attempt([&] { loader_.deliver(); });
  attempt([&] { errands.deliver(); });
  // Undo, or an opened document, may call for a model that is not in memory. Each gets one try.
  const std::vector<std::string> wanted = wanted_models(document());
  std::erase_if(tried_,
                [&](const std::string& name) { return std::ranges::count(wanted, name) == 0; });
  for (const std::string& name : wanted) {
    if (loaded(name).name == name || std::ranges::count(tried_, name) > 0 || loader_.is_busy())
      continue;
    tried_.push_back(name);
    load(name, false, {});
  }
  const auto& compared = document().view.compared_models;
  attempt([&] { engine_.update(document(), model(), {loaded(compared[0]), loaded(compared[1])}); });
}

bool Session::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    tell("There is not enough memory. Use a shorter text or a smaller model.", true);
  } catch (const std::exception& error) {
    tell(error.what(), true);
  }
  return false;
}

void Session::tell(std::string text, bool is_error) {
  message = {std::move(text), is_error, message.serial + 1};
}

void Session::apply(const Action& action) {
  attempt([&] { history.apply(action); });
}

void Session::change_view(const std::function<void(View&)>& change) {
  View view = document().view;
  change(view);
  apply(action::SetView{std::move(view)});
}

void Session::change_input(const std::function<void(Input&)>& change, bool is_preview) {
  const bool worked = attempt([&] {
    Input input = history.settled().sentence->input;
    change(input);
    const action::SetSentence set{read_sentence(model(), std::move(input))};
    is_preview ? history.preview(set) : history.apply(set);
  });
  if (worked && message.is_error) message.text.clear();
}

void Session::load(const std::string& name, bool downloads,
                   std::function<void(const LanguageModel&)> then) {
  loader_.cancel();
  loading_ = (downloads ? "Downloading " : "Loading ") + shown(Path(name).filename());
  message.text.clear();
  loader_.submit([this, name, downloads, known = loaded(name),
                  then = std::move(then)](Progress& progress) -> Worker::Delivery {
    if (downloads) download_model(name, model_types(), progress);
    // A folder is read again, since its files may have changed.
    const bool is_known = known.name == name && !Path(name).is_absolute();
    return [this, then, name,
            model = is_known ? known : load_language_model(name, progress)]() mutable {
      if (!then) model.name = name;  // as the document spells it
      const std::vector<std::string> wanted = wanted_models(document());
      std::erase_if(models_, [&](const LanguageModel& kept) {
        return kept.name == model.name || std::ranges::count(wanted, kept.name) == 0;
      });
      models_.push_back(model);
      if (then) then(model);
    };
  });
}

void Session::switch_model(const std::string& name, bool downloads) {
  load(name, downloads, [this](const LanguageModel& model) {
    history.apply(
        action::SetSentence{read_sentence(model, adapted(document().sentence->input, model))});
    if (model.network && !model.tokenizer)
      tell("This model has no tokenizer, so the sentence box takes token ids.");
  });
}

void Session::add_compared_model(int slot, const std::string& name, bool downloads) {
  load(name, downloads, [this, slot](const LanguageModel& model) {
    change_view([&](View& view) {
      view.compared_models.at(slot) = model.name;
      view.compares_attention = true;
    });
  });
}

}  // namespace permlens
