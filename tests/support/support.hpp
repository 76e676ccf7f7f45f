#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <fmt/format.h>

#include "core/base/json.hpp"
#include "core/native/disk.hpp"
#include "core/setup/lecture_file.hpp"
#include "core/setup/options.hpp"

namespace permlens::test {

Path fixture(const std::string& name);
/// The default one, for everyday English.
const LanguageModel& bundled();
const LanguageModel& bundled_chinese();
const LanguageModel& bundled_dictionary();
LectureModels all_bundled();
const LanguageModel& model_of(const Document& document);
const LanguageModel& tiny_xlnet();
/// What transformers gives for "York" on the first screen: its log p, and that as shown.
double york_log_prob();
std::string york_percent();

/// The message of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);
#define CHECK_HAS(text, part)                      \
  do {                                             \
    const std::string whole_ = (text);             \
    INFO(whole_);                                  \
    CHECK(whole_.find(part) != std::string::npos); \
  } while (false)
#define CHECK_REFUSED(expression, part) CHECK_HAS(error_of([&] { (void)(expression); }), part)

/// Rows joined by "/", with 1 for hidden.
std::string perm_mask_text(const Visibility& visibility);
Visibility mask_from(std::string_view rows);
Order order_from(std::string_view text);
Document document_for(const std::string& text, const std::string& order = "",
                      const LanguageModel& model = bundled());
Document document_of(const Input& input, const LanguageModel& model = bundled());
/// A .npy file of causal attention. In head h of layer l, a row gives its own token l + h + 2 times
/// the weight of each earlier one.
std::string attention_npy(int layers, int heads, int size);
Document document_of_attention(int layers, int heads, int size);
/// Options are named as on the command line.
Document with_options(const Document& document, const OptionValues& options,
                      const LanguageModel& model = bundled());
Settings settings_from(const OptionValues& options);
std::string repeated(const std::string& words, int count);

Snapshot run_pass(const Document& document, const LanguageModel& model = bundled());
std::shared_ptr<const Result> result_of(const Snapshot& snapshot);
template <typename Data>
const Data& data_of(const std::shared_ptr<const Result>& result) {
  return dynamic_cast<const ResultOf<Data>&>(*result).data;
}
/// With the document's own bundled model.
Scene exported_page(const Document& document, int index = 0, const Language& language = {});

Request request_of(std::vector<int> ids, Masks masks, EmptyRow empty_row = EmptyRow::zero);

/// Our result for one of the cases in xlnet.json.
Snapshot snapshot_of_case(const Json& each);

/// Infinite if the sizes differ or a value is not a number.
double largest_difference(std::span<const float> actual, const std::vector<double>& expected);
/// The same over nested lists of numbers, whose nulls must agree too.
double largest_difference(const Json& actual, const Json& expected);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};
/// The command line, in this process.
Outcome cli(std::vector<std::string> words, const std::string& input = "");
Json cli_json(std::vector<std::string> words, const std::string& input = "");
/// Fails if the program is missing. With PERMLENS_SKIP_MISSING_PROGRAMS, it ends the test instead.
void need_program(const std::string& name);
/// The path of the built command-line program.
std::string own_program();
/// Another program, started without a shell. Call it outside an assertion, since it may end the
/// test.
Outcome run_program(const std::vector<std::string>& words, const Path& folder = ".");
/// As `run_program`, and it must succeed.
void require_success(const std::vector<std::string>& words, const Path& folder = ".");

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder() {
    std::error_code ignored;  // Windows removes no read-only file.
    remove_all(path, ignored);
  }
  std::string operator/(const std::string& name) const { return (path / name).string(); }
  Path path;
};

std::string contents(const Path& file);

}  // namespace permlens::test

using namespace permlens;
using namespace permlens::test;
