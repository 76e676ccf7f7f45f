#include <future>

#include "core/engine/engine.hpp"
#include "core/export/json_output.hpp"
#include "core/views/orders/parts.hpp"
#include "tests/support/support.hpp"

namespace {

void report_nothing(const Message& problem) { FAIL(in_english(problem)); }

/// An engine whose jobs move only when they are told to.
struct SlicedEngine {
  JobQueue jobs{JobQueue::Mode::slices};
  Engine engine{jobs};
  Document document;
  double time = 0;
  Intent intent;

  void update() {
    jobs.deliver(report_nothing);
    engine.update(document, bundled(), {}, time += 0.01, intent);
  }
  void run(const std::string& lane) {
    update();
    jobs.run_slice(lane, Progress::Clock::time_point::max());
    update();
  }
  void finish() {
    for (update(); jobs.is_busy(); update()) jobs.run_slices(std::chrono::hours(1));
  }
};

}  // namespace

TEST_CASE("a lane finishes the job it began, then runs only the latest") {
  std::promise<void> started, go_on;
  std::vector<int> delivered;
  JobQueue jobs(JobQueue::Mode::threads);
  const auto submit = [&](const char* lane, int number) {
    jobs.submit(lane, {{}, [&, number](Progress&) -> Task<Delivery> {
                         if (number == 1) {
                           started.set_value();
                           go_on.get_future().wait();
                         }
                         co_return [&delivered, own = number] { delivered.push_back(own); };
                       }});
  };
  const auto wait_for = [&](const char* lane) {
    for (; jobs.is_busy(lane); std::this_thread::yield()) jobs.deliver(report_nothing);
  };
  submit("a", 1);
  started.get_future().wait();
  submit("a", 2);
  submit("a", 3);
  submit("b", 4);
  wait_for("b");  // another lane does not wait for it
  go_on.set_value();
  wait_for("a");
  CHECK(delivered == std::vector{4, 1, 3});
}

TEST_CASE("a job in slices shows its progress, and one that is stopped delivers nothing") {
  JobQueue jobs(JobQueue::Mode::slices);
  std::string log;
  const Job job{tr("Counting"),
                [&](Progress& progress) -> Task<Delivery> {
                  for (int step = 1; step <= 4; ++step) {
                    progress.report(step / 4.0);
                    co_await progress.pause();
                  }
                  fail("It went wrong.");
                },
                [&](const Message& problem) { log += in_english(problem); },
                [&] { log += "stopped"; }};
  jobs.submit("a", job);
  for (int slice = 0; slice < 2; ++slice) jobs.run_slice("a", {});
  CHECK(jobs.status("a")->fraction == 0.5);
  const bool stops = GENERATE(false, true);
  if (stops) jobs.stop("a");
  CHECK(jobs.is_busy() != stops);
  jobs.run_slice("a", Progress::Clock::time_point::max());
  jobs.deliver(report_nothing);
  CHECK(log == (stops ? "stopped" : "It went wrong."));
}

TEST_CASE("passes that take turns in slices give the numbers of a pass in one piece") {
  std::vector<Snapshot> starts;
  for (const char* order : {"3,4,5,1,2", "reverse"})
    starts.emplace_back(
        with_options(document_for("New York is a city", order), {{"--memory", "he said"}}),
        bundled());
  std::array<Progress, 2> progress;
  std::array tasks{starts[0].with_pass(nullptr, progress[0]),
                   starts[1].with_pass(nullptr, progress[1])};
  int turns = 0;
  for (bool has_ended = false; !has_ended; ++turns)
    has_ended = std::min(tasks[0].run_until(progress[0], {}), tasks[1].run_until(progress[1], {}));
  CHECK(turns > 8);
  for (int index = 0; index < 2; ++index)
    CHECK(tasks[index].result().trace()->log_prob() ==
          run_pass(starts[index].document()).trace()->log_prob());
}

TEST_CASE("changing a setting never reruns the model") {
  SlicedEngine sliced{.document = document_for("New York is a city")};
  sliced.finish();
  const auto trace = sliced.engine.current().trace();
  sliced.document.settings.set(setting::head, 2);
  sliced.update();
  REQUIRE(trace);
  CHECK(sliced.engine.current().trace() == trace);
  CHECK_FALSE(sliced.jobs.is_busy());
}

TEST_CASE("while a pass is late, the figure is of the earlier document, and says so") {
  SlicedEngine sliced{
      .document = with_options(
          document_for("New York is a city", "3,4,5,1,2"),
          {{"--figure", "orders"}, {"--mode", "word-order"}, {"--predict", "1"}, {"--row", "5"}})};
  sliced.finish();
  // Position 5 becomes a target, which the pass that is there has no row for.
  sliced.document = with_options(sliced.document, {{"--predict", "5"}, {"--depth", "2"}});
  sliced.run("figure");
  sliced.time += 1;
  sliced.update();
  CHECK(sliced.engine.result()->document().plan.predict == 1);
  CHECK(sliced.engine.is_behind(*sliced.engine.result()));
  sliced.finish();
  CHECK(data_of<OrdersData>(sliced.engine.result()).word_order->target == 4);
  CHECK_FALSE(sliced.engine.is_behind(*sliced.engine.result()));
}

