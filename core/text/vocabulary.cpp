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

void Vocabulary::add_all(const Json& pieces) {
  for (const auto& item : pieces.items()) add(item.value().get<int>(), item.key());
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
