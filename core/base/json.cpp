#include "core/base/json.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

/// Runs before the parser, whose values are copied and printed recursively.
void check_extent(std::string_view text, const Message& source) {
  int commas = 0;
  int depth = 0;
  bool in_string = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (letter == '\\') ++index;
    } else if (letter == ',') {
      if (++commas == max_json_values)
        fail("{source} holds more than {limit} values.",
             {{"source", source}, {"limit", max_json_values}});
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > max_nesting) {
      fail("{source} is nested more than {limit} levels deep.",
           {{"source", source}, {"limit", max_nesting}});
    }
  }
}

}  // namespace

Json parse_json_object(std::string_view text, const Message& source) {
  check_extent(text, source);
  try {
    Json value = Json::parse(text);
    if (!value.is_object())
      fail("{source} should hold a JSON object, in braces.", {{"source", source}});
    return value;
  } catch (const Json::parse_error& error) {
    const auto before = text.substr(0, error.byte);
    if (error.byte >= 1 && error.byte <= text.size()) {
      const std::size_t start = text.find_last_of('\n', error.byte - 1) + 1;
      const std::size_t from = std::max(start, std::max(error.byte, std::size_t{24}) - 24);
      fail(
          "{source} is not valid JSON at line {line}, near “{text}”. JSON has no comments, and no "
          "comma after a last item.",
          {{"source", source},
           {"line", std::ranges::count(text.substr(0, error.byte - 1), '\n') + 1},
           {"text", excerpt(trimmed(split(text.substr(from, 32), '\n')[0]))}});
    }
    fail("{source} is damaged or incomplete: its JSON breaks off at line {line}.",
         {{"source", source}, {"line", std::ranges::count(before, '\n') + 1}});
  } catch (const Json::exception&) {
    fail("{source} is damaged: it holds a number that is too large.", {{"source", source}});
  }
}

Json read_json_object(const Path& path) {
  return parse_json_object(read_text_file(path, max_json_bytes), shown(path));
}

}  // namespace permlens
