#include "core/model/given_attention.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/paste/array_files.hpp"

namespace permlens {
namespace {

/// In 16 bits, a weight of 1 can come out a little above it.
constexpr float largest_weight = 1.02F;

bool is_weight(float value) { return value >= 0 && value <= largest_weight; }

ModelInfo given_info(long long layers, long long heads) {
  if (std::min(layers, heads) < 1 || std::max(layers, heads) > 1024)
    fail("The attention has {layers} layers of {heads} heads. permlens takes 1 to 1024 of each.",
         {{"layers", layers}, {"heads", heads}});
  return {.layers = static_cast<int>(layers),
          .heads = static_cast<int>(heads),
          .objective = Objective::given,
          .predicts = false};
}

ModelInfo given_info(const NumberTable& table) {
  if (!table.fault.empty()) fail_with(table.fault);
  std::vector<long long> shape = table.shape;
  const std::string written = fmt::format("({})", fmt::join(shape, ", "));
  if (shape.size() == 5 && std::min(shape[0], shape[1]) == 1)
    shape.erase(shape.begin() + (shape[1] == 1 ? 1 : 0));
  if (shape.size() < 2 || shape.size() > 4)
    fail(
        "The attention has shape {shape}. Give [layer, head, row, column], for one sequence and "
        "one stream.",
        {{"shape", written}});
  shape.insert(shape.begin(), 4 - shape.size(), 1);
  if (shape[2] != shape[3] || shape[3] < 1)
    fail(
        "The attention has shape {shape}, but needs a row and a column for each token. Run the "
        "model on the whole text at once, with no cache.",
        {{"shape", written}});
  ModelInfo info = given_info(shape[0], shape[1]);
  if (shape[3] > max_tokens || shape[0] * shape[1] * shape[2] * shape[3] > max_attention_values)
    fail(
        "The attention has shape {shape}. permlens takes up to {tokens} tokens and {millions} "
        "million values. Give a shorter text, or fewer layers.",
        {{"shape", written},
         {"tokens", max_tokens},
         {"millions", max_attention_values / 1'000'000}});
  return info;
}

[[noreturn]] void fail_on_weight(float value) {
  if (std::isnan(value))
    fail("The attention holds NaN. A row whose mask hides everything can cause that.");
  fail(
      "The attention holds {value}, but weights lie between 0 and 1. Give them after the softmax, "
      "and without dropout.",
      {{"value", fmt::format("{:.3g}", value)}});
}

}  // namespace

GivenAttention::GivenAttention(const NumberTable& table) : Model(given_info(table)) {
  const auto size = static_cast<int>(table.shape.back());
  const int grids = info().layers * info().heads;
  std::vector<float> grid(1ULL * size * size);
  const auto read_grid = [&](int index) {
    table.read_rows({1LL * index * size * size, size, 1, size}, grid);
  };

  // The table is read twice, since only the cells that some head reads get memory.
  std::vector<std::uint8_t> is_read(grid.size());
  for (int index = 0; index < grids; ++index) {
    read_grid(index);
    if (const auto odd = std::ranges::find_if_not(grid, is_weight); odd != grid.end())
      fail_on_weight(*odd);
    for (std::size_t cell = 0; cell < grid.size(); ++cell) is_read[cell] |= grid[cell] > 0 ? 1 : 0;
  }
  read_ = Visibility::by_rows(size, size, [&](int row, BitsSpan bits) {
    pack_bits(std::span(is_read).subspan(1ULL * row * size, size), bits);
  });
  make_rows();
  for (int index = 0; index < grids; ++index) {
    read_grid(index);
    for (int row = 0; row < size; ++row) {
      float* weight = rows_[row]->weights(index / info().heads, index % info().heads);
      for (const int column : rows_[row]->read()) *weight++ = grid[row * size + column];
    }
  }
}

GivenAttention::GivenAttention(int layers, int heads, Visibility read, std::string_view bytes)
    : Model(given_info(layers, heads)), read_(std::move(read)) {
  if (std::cmp_not_equal(bytes.size(), weight_count() * 4))
    fail("The attention’s weights do not fit its layers, heads and cells.");
  make_rows();
  for (int row = 0; row < read_.size(); ++row) {
    const std::span<float> weights = weights_of(row);
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(weights.data()), weights.size_bytes()));
    if (const auto odd = std::ranges::find_if_not(weights, is_weight); odd != weights.end())
      fail_on_weight(*odd);
  }
}

