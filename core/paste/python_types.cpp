#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {
namespace {

bool matters_to_calls(char letter) {
  return letter == '(' || letter == ')' || letter == '=' || letter == '#';
}

/// The length of the name of a tensor's or scalar's type with which `text` ends, or 0.
std::size_t type_name_length(std::string_view text) {
  constexpr std::size_t longest = 24;
  std::size_t length = 0;
  while (length < std::min(longest, text.size())) {
    const char letter = text[text.size() - 1 - length];
    if (!is_ascii_alphanumeric(letter) && letter != '.' && letter != '_') break;
    ++length;
  }
  const std::string name = ascii_lowercase(text.substr(text.size() - length));
  const bool is_type = name.ends_with("tensor") || name.ends_with("array") ||
                       name.starts_with("np.") || name == "tf.constant";
  return is_type ? length : 0;
}

/// Blanks what parts a table from its name, from `head` up to and including `end`.
std::string without_head(std::string text, std::string_view head, std::string_view end) {
  constexpr std::size_t longest = 160;
  for (auto start = text.find(head); start != std::string::npos;
       start = text.find(head, start + 1)) {
    const auto length = std::string_view(text).substr(start, longest).find(end);
    if (length == std::string_view::npos) continue;
    std::replace_if(
        text.data() + start, text.data() + start + length + end.size(),
        [](char letter) { return letter != '\n'; }, ' ');
  }
  return text;
}

}  // namespace

std::string without_python_types(std::string text) {
  if (text.find("np.") != std::string::npos)
    text = replaced(replaced(std::move(text), "np.True_", "True"), "np.False_", "False");
  if (has_part(text, "inf")) {
    for (const std::string_view spelling :
         {"np.inf", "numpy.inf", "torch.inf", "math.inf", "float(\"inf\")", "float('inf')"})
      text = replaced(std::move(text), spelling, "inf");
    for (const std::string_view spelling : {"float(\"-inf\")", "float('-inf')"})
      text = replaced(std::move(text), spelling, "-inf");
  }
  if (text.find('(') == std::string::npos) return text;
  // TensorFlow and Paddle print a tensor's shape and type before its values.
  text = without_head(std::move(text), "<tf.", "numpy=");
  for (const char* end : {"stop_gradient=True,", "stop_gradient=False,"})
    text = without_head(std::move(text), "shape=[", end);
  std::string plain;
  plain.reserve(text.size());
  bool is_comment = false;
  int open_calls = 0;
  std::vector<bool> is_call;     // for each open parenthesis
  std::size_t option_depth = 0;  // of the call whose keyword arguments are being passed over
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (option_depth == 0 && !is_comment) {
      const auto start = index;
      while (index + 1 < text.size() && !matters_to_calls(text[index])) ++index;
      plain.append(text, start, index - start);
    }
    const char letter = text[index];
    is_comment = letter != '\n' && (is_comment || (letter == '#' && open_calls > 0));
    if (is_comment) continue;
    bool is_kept = option_depth == 0 || letter == '\n';
    if (letter == '(') {
      const std::size_t length = option_depth == 0 ? type_name_length(plain) : 0;
      plain.erase(plain.size() - length);
      is_call.push_back(length > 0);
      open_calls += length > 0 ? 1 : 0;
      is_kept = is_kept && length == 0;
    } else if (letter == ')' && !is_call.empty()) {
      if (is_call.size() == option_depth) option_depth = 0;
      is_kept = is_kept && !is_call.back();
      open_calls -= is_call.back() ? 1 : 0;
      is_call.pop_back();
    } else if (letter == '=' && is_kept && !is_call.empty() && is_call.back()) {
      while (!plain.empty() && (is_ascii_letter(plain.back()) || plain.back() == '_'))
        plain.pop_back();
      option_depth = is_call.size();
      is_kept = false;
    }
    if (is_kept) plain += letter;
  }
  return plain;
}

}  // namespace permlens
