#pragma once

#include "app/cli/command.hpp"
#include "core/document/document.hpp"

namespace permlens {

struct State {
  Document document;
  LanguageModel model;

  /// A saved document's model could not be loaded, so there are masks only.
  [[nodiscard]] bool lacks_model() const { return model.name != document.sentence->model; }
};

/// The options that describe a state, followed by a command's own.
std::vector<Option> with_state_options(const std::vector<Option>& own);

State read_state(const Arguments& arguments, const Console& console);
/// The same, refusing an empty text.
State read_nonempty_state(const Arguments& arguments, const Console& console);

/// A file's bytes, or standard input's for "-".
std::string read_argument_file(const std::string& name, std::size_t max_bytes,
                               const Console& console);
/// The positions in --targets, from 0, or all of them.
std::vector<int> read_positions(const Arguments& arguments, const std::string& name, int size);
std::uint64_t read_seed(const Arguments& arguments);

}  // namespace permlens
