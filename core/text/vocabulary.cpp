#include "core/text/vocabulary.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/strings.hpp"

namespace permlens {

void Vocabulary::add(int id, const std::string& piece) {
  constexpr int largest_id = 1 << 22;
  if (id < 0 || id > largest_id)
    fail("The tokenizer gives \"{piece}\" the impossible id {id}.",
         {{"piece", excerpt(piece)}, {"id", id}});
  pieces_.resize(std::max(size(), id + 1));
  pieces_[id] = piece;
  ids_[piece] = id;
}

void Vocabulary::reserve(std::initializer_list<const char*> words) {
  for (const char* word : words) {
    if (find(word) && std::ranges::count(reserved_, word) == 0) reserved_.emplace_back(word);
  }
  std::ranges::sort(reserved_, std::greater{}, &std::string::size);
}

void Vocabulary::add_all(const Json& pieces) {
  for (const auto& item : pieces.items()) add(item.value().get<int>(), item.key());
}

void Vocabulary::add_added_tokens(const Json& tokenizer) {
  for (const Json& added : tokenizer.value("added_tokens", Json::array())) {
    const auto content = added.at("content").get<std::string>();
    add(added.at("id").get<int>(), content);
    reserve({content.c_str()});
  }
}

std::optional<int> Vocabulary::find(const std::string& piece) const {
  const auto found = ids_.find(piece);
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

int Vocabulary::id(const std::string& piece) const {
  if (!find(piece))
    fail("The tokenizer has no {piece}. Use the model's own tokenizer files.", {{"piece", piece}});
  return *find(piece);
}

}  // namespace permlens
