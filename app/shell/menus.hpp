#pragma once

#include "app/shell/frame.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

void draw_examples_menu(Frame& frame);
void draw_display_menu(Frame& frame);
void draw_language_menu(Frame& frame);
/// In that language itself.
std::string own_name(const Language& language);
void draw_help(Frame& frame);

class OptionsMenu {
 public:
  void draw(Frame& frame);

 private:
  TextField memory_;
  TextField segments_;
};

class FileMenu {
 public:
  void draw(Frame& frame);

 private:
  void draw_typed_path(Frame& frame, Box row);

  void list_files(const Frame& frame);

  struct Entry {
    Path file;
    Message label;
    Message note;
  };
  std::vector<Entry> recent_;
  TextField path_;
  std::string typed_;
  std::string typed_to_replace_;  // the user has been told that it exists
};

class ModelMenu {
 public:
  void draw(Frame& frame);

 private:
  struct Entry {
    std::string name;
    Message title;
    Message note;
    bool downloads = false;
  };

  void list_models(const Platform& platform);
  void draw_typed(Frame& frame, Box row);

  std::vector<Entry> entries_;
  TextField name_;
  std::string typed_;
};

}  // namespace permlens
