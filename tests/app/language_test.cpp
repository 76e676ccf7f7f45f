#include <regex>

#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

std::string po_string(const std::string& text) { return Json(text).dump(); }

/// Every message that xgettext finds, in capitals. Lower case on screen has then gone past it.
const Language& capitals() {
  static const Language language = [] {
    const TemporaryFolder folder;
    need_program("xgettext");
    const Outcome extracted = run_program(
        {"python3", (fixture("../../scripts/messages.py")).string(), folder / "all.pot"});
    INFO(extracted.out << extracted.err);
    REQUIRE(extracted.status == 0);
    const std::string english = run_program({"msgen", "--no-wrap", folder / "all.pot"}).out;
    std::string po;
    bool is_translation = false;
    for (const std::string_view line : split(english, '\n')) {
      if (line.starts_with("\"Plural-Forms")) continue;
      if (!line.starts_with('"')) is_translation = line.starts_with("msgstr");
      const auto start = is_translation ? line.find('"') + 1 : line.size();
      std::string changed(line);
      bool is_name = false;
      for (auto index = start; index < line.size(); ++index) {
        is_name = line[index] == '{' || (is_name && line[index] != '}');
        if (!is_name && line[index - 1] != '\\' && line[index] >= 'a' && line[index] <= 'z')
          changed[index] -= 'a' - 'A';
      }
      po += changed + "\n";
    }
    return Language::from_po("xx", po);
  }();
  return language;
}

/// Words of three letters or more, but for names of keys, formats, models and mathematics.
std::string untranslated(const std::string& text) {
  static const std::regex word("[A-Za-z][a-z]{2,}");
  static const std::regex known(
      "permlens|English|Ctrl|Shift|Esc|Tab|Enter|Home|End|Page|Down|Torch|Num|Tik|figure|png|mask|"
      "Power|Point|Net|Seq|Rand|reuse|len|perm|size|"
      "sep|unk|"
      "log|exp|score|emb|out|norm|heads|logits|bias|softmax");
  std::string found;
  for (std::sregex_iterator each(text.begin(), text.end(), word), end; each != end; ++each) {
    if (!std::regex_match(each->str(), known)) found += each->str() + " ";
  }
  return found;
}

}  // namespace

TEST_CASE("messages take their arguments and plural forms from a catalogue") {
  const Language language = Language::from_po("fr", R"(
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "{who} has {count} cat"
msgid_plural "{who} has {count} cats"
msgstr[0] "{count} chat pour {who}"
msgstr[1] "{count} chats "
"pour {who}"

msgctxt "door"
msgid "Open"
msgstr "Ouvrir"

#, fuzzy
msgid "Close"
msgstr "Proche"
)");
  const auto cats = [](int count) {
    return tr_plural("{who} has {count} cat", "{who} has {count} cats", count,
                     {{"who", verbatim("{count}")}});
  };
  CHECK(language.text(cats(0)) ==
        "0 chat pour {count}");  // an argument is never searched for names
  CHECK(language.text(cats(2)) == "2 chats pour {count}");
  CHECK(in_english(cats(0)) == "{count} has 0 cats");
  CHECK(language.text(sentences({tr_context("door", "Open"), tr("Open"), {}, tr("Close")})) ==
        "Ouvrir Open Close");
  CHECK(in_english(listed({1, 2, 3, 4, 5}, 3)) == "1, 2 and 3 more");
  CHECK(Language::nearest("zh_CN.UTF-8").tag() == "zh-CN");
  CHECK(Language::nearest("de").tag() == "en");
  CHECK_REFUSED(Language::from_po("fr", "msgid \"a\nmsgstr " + po_string("b")), "line 1");
}

TEST_CASE("all that the window, its hints and the exports say comes from the catalogue") {
  Document document = with_options(edited(document_for("猫在睡觉吗", "3,4,5,1,2"), edit::pin()),
                                   {{"--predict", "4"}});
  Driver user(document);
  user.app.window().preferences.language = capitals();
  for (const Settings& settings : every_figure()) {
    CAPTURE(described(settings));
    user.session().apply(edit::settings(settings));
    user.settle();

    std::string shown = user.text();
    const ArrangedFigure figure(*user.session().engine.result(), {1600, 900}, capitals());
    for (const Region& region : figure.canvas.regions)
      shown += capitals().text(region.hit(region.box.centre()).explanation) + "\n";
    shown += text_of(exported_page(user.document(), 0, capitals()));
    std::string left;
    for (const auto line : split(shown, '\n')) {
      // A guess of the model stands alone, in quotation marks or before its probability.
      if (line.find(' ') != std::string::npos)
        left += untranslated(
            std::regex_replace(std::string(line), std::regex("“.*”|\\w+ [<0-9.]+%"), ""));
    }
    CHECK(left == "");
  }
  user.click("tab attention");
  user.send(Key{GLFW_KEY_M});
  user.session().change_input([](Input& input) { input = {Input::Kind::length, "", {}, 4}; });
  for (const char* popup : {"options", "file", "display", "help", "export"}) {
    user.click(popup);
    CHECK(untranslated(user.text()) == "");
    user.send(Key{GLFW_KEY_ESCAPE});
  }
  for (int page = 0; page < 4; ++page)
    CHECK(untranslated(text_of(exported_page(with_options(document, {{"--frames", "worksheet"}}),
                                             page, capitals()))) == "");
}
