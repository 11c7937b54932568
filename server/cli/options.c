#include "server/cli/options.h"

#include "analysis/rules/rule.h"
#include "base/file.h"
#include "base/process.h"
#include "base/strings.h"
#include "server/engine/installation.h"

enum { MOST_WORKERS = 1024 };

static const struct {
  const char *name, *operands, *help;
  uint32_t fewest, most;
} commands[] = {
    {"serve", "[--stdio]", "run the language server on stdin and stdout", 0, 0},
    {"check", "[PATH...]", "analyse the workspace, and report on PATHs (default: all of it)", 0, UINT32_MAX},
    {"symbols", "[NAME]", "list device symbols, and the constant memory that each module uses", 0, 1},
    {"kernels", "[NAME]", "have nvcc measure kernels: registers, spills, memory and occupancy", 0, 1},
    {"layout", "NAME", "show a type's or a symbol's layout, host beside device", 1, 1},
    {"explain", "[RULE]", "show a rule's documentation, or the list of rules", 0, 1},
    {"doctor", "[PATH]", "show the toolkit, units and programs, and where each option came from", 0, 1},
    {"dump", "FILE", "show the code that a file was lowered to, and what the interpreter saw there", 1, 1},
};

typedef struct {
  const char *name, *value, *help;
  bool is_for_check;
} Option;

static const Option known_options[] = {
    {"--format", "F", "text or json; for check also sarif, github, gitlab or rdjson", false},
    {"--severity", "S", "the least severity shown: error, warning (default) or hint", true},
    {"--select", "RULES", "report only these rules, separated by commas", false},
    {"--ignore", "RULES", "leave out these rules", false},
    {"--fix", NULL, "apply the safe fixes", true},
    {"--unsafe-fixes", NULL, "with --fix or --diff, the preferred unsafe ones too", true},
    {"--diff", NULL, "print the fixes as a patch, and write nothing", true},
    {"--since", "REV", "report only what that git revision, or the merge base of A...B, did not have", true},
    {"--baseline", "FILE", "report only what that earlier JSON report did not have", true},
    {"--strict", NULL, "exit with 1 also if a unit is incomplete", true},
    {"--arch", "ARCHS", "for kernels: measure these, as in sm_80,sm_90 (default: the build's)", false},
    {"-p", "PATH", "the compile database or its folder; none ignores any", false},
    {"--cuda-path", "DIR", "the CUDA Toolkit; none uses the embedded header", false},
    {"--host-compiler", "C", "whose rules hold on the host side: gnu or msvc", false},
    {"--rdc", "on|off", "separate compilation, for units that no database describes", false},
    {"-j", "N", "the number of workers (default: one for each CPU)", false},
    {"--cache-dir", "DIR", "the cache (default: cudalens under XDG_CACHE_HOME)", false},
    {"--no-cache", NULL, "read no cache and keep none", false},
    {"--stdio", NULL, "the same as serve", false},
    {"--version", NULL, "print the version, and that of libclang", false},
    {"--help", NULL, "print this text", false},
};

