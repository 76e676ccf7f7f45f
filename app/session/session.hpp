#pragma once

#include "app/session/models.hpp"
#include "app/session/open_document.hpp"
#include "core/document/examples.hpp"
#include "core/engine/engine.hpp"

namespace permlens {

inline constexpr const char* dialog_lane = "dialog";

/// A line at the bottom of the window, which goes by itself.
struct Toast {
  Message words;
  bool is_error = false;
  int serial = 0;
};

/// Stands in front of everything until it is answered.
struct Question {
  struct Answer {
    std::string id;
    Message label;
    std::function<void()> act;  // may be null
  };
  Message words;
  std::vector<Answer> answers;  // the first is the usual one, and the last is Escape's
};

/// A file dialog that the window has to draw itself.
struct PathRequest {
  Choose what;
  Path start;
  std::function<void(const Path&)> then;
  bool is_new = true;  // not drawn yet
};

/// The open document, its models and what is computed from them. Errors end here, as toasts.
class Session {
 public:
  Session(OpenDocument document, LanguageModel model, Platform& services, JobQueue& queue);

  Platform& platform;
  JobQueue& jobs;
  Engine engine;
  std::optional<int> pointed_chip;  // the position whose chip is held, or under the pointer
  Models models;
  Toast toast;
  std::optional<Question> question;  // the one on screen, which `ask` puts there
  std::optional<PathRequest> path_request;

  /// Takes in what the jobs have finished, and brings the engine up to the document. Once a frame.
  /// Returns the seconds until it wants to be called again.
  double update(double time);

  /// The one on screen: the user's own, or a lesson's in front of it.
  [[nodiscard]] const std::shared_ptr<OpenDocument>& open() const {
    return lesson_ ? lesson_ : own_;
  }
  [[nodiscard]] const OpenDocument& own() const { return *own_; }
  /// Null outside a lesson.
  [[nodiscard]] const OpenDocument* lesson() const { return lesson_.get(); }
  [[nodiscard]] History& history() const { return open()->history; }
  [[nodiscard]] const Document& document() const { return history().current(); }
  [[nodiscard]] const LanguageModel& model() const {
    return models.named(document().sentence->model);
  }

  /// The state before the last move, or before the drag that is under way. It may be null.
  [[nodiscard]] const Snapshot* before_move() const {
    return before_move_ ? &*before_move_ : nullptr;
  }

  void forget_last_move() { moved_in_.reset(); }

  /// Runs `work`. If it throws, the state stays and the error is shown. Returns whether it worked.
  bool attempt(const std::function<void()>& work);
  void tell(Message words, bool is_error = false);
  /// A function that tells it.
  std::function<void()> telling(Message words) {
    return [this, words = std::move(words)] { tell(words); };
  }
  /// A question waits until those before it are answered, so none is dropped.
  void ask(Question asked);
  /// Asks for a path, with the system's dialog if that works. `then` is not called after a cancel.
  void choose_path(Choose what, const Path& start, std::function<void(const Path&)> then);

  void apply(const Edit& edit);
  template <typename Value>
  void set(const Setting<Value>& setting, std::type_identity_t<Value> value) {
    apply(edit::set(setting, std::move(value)));
  }
  /// Both go over to the other bundled model, in the same undo step, if only that reads the text.
  void show(const Example& example);
  void change_input(const std::function<void(Input&)>& change, bool is_preview = false);
  /// A preview of what is being typed as the sentence. A new one gets a shuffled order.
  void type_sentence(const std::function<void(Input&)>& change);
  /// Keeps what was typed. The model then chooses the word to select, unless the user is faster.
  void finish_sentence();
  /// Loads in the background, then reads the input anew as one undo step.
  void switch_model(const std::string& name, bool downloads = false);

 private:
  Intent intent();
  friend class DocumentFiles;  // which asks before it takes a document away

  /// A browser does not always say that its picker has closed, so there nothing waits for one.
  [[nodiscard]] bool has_dialog() const {
    return (platform.has_disk() && jobs.is_busy(dialog_lane)) || path_request;
  }
  void check_tokens();
  void follow_moves();
  void tell_of_switch(const std::string& earlier_model);

  std::optional<Snapshot> at_rest_;  // This is the last state that was no preview.
  std::optional<Snapshot> before_move_;
  std::weak_ptr<OpenDocument> moved_in_;
  std::deque<Question> waiting_questions_;
  std::shared_ptr<OpenDocument> own_;
  std::shared_ptr<OpenDocument> lesson_;
  // The last sentence and model that were found to agree.
  std::shared_ptr<const Sentence> checked_sentence_;
  std::weak_ptr<const Model> checked_network_;
};

/// A path as typed into a field, where "~" is the home folder.
Path typed_path(std::string_view text);

}  // namespace permlens
