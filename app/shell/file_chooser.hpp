#pragma once

#include "app/shell/frame.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

/// The window's own file dialog, which answers the session's `path_request`.
class FileChooser {
 public:
  void draw(Frame& frame);

 private:
  struct Entry {
    bool is_file = false;  // so folders sort first
    std::string sort_key;
    Path path;
  };

  void begin(const PathRequest& request);
  void enter(const Path& folder, Choose what);
  /// Returns the entry that was picked.
  std::optional<Entry> draw_entries(Ui& ui, Box room, Box& buttons);
  /// Goes into a folder, asks before replacing, or answers the request.
  void take(Session& session, const Path& path, bool may_enter);

  Path folder_;
  std::vector<Entry> entries_;
  Message note_;  // in place of entries
  int page_ = 0;
  TextField field_;
  std::string name_;
  std::string first_name_;
  Path to_replace_;  // the user has been told that it exists
};

}  // namespace permlens
