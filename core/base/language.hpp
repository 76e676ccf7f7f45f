#pragma once

#include "core/base/message.hpp"

namespace permlens {

/// Turns messages into text. It is a value, and has nothing to do with the process's locale.
class Language {
 public:
  /// English.
  Language() = default;
  /// From the text of a gettext .po file. What it lacks stays English.
  static Language from_po(std::string tag, std::string_view po);
  /// English first, then those of assets/translations, which are compiled into the program.
  static const std::vector<Language>& all();
  /// The nearest of `all` to a name such as "zh", "zh-CN" or "zh_CN.UTF-8", or else English.
  static Language nearest(std::string_view name);

  /// As --language names it: a tag, or "en+" and a tag. Throws if there is no such language.
  static Language named(std::string_view name);

  /// Such as "en" or "zh-CN".
  [[nodiscard]] const std::string& tag() const { return tag_; }
  /// As `named` takes it.
  [[nodiscard]] std::string name() const {
    return second_ != nullptr ? tag_ + "+" + second_->tag_ : tag_;
  }
  [[nodiscard]] std::string text(const Message& message) const;
  [[nodiscard]] bool is_chinese() const { return tag_.starts_with("zh"); }
  /// Whether Han characters and their punctuation take the forms that Taiwan prints.
  [[nodiscard]] bool is_traditional() const {
    return (second_ != nullptr ? second_->tag_ : tag_) == "zh-TW";
  }

  /// For an export to a mixed class: English, with one of `all` for its titles and explanations.
  static Language english_and(const Language& other);
  /// Null unless it was made by `english_and`.
  [[nodiscard]] const Language* second() const { return second_; }
  /// The text, and after `separator` the second language's, where that differs.
  [[nodiscard]] std::string text_in_both(const Message& message, std::string_view separator) const;

  bool operator==(const Language&) const = default;

 private:
  struct Catalogue;

  void append(const Message& message, std::string& result) const;

  std::string tag_ = "en";
  std::shared_ptr<const Catalogue> catalogue_;
  const Language* second_ = nullptr;
};

inline std::string in_english(const Message& message) { return Language().text(message); }

}  // namespace permlens
