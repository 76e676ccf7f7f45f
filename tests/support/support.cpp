#include "tests/support/support.hpp"

#include <fmt/format.h>
#include <glib.h>

#include <sstream>

#include "app/cli/command_line.hpp"
#include "app/desktop/window_command.hpp"
#include "core/base/platform.hpp"
#include "core/check/perm_mask.hpp"
#include "core/export/export.hpp"
#include "core/native/writers.hpp"
#include "core/paste/array_files.hpp"
#include "core/views/figure.hpp"

namespace permlens::test {

Path fixture(const std::string& name) { return Path(PERMLENS_FIXTURES) / name; }

const LanguageModel& bundled() {
  static const LanguageModel model = load_language_model("bundled-en");
  return model;
}

const LanguageModel& bundled_chinese() {
  static const LanguageModel model = load_language_model("bundled-zh");
  return model;
}

const LanguageModel& bundled_dictionary() {
  static const LanguageModel model = load_language_model("bundled");
  return model;
}

LectureModels all_bundled() { return {bundled(), bundled_chinese(), bundled_dictionary()}; }

const LanguageModel& model_of(const Document& document) {
  if (document.sentence->model == "bundled") return bundled_dictionary();
  return document.sentence->model == "bundled-zh" ? bundled_chinese() : bundled();
}

const LanguageModel& tiny_xlnet() {
  static const LanguageModel model = load_language_model(fixture("xlnet").string());
  return model;
}

double york_log_prob() {
  return read_json_object(fixture("english.json"))["cases"][0]["log_probs"].back();
}

std::string york_percent() { return fmt::format("{:.1f}%", 100 * std::exp(york_log_prob())); }

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string perm_mask_text(const Visibility& visibility) {
  std::vector<std::string> rows(visibility.rows());
  for (int row = 0; row < visibility.rows(); ++row) {
    for (int column = 0; column < visibility.columns(); ++column)
      rows[row] += visibility.sees(row, column) ? '0' : '1';
  }
  return joined(rows, "/");
}

Visibility mask_from(std::string_view rows) { return read_mask(read_paste(rows)).visibility; }

Order order_from(std::string_view text) {
  return Order::parse(text, count_of(parse_integers(replaced(std::string(text), "+", ","), {})));
}

Document document_for(const std::string& text, const std::string& order,
                      const LanguageModel& model) {
  const Document document = document_of({Input::Kind::text, text}, model);
  return order.empty() ? document
                       : edited(document, edit::order(Order::parse(order, document.size())));
}

Document document_of(const Input& input, const LanguageModel& model) {
  return edited({}, edit::sentence(read_sentence(model, input)));
}

std::string attention_npy(int layers, int heads, int size) {
  std::string header =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}, {}), }}", layers,
                  heads, size, size);
  header.resize(118, ' ');
  std::string bytes = std::string("\x93NUMPY\1\0\x76\0", 10) + header;
  for (int index = 0; index < layers * heads * size * size; ++index) {
    const int grid = index / size / size;
    const int own = grid / heads + grid % heads + 2;
    const int row = index / size % size;
    const int column = index % size;
    const float weight = column > row ? 0 : as_float(column == row ? own : 1) / as_float(own + row);
    bytes.append(reinterpret_cast<const char*>(&weight), sizeof weight);
  }
  return bytes;
}

Document document_of_attention(int layers, int heads, int size) {
  const std::string bytes = attention_npy(layers, heads, size);
  return document_of(input_of_attention(std::make_shared<const GivenAttention>(npy_table(bytes))));
}

Document with_options(const Document& document, const OptionValues& options,
                      const LanguageModel& model) {
  SettingList known = all_settings();
  for (const SettingList& more : {setup_key::of_input, setup_key::of_plan, setup_key::of_pass})
    known.insert(known.end(), more.begin(), more.end());
  return set_up(document, setup_from_options(options, known, document), model);
}

Settings settings_from(const OptionValues& options) { return with_options({}, options).settings; }

std::string repeated(const std::string& words, int count) {
  std::string text;
  while (count-- > 0) text += words;
  return text;
}

Snapshot run_pass(const Document& document, const LanguageModel& model) {
  Progress unwatched;
  return Snapshot(document, model).with_pass(nullptr, unwatched).get();
}

std::shared_ptr<const Result> result_of(const Snapshot& snapshot) {
  Progress unwatched;
  Work::Passes passes;
  Work work(unwatched, passes, {}, true);
  return compute_result(snapshot, work).get();
}

