#include <cstdlib>
#include <random>

#include "app/shell/commands.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

/// One thing that a user might do.
void act_at_random(Driver& user, std::mt19937& random) {
  const auto pick = [&](const auto& list) {
    return *std::next(list.begin(), random() % list.size());
  };
  const auto within = [&](const Box& box) {
    return box.origin() + box.size() * Point(random() % 100, random() % 100) / 100.0F;
  };
  const Point size = user.app.scene().size;
  const Popup popup = user.app.window().popup;
  const auto kind = random() % 12;
  if (user.session().question)
    return user.click("answer " + pick(user.session().question->answers).id);
  if (popup != Popup::none && kind < 2) return user.send(Key{GLFW_KEY_ESCAPE});
  // Dialogs answer with a few names, so that files are opened again and saved over.
  user.platform->dialog_answer =
      user.platform->home / pick(std::array{"a.permlens", "b.permlens", "a.json", "b.json"});
  if ((kind < 4 || (popup != Popup::none && kind < 10)) && !user.app.controls().boxes.empty()) {
    const auto [id, box] = pick(user.app.controls().boxes);
    return user.click(within(box));
  }
  if (kind == 7 && random() % 2 == 0) return user.send(Key{pick(std::array{'I', 'E'})});
  if (kind == 4) {
    user.press(within({0, 130, size.x * 0.6F, 100}));
    user.move(within({0, 0, size.x, 300}));
    user.release();
  } else if (kind == 5) {
    user.move(within({0, 380, size.x, size.y - 380}));
    user.send(event::Wheel{{0, 2}});
    user.send(event::Button{true});
    user.release();
  } else if (kind == 6) {
    user.send(Key{GLFW_KEY_L, true});
    user.type(pick(std::array{"a", "猫 🦊 <sep> שלום", "New <mask> is a [MASK]", " ",
                              "a <pad> cat <pad>", "<pad>", "<mask> <mask> <mask> old",
                              "the cat saw the dog in the big old house by the sea today"}));
    user.send(Key{random() % 4 == 0 ? GLFW_KEY_ESCAPE : GLFW_KEY_ENTER});
  } else if (const Shortcut shortcut = pick(pick(shortcut_groups()).shortcuts);
             !shortcut.presses.empty()) {
    user.send(pick(shortcut.presses));
  } else {
    user.send(Key{GLFW_KEY_V, true});
  }
}

/// Lets some jobs make a little way and others finish, so that results come late and in any order.
void run_jobs_at_random(Driver& user, std::mt19937& random) {
  for (const JobQueue::Status& job : user.session().jobs.statuses()) {
    const auto luck = random() % 6;
    if (luck < 2)
      user.session().jobs.run_slice(
          job.lane, luck == 0 ? Progress::Clock::time_point() : Progress::Clock::time_point::max());
  }
  user.frame();
}

void require_of_one_age(const Snapshot& shown) {
  REQUIRE(shown.masks() == masks_for(shown.sentence(), shown.document().plan));
  if (shown.trace()) REQUIRE(shown.trace()->request == shown.request());
}

bool is_on_a_slide(const std::string& text, const Lecture& lesson) {
  return std::ranges::any_of(lesson.slides, [&](const Slide& slide) {
    return std::ranges::any_of(slide.documents, [&](const auto& each) {
      return each.second.sentence->input.text == text;
    });
  });
}

/// Holds that whatever leaves the screen is still somewhere, unless the user was asked about it.
class LossWatch {
 public:
  explicit LossWatch(Driver& user) : user_(user) { note(); }

  void require_nothing_lost() {
    const Course& course = user_.app.course();
    if (course.shows_lecture() && !course.is_presenting()) {
      const Document& slide = course.slide()->document(user_.app.window().preferences.language);
      CAPTURE(document_text(slide), document_text(user_.session().history().settled()));
      REQUIRE(slide_of(slide, {}).documents ==
              slide_of(user_.session().history().settled(), {}).documents);
    }
    const LectureFiles& lecture = user_.app.lecture();
    if (unsaved_lecture_ && *unsaved_lecture_ != lecture->contents() && !lecture->can_undo() &&
        !lecture->can_redo())
      REQUIRE((was_asked_ || is_in_a_file(lecture_text(*unsaved_lecture_))));
    if (open_ != user_.session().open() && open_.get() != &user_.session().own() &&
        open_->has_unsaved_work()) {
      const std::string& text = open_->history.current().sentence->input.text;
      REQUIRE((was_asked_ || text == user_.document().sentence->input.text ||
               is_on_a_slide(text, lecture->contents())));
    }
    note();
  }

 private:
  void note() {
    open_ = user_.session().open();
    const LectureFiles& lecture = user_.app.lecture();
    unsaved_lecture_ =
        lecture->has_unsaved_work() && lecture->size() > 0 ? lecture->shared() : Shared<Lecture>();
    // After the answer, the file that takes the work's place may still have to be read.
    was_asked_ = user_.session().question || (was_asked_ && user_.session().jobs.is_busy("open"));
  }

