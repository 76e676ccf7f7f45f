#include "app/session/session.hpp"

#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/document/landing.hpp"
#include "core/setup/setup.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

/// As much of the input as another model can take.
Input adapted(Input input, const LanguageModel& model) {
  if (input.attention) input = {};
  input.segments.clear();
  input.special_tokens.reset();
  input.forget_blanks();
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
  // An answer may have opened a file dialog, and the next answer may need one too.
  if (!question && !waiting_questions_.empty() && !has_dialog()) {
    question = std::move(waiting_questions_.front());
    waiting_questions_.pop_front();
  }
  double rest = never_due;
  attempt([&] {
    const std::vector<std::string> others =
        view_of(document().settings).other_models(document().settings);
    std::vector<std::string> wanted{document().sentence->model,
                                    own_->history.current().sentence->model};
    wanted.insert(wanted.end(), others.begin(), others.end());
    if (const auto& result = engine.result(); result && model().name != wanted[0]) {
      if (const auto made = view_of(result->document().settings).model_in(*result, wanted[0]))
        models.keep(*made);
    }
    models.want(wanted);
    check_tokens();
    std::vector<LanguageModel> loaded(others.size());
    std::ranges::transform(others, loaded.begin(),
                           [this](const std::string& name) { return models.named(name); });
    rest = engine.update(document(), model(), loaded, time, intent());
    follow_moves();
  });
  return rest;
}

void Session::follow_moves() {
  const Snapshot& now = engine.current();
  if (std::exchange(moved_in_, open()).lock() != open() ||
      (at_rest_ && at_rest_->model().network != now.model().network)) {
    at_rest_.reset();
    before_move_.reset();
  }
  if (at_rest_ && at_rest_->revision() == now.revision()) return;
  if (at_rest_ && at_rest_->document().pass_inputs() != now.document().pass_inputs())
    before_move_ = at_rest_;
  if (document().same_but_for_settings(history().settled())) at_rest_ = now;
}

Intent Session::intent() {
  // After an Undo another is likely, and Redo's own passes are still in the cache.
  const Document* next = history().can_redo() ? history().previous() : nullptr;
  return {pointed_chip, next != nullptr ? std::optional(next->pass_inputs()) : std::nullopt};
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

void Session::ask(Question asked) {
  // A second press of the same button asks nothing new.
  const auto is_same = [words = in_english(asked.words)](const Question& other) {
    return in_english(other.words) == words;
  };
  std::erase_if(waiting_questions_, is_same);
  if (question && !is_same(*question)) return waiting_questions_.push_back(std::move(asked));
  question = std::move(asked);
}

void Session::choose_path(Choose what, const Path& start, std::function<void(const Path&)> then) {
  if (has_dialog()) return tell(tr("A file dialog is open already."));
  const PathRequest request{what, start, std::move(then)};
  if (!platform.has_file_dialog()) {
    path_request = request;
    return;
  }
  jobs.cancel(dialog_lane);
  jobs.submit(dialog_lane, {{},
                            [&services = platform, request](Progress& progress) -> Task<Delivery> {
                              auto choosing =
                                  services.choose_path(request.what, request.start, progress);
                              const std::optional<Path> path = co_await choosing;
                              if (!path) co_return nullptr;
                              co_return [next = request.then, path] { next(*path); };
                            },
                            [this, request](const Message& cause) {
                              tell(cause, true);
                              if (platform.has_disk()) path_request = request;
                            }});
}

void Session::apply(const Edit& edit) {
  attempt([&] { history().apply(edit); });
}

void Session::change_input(const std::function<void(Input&)>& change, bool is_preview) {
  const std::string shown_model = document().sentence->model;
  const bool worked = attempt([&] {
    const Sentence& settled = *history().settled().sentence;
    Input input = settled.input;
    change(input);
    const bool is_new_text = input.kind == Input::Kind::text && input.text != settled.input.text;
    const auto tokens_of = [](const Input& each) {
      return std::tie(each.kind, each.text, each.ids, each.length, each.split);
    };
    if (tokens_of(input) != tokens_of(settled.input)) input.forget_blanks();
    const LanguageModel& reader =
        is_new_text ? models.reader_of(input.text, settled.model) : models.named(settled.model);
    auto sentence = std::make_shared<Sentence>(*read_sentence(reader, std::move(input)));
    if (!reader.network) sentence->model = settled.model;  // it is missing or still loading
    const Edit edit = edit::sentence(sentence);
    is_preview ? history().preview(edit) : history().apply(edit);
  });
  if (worked && toast.is_error) toast.words = {};
  tell_of_switch(shown_model);
}

void Session::type_sentence(const std::function<void(Input&)>& change) {
  change_input(change, true);
  if (starts_afresh(history().settled(), document()))
    history().preview(edit::replace(edited(document(), land_on_middle_word())));
}

void Session::finish_sentence() {
  const bool is_new = starts_afresh(history().settled(), document());
  history().commit_preview();
  if (!is_new) return;
  const auto choose =
      [this, typed = Snapshot(document(), model())](Progress& progress) -> Task<Delivery> {
    auto landing = land_on_telling_word(typed, progress);
    const Edit land = co_await landing;
    co_return [&owner = *this, asked = typed.document(), land] {
      if (!land || owner.document() != asked || owner.pointed_chip) return;
      owner.history().amend(land);
      owner.forget_last_move();  // This is no move of the user's.
    };
  };
  jobs.submit("landing", {{}, choose});
}

void Session::show(const Example& example) {
  const std::string shown_model = document().sentence->model;
  const bool is_text = example.input.kind == Input::Kind::text;
  apply(
      show_example(example, is_text ? models.reader_of(example.input.text, shown_model) : model()));
  tell_of_switch(shown_model);
}

void Session::tell_of_switch(const std::string& earlier_model) {
  if (document().sentence->model == earlier_model || !is_bundled(model().name)) return;
  tell(model().name == chinese_model ? tr("Switched to the Chinese model for this text")
                                     : tr("Switched to the English model for this text"));
}

void Session::switch_model(const std::string& name, bool downloads) {
  toast.words = {};
  models.load("document", name, downloads,
              [this, asker = std::weak_ptr(open())](const LanguageModel& model) {
                const std::shared_ptr<OpenDocument> document = asker.lock();
                if (!document) return;
                History& own_history = document->history;
                const Sentence& sentence = *own_history.current().sentence;
                // The document's own model, found in another place, can take all of its input.
                const bool is_own =
                    Path(sentence.model).filename() == Path(model.name).filename() &&
                    model.network && model.network->info().objective == sentence.objective;
                own_history.apply(edit::sentence(read_sentence(
                    model, is_own ? sentence.input : adapted(sentence.input, model))));
                if (!model.why_no_tokenizer.empty()) return tell(model.why_no_tokenizer, true);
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
