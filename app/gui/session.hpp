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
  [[nodiscard]] const LanguageModel& model() const;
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
  void switch_model(const std::string& name);

 private:
  void load(const std::string& name, std::function<void(const LanguageModel&)> then);
  void keep(LanguageModel model);

  std::vector<LanguageModel> models_;  // the latest last; the one before it is kept for undo
  std::string requested_model_;
  Engine engine_;
  Worker loader_;
};

}  // namespace permlens
