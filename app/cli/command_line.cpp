#include "app/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <ostream>

namespace permlens {
namespace {

constexpr int bad_input = 2;

void declare(CLI::App& parser, const Command& command, Arguments& arguments,
             const Console& console) {
  for (const Option& option : all_options(command)) {
    const std::string key = option.name.substr(option.name.find(',') + 1);
    const auto keep = [&arguments, key](const CLI::results_t& values) {
      arguments.values[key] = values.empty() ? "" : values.back();
      return true;
    };
    if (option.value.empty()) {
      parser.add_flag_callback(
          option.name, [keep] { keep({}); }, console.text(option.help));
    } else {
      parser.add_option(option.name, keep, console.text(option.help))->type_name(option.value);
    }
  }
}

/// Before the options are parsed, since the help and the parser's errors need it.
Language language_among(const std::vector<std::string>& words) {
  constexpr std::string_view joined_form = "--language=";
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool has_value = *word == "--language" && word + 1 != words.end();
    if (!has_value && !word->starts_with(joined_form)) continue;
    const std::string name = has_value ? word[1] : word->substr(joined_form.size());
    return Language::nearest(name.substr(name.find('+') + 1));
  }
  return {};
}

/// `console` takes the language that the words ask for.
int run(std::vector<std::string> words, Console& console, const Command& plain) {
  console.language = language_among(words);
  const std::vector<Command> commands{masks_command(),    tokenize_command(), attend_command(),
                                      steps_command(),    orders_command(),   fill_command(),
                                      train_command(),    check_command(),    export_command(),
                                      download_command(), bench_command()};
  const auto chosen =
      words.empty() ? commands.end() : std::ranges::find(commands, words[0], &Command::name);
  const Command command = chosen != commands.end() ? *chosen : plain;
  const std::string program = chosen != commands.end() ? "permlens " + command.name : "permlens";
  if (chosen != commands.end()) words.erase(words.begin());

  CLI::App parser(console.text(command.summary), program);
  parser.get_formatter()->column_width(32);
  parser.get_formatter()->label("Usage", console.text(tr("Usage")));
  parser.get_formatter()->label("Positionals", console.text(tr("Arguments")));
  parser.option_defaults()->group(console.text(tr("Options")));
  parser.set_help_flag("-h,--help", console.text(tr("Print this help")));
  parser.set_version_flag("--version", "permlens " PERMLENS_VERSION,
                          console.text(tr("Print the version")));
  Arguments arguments{{}, command.settings};
  declare(parser, command, arguments, console);
  if (chosen == commands.end()) {
    std::string footer =
        console.text(tr("Subcommands, which come first and need no display:")) + "\n";
    for (const Command& other : commands)
      footer += fmt::format("  {:<10}{}\n", other.name, console.text(other.summary));
    parser.footer(footer);
  }
  try {
    std::ranges::reverse(words);  // CLI11 takes them from the back
    parser.parse(words);
  } catch (const CLI::Success& done) {
    return parser.exit(done, console.out, console.err);
  } catch (const CLI::ParseError& error) {
    const Message cause =
        error.get_name() == "ExtrasError"
            ? tr("Not understood: {words}", {{"words", excerpt(joined(parser.remaining(), " "))}})
            : message_of(error);
    fail("{cause}. Put quotes around a value with spaces, and see \"{program} --help\".",
         {{"cause", cause}, {"program", program}});
  }
  const Language asked =
      arguments.has("--language") ? Language::named(arguments.text("--language")) : Language();
  if (asked.second() != nullptr && command.name != "export")
    fail("Only an export can be in two languages. Give one.");
  console.language = asked;
  const int status = command.run(arguments, console);
  if (!console.out.flush()) fail("Cannot write the result. Check that the disk is not full.");
  return status;
}

}  // namespace

int run_command_line(std::vector<std::string> words, Console console, const Command& plain) {
  try {
    return run(std::move(words), console, plain);
  } catch (const Cancelled&) {
    console.note(tr("Cancelled."));
    std::raise(SIGINT);  // so that a shell's loop stops too
  } catch (const std::exception& error) {
    console.note(message_of(error));
  }
  return bad_input;
}

}  // namespace permlens
