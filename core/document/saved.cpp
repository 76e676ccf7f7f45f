#include "core/document/saved.hpp"

#include "core/base/limits.hpp"
#include "core/document/fields.hpp"
#include "core/plm/mask_writer.hpp"

namespace permlens {

template <>
inline constexpr std::array<std::string_view, 7> names_of<Token::Kind>{
    "ordinary", "unknown", "space", "bytes", "separator", "mask", "special"};

namespace {

void input_fields(auto& field, auto& input) {
  field("kind", input.kind);
  field("text", input.text);
  field("ids", input.ids);
  field("length", input.length);
  field("segments", input.segments);
  field("memory", input.memory);
  field("special_tokens", input.special_tokens);
}

void token_fields(auto& field, auto& token) {
  field("id", token.id);
  field("piece", token.piece);
  field("label", token.label);
  field("kind", token.kind);
}

void view_fields(auto& field, auto& view) {
  field("figure", view.figure);
  field("sorted", view.sorted);
  field.from_one("layer", view.layer);
  field.from_one("head", view.head);
  field("stream", view.stream);
  field.from_one("row", view.row);
  field.from_one("column", view.column);
  field("memory_collapsed", view.memory_collapsed);
  field("zoom", view.viewport.zoom);
  field("pan_x", view.viewport.corner.x);
  field("pan_y", view.viewport.corner.y);
  field("steps_mode", view.steps_mode);
  field("stage", view.stage);
  field("term", view.term);
  field("heads_mode", view.heads_mode);
  field.from_one("heads_off", view.heads_off);
  field("orders_mode", view.orders_mode);
  field("samples", view.samples);
  field("accumulated", view.accumulated);
  field("depth", view.depth);
  field.from_one("compared_targets", view.compared_targets);
  field("compares_attention", view.compares_attention);
  field("compared_decoder", view.compared_models[0]);
  field("compared_bert", view.compared_models[1]);
  field.from_one("replaced", view.replaced);
  field("frames", view.frames);
  field("seed", view.seed);
  field("theme", view.theme);
  field("title", view.title);
  field("transparent", view.transparent);
  field("scale", view.scale);
}

OrderedJson write_tokens(const Tokens& tokens) {
  OrderedJson list = OrderedJson::array();
  for (const Token& token : tokens) {
    FieldWriter field;
    token_fields(field, token);
    list.push_back(field.object);
  }
  return list;
}

Tokens read_tokens(const FieldReader& file, const char* key) {
  Tokens tokens;
  for (const FieldReader& field : file.parts(key, max_tokens)) {
    token_fields(field, tokens.emplace_back());
    FieldReader::expect(tokens.back().label.size() <= max_text_bytes, "label", "shorter");
  }
  return tokens;
}

OrderedJson write_plan(const Plan& plan) {
  FieldWriter field;
  field.from_one("order", plan.order.positions());
  field("predict", plan.predict);
  field("recipe", plan.recipe);
  if (plan.custom) {
    field("perm_mask", perm_mask_rows(plan.custom->visibility, ""));
    field.from_one("targets", plan.custom->targets);
  }
  return field.object;
}

/// Goes through the same actions as a user would, and so through the same checks.
Plan read_plan(const FieldReader& field, Document document) {
  std::vector<int> positions;
  std::optional<int> predict;
  field.from_one("order", positions);
  field("predict", predict);
  document.plan = {Order::left_to_right(document.size())};
  field("recipe", document.plan.recipe);
  document = applied(document, action::SetOrder{Order(positions)});
  if (predict) document = applied(document, action::SetPredict{*predict});
  if (!field.has("perm_mask")) return document.plan;

  std::vector<std::string> rows;
  field("perm_mask", rows);
  const auto is_row = [&](const std::string& row) {
    return count_of(row) == document.size() && row.find_first_not_of("01") == std::string::npos;
  };
  FieldReader::expect(count_of(rows) == document.size() && std::ranges::all_of(rows, is_row),
                      "perm_mask", "a row of 0 and 1 for each token");
  CustomMask mask{Visibility::from(document.size(),
                                   [&](int row, int column) { return rows[row][column] == '0'; }),
                  {}};
  field.from_one("targets", mask.targets);
  return applied(document, action::SetMask{mask}).plan;
}

Document read_document(const FieldReader& file) {
  Sentence sentence;
  const FieldReader input = file.part("input");
  file("model", sentence.model);
  file("objective", sentence.objective);
  input_fields(input, sentence.input);
  sentence.tokens = read_tokens(file, "tokens");
  sentence.memory = read_tokens(file, "memory_tokens");
  file("segments", sentence.segments);
  FieldReader::expect(sentence.segments.empty() || count_of(sentence.segments) == sentence.size(),
                      "segments", "one id for each token");

  Document document =
      applied({}, action::SetSentence{std::make_shared<const Sentence>(std::move(sentence))});
  document.plan = read_plan(file.part("plan"), document);
  if (file.has("pinned_plan")) document.pinned = read_plan(file.part("pinned_plan"), document);
  file("empty_row", document.empty_row);
  return applied(document, action::SetView{read_view(file.part("view"), {})});
}

/// A key a line, but with lists of numbers, and each token, on one.
std::string pretty(const OrderedJson& value, int depth) {
  const bool is_token = depth == 2 && value.is_object();
  if (!value.is_structured() || value.empty() || is_token ||
      (value.is_array() && value[0].is_number())) {
    return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
  }
  const std::string indent(2 * depth, ' ');
  std::vector<std::string> lines;
  for (const auto& item : value.items())
    lines.push_back(indent + "  " + (value.is_object() ? '"' + item.key() + "\": " : "") +
                    pretty(item.value(), depth + 1));
  return (value.is_object() ? "{\n" : "[\n") + joined(lines, ",\n") + "\n" + indent +
         (value.is_object() ? "}" : "]");
}

}  // namespace

View read_view(const FieldReader& field, View view) {
  view_fields(field, view);
  FieldReader::expect(view.viewport.zoom >= 1 && view.viewport.zoom <= max_tokens, "zoom",
                      "from 1 to 1024");
  FieldReader::expect(view.scale > 0, "scale", "above 0");
  FieldReader::expect(view.title.size() <= max_text_bytes, "title", "shorter");
  FieldReader::expect(view.seed >= 0, "seed", "0 or more");
  return view;
}

std::string document_text(const Document& document) {
  const Sentence& sentence = *document.sentence;
  FieldWriter input;
  FieldWriter view;
  input_fields(input, sentence.input);
  view_fields(view, document.view);
  FieldWriter file;
  file.object["format"] = "permlens";
  file("version", document_format_version);
  file("model", sentence.model);
  file("objective", sentence.objective);
  file.object["input"] = input.object;
  file.object["tokens"] = write_tokens(sentence.tokens);
  file.object["memory_tokens"] = write_tokens(sentence.memory);
  file("segments", sentence.segments);
  file.object["plan"] = write_plan(document.plan);
  file.object["pinned_plan"] = document.pinned ? write_plan(*document.pinned) : OrderedJson();
  file("empty_row", document.empty_row);
  file.object["view"] = view.object;
  return pretty(file.object, 0) + "\n";
}

Document parse_document(std::string_view text, std::string_view source) {
  const Json json = parse_json_object(text, source);
  if (!json.contains("format") || json["format"] != "permlens" || !json.contains("version") ||
      !json["version"].is_number_unsigned() || json["version"] == 0) {
    fail("{} is not a permlens document: it lacks \"format\": \"permlens\" and a version.", source);
  }
  if (json["version"].get<std::uint64_t>() > document_format_version) {
    fail(
        "{} was saved by a newer permlens (format version {}; this one reads up to {}). Update "
        "permlens to open it.",
        source, json["version"].dump(), document_format_version);
  }
  try {
    return read_document(FieldReader(json));
  } catch (const Error& error) {
    fail("{} is damaged: {}", source, error.what());
  }
}

Document open_document(const Path& file) {
  return parse_document(read_text_file(file, max_json_bytes), shown(file));
}

void save_document(const Document& document, const Path& file) {
  std::error_code absent;
  if (const auto size = file_size(file, absent); !absent && size > 0) {
    try {
      open_document(file);
    } catch (const Error& error) {
      fail("{} It was left as it is. Save under another name.", error.what());
    }
  }
  write_file(file, document_text(document));
}

}  // namespace permlens
