#include <array>
#include <utility>

#include "core/base/ascii.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {
namespace {

/// What a command stands for. An unknown one keeps its name, so that its cell is refused.
std::string_view latex_meaning(std::string_view command) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> symbols{
      {{"infty", "inf"},
       {"checkmark", "✓"},
       {"cmark", "✓"},
       {"xmark", "✗"},
       {"times", "✗"},
       {"bullet", "●"},
       {"cdot", "·"},
       {"blacksquare", "■"},
       {"square", "⬚"},
       {"_", "_"}}};
  for (const auto& [name, symbol] : symbols) {
    if (command == name) return symbol;
  }
  if (command.ends_with("dots")) return "...";
  constexpr std::array silent{"text", "math", "bm", "bold", "hline", "quad", "qquad", "centering"};
  const bool is_silent =
      command.size() <= 1 || command.ends_with("rule") ||
      std::ranges::any_of(silent, [&](const char* start) { return command.starts_with(start); });
  return is_silent ? "" : command;
}

class LatexRewriter {
 public:
  explicit LatexRewriter(std::string_view text) : rest_(text) {}

  std::string rewritten() && {
    while (!rest_.empty()) {
      const char letter = take(1)[0];
      if (letter == '\\') {
        read_command();
      } else if (letter == '%') {
        take(rest_.find('\n'));
      } else if (letter == '\n') {
        if (is_in_row_)
          ++owed_lines_;
        else
          plain_ += '\n';
      } else if (letter == '&') {
        if (inside_ != Inside::text) write(inside_ == Inside::matrix ? "," : "\t");
      } else if (letter == ' ' || letter == '\t') {
        if (inside_ == Inside::text || (is_in_row_ && !plain_.ends_with('-'))) plain_ += ' ';
      } else if (letter == '^' && plain_.ends_with("-10")) {
        plain_.back() = 'e';
      } else if (letter != '{' && letter != '}' && letter != '$') {
        write({&letter, 1});
      }
    }
    return std::move(plain_);
  }

 private:
  enum class Inside { text, matrix, tabular };

  std::string_view take(std::size_t length) {
    const auto taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// An argument in braces or brackets, if one follows.
  std::string_view take_group(char open, char close) {
    if (!rest_.starts_with(open)) return {};
    std::size_t length = 1;
    for (int depth = 1; depth > 0 && length < rest_.size() && rest_[length] != '\n'; ++length)
      depth += rest_[length] == open ? 1 : (rest_[length] == close ? -1 : 0);
    return take(length);
  }

  void write(std::string_view text) {
    if (text.empty()) return;
    if (inside_ != Inside::text && !std::exchange(is_in_row_, true)) {
      if (inside_ == Inside::matrix)
        plain_ += '[';
      else if (!plain_.ends_with('\n'))
        plain_ += row_break;
    }
    plain_ += text;
  }

  void end_row() {
    if (std::exchange(is_in_row_, false) && inside_ == Inside::matrix) plain_ += ']';
    plain_.append(std::exchange(owed_lines_, 0), '\n');
  }

  void read_command() {
    std::size_t length = 0;
    while (length < rest_.size() && is_ascii_letter(rest_[length])) ++length;
    const auto command = take(length > 0 || rest_.starts_with('\n') ? length : 1);
    if (command == "\\") {
      take_group('[', ']');
      end_row();
    } else if (command == "left" || command == "right") {
      is_bracketed_ = command == "left";
      if (!rest_.starts_with('\\') && !rest_.starts_with('\n')) take(1);
    } else if (command == "begin") {
      begin(take_group('{', '}'));
    } else if (command == "end") {
      take_group('{', '}');
      end_row();
      if (inside_ == Inside::matrix) plain_ += ']';
      if (inside_ == Inside::tabular) plain_ += {row_break, table_break, row_break};
      inside_ = Inside::text;
    } else if (command == "cline" || command == "cellcolor" || command == "label") {
      take_group('{', '}');
    } else {
      write(latex_meaning(command));
    }
  }

  void begin(std::string_view environment) {
    const bool has_columns = environment == "{array}" || has_part(environment, "tabular");
    if (!has_columns && !has_part(environment, "matrix")) return;
    take_group('[', ']');
    if (has_columns) take_group('{', '}');
    inside_ = has_columns && !is_bracketed_ ? Inside::tabular : Inside::matrix;
    if (inside_ == Inside::matrix) plain_ += " [";
  }

  std::string_view rest_;
  std::string plain_;
  Inside inside_ = Inside::text;
  bool is_bracketed_ = false;  // by \left, so that an array has no labels
  bool is_in_row_ = false;
  int owed_lines_ = 0;  // the line breaks within a row, which are written after it
};

}  // namespace

std::string without_latex(std::string text) {
  if (!has_part(text, "\\begin{")) return text;
  return LatexRewriter(text).rewritten();
}

}  // namespace permlens