RowRecord::Layout GivenAttention::layout() const {
  return {info().layers, 0, info().heads, read_.size()};
}

void GivenAttention::make_rows() {
  for (int row = 0; row < read_.size(); ++row) {
    std::vector<int> columns;
    for_each_bit(read_.row(row), [&](int column) { columns.push_back(column); });
    rows_.push_back(std::make_shared<RowRecord>(Stream::content, layout(), std::move(columns)));
  }
}

std::span<float> GivenAttention::weights_of(int row) const {
  // A record without vectors holds its weights without gaps.
  return {rows_[row]->weights(0, 0), rows_[row]->read().size() * info().layers * info().heads};
}

long long GivenAttention::weight_count() const {
  return read_.count() * info().layers * info().heads;
}

std::string GivenAttention::bytes() const {
  std::string all;
  for (int row = 0; row < read_.size(); ++row)
    all.append(reinterpret_cast<const char*>(weights_of(row).data()), weights_of(row).size_bytes());
  return all;
}

bool GivenAttention::operator==(const GivenAttention& other) const {
  if (read_ != other.read_ || info().layers != other.info().layers ||
      info().heads != other.info().heads)
    return false;
  for (int row = 0; row < read_.size(); ++row) {
    if (!std::ranges::equal(weights_of(row), other.weights_of(row))) return false;
  }
  return true;
}

Task<Traces> GivenAttention::start_all(std::vector<Request> requests,
                                       std::shared_ptr<const Trace> /*earlier*/,
                                       Progress& /*progress*/) const {
  Traces traces;
  for (Request& request : requests) {
    if (!request.switched_off.heads.empty()) fail_with(why_not_with_given_attention());
    traces.push_back(std::make_shared<Trace>(Trace{shared_from_this(),
                                                   std::move(request),
                                                   Objective::given,
                                                   layout(),
                                                   nullptr,
                                                   {rows_, decltype(rows_)(rows_.size())}}));
  }
  co_return traces;
}

Task<> GivenAttention::forward(Pass& /*pass*/) const { fail_with(why_not_with_given_attention()); }

void GivenAttention::finish_layer(int /*layer*/, LayerStates& /*states*/) const {
  fail_with(why_not_with_given_attention());
}

std::vector<float> GivenAttention::logits(const float* /*state*/, int /*depth*/) const {
  fail_with(why_not_with_given_attention());
}

bool holds_attention(const NumberTable& table) {
  const std::vector<long long>& shape = table.shape;
  if (!table.is_float || !table.fault.empty() || !table.read_rows || shape.size() < 3 ||
      shape.back() != shape[shape.size() - 2] || shape.back() > max_tokens ||
      count_values(shape) == 0)
    return false;
  const auto size = static_cast<int>(shape.back());
  std::vector<float> grid(1ULL * size * size);
  table.read_rows({0, size, 1, size}, grid);
  return std::ranges::all_of(grid, is_weight) &&
         std::ranges::any_of(grid, [](float value) { return value > 0 && value < 1; });
}

std::shared_ptr<const GivenAttention> read_attention(const Path& file) {
  const std::vector<NumberTable> tables = array_tables(file);
  if (tables.empty()) read_file(file, max_mask_bytes);  // This names why a file cannot be read.
  if (tables.size() != 1)
    fail("{file} should hold one array of attention, as from {code}.",
         {{"file", shown(file)},
          {"code",
           verbatim("numpy.save(file, torch.stack(attentions).float().numpy(force=True))")}});
  return std::make_shared<const GivenAttention>(tables[0]);
}

std::vector<std::string> pieces_in_lines(std::string_view text, int count) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::vector<std::string> pieces;
  for (const std::string_view line : split(text, '\n')) pieces.emplace_back(line);
  while (count_of(pieces) > count && trimmed(pieces.back()).empty()) pieces.pop_back();
  if (text.empty()) pieces.clear();
  check_piece_count(count_of(pieces), count);
  return pieces;
}

void check_piece_count(int pieces, int count) {
  if (pieces != count)
    fail(
        "The attention has {count} rows, but the list of tokens has {pieces}. Give one for each "
        "row, the model’s special tokens too. In a file, each has its own line.",
        {{"count", count}, {"pieces", pieces}});
}

Message why_not_with_given_attention() {
  return tr(
      "These weights come from a model that permlens does not run, so nothing can be reordered or "
      "computed again. Grids, Heads and Check show them.");
}

}  // namespace permlens
