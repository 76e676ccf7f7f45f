#pragma once

#include "app/cli/console.hpp"
#include "core/setup/options.hpp"

namespace permlens {

struct Option {
  std::string name;   // "--order", "-o,--output", or "FILE" for a positional argument
  std::string value;  // its placeholder in the help; empty for a flag
  Message help;
};

/// The options that were given, under their long names.
struct Arguments {
  OptionValues values;
  SettingList settings;  // those that the command takes

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] const std::string& text(const std::string& name) const { return values.at(name); }
  [[nodiscard]] int integer(const std::string& name, int lowest, int highest) const {
    return parse_bounded_integer(text(name), lowest, highest, name);
  }

  /// Leaves `choice` alone if the option is absent.
  template <typename Enumeration>
  void read(const std::string& name, Enumeration& choice) const {
    if (has(name)) choice = parse_name<Enumeration>(text(name), name);
  }
};

struct Command {
  std::string name;
  Message summary;
  std::vector<Option> options;
  SettingList settings;  // each brings its own option, if it has one
  std::function<int(const Arguments&, const Console&)> run;
};

/// Its own and its settings', with one entry for an option that several settings share.
std::vector<Option> all_options(const Command& command);

inline const Option json_option{"--json", "", tr("Print JSON")};

inline const Option corpus_option{
    "--corpus", "en|zh|zh-TW|FILE",
    tr("The built-in sentences to train on, or a file with one on each line (default: en)")};

Command masks_command();
Command tokenize_command();
Command attend_command();
Command steps_command();
Command orders_command();
Command fill_command();
Command train_command();
Command check_command();
Command export_command();
Command download_command();
Command bench_command();

}  // namespace permlens
