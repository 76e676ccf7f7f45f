#include "app/cli/output.hpp"
#include "app/cli/state.hpp"

namespace permlens {
namespace {

int tokenize(const Arguments& arguments, const Console& console) {
  const State state = read_state(arguments, console);
  const Sentence& sentence = *state.document.sentence;
  if (arguments.has("--json")) {
    JsonObject object(console.out);
    write_json_tokens(object, sentence.tokens);
    object["ids"] << (sentence.has_ids() || sentence.tokens.empty()
                          ? json_integers(ids_of(sentence.tokens))
                          : "null");
    std::vector<int> unknown;
    for (int position = 0; position < sentence.size(); ++position) {
      if (sentence.tokens[position].kind == Token::Kind::unknown) unknown.push_back(position);
    }
    object["unknown"] << json_positions(unknown);
    return 0;
  }
  Table table{{tr("position"), tr("id"), tr("token")}};
  for (const Token& token : sentence.tokens) {
    table.push_back({std::to_string(table.size()), token.id < 0 ? "-" : std::to_string(token.id),
                     excerpt(token.piece)});
    if (token.kind == Token::Kind::unknown) table.back().emplace_back(tr("unknown to the model"));
  }
  print_table(console, table);
  return 0;
}

}  // namespace

Command tokenize_command() {
  return with_state_options(
      {"tokenize", tr("Print the tokens and their ids"), {json_option}, {}, tokenize});
}

}  // namespace permlens