TEST_CASE("what a held chip can reach is ready in advance, and equals a fresh pass to the bit") {
  SlicedEngine sliced{.document = with_options(document_for("New York is a city", "3,1,2,5,4"),
                                               {{"--memory", GENERATE("", "he said")},
                                                {"--predict", GENERATE("2", "5")},
                                                {"--recipe", GENERATE("paper", "released")}})};
  sliced.intent.chip = 0;
  sliced.finish();
  for (const int step : {2, 3, 4, 3, 2, 1, 0}) {
    Order& order = sliced.document.plan.order;
    order = order.moved(Position{0}, Step{step});
    sliced.update();
    REQUIRE(sliced.engine.current().trace());
    std::ostringstream ready;
    std::ostringstream fresh;
    write_pass_json(ready, sliced.engine.current());
    write_pass_json(fresh, run_pass(sliced.document));
    CHECK(ready.str() == fresh.str());
    sliced.finish();
  }
}

TEST_CASE("work ahead gives way at once, unless it is what was asked for") {
  SlicedEngine sliced{.document = document_for(repeated("New York is a city ", 8))};
  sliced.finish();
  const Order start = sliced.document.plan.order;
  sliced.intent.chip = 0;
  sliced.update();
  REQUIRE(sliced.jobs.is_busy(Lookahead::lane));
  const bool was_foreseen = GENERATE(false, true);
  sliced.document.plan.order = was_foreseen ? start.moved(Position{0}, Step{1}) : start.reversed();
  sliced.update();
  CHECK(sliced.jobs.is_busy(Lookahead::lane) == was_foreseen);
  CHECK(sliced.jobs.is_busy("pass") != was_foreseen);
  sliced.run(was_foreseen ? Lookahead::lane : "pass");
  CHECK(sliced.engine.current().trace());
}

TEST_CASE("the next key press and Undo are ready in advance too") {
  SlicedEngine sliced{.document = document_for("New York is a city")};
  sliced.finish();
  const auto is_ready = [&](const Document& next) {
    sliced.document = next;
    sliced.update();
    const bool has_pass = sliced.engine.current().trace() != nullptr;
    sliced.finish();
    return has_pass;
  };
  const Document first = sliced.document;
  const auto stepped = [&] {
    return edited(sliced.document, edit::order(sliced.document.plan.order.next()));
  };
  CHECK_FALSE(is_ready(stepped()));
  for (int press = 0; press < 5; ++press) CHECK(is_ready(stepped()));
  CHECK_FALSE(is_ready(document_for("a city")));
  CHECK(is_ready(first));
  sliced.intent.next = document_for("the sea");
  sliced.finish();
  CHECK(is_ready(document_for("the sea")));
}

TEST_CASE("the cache of passes keeps to its budget, and drops the least recent") {
  PassCache cache;
  const Document first = document_for(repeated("New York is a city ", 40));
  const auto shown = run_pass(first).trace();
  const std::size_t fitting =
      PassCache::budget_for(shown->model->info()) / PassCache::bytes_of(*shown);
  std::vector<Document> documents;
  for (std::size_t seed = 0; seed <= fitting; ++seed) {
    documents.push_back(edited(first, edit::order(Order::random(first.size(), seed))));
    cache.keep(documents.back(), run_pass(documents.back()).trace());
    cache.trim(*shown);
  }
  CHECK_FALSE(cache.find(documents[0], shown->model.get()));
  CHECK(cache.find(documents[1], shown->model.get()));
}

TEST_CASE("a survey outlasts a drag, and one that was stopped waits until it is asked for again") {
  SlicedEngine sliced{.document =
                          with_options(document_for("York is a city"), {{"--figure", "orders"}})};
  sliced.run("pass");
  sliced.run("figure");
  sliced.engine.stop_study();
  sliced.document.plan.order = order_from("4,3,2,1");
  sliced.finish();
  CHECK_FALSE(data_of<OrdersData>(sliced.engine.result()).survey);
  sliced.engine.run_again();
  sliced.finish();
  const auto survey = data_of<OrdersData>(sliced.engine.result()).survey;
  REQUIRE(survey);
  sliced.document.plan.order = order_from("2,3,1,4");
  sliced.finish();
  CHECK(data_of<OrdersData>(sliced.engine.result()).survey == survey);
}

TEST_CASE("a survey in instalments ends as the whole one does") {
  const Snapshot snapshot = run_pass(with_options(
      document_for("we saw the old city from the top of a hill"), {{"--samples", "5"}}));
  Progress unwatched;
  const Survey whole = survey_orders(snapshot, unwatched).get();
  Survey begun{false, {whole.entries[3]}};
  for (const int index : {4, 0, 2, 1}) begun.waiting.push_back(whole.entries[index].order);

  const Study study = survey_study(snapshot);
  Study::Answer answer = std::make_shared<const Survey>(begun);
  CHECK_FALSE(study.is_whole(answer));
  while (!study.is_whole(answer)) answer = study.go_on(answer, unwatched).get();
  CHECK(std::ranges::equal(std::static_pointer_cast<const Survey>(answer)->entries, whole.entries,
                           {}, &Survey::Entry::log_prob, &Survey::Entry::log_prob));
}

// A result cannot be put together from parts, nor a snapshot's parts be changed.
static_assert(!std::is_constructible_v<ResultOf<OrdersData>, Snapshot, OrdersData,
                                       const ViewOf<OrdersData>&>);
static_assert(
    std::is_const_v<std::remove_reference_t<decltype(std::declval<Snapshot&>().trace())>>);
static_assert(
    std::is_const_v<std::remove_reference_t<decltype(std::declval<Snapshot&>().document())>>);
