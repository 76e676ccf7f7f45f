#pragma once

#include "app/gui/desktop.hpp"
#include "core/document/history.hpp"
#include "core/engine/engine.hpp"

namespace permlens {

struct Message {
  std::string text;
  bool is_error = false;
  int serial = 0;
};

/// The open document, its model and what is computed from them. Errors end here, as messages.
class Session {
 public:
  Session(Document document, LanguageModel model, const Desktop& desktop);

  History history;
  Message message;
  /// For file dialogs and exports, one at a time.
  Worker errands;

  /// Takes in background results, and brings the snapshot up to the document. Once a frame.
  void update();
  [[nodiscard]] const Snapshot& snapshot() const { return engine_.snapshot(); }
  [[nodiscard]] const Document& document() const { return history.current(); }
  [[nodiscard]] const LanguageModel& model() const { return loaded(document().sentence->model); }
  /// What the loader is doing, in words.
  [[nodiscard]] const std::string& loading() const { return loading_; }
  [[nodiscard]] Engine& engine() { return engine_; }
  [[nodiscard]] Worker& loader() { return loader_; }
  [[nodiscard]] bool is_busy() const { return engine_.is_busy() || loader_.is_busy(); }

  /// Runs `work`. If it throws, the state stays and the error is shown. Returns whether it worked.
  bool attempt(const std::function<void()>& work);
  void tell(std::string text, bool is_error = false);

  void apply(const Action& action);
  void change_view(const std::function<void(View&)>& change);
  void change_input(const std::function<void(Input&)>& change, bool is_preview = false);
  /// Loads in the background, then reads the input anew as one undo step.
  void switch_model(const std::string& name, bool downloads = false);
  /// Loads the Compare view's GPT-2 (slot 0) or BERT (slot 1).
  void add_compared_model(int slot, const std::string& name, bool downloads);

 private:
  /// The model `none` if it is not in memory.
  [[nodiscard]] const LanguageModel& loaded(const std::string& name) const;
  void load(const std::string& name, bool downloads,
            std::function<void(const LanguageModel&)> then);

  std::vector<LanguageModel> models_;  // those in use, and the one before for undo
  std::vector<std::string> tried_;
  std::string loading_;
  Engine engine_;
  Worker loader_;
};

}  // namespace permlens
