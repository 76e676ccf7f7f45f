#pragma once

#include "app/cli/command.hpp"
#include "core/setup/document_file.hpp"

namespace permlens {

struct State {
  Document document;
  LanguageModel model;
  std::optional<StoredDocument> opened;  // FILE, before the other options

  /// A saved document's model could not be loaded, so there are masks only.
  [[nodiscard]] bool lacks_model() const {
    return model.name != document.sentence->model && !document.sentence->input.attention;
  }
};

/// Adds the options that describe a state.
Command with_state_options(Command command);
/// Adds --attention and --tokens, which `open_state` reads.
Command with_attention_options(Command command);
/// --figure, and every setting of a view.
SettingList figure_settings();

/// FILE and the model, before the other options.
State open_state(const Arguments& arguments, const Console& console);
void apply_options(State& state, const Arguments& arguments, const Console& console);
/// Makes the state, and applies the options to it.
State read_state(const Arguments& arguments, const Console& console);
void refuse_empty(const Document& document);
/// The state, which must not be empty, with masks only.
Snapshot read_snapshot(const Arguments& arguments, const Console& console);
/// With the further models that its view asks for.
Snapshot snapshot_for_figure(const State& state, const Console& console);
/// Throws if the model cannot run.
Snapshot run_model(const Snapshot& snapshot, const Console& console);

/// A built-in grammar's name as it is, or else the text of that file.
std::string read_corpus_option(const std::string& value, const Console& console);

LanguageModel load_model(const std::string& name, const Console& console);
/// A file's bytes, or standard input's for "-".
std::string read_argument_file(const std::string& name, std::size_t max_bytes,
                               const Console& console);

}  // namespace permlens
