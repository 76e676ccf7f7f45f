#include <mutex>

#include "app/python/binding.hpp"
#include "core/check/perm_mask.hpp"
#include "core/document/edits.hpp"
#include "core/engine/scoring.hpp"

namespace permlens {
namespace {

using TextOrIds = std::variant<std::string, std::vector<int>>;

/// All but the text and its order.
struct PassOptions {
  CheckOptions plan;  // "predict", "recipe", "targets" and "empty_row"
  std::vector<int> segments;
  std::string memory;
  std::optional<bool> special_tokens;
};

std::shared_ptr<const Sentence> sentence_from(const LanguageModel& model, const TextOrIds& given,
                                              const PassOptions& options) {
  Input input{.text = "",
              .segments = options.segments,
              .memory = options.memory,
              .special_tokens = options.special_tokens};
  if (const auto* ids = std::get_if<std::vector<int>>(&given)) {
    input.kind = Input::Kind::ids;
    input.ids = *ids;
  } else {
    input.text = std::get<std::string>(given);
  }
  return read_sentence(model, input);
}

Snapshot snapshot_from(const LanguageModel& model, const TextOrIds& given,
                       const std::optional<std::string>& order, const PassOptions& options,
                       const std::optional<Visibility>& mask = std::nullopt) {
  Document document = edited({}, edit::sentence(sentence_from(model, given, options)));
  if (document.size() == 0) fail("The input is empty.");
  CheckOptions plan = options.plan;
  if (order) plan["order"] = *order;
  Parameters found{.length = document.size()};
  read_parameters(found, plan, Spelling::python);
  if (found.order) edit::order (*found.order)(document);
  if (found.predict) edit::predict (*found.predict)(document);
  if (mask) edit::mask(CustomMask{*mask, found.targets_or_default()})(document);
  document.plan.recipe = found.recipe.value_or(Recipe::paper);
  document.empty_row = parse_name<EmptyRow>(plan.at("empty-row"), verbatim("empty_row"));
  Snapshot snapshot(std::move(document), model);
  if (!snapshot.can_run()) fail_with(snapshot.why_not_run());
  return snapshot;
}

std::pair<Snapshot, std::vector<std::string>> run_pass(
    const LanguageModel& model, const TextOrIds& given, const std::optional<std::string>& order,
    const PassOptions& options, const std::optional<MaskRows>& mask, nb::handle watcher) {
  const auto read = mask ? std::optional(read_mask(read_tables({table_of(*mask)}))) : std::nullopt;
  const Snapshot snapshot = snapshot_from(model, given, order, options,
                                          read ? std::optional(read->visibility) : std::nullopt);
  std::vector<std::string> notes;
  for (const Message& note : read ? read->notes : std::vector<Message>())
    notes.push_back(in_english(note));
  Snapshot passed = finish_task(
      [&](Progress& progress) { return snapshot.with_pass(nullptr, progress); }, watcher);
  if (passed.trace()->log_prob() && !passed.gives_probability())
    notes.push_back(in_english(passed.why_no_probability()));
  return {std::move(passed), std::move(notes)};
}

/// Either list may have one entry, which then serves all. Returns the first doubt too.
std::pair<std::vector<double>, std::string> score_all(
    const LanguageModel& model, const std::vector<TextOrIds>& inputs,
    const std::vector<std::optional<std::string>>& orders, const PassOptions& options,
    nb::handle watcher) {
  if (model.network && (model.network->info().objective == Objective::masked ||
                        model.network->info().sees_ahead || !model.network->info().predicts))
    fail("This model gives no probability of a text.");
  std::mutex mutex;
  std::map<int, Message> doubts;
  const auto at = [](int index, const Message& words) {
    return tr("At index {index}: {cause}", {{"index", index}, {"cause", words}});
  };
  Scorer scorer(inputs.empty() || orders.empty() ? 0 : std::max(count_of(inputs), count_of(orders)),
                [&](int index) {
                  try {
                    Snapshot snapshot = snapshot_from(model, inputs[index % inputs.size()],
                                                      orders[index % orders.size()], options);
                    const std::scoped_lock lock(mutex);
                    if (!snapshot.gives_probability())
                      doubts.try_emplace(index, snapshot.why_no_probability());
                    return snapshot;
                  } catch (const Error& error) {
                    fail_with(at(index, error.message()));
                  }
                });
  work_in_slices([&](auto deadline) { return scorer.advance(deadline); },
                 [&] { return scorer.fraction(); }, watcher);
  if (doubts.empty()) return {scorer.log_probs(), ""};
  return {
      scorer.log_probs(),
      in_english(sentences({tr("{count} of the results may mislead.", {{"count", doubts.size()}}),
                            at(doubts.begin()->first, doubts.begin()->second)}))};
}

std::optional<FloatArray> attention_array(const Snapshot& snapshot, bool is_query) {
  if (is_query && !snapshot.has_order()) return std::nullopt;
  const Trace& trace = *snapshot.trace();
  const auto [layers, width, heads, columns] = trace.layout;
  std::vector<float> values;
  values.reserve(static_cast<std::size_t>(layers) * heads * trace.size() * columns);
  for (int index = 0; index < layers * heads * trace.size(); ++index) {
    const int plane = index / trace.size();
    std::vector<float> row = trace.attention(is_query ? Stream::query : Stream::content,
                                             plane / heads, plane % heads, index % trace.size());
    row.resize(columns, NAN);
    values.insert(values.end(), row.begin(), row.end());
  }
  const auto extent = [](int size) { return static_cast<std::size_t>(size); };
  return array_of(std::move(values),
                  {extent(layers), extent(heads), extent(trace.size()), extent(columns)});
}

Task<std::vector<float>> all_logits(const Trace& trace, Progress& progress) {
  const ModelInfo& info = trace.model->info();
  std::vector<float> values(static_cast<std::size_t>(trace.size()) * info.vocabulary_size, NAN);
  for (int position = 0; position < trace.size(); ++position) {
    const RowRecord* row =
        trace.row(info.has_query_stream() ? Stream::query : Stream::content, position);
    if (row == nullptr) continue;
    std::ranges::copy(
        trace.model->logits(row->vector(info.layers, RowRecord::Part::input), info.layers),
        values.begin() + static_cast<std::ptrdiff_t>(position) * info.vocabulary_size);
    co_await progress.pause();
  }
  co_return values;
}

FloatArray logits_array(const Snapshot& snapshot) {
  const Trace& trace = *snapshot.trace();
  const ModelInfo& info = trace.model->info();
  if (!info.predicts) fail("This checkpoint has no language-model head, so it has no predictions.");
  return array_of(
      finish_task([&](Progress& progress) { return all_logits(trace, progress); }),
      {static_cast<std::size_t>(trace.size()), static_cast<std::size_t>(info.vocabulary_size)});
}

std::vector<std::string> pieces_of(const Tokens& tokens) {
  std::vector<std::string> pieces(tokens.size());
  std::ranges::transform(tokens, pieces.begin(), &Token::piece);
  return pieces;
}

}  // namespace

void bind_models(nb::module_& module) {
  nb::class_<PassOptions>(module, "PassOptions")
      .def(nb::init<CheckOptions, std::vector<int>, std::string, std::optional<bool>>(),
           nb::arg("plan"), nb::arg("segments"), nb::arg("memory"),
           nb::arg("special_tokens").none());
  nb::class_<Snapshot>(module, "Pass")
      .def_prop_ro("ids", [](const Snapshot& pass) { return ids_of(pass.tokens()); })
      .def_prop_ro("tokens", [](const Snapshot& pass) { return pieces_of(pass.tokens()); })
      .def_prop_ro("segments", [](const Snapshot& pass) { return pass.sentence().segments; })
      .def_prop_ro("targets", [](const Snapshot& pass) { return pass.masks().targets(); })
      .def_prop_ro("log_prob", [](const Snapshot& pass) { return pass.trace()->log_prob(); })
      .def("attention", attention_array)
      .def("logits", logits_array);
  nb::class_<LanguageModel>(module, "Model")
      .def_prop_ro("sizes",
                   [](const LanguageModel& model) {
                     const ModelInfo info = model.network ? model.network->info() : ModelInfo();
                     return std::tuple(info.layers, info.heads, info.vocabulary_size);
                   })
      .def("encode",
           [](const LanguageModel& model, const std::string& text, const PassOptions& options) {
             const auto sentence = sentence_from(model, text, options);
             if (sentence->size() > 0 && !sentence->has_ids())
               fail("This model has no tokenizer, so a text has no ids.");
             return ids_of(sentence->tokens);
           })
      .def("run", run_pass, nb::arg("given"), nb::arg("order").none(), nb::arg("options"),
           nb::arg("mask").none(), nb::arg("watcher").none())
      .def("score", score_all, nb::arg("inputs"), nb::arg("orders"), nb::arg("options"),
           nb::arg("watcher").none());
  module.def("load_model", [](const nb::bytes& given) {
    const std::string name(view_of_bytes(given));
    return finish_task([&](Progress& progress) { return start_loading_model(name, progress); });
  });
}

}  // namespace permlens