const char *help_text(Arena *arena, Command command) {
  Buffer text = {0};
  if (command == COMMAND_NONE) {
    buffer_puts(&text, "cudalens finds faults in CUDA programs that compilers miss.\n\nUsage: cudalens "
                       "COMMAND [OPTION...]\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
      buffer_printf(&text, "  %-20s%s\n",
                    arena_printf(arena, "%s %s", commands[i].name, commands[i].operands), commands[i].help);
  } else {
    buffer_printf(&text, "Usage: cudalens %s [OPTION...] %s\n  %s\n", commands[command].name,
                  commands[command].operands, commands[command].help);
  }
  buffer_puts(&text, "\nOptions:\n");
  for (const Option *option = known_options; option < known_options + COUNT_OF(known_options); option++)
    if (!option->is_for_check || command == COMMAND_CHECK || command == COMMAND_NONE)
      buffer_printf(&text, "  %-20s%s\n",
                    arena_printf(arena, "%s %s", option->name, option->value ? option->value : ""),
                    option->help);
  if (command == COMMAND_CHECK || command == COMMAND_NONE)
    buffer_puts(
        &text,
        "\ncheck exits with 0 if it shows no error or warning, 1 if it does, and 2 if it could not run.\n");
  return buffer_finish(&text, arena);
}

bool fail_unknown(Error *error, const char *kind, const char *word, Strings known) {
  const char *nearest = nearest_word(word, known);
  return nearest ? fail(error, "unknown %s '%s'; did you mean '%s'?", kind, word, nearest)
                 : fail(error, "unknown %s '%s'", kind, word);
}

/* The place of `value` among the space-separated choices, or -1. */
static int choose(Arena *arena, const char *option, const char *value, const char *choices, Error *error) {
  Strings words = strings_split(arena, choices, " ");
  for (uint32_t i = 0; i < words.count; i++)
    if (string_equal(words.items[i], value))
      return (int)i;
  fail(error, "%s does not take '%s'; the choices are %s", option, value, strings_join(arena, words, ", "));
  return -1;
}

static void add_rules(Arena *arena, const char *value, Strings *rules, Error *error) {
  Strings names = strings_split(arena, value, ", ");
  EACH (name, names) {
    if (!rule_find(name) && !error->message)
      fail_unknown(error, "rule", name, rule_names(arena));
    PUSH(arena, *rules, name);
  }
}

static void add_architectures(Arena *arena, const char *value, Options *options, Error *error) {
  enum { LOWEST = 10, HIGHEST = 999 };
  Strings names = strings_split(arena, value, ", ");
  EACH (name, names) {
    char *end;
    long number = strtol(starts_with(name, "sm_") ? name + strlen("sm_") : name, &end, 10);
    if (number >= LOWEST && number <= HIGHEST && (!*end || is_word_in(end, "a f")))
      PUSH(arena, options->architectures, (Architecture){(uint32_t)number, *end});
    else if (!error->message)
      fail(error, "--arch takes names such as sm_80 or sm_90a, not '%s'", name);
  }
}

static const char *path_or_none(const char *value) {
  return string_equal(value, "none") ? value : file_resolve(value);
}

static void set_workers(Options *options, const char *value, Error *error) {
  char *end;
  long count = strtol(value, &end, 10);
  if (*end || count < 1 || count > MOST_WORKERS)
    fail(error, "-j takes a number from 1 to %d, not '%s'", MOST_WORKERS, value);
  options->workers = (int)count;
}

static void set_value(Arena *arena, Options *options, const char *name, const char *value, Error *error) {
  Settings *settings = &options->settings;
  if (string_equal(name, "--format"))
    options->format = (Format)choose(arena, name, value, "text json sarif github gitlab rdjson", error);
  else if (string_equal(name, "--severity"))
    options->least_severity =
        (Severity)(SEVERITY_HINT + choose(arena, name, value, "hint warning error", error));
  else if (string_equal(name, "--host-compiler"))
    settings->host_compiler = (HostCompiler)(HOST_GNU + choose(arena, name, value, "gnu msvc", error));
  else if (string_equal(name, "--rdc"))
    settings->rdc = (Choice)(CHOICE_OFF + choose(arena, name, value, "off on", error));
  else if (is_word_in(name, "--select --ignore"))
    add_rules(arena, value, string_equal(name, "--select") ? &settings->select : &settings->ignore, error);
  else if (string_equal(name, "--arch"))
    add_architectures(arena, value, options, error);
  else if (string_equal(name, "--since"))
    options->since = value;
  else if (string_equal(name, "--baseline"))
    options->baseline = value;
  else if (string_equal(name, "-p"))
    settings->compile_commands = path_or_none(value);
  else if (string_equal(name, "--cuda-path"))
    settings->cuda_path = path_or_none(value);
  else if (string_equal(name, "--cache-dir"))
    options->cache_folder = file_resolve(value);
  else
    set_workers(options, value, error);
}

static void set_flag(Options *options, const char *name) {
  options->fixes |= string_equal(name, "--fix");
  options->allows_unsafe |= string_equal(name, "--unsafe-fixes");
  options->shows_diff |= string_equal(name, "--diff");
  options->is_strict |= string_equal(name, "--strict");
  options->wants_help |= string_equal(name, "--help");
  options->wants_version |= string_equal(name, "--version");
  if (string_equal(name, "--no-cache"))
    options->cache_folder = NULL;
}

static const Option *find_option(Arena *arena, const char *name, Error *error) {
  Strings names = {0};
  for (const Option *option = known_options; option < known_options + COUNT_OF(known_options); option++) {
    if (string_equal(option->name, string_equal(name, "-h") ? "--help" : name))
      return option;
    PUSH(arena, names, option->name);
  }
  fail_unknown(error, "option", name, names);
  return NULL;
}

/* Returns the option, having moved `at` past any separate value. */
static const Option *read_option(Arena *arena, char ***at, Options *options, Error *error) {
  const char *word = **at;
  size_t length = word[1] == '-' ? strcspn(word, "=") : strchr("pj", word[1]) ? 2 : strlen(word);
  const Option *option = find_option(arena, arena_strndup(arena, word, length), error);
  const char *value = word[length] ? word + length + (word[length] == '=') : NULL;
  if (!option)
    return NULL;
  if (option->value && !value && (*at)[1])
    value = *++*at;
  if (option->value && (!value || !*value))
    fail(error, "%s needs a value", option->name);
  else if (!option->value && value)
    fail(error, "%s takes no value", option->name);
  else if (value)
    set_value(arena, options, option->name, value, error);
  else
    set_flag(options, option->name);
  return option;
}

static void read_command(Arena *arena, const char *word, Options *options, Error *error) {
  Strings names = {0};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (string_equal(word, commands[i].name))
      options->command = (Command)i;
    PUSH(arena, names, commands[i].name);
  }
  if (string_equal(word, "help"))
    options->wants_help = true;
  else if (options->command == COMMAND_NONE)
    fail_unknown(error, "command", word, names);
}

