#pragma once

#include <fmt/ranges.h>

#include <functional>
#include <ostream>

#include "core/document/snapshot.hpp"

namespace permlens {

/// Writes one JSON object a key at a time: all attention of a long text is too large to build
/// first.
class JsonObject {
 public:
  explicit JsonObject(std::ostream& out) : out_(out) { out_ << '{'; }
  ~JsonObject() { out_ << "\n}\n"; }
  JsonObject(const JsonObject&) = delete;
  JsonObject& operator=(const JsonObject&) = delete;

  /// The caller writes the value.
  std::ostream& operator[](std::string_view key) {
    return out_ << (std::exchange(is_empty_, false) ? "\n  \"" : ",\n  \"") << key << "\": ";
  }

 private:
  std::ostream& out_;
  bool is_empty_ = true;
};

std::string json_string(const std::string& text);
/// `null` for what JSON cannot hold.
std::string json_number(double value);
std::string json_positions(const std::vector<int>& positions);
std::string json_groups(const Order& order);
std::string json_floats(std::span<const float> values);

template <typename Numbers>
std::string json_integers(const Numbers& numbers) {
  return fmt::format("[{}]", fmt::join(numbers, ","));
}

/// A list of `count` values, each of which `write_item` writes.
void write_json_list(std::ostream& out, int count, const std::function<void(int)>& write_item);

/// The keys `tokens` (as the vocabulary spells them) and `labels` (as figures show them).
void write_json_tokens(JsonObject& object, const Tokens& tokens);
/// The keys `order` and `targets`.
void write_json_order(JsonObject& object, const Snapshot& snapshot);

/// The list that the key `top` holds.
void write_json_guesses(std::ostream& out, const LanguageModel& model,
                        const std::vector<Guess>& guesses);

/// What `attend --json` prints. The snapshot has its pass.
void write_pass_json(std::ostream& out, const Snapshot& snapshot);

}  // namespace permlens
