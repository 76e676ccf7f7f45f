#include <algorithm>

#include "core/base/limits.hpp"
#include "core/include/permlens/permlens.hpp"
#include "core/model/sentence.hpp"
#include "core/plm/leaks.hpp"

namespace permlens::v1 {
namespace {

int position_index(int number, int count) {
  if (number < 1 || number > count)
    fail("There is no position {number}. They run from 1 to {count}.",
         {{"number", number}, {"count", count}});
  return number - 1;
}

std::vector<int> from_zero(std::vector<int> positions, int size) {
  if (size > max_tokens)
    fail("There are {size} positions, and permlens takes up to {limit}.",
         {{"size", size}, {"limit", max_tokens}});
  for (int& position : positions) position = position_index(position, size);
  return positions;
}

Masks masks_of(const std::vector<int>& order) {
  return {Order(from_zero(order, count_of(order))), count_of(order), Recipe::paper};
}

std::vector<float> attention_of(const Trace& trace, Stream stream, int layer, int head, int row) {
  if (layer < 1 || layer > trace.layout.layers)
    fail("There is no layer {layer}. They run from 1 to {count}.",
         {{"layer", layer}, {"count", trace.layout.layers}});
  if (head < 1 || head > trace.layout.heads)
    fail("There is no head {head}. They run from 1 to {count}.",
         {{"head", head}, {"count", trace.layout.heads}});
  return trace.attention(stream, layer - 1, head - 1, position_index(row, trace.size()));
}

}  // namespace

PermMask perm_mask(const std::vector<int>& order) {
  const Masks masks = masks_of(order);
  PermMask rows(masks.size());
  for (int row = 0; row < masks.size(); ++row) {
    for (int column = 0; column < masks.size(); ++column)
      rows[row].push_back(masks.visibility().sees(row, column) ? 0 : 1);
  }
  return rows;
}

std::vector<std::vector<int>> find_leaks(const PermMask& mask, const std::vector<int>& targets) {
  const std::vector<int> indices = from_zero(targets, count_of(mask));
  if (std::ranges::any_of(mask, [&](const auto& row) { return row.size() != mask.size(); }))
    fail("The mask is not square.");
  const Masks masks(
      Visibility::from(count_of(mask), [&](int row, int column) { return mask[row][column] <= 0; }),
      indices);
  std::vector<std::vector<int>> paths;
  for (const Leak& leak : permlens::find_leaks(masks)) {
    for (int& position : paths.emplace_back(leak.path)) ++position;
  }
  return paths;
}

struct Result::Data {
  std::shared_ptr<const Trace> trace;
};

std::vector<float> Result::content_attention(int layer, int head, int row) const {
  return attention_of(*data_->trace, Stream::content, layer, head, row);
}
std::vector<float> Result::query_attention(int layer, int head, int row) const {
  return attention_of(*data_->trace, Stream::query, layer, head, row);
}

double Result::log_prob(int position) const {
  const Prediction* prediction =
      data_->trace->prediction(position_index(position, data_->trace->size()));
  if (prediction == nullptr)
    fail("This checkpoint has no language-model head, so it has no predictions.");
  return prediction->log_prob;
}

struct Model::Data {
  LanguageModel model;
};

Model::Model(const std::string& name)
    : data_(std::make_shared<Data>(Data{load_language_model(name)})) {
  if (!data_->model.network || !data_->model.network->info().has_query_stream())
    fail("{name} is not an XLNet.", {{"name", name}});
}

int Model::layers() const { return data_->model.network->info().layers; }
int Model::heads() const { return data_->model.network->info().heads; }

std::vector<int> Model::encode(const std::string& text) const {
  return ids_of(read_sentence(data_->model, {Input::Kind::text, text})->tokens);
}

Result Model::run(const std::vector<int>& ids, const std::vector<int>& order) const {
  if (order.size() != ids.size())
    fail(
        "The order needs a step for each token. Its length is {steps}, and the input's is "
        "{tokens}.",
        {{"steps", order.size()}, {"tokens", ids.size()}});
  return Result(std::make_shared<Result::Data>(Result::Data{
      data_->model.network->run({ids, {}, {}, std::make_shared<Masks>(masks_of(order))})}));
}

}  // namespace permlens::v1
