#pragma once

#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/names.hpp"

namespace permlens {

struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
};

struct Option {
  std::string name;   // "--order", "-o,--output", or "FILE" for a positional argument
  std::string value;  // its placeholder in the help; empty for a flag
  std::string help;
};

/// The options that were given, under their long names.
struct Arguments {
  std::map<std::string, std::string> values;

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] const std::string& text(const std::string& name) const { return values.at(name); }

  [[nodiscard]] int integer(const std::string& name, int lowest, int highest) const {
    const auto number = parse_integer(trimmed(text(name)));
    if (!number || *number < lowest || *number > highest) {
      fail("{} is \"{}\". Give a whole number from {} to {}.", name, excerpt(text(name)), lowest,
           highest);
    }
    return *number;
  }

  /// Leaves `choice` alone if the option is absent.
  template <typename Enumeration>
  void read(const std::string& name, Enumeration& choice) const {
    if (has(name)) choice = parse_name<Enumeration>(text(name), name);
  }
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::function<int(const Arguments&, const Console&)> run;
};

inline const Option json_option{"--json", "", "Print JSON"};

inline const Option samples_option{"--samples", "N",
                                   "How many orders to draw beyond 7 tokens (default: 200)"};

Command window_command();
Command masks_command();
Command tokenize_command();
Command attend_command();
Command steps_command();
Command orders_command();
Command check_command();
Command export_command();
Command download_command();
Command bench_command();

}  // namespace permlens