static bool is_coherent(const Options *options, const Option *for_check, Error *error) {
  if (options->command == COMMAND_NONE)
    return fail(error, "no command was given; try 'cudalens check', or 'cudalens --help'");
  if (options->since && options->baseline)
    return fail(error, "--since and --baseline each say what is old; give only one");
  const char *name = commands[options->command].name;
  if (options->operands.count < commands[options->command].fewest)
    return fail(error, "%s needs a %s", name, commands[options->command].operands);
  if (options->operands.count > commands[options->command].most)
    return fail(error, "%s does not take '%s'", name, LAST(options->operands));
  if (options->command != COMMAND_CHECK && (for_check || options->format > FORMAT_JSON))
    return fail(error, "%s is only for check", for_check ? for_check->name : "that format");
  if (options->architectures.count && options->command != COMMAND_KERNELS)
    return fail(error, "--arch is only for kernels");
  return true;
}

bool options_parse(Arena *arena, int count, char **arguments, Options *options, Error *error) {
  *options = (Options){.command = COMMAND_NONE,
                       .least_severity = SEVERITY_WARNING,
                       .workers = usable_processors(),
                       .cache_folder = default_cache_folder()};
  const Option *for_check = NULL;
  bool takes_options = true, wants_stdio = false;
  for (char **at = arguments + 1; at < arguments + count && !error->message; at++) {
    if (takes_options && string_equal(*at, "--")) {
      takes_options = false;
    } else if (takes_options && **at == '-' && (*at)[1]) {
      wants_stdio |= string_equal(*at, "--stdio");
      const Option *option = read_option(arena, &at, options, error);
      for_check = option && option->is_for_check ? option : for_check;
    } else if (options->command == COMMAND_NONE) {
      read_command(arena, *at, options, error);
    } else {
      PUSH(arena, options->operands, *at);
    }
  }
  if (wants_stdio && options->command == COMMAND_NONE)
    options->command = COMMAND_SERVE;
  return !error->message &&
         (options->wants_help || options->wants_version || is_coherent(options, for_check, error));
}
