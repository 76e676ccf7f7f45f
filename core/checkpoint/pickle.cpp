#include "core/checkpoint/pickle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <istream>
#include <map>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/tensor_index.hpp"

namespace permlens {
namespace {

constexpr int most_operations = 1'000'000;  // a base model takes some 10,000
constexpr std::size_t longest_text = 4096;

bool is_allowed(const std::string& name) {
  constexpr std::array names{"collections.OrderedDict", "torch._utils._rebuild_tensor",
                             "torch._utils._rebuild_tensor_v2", "torch._utils._rebuild_parameter"};
  return std::ranges::count(names, name) > 0 || storage_element_size(name) > 0;
}

}  // namespace

class Pickle::Reader {
 public:
  Reader(std::istream& stream, Pickle& pickle) : stream_(stream), pickle_(pickle) {}

  int run() {
    for (int count = 0; count < most_operations; ++count) {
      const auto code = static_cast<int>(number(1));
      if (code == '.') return pop();
      if (!read_value(code) && !read_container(code) && !read_reference(code)) {
        fail(
            "{file} uses the pickle instruction {code}, which plain weights never need. Save the "
            "model's state_dict alone, or as safetensors.",
            {{"file", shown(pickle_.file_)}, {"code", fmt::format("0x{:02X}", code)}});
      }
    }
    broken(tr("Its pickle is too long."));
  }

 private:
  bool read_value(int code) {
    switch (code) {
      case 0x80:
        number(1);
        break;  // the protocol
      case 0x95:
        number(8);
        break;  // a frame's length
      case 'N':
        push({});
        break;
      case 0x88:
      case 0x89:
        push({Kind::integer, code == 0x88 ? 1 : 0});
        break;
      case 'K':
        push({Kind::integer, static_cast<std::int64_t>(number(1))});
        break;
      case 'M':
        push({Kind::integer, static_cast<std::int64_t>(number(2))});
        break;
      case 'J':
        push({Kind::integer, static_cast<std::int32_t>(number(4))});
        break;
      case 0x8A:
        push(long_integer());
        break;
      case 'G':
        number(8);
        push({});
        break;
      case 'X':
        push({Kind::text, 0, bytes(number(4))});
        break;
      case 'U':
      case 0x8C:
        push({Kind::text, 0, bytes(number(1))});
        break;
      default:
        return false;
    }
    return true;
  }

  bool read_container(int code) {
    switch (code) {
      case '(':
        marks_.push_back(stack_.size());
        break;
      case '}':
        push({Kind::dictionary});
        break;
      case ']':
      case ')':
        push({Kind::sequence});
        break;
      case 't':
        push({Kind::sequence, 0, "", pop_to_mark()});
        break;
      case 0x85:
      case 0x86:
      case 0x87:
        push({Kind::sequence, 0, "", pop_several(code - 0x84)});
        break;
      case 'a':
        extend(pop_several(1), Kind::sequence);
        break;
      case 'e':
        extend(pop_to_mark(), Kind::sequence);
        break;
      case 's':
        extend(pop_several(2), Kind::dictionary);
        break;
      case 'u':
        extend(pop_to_mark(), Kind::dictionary);
        break;
      case 'b':
        pop();
        break;  // an object's attributes, here only a state_dict's version numbers
      default:
        return false;
    }
    return true;
  }

  bool read_reference(int code) {
    switch (code) {
      case 'q':
      case 'r':
        remember(number(code == 'q' ? 1 : 4));
        break;
      case 0x94:
        remember(memo_.size());
        break;
      case 'h':
      case 'j': {
        const auto found = memo_.find(number(code == 'h' ? 1 : 4));
        if (found == memo_.end()) broken(tr("Its pickle refers to nothing."));
        stack_.push_back(found->second);
        break;
      }
      case 'c': {
        const std::string module = line();
        push_name(module, line());
        break;
      }
      case 0x93: {
        const auto parts = pop_several(2);
        push_name(pickle_[parts[0]].text, pickle_[parts[1]].text);
        break;
      }
      case 'R': {
        const auto parts = pop_several(2);
        push(pickle_[parts[0]].text == "collections.OrderedDict" ? Node{Kind::dictionary}
                                                                 : Node{Kind::call, 0, "", parts});
        break;
      }
      case 'Q':
        push({Kind::storage, 0, "", pop_several(1)});
        break;
      default:
        return false;
    }
    return true;
  }

  [[noreturn]] void broken(const Message& cause) const {
    fail_damaged_weights(pickle_.file_, cause);
  }

  std::string bytes(std::size_t count) {
    if (count > longest_text) broken(tr("Its pickle holds an overlong name."));
    std::string text(count, '\0');
    if (!stream_.read(text.data(), std::ssize(text))) broken(tr("It ends within its pickle."));
    return text;
  }
  std::uint64_t number(std::size_t size) { return little_endian(bytes(size)); }
  std::string line() {
    std::string text;
    while (!(text += bytes(1)).ends_with('\n')) {
      if (text.size() > longest_text) broken(tr("Its pickle holds an overlong name."));
    }
    return text.substr(0, text.size() - 1);
  }
  Node long_integer() {
    const std::string digits = bytes(number(1));
    const bool fits =
        digits.size() < 8 && (digits.empty() || static_cast<unsigned char>(digits.back()) < 0x80);
    return fits ? Node{Kind::integer, static_cast<std::int64_t>(little_endian(digits))} : Node{};
  }

  void push(Node node) {
    stack_.push_back(count_of(pickle_.nodes_));
    pickle_.nodes_.push_back(std::move(node));
  }
  void push_name(const std::string& module, const std::string& attribute) {
    const std::string name = module + "." + attribute;
    if (!is_allowed(name))
      fail(
          "{file} asks for {name}, which is not plain weights. permlens never runs code from a "
          "checkpoint. Save the model's state_dict alone, or as safetensors.",
          {{"file", shown(pickle_.file_)}, {"name", excerpt(name)}});
    push({Kind::name, 0, name});
  }
  std::vector<int> pop_several(std::size_t count) {
    if (count > stack_.size()) broken(tr("Its pickle is out of order."));
    std::vector<int> items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
  }
  int pop() { return pop_several(1)[0]; }
  int top() {
    stack_.push_back(pop());
    return stack_.back();
  }
  void remember(std::uint64_t key) { memo_[key] = top(); }
  std::vector<int> pop_to_mark() {
    if (marks_.empty() || marks_.back() > stack_.size()) broken(tr("Its pickle is out of order."));
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return pop_several(count);
  }
  void extend(const std::vector<int>& items, Kind kind) {
    Node& container = pickle_.nodes_[top()];
    if (container.kind != kind) broken(tr("Its pickle is out of order."));
    container.items.insert(container.items.end(), items.begin(), items.end());
  }

  std::istream& stream_;
  Pickle& pickle_;
  std::vector<int> stack_;
  std::vector<std::size_t> marks_;
  std::map<std::uint64_t, int> memo_;
};

Pickle::Pickle(std::istream& stream, Path file) : file_(std::move(file)) {
  root_ = Reader(stream, *this).run();
}

const Pickle::Node& Pickle::item(const Node& parent, std::size_t index, Kind kind) const {
  if (index >= parent.items.size() || nodes_[parent.items[index]].kind != kind)
    fail_damaged_weights(file_, tr("A tensor's description is incomplete."));
  return nodes_[parent.items[index]];
}

}  // namespace permlens
