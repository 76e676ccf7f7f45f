#include "core/setup/document_file.hpp"

#include "core/base/base64.hpp"
#include "core/check/writer.hpp"
#include "core/setup/document_json.hpp"

namespace permlens {

template <>
inline constexpr std::array<std::string_view, 7> names_of<Token::Kind>{
    "ordinary", "unknown", "space", "bytes", "separator", "mask", "special"};

namespace {

/// A square table, with a text of 0 and 1 for each row.
std::optional<Visibility> read_square(const Json& rows, int size, Ones ones) {
  const auto cells = [](const Json& row) -> const std::string& {
    return row.get_ref<const std::string&>();
  };
  const auto is_row = [&](const Json& row) {
    return row.is_string() && count_of(cells(row)) == size &&
           cells(row).find_first_not_of("01") == std::string::npos;
  };
  if (!rows.is_array() || count_of(rows) != size || !std::ranges::all_of(rows, is_row)) return {};
  const char visible = ones == Ones::visible ? '1' : '0';
  return Visibility::from(size,
                          [&](int row, int column) { return cells(rows[row])[column] == visible; });
}

OrderedJson write_attention(const Input& input) {
  const GivenAttention& attention = *input.attention;
  if (attention.weight_count() > max_saved_weights)
    fail(
        "A document or a page holds up to {limit} million weights of attention, and these are "
        "{millions} million. Give a shorter text, or fewer layers.",
        {{"limit", max_saved_weights / 1'000'000},
         {"millions", decimal(static_cast<double>(attention.weight_count()) / 1e6, 1)}});
  OrderedJson json;
  json["pieces"] = input.pieces;
  json["layers"] = attention.info().layers;
  json["heads"] = attention.info().heads;
  json["read"] = mask_rows(attention.read(), "", Ones::visible);
  json["weights"] = encode_base64(attention.bytes());
  return json;
}

Input read_attention_input(const Fields& fields) {
  std::vector<std::string> pieces;
  int layers = 0;
  int heads = 0;
  fields.read("pieces", pieces);
  fields.read("layers", layers);
  fields.read("heads", heads);
  const Json& json = fields.json();
  const bool is_whole = !pieces.empty() && count_of(pieces) <= max_tokens && fields.has("read") &&
                        fields.has("weights") && json["weights"].is_string();
  const auto read =
      is_whole ? read_square(json["read"], count_of(pieces), Ones::visible) : std::nullopt;
  if (!read) fail("The attention’s weights do not fit its layers, heads and cells.");
  const std::string bytes = decode_base64(json["weights"].get_ref<const std::string&>());
  return input_of_attention(std::make_shared<const GivenAttention>(layers, heads, *read, bytes),
                            std::move(pieces));
}

OrderedJson write_input(const Input& input) {
  OrderedJson json;
  json["kind"] = name_of(input.kind);
  if (input.attention) {
    json["attention"] = write_attention(input);
    return json;
  }
  json["text"] = input.text;
  json["ids"] = input.ids;
  json["length"] = input.length;
  json["segments"] = input.segments;
  json["memory"] = input.memory;
  json["special_tokens"] =
      input.special_tokens ? OrderedJson(*input.special_tokens) : OrderedJson();
  if (input.split != Split::characters) json["split"] = name_of(input.split);
  if (!input.blanks.empty()) json["blanks"] = json_of(setup_key::blanks, input.blanks);
  for (const auto [position, id, is_tied] : input.filled) {
    json["filled"].push_back({{"position", position + 1}, {"id", id}});
    if (is_tied) json["filled"].back()["tied"] = true;
  }
  return json;
}

Input read_input(const Fields& fields) {
  Input input;
  fields.read("kind", input.kind);
  if (input.kind == Input::Kind::attention) return read_attention_input(fields.part("attention"));
  fields.read("text", input.text);
  fields.read("ids", input.ids);
  fields.read("length", input.length);
  fields.read("segments", input.segments);
  fields.read("memory", input.memory);
  if (fields.has("special_tokens")) fields.read("special_tokens", input.special_tokens.emplace());
  fields.read("split", input.split);
  fields.read("blanks", input.blanks);
  for (int& position : input.blanks) --position;
  for (const Fields& each : fields.parts("filled", max_tokens)) {
    Filling& filling = input.filled.emplace_back();
    each.read("position", filling.position);
    each.read("id", filling.id);
    each.read("tied", filling.is_tied);
    --filling.position;
  }
  return input;
}

OrderedJson write_tokens(const Tokens& tokens) {
  OrderedJson list = OrderedJson::array();
  for (const Token& token : tokens) {
    OrderedJson& json = list.emplace_back();
    json["id"] = token.id;
    json["piece"] = token.piece;
    json["label"] = token.label;
    json["kind"] = name_of(token.kind);
  }
  return list;
}

Tokens read_tokens(const Fields& file, const char* key) {
  Tokens tokens;
  for (const Fields& fields : file.parts(key, max_tokens)) {
    Token& token = tokens.emplace_back();
    fields.read("id", token.id);
    fields.read("piece", token.piece);
    fields.read("label", token.label);
    fields.read("kind", token.kind);
  }
  return tokens;
}

OrderedJson write_plan(const Plan& plan) {
  const auto from_one = [](const std::vector<int>& positions) {
    return json_of(setup_key::targets, positions);
  };
  OrderedJson json;
  json["order"] = from_one(plan.order.positions());
  if (plan.order.has_ties())
    std::ranges::transform(plan.order.groups(),
                           std::back_inserter(json["groups"] = OrderedJson::array()), from_one);
  json["predict"] = plan.predict ? OrderedJson(*plan.predict) : OrderedJson();
  json["recipe"] = name_of(plan.recipe);
  if (plan.custom) {
    json["perm_mask"] = mask_rows(plan.custom->visibility, "", Ones::hidden);
    json["targets"] = from_one(plan.custom->targets);
    if (plan.custom->source != Source()) json["reading"] = write_source(plan.custom->source);
  }
  return json;
}

Setup read_plan(const Fields& fields, int size) {
  Setup setup{Setup::Source::document};
  fields.fill(setup, setup_key::of_plan);
  if (fields.has("groups")) {
    // The inner brackets of a single group would read as a plain list.
    const Json& groups = fields.json()["groups"];
    const Order listed = Order::parse(groups.dump(), size);
    const Order order = groups.size() == 1 ? listed.in_rounds(1, 0, size) : listed;
    if (setup.names(setup_key::order) &&
        Order::parse(setup[setup_key::order], size).positions() != order.positions())
      fail("\"groups\" should list the positions as \"order\" does.");
    setup.values[&setup_key::order] = order.text();
  }
  if (!fields.has("perm_mask")) return setup;
  if (fields.has("reading")) setup.mask_source = read_source(fields.part("reading"));
  setup.values.try_emplace(&setup_key::targets, std::vector<int>());
  setup.mask = read_square(fields.json()["perm_mask"], size, Ones::hidden);
  if (!setup.mask) fail("\"perm_mask\" should be a row of 0 and 1 for each token.");
  return setup;
}

/// For a document written by hand, until its model reads the text: its words, if the order fits.
Tokens stand_in_tokens(const Input& input, const Fields& plan) {
  Tokens words =
      read_sentence({}, {input.kind, input.text, input.ids, input.length, {}, "", {}, input.split})
          ->tokens;
  if (!plan.has("order") || !plan.json()["order"].is_array()) return words;
  const int size = count_of(plan.json()["order"]);
  return size == count_of(words) ? words
                                 : read_sentence({}, {Input::Kind::length, "", {}, size})->tokens;
}

/// Where "check" has no mask and no more than XLNet's name, it tells how the plan's mask was read.
void read_check(const Fields& fields, Setup& setup) {
  CheckedMask mask = read_checked_mask(fields);
  if (!mask.is_example() || mask.shows_mistake || !mask.expected.empty() ||
      !(mask.options.empty() || mask.options == CheckOptions{{"family", "xlnet"}})) {
    setup.checked = std::move(mask);
  } else if (mask.options.empty()) {
    setup.mask_source = read_source(fields.part("reading"));
  }
}

Sentence read_saved_sentence(const Fields& file) {
  Sentence sentence;
  file.read("model", sentence.model);
  file.read("objective", sentence.objective);
  file.read("sees_ahead", sentence.sees_ahead);
  sentence.sees_ahead &= sentence.objective == Objective::next_token;
  sentence.input = read_input(file.part("input"));
  if (sentence.input.attention) return *read_sentence({sentence.model}, sentence.input);
  if (sentence.objective == Objective::given)
    fail("The attention’s weights do not fit its layers, heads and cells.");
  // The example sentence must not take the place of the one that the tokens spell.
  if (sentence.input.kind == Input::Kind::text && file.has("input") && file.has("tokens") &&
      !file.part("input").has("text"))
    fail("\"input\" lacks the \"text\" that its tokens come from.");
  sentence.tokens = file.has("tokens") ? read_tokens(file, "tokens")
                                       : stand_in_tokens(sentence.input, file.part("plan"));
  sentence.memory = read_tokens(file, "memory_tokens");
  file.read("segments", sentence.segments);
  if (!sentence.segments.empty() && count_of(sentence.segments) != sentence.size())
    fail("\"segments\" should be one id for each token.");

  check_blanks(sentence);
  return sentence;
}

Setup read_setup(const Fields& file) {
  Sentence sentence = read_saved_sentence(file);

  Setup setup = read_plan(file.part("plan"), sentence.size());
  if (file.has("pinned_plan"))
    setup.pinned = std::make_shared<Setup>(read_plan(file.part("pinned_plan"), sentence.size()));
  setup.sentence = std::make_shared<const Sentence>(std::move(sentence));
  if (file.has("check")) read_check(file.part("check"), setup);
  file.fill(setup, setup_key::of_pass);
  file.part("view").fill(setup, all_settings());
  return setup;
}

std::string pretty(const OrderedJson& value, int flat_depth, int depth) {
  if (!value.is_structured() || value.empty() || (depth >= flat_depth && value.is_object()) ||
      (value.is_array() && value[0].is_number()))
    return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
  const std::string indent(2 * depth, ' ');
  std::vector<std::string> lines;
  for (const auto& item : value.items())
    lines.push_back(indent + "  " +
                    (value.is_object() ? OrderedJson(item.key()).dump() + ": " : "") +
                    pretty(item.value(), flat_depth, depth + 1));
  return (value.is_object() ? "{\n" : "[\n") + joined(lines, ",\n") + "\n" + indent +
         (value.is_object() ? "}" : "]");
}

}  // namespace

OrderedJson write_origin(const Origin& origin) {
  OrderedJson json;
  json["unsaved"] = origin.is_unsaved;
  if (origin.file) {
    json["file"] = origin.file->path.string();
    json["fingerprint"] = origin.file->fingerprint;
  }
  return json;
}

Origin read_origin(const Fields& fields) {
  Origin origin;
  fields.read("unsaved", origin.is_unsaved);
  std::string file;
  fields.read("file", file);
  if (!file.empty() && fields.has("fingerprint") &&
      fields.json()["fingerprint"].is_number_unsigned())
    origin.file = {file, fields.json()["fingerprint"].get<Fingerprint>()};
  return origin;
}

std::string pretty_json(const OrderedJson& value, int flat_depth) {
  return pretty(value, flat_depth, 0) + "\n";
}

Fingerprint fingerprint_of(std::string_view text) { return std::hash<std::string_view>{}(text); }

OrderedJson document_json(const Document& document) {
  const Sentence& sentence = *document.sentence;
  OrderedJson file;
  file["format"] = "permlens";
  file["version"] = document_format_version;
  file["model"] = sentence.model;
  file["objective"] = name_of(sentence.objective);
  if (sentence.sees_ahead) file["sees_ahead"] = true;
  file["input"] = write_input(sentence.input);
  file["tokens"] = write_tokens(sentence.tokens);
  file["memory_tokens"] = write_tokens(sentence.memory);
  file["segments"] = sentence.segments;
  file["plan"] = write_plan(document.plan);
  file["pinned_plan"] = document.pinned ? write_plan(*document.pinned) : OrderedJson();
  file["empty_row"] = name_of(document.empty_row);
  const auto& [heads_off, term_off] = document.switched_off;
  if (!heads_off.empty()) file["without_heads"] = heads_text(heads_off);
  if (term_off) file["without_term"] = name_of(*term_off);
  if (document.checked) file["check"] = write_checked_mask(*document.checked);
  for (const AnySetting* setting : all_settings())
    file["view"][setting->key] = json_of(*setting, document.settings.value_of(*setting));
  return file;
}

std::string document_text(const Document& document, const std::optional<Origin>& origin) {
  OrderedJson file = document_json(document);
  if (origin) file["recovery"] = write_origin(*origin);
  std::string text = pretty_json(file, 2);
  try {
    parse_document(text, tr("The document"));
  } catch (const Error& error) {
    fail_with(sentences({tr("The document was not saved, because it could not be opened again."),
                         error.message()}));
  }
  return text;
}

StoredDocument parse_document(std::string_view text, const Message& source) {
  const Json json = parse_json_object(text, source);
  if (!json.contains("format") && json.contains("steps") && json["steps"].is_array())
    fail("{source} is a lesson or a lecture. To export it, give it to --lesson.",
         {{"source", source}});
  if (json.contains("format") && json.contains("version") && !json["version"].is_number_unsigned())
    fail("In {source}, \"{key}\" should be a whole number.",
         {{"source", source}, {"key", verbatim("version")}});
  if (!json.contains("format") || json["format"] != "permlens" || !json.contains("version") ||
      !json["version"].is_number_unsigned() || json["version"] == 0)
    fail("{source} is not a permlens document: it lacks \"format\": \"permlens\" and a version.",
         {{"source", source}});
  refuse_if_newer(source, json["version"], document_format_version);
  try {
    const Fields file(json);
    return {set_up({}, read_setup(file), {}), read_origin(file.part("recovery")),
            fingerprint_of(text)};
  } catch (const Error& error) {
    fail("{source} is damaged: {cause}", {{"source", source}, {"cause", error.message()}});
  }
}

StoredDocument read_document(const Path& file) {
  return parse_document(read_text_file(file, max_json_bytes), shown(file));
}

std::optional<Fingerprint> document_in_the_way(const Path& file) {
  std::error_code absent;
  if (const auto size = file_size(file, absent); absent || size == 0) return std::nullopt;
  try {
    return read_document(file).fingerprint;
  } catch (const Error& error) {
    fail_with(sentences({error.message(), tr("It was left as it is. Save under another name.")}));
  }
}

}  // namespace permlens
