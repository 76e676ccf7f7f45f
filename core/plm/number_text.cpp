#include "core/plm/number_text.hpp"

#include <glib.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// The length of the name of a tensor's or scalar's type with which `text` ends, or 0.
std::size_t type_name_length(std::string_view text) {
  constexpr std::size_t longest = 24;
  std::size_t length = 0;
  while (length < std::min(longest, text.size())) {
    const char letter = text[text.size() - 1 - length];
    if (g_ascii_isalnum(letter) == 0 && letter != '.' && letter != '_') break;
    ++length;
  }
  const auto name = text.substr(text.size() - length);
  return name.ends_with("tensor") || name.ends_with("array") || name.starts_with("np.") ? length
                                                                                        : 0;
}

/// "tensor([1, np.int64(0)], device='cpu')" becomes "[1, 0]". Line breaks stay.
std::string without_python_types(std::string text) {
  if (text.find("np.") != std::string::npos)
    text = replaced(replaced(std::move(text), "np.True_", "True"), "np.False_", "False");
  if (text.find('(') == std::string::npos) return text;
  std::string plain;
  std::vector<bool> is_call;     // for each open parenthesis
  std::size_t option_depth = 0;  // of the call whose keyword arguments are being passed over
  for (const char letter : text) {
    bool is_kept = option_depth == 0 || letter == '\n';
    if (letter == '(') {
      const std::size_t length = option_depth == 0 ? type_name_length(plain) : 0;
      plain.erase(plain.size() - length);
      is_call.push_back(length > 0);
      is_kept = is_kept && length == 0;
    } else if (letter == ')' && !is_call.empty()) {
      if (is_call.size() == option_depth) option_depth = 0;
      is_kept = is_kept && !is_call.back();
      is_call.pop_back();
    } else if (letter == '=' && is_kept && !is_call.empty() && is_call.back()) {
      while (!plain.empty() && (g_ascii_isalpha(plain.back()) != 0 || plain.back() == '_'))
        plain.pop_back();
      option_depth = is_call.size();
      is_kept = false;
    }
    if (is_kept) plain += letter;
  }
  return plain;
}

}  // namespace

void fail_too_large() {
  fail(
      "The mask has more than {0} rows or columns. permlens takes up to {0} tokens, and one mask "
      "of a batch.",
      max_tokens);
}

std::optional<float> parse_value(std::string_view cell) {
  if (cell == "0" || cell == "0.") return 0.0F;
  if (cell == "1" || cell == "1.") return 1.0F;
  if (cell.empty() || cell.size() > 64) return std::nullopt;
  std::string word = ascii_lowercase(cell);
  if (word == "true") return 1.0F;
  if (word == "false") return 0.0F;
  word = replaced(replaced(replaced(std::move(word), "−", "-"), "∞", "inf"), ",", ".");
  char* end = nullptr;
  const double value = g_ascii_strtod(word.c_str(), &end);
  if (end != word.c_str() + word.size()) return std::nullopt;
  return static_cast<float>(std::isinf(value) ? value : std::clamp(value, -1e38, 1e38));
}

void fail_on_cell(std::string_view cell, const std::string& place) {
  if (cell.find("...") != std::string_view::npos || cell.find("…") != std::string_view::npos) {
    fail(
        "The mask was printed with \"...\" in place of some values ({}). Print it in full with "
        "print(mask.tolist()), "
        "torch.set_printoptions(profile=\"full\") or "
        "numpy.set_printoptions(threshold=sys.maxsize).",
        place);
  }
  if (cell.empty()) fail("The mask has an empty cell at {}. Fill in 0 or 1.", place);
  fail("The mask has \"{}\" at {}, which is not a number, True or False.", excerpt(cell), place);
}

NumberTable parse_number_text(std::string_view text) {
  // Word processors and input methods bring their own spaces, commas and digits.
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  const std::string plain = without_python_types(is_ascii || text.size() > 8 * megabyte
                                                     ? std::string(text)
                                                     : normalized(text, NormalForm::nfkc));
  std::optional<NumberTable> table = parse_nested_lists(plain);
  return table ? std::move(*table) : parse_rows(plain);
}

}  // namespace permlens
