#include <algorithm>
#include <array>
#include <sstream>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/archive.hpp"
#include "core/checkpoint/pickle.hpp"
#include "core/checkpoint/tensor_index.hpp"

namespace permlens {
namespace {

using Kind = Pickle::Kind;

struct StorageType {
  std::string_view name;
  NumberType type;
};
constexpr std::array<StorageType, 10> storage_types{{{"torch.FloatStorage", NumberType::f32},
                                                     {"torch.HalfStorage", NumberType::f16},
                                                     {"torch.BFloat16Storage", NumberType::bf16},
                                                     {"torch.DoubleStorage", NumberType::f64},
                                                     {"torch.LongStorage", NumberType::i64},
                                                     {"torch.IntStorage", NumberType::i32},
                                                     {"torch.ShortStorage", NumberType::i16},
                                                     {"torch.CharStorage", NumberType::i8},
                                                     {"torch.ByteStorage", NumberType::u8},
                                                     {"torch.BoolStorage", NumberType::u8}}};

/// A tensor whose `offset` is still from the start of its storage.
struct Described {
  std::string name;
  std::string storage;
  StoredTensor tensor;
};

Shape integers(const Pickle& pickle, const Pickle::Node& list, const Path& file) {
  if (list.items.size() > 8) fail_damaged_weights(file, tr("A tensor has an impossible shape."));
  Shape numbers;
  for (std::size_t index = 0; index < list.items.size(); ++index)
    numbers.push_back(pickle.item(list, index, Kind::integer).integer);
  return numbers;
}

Described describe(const Pickle& pickle, const Pickle::Node& call, const Path& file) {
  const bool is_parameter = pickle.item(call, 0, Kind::name).text.ends_with("_rebuild_parameter");
  const Pickle::Node& arguments = pickle.item(
      is_parameter ? pickle.item(pickle.item(call, 1, Kind::sequence), 0, Kind::call) : call, 1,
      Kind::sequence);
  const Pickle::Node& id = pickle.item(pickle.item(arguments, 0, Kind::storage), 0, Kind::sequence);
  const std::string& type_name = pickle.item(id, 1, Kind::name).text;
  const auto* const type = std::ranges::find(storage_types, type_name, &StorageType::name);
  if (type == storage_types.end()) fail_damaged_weights(file, tr("A tensor has no number type."));

  StoredTensor tensor{file, type->type, type_name,
                      integers(pickle, pickle.item(arguments, 2, Kind::sequence), file),
                      integers(pickle, pickle.item(arguments, 3, Kind::sequence), file)};
  const bool is_view = id.items.size() > 5 && pickle[id.items[5]].kind == Kind::sequence;
  const std::int64_t start =
      pickle.item(arguments, 1, Kind::integer).integer +
      (is_view ? pickle.item(pickle[id.items[5]], 1, Kind::integer).integer : 0);
  if (start < 0 || tensor.strides.size() != tensor.shape.size())
    fail_damaged_weights(file, tr("A tensor has an impossible layout."));
  std::int64_t span = element_count(tensor.shape, file) > 0 ? 1 : 0;
  for (std::size_t axis = 0; axis < tensor.shape.size() && span > 0; ++axis)
    span += element_count({tensor.shape[axis] - 1, tensor.strides[axis]}, file);
  tensor.offset = start * byte_size(type->type);
  tensor.byte_count = span * byte_size(type->type);
  return {"", pickle.item(id, 2, Kind::text).text, tensor};
}

std::vector<Described> describe_all(const Pickle& pickle, const Path& file) {
  const Pickle::Node& root = pickle.root();
  std::vector<Described> all;
  if (root.kind == Kind::call) all.push_back(describe(pickle, root, file));
  for (std::size_t index = 0; root.kind == Kind::dictionary && index + 1 < root.items.size();
       index += 2) {
    if (pickle[root.items[index + 1]].kind != Kind::call) continue;
    all.push_back(describe(pickle, pickle[root.items[index + 1]], file));
    all.back().name = pickle.item(root, index, Kind::text).text;
  }
  if (all.empty())
    fail(
        "{file} holds no tensors by name. Save a plain dict of tensors, such as a model's "
        "state_dict.",
        {{"file", shown(file)}});
  return all;
}

struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string entry;
};

TensorIndex placed(std::vector<Described> tensors, const std::map<std::string, Extent>& storages,
                   const Path& file) {
  TensorIndex index;
  for (Described& each : tensors) {
    const auto storage = storages.find(each.storage);
    if (storage == storages.end() ||
        each.tensor.offset + each.tensor.byte_count > storage->second.size) {
      fail_damaged_weights(
          file, tr("{tensor} lies beyond its storage.", {{"tensor", excerpt(each.name)}}));
    }
    each.tensor.offset += storage->second.offset;
    each.tensor.entry = storage->second.entry;
    index[each.name] = std::move(each.tensor);
  }
  return index;
}

}  // namespace

