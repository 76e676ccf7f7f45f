#pragma once

#include <map>

#include "core/plm/slots.hpp"

namespace permlens {

/// What a user says about a mask, as typed, under keys such as "family" and "prefix". An empty
/// value switches a rule on without saying how.
using CheckOptions = std::map<std::string, std::string>;

/// The value of a list that has no entry.
inline constexpr const char* empty_list = "none";

/// How options are written, and from where numbers count. It never changes a verdict.
enum class Spelling { command_line, window, python };
inline int origin_of(Spelling spelling) { return spelling == Spelling::python ? 0 : 1; }

struct CheckOption {
  const char* key = "";
  const char* placeholder = "";
  Message label;  // of its field in the window
  Message help;
};
/// Those that describe a family's layout and rules, and "layers".
const std::vector<CheckOption>& check_options();
const CheckOption& check_option(std::string_view key);

/// The options that combine with a causal mask.
inline constexpr std::array<std::string_view, 6> rule_keys{"window",  "documents", "blocks",
                                                           "parents", "cache",     "targets"};

/// `first`, and those of `second` that it lacks.
CheckOptions merged(CheckOptions first, const CheckOptions& second);

/// "--prefix", its field's label, or "prefix" in Python.
Message option_name(const std::string& key, Spelling spelling);
/// "--family prefix --prefix 2", or the same as keyword arguments.
std::string options_text(const CheckOptions& options, Spelling spelling = Spelling::command_line);
/// The reverse of that, for the command line's form.
CheckOptions parse_options_text(std::string_view text);

/// The positions as spans. Up to `most_single` of them are each left a span of its own.
std::vector<Span> runs_of(const std::vector<int>& positions, int most_single);
/// "3,2,4,1"
std::string numbers_text(const std::vector<int>& indices, int origin = 1);
/// The same, but with ranges such as "5-900" if the list is long, and `empty_list` if it is empty.
std::string positions_text(const std::vector<int>& positions, int origin = 1);
/// "4,2-3"
std::string spans_text(const std::vector<Span>& spans, int origin = 1);

}  // namespace permlens