  bool is_in_a_file(const std::string& text) const {
    return std::ranges::any_of(lesson_files(user_.platform->home.path),
                               [&](const Path& file) { return contents(file) == text; });
  }

  Driver& user_;
  std::shared_ptr<OpenDocument> open_;
  Shared<Lecture> unsaved_lecture_;
  bool was_asked_ = false;
};

/// The export dialog and the File menu write into the working folder.
class WorkingFolder {
 public:
  explicit WorkingFolder(const Path& folder) { current_path(folder); }
  ~WorkingFolder() { current_path(before_); }

 private:
  Path before_ = std::filesystem::current_path();
};

int random_steps() {
  const char* steps = std::getenv("PERMLENS_RANDOM_STEPS");
  return steps != nullptr ? std::stoi(steps) : 250;
}

}  // namespace

TEST_CASE("under random use with late results, nothing is of mixed age, and nothing is lost",
          "[sweep]") {
  const int seed = GENERATE(0, 1, 2, 3, 4, 5);
  std::mt19937 random(seed);
  const LanguageModel model =
      seed <= 2 || seed == 5 ? bundled()
                             : load_language_model(fixture(seed == 3 ? "bert" : "gpt2").string());
  Driver user(
      seed == 5 ? document_of_attention(3, 2, 6) : opening_document(model), model,
      {seed == 0 ? Point{390, 750} : (seed % 2 == 0 ? Point{1020, 570} : Point{1600, 900})});
  const WorkingFolder working(user.platform->home.path);
  user.holds_jobs = true;
  user.clipboard = "10000/01000/00100/00010/00001";
  int changes = 0;
  LossWatch watch(user);
  for (int step = 0; step < random_steps(); ++step) {
    CAPTURE(seed, step);
    const auto open = user.session().open();
    const Document before = open->history.settled();
    act_at_random(user, random);
    watch.require_nothing_lost();
    const History& history = open->history;
    const Document after = history.settled();
    REQUIRE(parse_document(document_text(after), {}).document == after);
    if (!before.same_but_for_settings(after) && !history.can_redo() && history.current() == after) {
      // An action may end an edit and make a change of its own, which are two steps.
      History copy = history;
      copy.undo();
      if (!copy.current().same_but_for_settings(before)) copy.undo();
      REQUIRE(copy.current().same_but_for_settings(before));
      while (copy.can_redo()) copy.redo();
      REQUIRE(copy.current().same_but_for_settings(after));
      ++changes;
    }
    run_jobs_at_random(user, random);
    watch.require_nothing_lost();
    require_of_one_age(*user.session().engine.result());
    require_of_one_age(user.session().engine.latest_pass());
  }
  CHECK(changes >= 3);
}

TEST_CASE("on every figure, keys that outrun the model end in the picture that waiting gives",
          "[sweep]") {
  std::mt19937 random(5);
  const std::array<Key, 9> keys{{{GLFW_KEY_LEFT},
                                 {GLFW_KEY_RIGHT},
                                 {GLFW_KEY_K},
                                 {GLFW_KEY_K, false, true},
                                 {GLFW_KEY_K, false, true},
                                 {GLFW_KEY_N},
                                 {GLFW_KEY_R},
                                 {GLFW_KEY_Z, true},
                                 {GLFW_KEY_H}}};
  for (const Settings& settings : every_figure()) {
    CAPTURE(described(settings));
    Document document = edited(document_for("York is a city", "3,4,1,2"), edit::pin());
    document.settings = settings;
    std::string hurried;
    {
      Driver user(document);
      user.holds_jobs = true;
      for (int step = 0; step < random_steps() / 10; ++step) {
        user.send(keys[random() % keys.size()]);
        run_jobs_at_random(user, random);
        require_of_one_age(*user.session().engine.result());
      }
      user.holds_jobs = false;
      user.session().forget_last_move();
      user.wait(20);
      document = user.document();
      hurried = replaced(user.text(), "Undo\n", "");
    }
    CHECK(hurried == Driver(document).text());
  }
}

TEST_CASE("targets that change while the word-order experiment waits for the model do no harm") {
  Driver user(with_options(opening_document(bundled()),
                           {{"--figure", "orders"}, {"--mode", "word-order"}}));
  const auto press = [&](Key key, int times) {
    while (times-- > 0) {
      user.send(key);
      user.session().jobs.run_slice("figure", Progress::Clock::time_point::max());
    }
  };
  press({GLFW_KEY_LEFT}, 2);
  press({GLFW_KEY_K, false, true}, 4);
  user.holds_jobs = true;
  press({GLFW_KEY_K}, 4);
  user.holds_jobs = false;
  user.settle();
  CHECK_HAS(user.text(), "Two words swapped");
}