int storage_element_size(std::string_view name) {
  const auto* const type = std::ranges::find(storage_types, name, &StorageType::name);
  return type != storage_types.end() ? byte_size(type->type) : 0;
}

TensorIndex index_legacy_torch(std::istream& stream, std::uint64_t file_size, const Path& file) {
  // A magic number, a version and the writer's system come first.
  for (int header = 0; header < 3; ++header) const Pickle skipped(stream, file);
  std::vector<Described> tensors = describe_all(Pickle(stream, file), file);
  std::map<std::string, int> element_sizes;
  for (const Described& each : tensors)
    element_sizes[each.storage] = storage_element_size(each.tensor.type_name);

  const Pickle keys(stream, file);
  std::map<std::string, Extent> storages;
  auto offset = static_cast<std::uint64_t>(stream.tellg());
  for (std::size_t index = 0; index < keys.root().items.size(); ++index) {
    const std::string& key = keys.item(keys.root(), index, Kind::text).text;
    if (!element_sizes.contains(key))
      fail("{file} holds more than a model's weights. Save the model's state_dict alone.",
           {{"file", shown(file)}});
    std::string count(8, '\0');
    stream.seekg(static_cast<std::streamoff>(offset)).read(count.data(), std::ssize(count));
    offset += count.size();
    if (!stream || little_endian(count) > (file_size - offset) / element_sizes[key])
      fail_damaged_weights(file, tr("It ends within a tensor."));
    storages[key] = {offset, little_endian(count) * element_sizes[key], ""};
    offset += storages[key].size;
  }
  return placed(std::move(tensors), storages, file);
}

TensorIndex index_zipped_torch(const Path& file) {
  const auto text_of = [&](const ArchiveEntry& entry) {
    if (entry.size > max_json_bytes) fail_damaged_weights(file, tr("Its pickle is too long."));
    std::string bytes(entry.size, '\0');
    open_bytes(file, entry.name)(0, bytes);
    return bytes;
  };
  std::string pickle;
  std::map<std::string, Extent> storages;
  for (const ArchiveEntry& entry : archive_entries(file)) {
    // PyTorch never compresses, so no entry can be larger than the file.
    if (entry.size > file_size(file))
      fail_damaged_weights(file, tr("An entry is compressed or has an impossible size."));
    const std::string name =
        entry.name.substr(entry.name.find('/') + 1);  // the top folder may have any name
    if (name == "data.pkl") pickle = text_of(entry);
    if (name == "byteorder" && text_of(entry) != "little")
      fail("{file} was saved on a big-endian machine. Save it as safetensors.",
           {{"file", shown(file)}});
    if (name.starts_with("data/")) storages[name.substr(5)] = {0, entry.size, entry.name};
  }
  std::istringstream stream(pickle);
  return placed(describe_all(Pickle(stream, file), file), storages, file);
}

}  // namespace permlens
