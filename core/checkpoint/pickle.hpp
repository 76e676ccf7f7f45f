#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "core/base/files.hpp"

namespace permlens {

/// A pickle read as plain data. Nothing in it is ever run: a call is only recorded, and any name
/// beyond those that PyTorch's weight files use is refused.
class Pickle {
 public:
  enum class Kind { other, integer, text, sequence, dictionary, name, call, storage };

  /// Nodes refer to each other by index, so no file can make them recurse or leak.
  struct Node {
    Kind kind = Kind::other;
    std::int64_t integer = 0;
    std::string text;
    std::vector<int>
        items;  // a dictionary has keys and values by turns; a call, the name and the arguments
  };

  /// Reads up to and including the next STOP. `file` names it in errors.
  Pickle(std::istream& stream, Path file);

  [[nodiscard]] const Node& root() const { return nodes_[root_]; }
  /// Throws unless that item exists and is of that kind.
  [[nodiscard]] const Node& item(const Node& parent, std::size_t index, Kind kind) const;
  [[nodiscard]] const Node& operator[](int index) const { return nodes_[index]; }

 private:
  class Reader;
  Path file_;
  std::vector<Node> nodes_;
  int root_ = 0;
};

}  // namespace permlens
