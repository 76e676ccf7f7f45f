#pragma once

#include "core/document/setup_keys.hpp"
#include "core/panels/view.hpp"

namespace permlens {

/// A description of a state. Options, documents and lessons each fill one in, and it changes only
/// what it names.
struct Setup {
  /// A value that the document cannot show is refused in an option. In a file it is left out, since
  /// the file may have been written for another model.
  enum class Source { options, document, lecture };

  Source source = Source::options;
  NamedSettings values;  // of settings, and of the names in `setup_key`
  std::optional<Visibility> mask;
  permlens::Source mask_source;
  std::optional<CheckedMask> checked;
  /// An input with its tokens, which then need no model.
  std::shared_ptr<const Sentence> sentence;
  /// Whether the model reads the input even if it is unchanged.
  bool reads_again = false;
  /// Order A in full, where `setup_key::pin` is not enough.
  std::shared_ptr<const Setup> pinned;

  [[nodiscard]] bool names(const AnySetting& setting) const { return values.contains(&setting); }
  template <typename Value>
  Value operator[](const Setting<Value>& setting) const {
    return Setting<Value>::typed(values.at(&setting));
  }
};

/// Goes through the same edits as a user would, and so through the same checks.
Document set_up(Document document, const Setup& setup, const LanguageModel& model);

/// Throws if `value` is a position, layer or head beyond the last. `name` is its option or key.
void check_count(const AnySetting& setting, const SettingValue& value, const Message& name,
                 const Document& document, const LanguageModel& model);

/// Every setting that a document keeps: the shared ones, each view's, and the export's.
const SettingList& all_settings();

/// A saved document once its model has looked at it.
struct Reread {
  Document document;
  Message note;  // empty if the saved tokens were right
};
/// Reads the input again if the saved tokens are not what `model` makes of it: the text was edited
/// by hand, or the model's folder holds another model now.
Reread with_current_tokens(Document document, const LanguageModel& model);

}  // namespace permlens
