#include "app/session/session.hpp"

#include "core/base/platform.hpp"
#include "core/setup/setup.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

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

Session::Session(OpenDocument document, LanguageModel model, Platform& services, JobQueue& queue)
    : platform(services),
      jobs(queue),
      engine(queue),
      models(std::move(model), queue, services),
      own_(std::make_shared<OpenDocument>(std::move(document))) {}

void Session::check_tokens() {
  const Document& settled = history().settled();
  const bool is_checked = checked_sentence_.get() == settled.sentence.get() &&
                          checked_network_.lock() == model().network;
  if (is_checked || &settled != &document() || settled.sentence->model != model().name) return;
  const auto [corrected, note] = with_current_tokens(settled, model());
  checked_sentence_ = corrected.sentence;
  checked_network_ = model().network;
  if (note.empty()) return;
  open()->correct(corrected);
  tell(note, true);
}

double Session::update(double time) {
  jobs.deliver([this](const Message& problem) { tell(problem, true); });
  double rest = 1e9;
  attempt([&] {
    const std::vector<std::string> others =
        view_of(document().settings).other_models(document().settings);
    std::vector<std::string> wanted{document().sentence->model,
                                    own_->history.current().sentence->model};
    wanted.insert(wanted.end(), others.begin(), others.end());
    models.want(wanted);
    check_tokens();
    std::vector<LanguageModel> loaded(others.size());
    std::ranges::transform(others, loaded.begin(),
                           [this](const std::string& name) { return models.named(name); });
    rest = engine.update(document(), model(), loaded, time);
  });
  return rest;
}

bool Session::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    tell(message_of(error), true);
    return false;
  }
}

void Session::tell(Message words, bool is_error) {
  toast = {std::move(words), is_error, toast.serial + 1};
}

void Session::choose_path(Choose what, const Path& start, std::function<void(const Path&)> then) {
  if (jobs.is_busy("dialog")) return tell(tr("A file dialog is open already."));
  jobs.submit("dialog", {{},
                         [&services = platform, what, start,
                          then = std::move(then)](Progress& progress) -> Task<Delivery> {
                           auto choosing = services.choose_path(what, start, progress);
                           const std::optional<Path> path = co_await choosing;
                           if (!path) co_return nullptr;
                           co_return [next = then, path] { next(*path); };
                         }});
}

void Session::apply(const Edit& edit) {
  attempt([&] { history().apply(edit); });
}

void Session::change_input(const std::function<void(Input&)>& change, bool is_preview) {
  const bool worked = attempt([&] {
    Input input = history().settled().sentence->input;
    change(input);
    auto sentence = std::make_shared<Sentence>(*read_sentence(model(), std::move(input)));
    sentence->model = document().sentence->model;  // even while that is missing or still loading
    const Edit edit = edit::sentence(sentence);
    is_preview ? history().preview(edit) : history().apply(edit);
  });
  if (worked && toast.is_error) toast.words = {};
}

void Session::switch_model(const std::string& name, bool downloads) {
  toast.words = {};
  models.load(name, downloads, [this, asker = std::weak_ptr(open())](const LanguageModel& model) {
    const std::shared_ptr<OpenDocument> document = asker.lock();
    if (!document) return;
    History& own_history = document->history;
    const Sentence& sentence = *own_history.current().sentence;
    // The document's own model, found in another place, can take all of its input.
    const bool is_own = Path(sentence.model).filename() == Path(model.name).filename() &&
                        model.network && model.network->info().objective == sentence.objective;
    own_history.apply(edit::sentence(
        read_sentence(model, is_own ? sentence.input : adapted(sentence.input, model))));
    if (model.network && !model.tokenizer)
      tell(tr("This model has no tokenizer, so the sentence box takes token ids."));
  });
}

Path typed_path(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) fail("Type a name first.");
  return text.starts_with("~/") ? home_folder() / text.substr(2) : absolute(Path(text));
}

}  // namespace permlens
