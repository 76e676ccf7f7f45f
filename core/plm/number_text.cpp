#include "core/plm/number_text.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/ascii.hpp"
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
    if (!is_ascii_alphanumeric(letter) && letter != '.' && letter != '_') break;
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
      while (!plain.empty() && (is_ascii_letter(plain.back()) || plain.back() == '_'))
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
      "The mask has more than {limit} rows or columns. permlens takes up to {limit} tokens, and "
      "one mask of a batch.",
      {{"limit", max_tokens}});
}

std::optional<float> parse_value(std::string_view cell) {
  if (cell == "0" || cell == "0.") return 0.0F;
  if (cell == "1" || cell == "1.") return 1.0F;
  if (cell.empty() || cell.size() > 64) return std::nullopt;
  std::string word = ascii_lowercase(cell);
  if (word == "true") return 1.0F;
  if (word == "false") return 0.0F;
  word = replaced(replaced(replaced(std::move(word), "−", "-"), "∞", "inf"), ",", ".");
  const auto value = parse_decimal(word);
  if (!value) return std::nullopt;
  return static_cast<float>(std::isinf(*value) ? *value : std::clamp(*value, -1e38, 1e38));
}

void fail_on_cell(std::string_view cell, CountedIn unit, long long number, long long column) {
  const bool in_rows = unit == CountedIn::rows;
  if (cell.find("...") != std::string_view::npos || cell.find("…") != std::string_view::npos) {
    const Message fault = in_rows ? tr("The mask was printed with \"...\" in place of some values "
                                       "(row {row}, column {column}).",
                                       {{"row", number}, {"column", column}})
                                  : tr("The mask was printed with \"...\" in place of some values "
                                       "(line {line}, column {column}).",
                                       {{"line", number}, {"column", column}});
    fail_with(sentences(
        {fault,
         tr("Print it in full with print(mask.tolist()), torch.set_printoptions(profile=\"full\") "
            "or numpy.set_printoptions(threshold=sys.maxsize).")}));
  }
  if (cell.empty()) {
    fail_with(
        in_rows ? tr("The mask has an empty cell at row {row}, column {column}. Fill in 0 or 1.",
                     {{"row", number}, {"column", column}})
                : tr("The mask has an empty cell at line {line}, column {column}. Fill in 0 or 1.",
                     {{"line", number}, {"column", column}}));
  }
  fail_with(in_rows ? tr("The mask has \"{cell}\" at row {row}, column {column}, which is not a "
                         "number, True or False.",
                         {{"cell", excerpt(cell)}, {"row", number}, {"column", column}})
                    : tr("The mask has \"{cell}\" at line {line}, column {column}, which is not a "
                         "number, True or False.",
                         {{"cell", excerpt(cell)}, {"line", number}, {"column", column}}));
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
