#pragma once

#include <map>

#include "core/plm/slots.hpp"

namespace permlens {

/// What a user says about a mask, as typed, under keys such as "family" and "prefix".
using CheckOptions = std::map<std::string, std::string>;

/// Where the words are read. It decides how an option is spelled, and from where numbers count.
enum class Door { command_line, window, python };
inline int origin_of(Door door) { return door == Door::python ? 0 : 1; }

struct CheckOption {
  const char* key = "";
  const char* placeholder = "";
  Message label;  // of its field in the window
  Message help;
};
/// Those that describe a family's layout, and "layers".
const std::vector<CheckOption>& check_options();
const CheckOption& check_option(std::string_view key);
/// "--prefix", its field's label, or "prefix" in Python.
Message option_name(const std::string& key, Door door);
/// "--family prefix --prefix 2", or the same as keyword arguments.
std::string options_text(const CheckOptions& options, Door door = Door::command_line);
/// The reverse of that, for the command line's form.
CheckOptions parse_options_text(std::string_view text);
/// "3,2,4,1"
std::string numbers_text(const std::vector<int>& indices, int origin = 1);

/// Positions `first` to `last`, both included.
struct Span {
  int first = 0;
  int last = 0;
};

/// All that a family may need to lay out its slots and build its mask. Positions count from 0.
struct Parameters {
  int length = 0;  // of the text
  // Of the mask that is checked, or 0 where one is built.
  int rows = 0;
  int columns = 0;
  bool has_content_mask = false;

  std::optional<Order> order;
  std::optional<std::vector<int>> targets;
  std::optional<int> predict;  // how many of the last steps are targets
  std::optional<Recipe> recipe;
  std::vector<int> replaced;
  std::vector<int> kept;
  std::vector<int> forbidden;
  std::vector<int> separators;  // XLNet's <sep> and <cls>
  std::vector<int> padding;
  std::optional<int> reuse_len;
  std::optional<int> perm_size;
  std::optional<int> prefix;
  std::optional<int> block;
  std::optional<bool> ends_first;  // PARSeq's end symbol
  std::vector<int> documents;      // their lengths
  std::vector<Span> spans;
  std::vector<int> slots;  // the token that each carries
  std::vector<Loss> predicts;

  /// Columns beyond one for each row.
  [[nodiscard]] int extra_columns() const { return std::max(0, columns - rows); }
  [[nodiscard]] Order order_or_default() const {
    return order ? *order : Order::left_to_right(length);
  }
  /// `targets`, or else the last `predict` steps, or else all.
  [[nodiscard]] std::vector<int> targets_or_default() const;
};

/// A whole number from 1 to `highest`, if the option is there.
std::optional<int> read_count(const CheckOptions& options, const std::string& key, Door door,
                              int highest);
/// Fills in what the options name. `length` must be set.
void read_parameters(Parameters& parameters, const CheckOptions& options, Door door);
/// One parameter as a user would type it, or nothing if it is unset.
std::string parameter_text(const Parameters& parameters, std::string_view key, Door door);

}  // namespace permlens
