#include "app/gui/session.hpp"

namespace permlens {

Session::Session(Document document, LanguageModel model, const Desktop& desktop)
    : history(std::move(document)),
      errands(desktop.wake),
      models_{std::move(model)},
      engine_(desktop.wake),
      loader_(desktop.wake) {
  update();
}

const LanguageModel& Session::model() const {
  static const LanguageModel none;
  const auto found = std::ranges::find(models_, document().sentence->model, &LanguageModel::name);
  return found != models_.end() ? *found : none;
}

void Session::update() {
  attempt([&] { loader_.deliver(); });
  attempt([&] { errands.deliver(); });
  // Undo, or an opened document, may call for a model that is not in memory.
  const std::string wanted = document().sentence->model;
  if (wanted != requested_model_ && model().name != wanted) load(wanted, {});
  requested_model_ = wanted;
  attempt([&] { engine_.update(document(), model()); });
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

void Session::keep(LanguageModel model) {
  const std::string current = document().sentence->model;
  std::erase_if(models_, [&](const LanguageModel& kept) {
    return kept.name == model.name || kept.name != current;
  });
  models_.push_back(std::move(model));
}

void Session::load(const std::string& name, std::function<void(const LanguageModel&)> then) {
  loader_.cancel();
  loader_.submit([this, name, then = std::move(then)](Progress& progress) -> Worker::Delivery {
    return [this, then, loaded = load_language_model(name, progress)] {
      keep(loaded);
      if (then) then(loaded);
    };
  });
}

void Session::switch_model(const std::string& name) {
  load(name, [this](const LanguageModel& loaded) {
    Input input = document().sentence->input;
    input.segments.clear();
    if (loaded.network && !loaded.tokenizer && input.kind == Input::Kind::text) {
      // Text is beyond it, so start on some ids.
      input = {
          Input::Kind::ids, "",
          Order::left_to_right(std::min(5, loaded.network->info().vocabulary_size)).positions()};
      tell("This model has no tokenizer, so the sentence box takes token ids.");
    } else if (loaded.tokenizer && input.kind == Input::Kind::ids) {
      input = {};
    }
    history.apply(action::SetSentence{read_sentence(loaded, input)});
  });
}

}  // namespace permlens
