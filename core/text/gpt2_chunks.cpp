#include "core/text/gpt2_chunks.hpp"

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

enum class RunKind { letters, numbers, spaces, other };

RunKind run_kind(char32_t character) {
  if (is_letter(character)) return RunKind::letters;
  if (is_number(character)) return RunKind::numbers;
  return is_space(character) ? RunKind::spaces : RunKind::other;
}

std::size_t first_chunk_length(std::u32string_view text) {
  for (const std::u32string_view ending : {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"}) {
    if (text.starts_with(ending)) return ending.size();
  }
  std::size_t end = text[0] == U' ' && text.size() > 1 ? 1 : 0;
  const RunKind kind = run_kind(text[end]);
  while (end < text.size() && run_kind(text[end]) == kind) ++end;
  // The last of several spaces is left for what follows.
  return kind == RunKind::spaces && end > 1 && end < text.size() ? end - 1 : end;
}

}  // namespace

std::vector<std::string> split_gpt2_chunks(std::string_view text) {
  const std::u32string characters = decode_utf8(text);
  std::vector<std::string> chunks;
  for (std::u32string_view rest = characters; !rest.empty();) {
    const std::size_t length = first_chunk_length(rest);
    chunks.push_back(encode_utf8(rest.substr(0, length)));
    rest.remove_prefix(length);
  }
  return chunks;
}

}  // namespace permlens
