#include "app/shell/attention_files.hpp"

#include "core/paste/array_files.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

void show_attention(Session& session, const Input& input) {
  session.toast.words = {};
  session.apply([&](Document& document) {
    edit::sentence(read_sentence({document.sentence->model}, input))(document);
    const Settings& settings = document.settings;
    if (!view_of(settings).declared.takes_given_attention || settings[setting::figure] == "masks" ||
        !view_of(settings).declared.has_order_card)
      document.settings.set(setting::figure, "attention");
  });
}

}  // namespace

bool is_attention_file(const Session& session, const Path& file) {
  if (file.extension() == ".txt") return session.document().sentence->input.attention != nullptr;
  const std::vector<NumberTable> tables = array_tables(file);
  return tables.size() == 1 && holds_attention(tables[0]);
}

void open_attention(Session& session, const Path& file) {
  if (const auto& shown = session.document().sentence->input.attention;
      shown && array_tables(file).empty()) {
    const std::string text = read_text_file(file, 4 * max_text_bytes);
    return show_attention(session,
                          input_of_attention(shown, pieces_in_lines(text, shown->read().size())));
  }
  const auto read = [&session, file](Progress& /*progress*/) -> Task<Delivery> {
    co_return [&owner = session, input = input_of_attention(read_attention(file))] {
      show_attention(owner, input);
      owner.tell(tr("To name the tokens, drop or open a .txt file that has one on each line."));
    };
  };
  session.jobs.submit("attention",
                      {tr("Opening {file}", {{"file", shown(file.filename())}}), read});
}

}  // namespace permlens