Scene exported_page(const Document& document, int index, const Language& language) {
  Progress unwatched;
  return Export({document, model_of(document)}, Format::pdf, native_graphics(), language)
      .page(index, unwatched)
      .get();
}

Request request_of(std::vector<int> ids, Masks masks, EmptyRow empty_row) {
  return {std::move(ids), {}, {}, std::make_shared<Masks>(std::move(masks)), empty_row};
}

Snapshot snapshot_of_case(const Json& each) {
  const Json& state = each["state"];
  const std::string name = each["model"];
  const LanguageModel model = load_language_model(is_bundled(name) ? name : fixture(name).string());
  Input input{state.contains("text") ? Input::Kind::text : Input::Kind::ids,
              state.value("text", ""), state["ids"]};
  input.segments = state.value("segments", std::vector<int>{});
  auto sentence = std::make_shared<Sentence>(*read_sentence(model, input));
  for (const int id : state.value("memory_ids", std::vector<int>{}))
    sentence->memory.push_back(model.token(id));
  Document document = edited({}, edit::sentence(sentence));
  document.plan = {order_from(state["order"].dump()), state.value("predict", document.size()),
                   parse_name<Recipe>(state.value("recipe", "paper"), {})};
  document.empty_row = parse_name<EmptyRow>(state.value("empty_row", "zero"), {});
  return run_pass(document, model);
}

double largest_difference(std::span<const float> actual, const std::vector<double>& expected) {
  if (actual.size() != expected.size()) return INFINITY;
  double largest = 0;
  for (std::size_t index = 0; index < actual.size(); ++index) {
    if (std::isnan(actual[index] - expected[index])) return INFINITY;
    largest = std::max(largest, std::abs(actual[index] - expected[index]));
  }
  return largest;
}

double largest_difference(const Json& actual, const Json& expected) {
  if (actual.is_number() && expected.is_number())
    return std::abs(actual.get<double>() - expected.get<double>());
  if (!actual.is_array() || !expected.is_array() || actual.size() != expected.size())
    return actual == expected ? 0 : INFINITY;
  double largest = 0;
  for (std::size_t index = 0; index < actual.size(); ++index)
    largest = std::max(largest, largest_difference(actual[index], expected[index]));
  return largest;
}

Outcome cli(std::vector<std::string> words, const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  const int status = run_command_line(std::move(words), {in, out, err, {}, 1e6}, window_command());
  return {status, out.str(), err.str()};
}

Json cli_json(std::vector<std::string> words, const std::string& input) {
  words.emplace_back("--json");
  const Outcome outcome = cli(std::move(words), input);
  INFO(outcome.err);
  REQUIRE(outcome.status != 2);
  return Json::parse(outcome.out);
}

void need_program(const std::string& name) {
  char* path = g_find_program_in_path(name.c_str());
  const bool is_there = path != nullptr;
  g_free(path);
  if (is_there) return;
  if (g_getenv("PERMLENS_SKIP_MISSING_PROGRAMS") == nullptr) FAIL(name + " is not installed");
  WARN("The rest of this test is skipped, since it needs " + name);
  throw Catch::TestFailureException();  // By itself, this ends a test without failing it.
}

std::string own_program() { return (executable_path().parent_path() / PERMLENS_PROGRAM).string(); }

Outcome run_program(const std::vector<std::string>& words, const Path& folder) {
  need_program(words[0]);
  std::vector<char*> arguments;
  for (const auto& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  char* out = nullptr;
  char* err = nullptr;
  int status = 0;
  INFO(words[0]);
  REQUIRE(g_spawn_sync(folder.string().c_str(), arguments.data(), nullptr, G_SPAWN_SEARCH_PATH,
                       nullptr, nullptr, &out, &err, &status, nullptr));
#if !defined(_WIN32)
  status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
#endif
  const Outcome outcome{status, out, err};
  g_free(out);
  g_free(err);
  return outcome;
}

void require_success(const std::vector<std::string>& words, const Path& folder) {
  const Outcome outcome = run_program(words, folder);
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
}

TemporaryFolder::TemporaryFolder() {
  char* name = g_dir_make_tmp("permlens 测试 XXXXXX", nullptr);
  path = name;
  g_free(name);
}

std::string contents(const Path& file) { return read_file(file, 1U << 30U); }

}  // namespace permlens::test
