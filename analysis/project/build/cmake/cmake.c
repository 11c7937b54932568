#include "analysis/project/build/cmake/cmake.h"

#include "analysis/project/build/cmake/conditions.h"
#include "analysis/project/build/cmake/expressions.h"
#include "analysis/project/build/cmake/files.h"
#include "analysis/project/build/cmake/generate.h"
#include "analysis/project/build/cmake/targets.h"
#include "analysis/project/build/cmake/values.h"
#include "analysis/project/build/invocation.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

typedef enum { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct {
  const CmakeCommand *first, *end;
} Block;

typedef struct {
  Strings parameters;
  Block body;
  bool is_macro;
} Routine;

typedef struct {
  Cmake cmake;
  Map routines, parsed, guarded;
} Interpreter;

static Flow run_block(Interpreter *interpreter, Block block);

static Strings texts_of(Arena *arena, CmakeArguments arguments) {
  Strings texts = {0};
  EACH (argument, arguments)
    PUSH(arena, texts, argument.text);
  return texts;
}

/* The command that ends the one at `start`, or the next branch of an if; else `end`. */
static const CmakeCommand *partner_of(Cmake *cmake, const CmakeCommand *start, const CmakeCommand *end) {
  const char *opener = starts_with(start->name, "else") ? "if" : start->name;
  int depth = 0;
  const CmakeCommand *at = start + 1;
  for (; at < end; at++) {
    bool closes = starts_with(at->name, "end") && string_equal(at->name + strlen("end"), opener);
    if (!depth && (closes || (*opener == 'i' && is_word_in(at->name, "else elseif"))))
      break;
    depth += string_equal(at->name, opener) - closes;
  }
  reader_spend(cmake->reader, (size_t)(at - start) * 8);
  return at;
}

static bool holds(Cmake *cmake, const CmakeCommand *command, bool *is_guessed) {
  return cmake_condition_holds(cmake, cmake_expand_arguments(cmake, command->arguments), is_guessed);
}

/* Leaves `*at` on the endif. */
static Flow run_if(Interpreter *interpreter, const CmakeCommand **at, const CmakeCommand *end) {
  Cmake *cmake = &interpreter->cmake;
  Flow flow = FLOW_NEXT;
  bool was_taken = false, is_guessed = false;
  while (*at < end && !string_equal((*at)->name, "endif")) {
    Block branch = {*at + 1, partner_of(cmake, *at, end)};
    bool is_taken = !was_taken && (string_equal((*at)->name, "else") || holds(cmake, *at, &is_guessed));
    if (is_taken)
      flow = run_block(interpreter, branch);
    for (; !is_taken && is_guessed && branch.first < branch.end; branch.first++)
      reader_doubt(cmake->reader, branch.first->text);
    was_taken |= is_taken;
    *at = branch.end;
  }
  return flow;
}

static Strings loop_values(Cmake *cmake, Strings arguments) {
  enum { LONGEST_RANGE = 10000 };
  Strings values = {0}, rest = arguments_from(arguments, 1);
  if (string_equal(argument_at(arguments, 0), "RANGE")) {
    int first = rest.count > 1 ? (int)strtol(rest.items[0], NULL, 10) : 0,
        step = (int)strtol(argument_at(rest, 2), NULL, 10);
    int last = (int)strtol(argument_at(rest, rest.count > 1), NULL, 10);
    for (long i = first; i <= last && values.count < LONGEST_RANGE && reader_spend(cmake->reader, 0);
         i += step > 0 ? step : 1)
      PUSH(cmake->arena, values, arena_printf(cmake->arena, "%ld", i));
    return values;
  }
  if (!string_equal(argument_at(arguments, 0), "IN"))
    return arguments;
  bool are_lists = false;
  EACH (word, rest) {
    Strings items = are_lists ? cmake_list(cmake->arena, cmake_text(cmake, word)) : (Strings){&word, 1, 0};
    if (is_word_in(word, "LISTS ITEMS"))
      are_lists = *word == 'L';
    else
      EACH (item, items)
        PUSH(cmake->arena, values, item);
  }
  return values;
}

static Flow run_loop(Interpreter *interpreter, const CmakeCommand *head, Block body, Strings arguments) {
  Cmake *cmake = &interpreter->cmake;
  bool is_while = *head->name == 'w', is_guessed = false;
  const char *name = argument_at(arguments, 0), *before = cmake_get(cmake, name);
  Strings values = is_while ? (Strings){0} : loop_values(cmake, arguments_from(arguments, 1));
  Flow flow = FLOW_NEXT;
  for (uint32_t i = 0; flow != FLOW_BREAK && flow != FLOW_RETURN && reader_spend(cmake->reader, 0) &&
                       (is_while ? holds(cmake, head, &is_guessed) && !is_guessed : i < values.count);
       i++) {
    if (!is_while)
      cmake_set(cmake, name, values.items[i]);
    flow = run_block(interpreter, body);
  }
  if (!is_while)
    cmake_set(cmake, name, before);
  return flow == FLOW_RETURN ? flow : FLOW_NEXT;
}

static void bind_argument(Cmake *cmake, Map *macro_arguments, const char *name, const char *value) {
  if (macro_arguments)
    map_put(cmake->arena, macro_arguments, hash_string(name), value);
  else
    cmake_set(cmake, name, value);
}

static Flow call_routine(Interpreter *interpreter, const Routine *routine, Strings arguments) {
  Cmake *cmake = &interpreter->cmake;
  Arena *arena = cmake->arena;
  CmakeScope *outer = cmake->scope, scope = {.outer = outer};
  const Map *outer_arguments = cmake->macro_arguments;
  Map *own = routine->is_macro ? NEW(arena, Map) : NULL;
  cmake->scope = own ? outer : &scope;
  cmake->macro_arguments = own;
  for (uint32_t i = 0; i < routine->parameters.count; i++)
    bind_argument(cmake, own, routine->parameters.items[i], argument_at(arguments, i));
  for (uint32_t i = 0; i < arguments.count && i < 10; i++)
    bind_argument(cmake, own, arena_printf(arena, "ARGV%u", i), arguments.items[i]);
  bind_argument(cmake, own, "ARGC", arena_printf(arena, "%u", arguments.count));
  bind_argument(cmake, own, "ARGV", strings_join(arena, arguments, ";"));
  bind_argument(cmake, own, "ARGN",
                strings_join(arena, arguments_from(arguments, routine->parameters.count), ";"));
  bind_argument(cmake, own, "CMAKE_CURRENT_FUNCTION_LIST_DIR",
                path_folder(arena, routine->body.first[-1].from.source));
  Flow flow = reader_spend(cmake->reader, 2048) ? run_block(interpreter, routine->body) : FLOW_NEXT;
  cmake->scope = outer;
  cmake->macro_arguments = outer_arguments;
  return own ? flow : FLOW_NEXT;
}

static bool run_file(Interpreter *interpreter, const char *path) {
  Cmake *cmake = &interpreter->cmake;
  const char *text = reader_text(cmake->reader, path);
  if (!text)
    return false;
  Path file = file_resolve(path);
  CmakeCommands *commands = map_get(&interpreter->parsed, POINTER_KEY(file));
  if (!commands) {
    map_put(cmake->arena, &interpreter->parsed, POINTER_KEY(file),
            commands = NEW(cmake->arena, CmakeCommands));
    *commands = cmake_parse(cmake->arena, text, file);
  }
  const char *outer = cmake_text(cmake, "CMAKE_CURRENT_LIST_FILE");
  const Map *outer_arguments = cmake->macro_arguments;
  cmake->macro_arguments = NULL;
  cmake_set(cmake, "CMAKE_CURRENT_LIST_FILE", path);
  cmake_set(cmake, "CMAKE_CURRENT_LIST_DIR", path_folder(cmake->arena, path));
  if (commands->count)
    run_block(interpreter, (Block){commands->items, commands->items + commands->count});
  cmake_set(cmake, "CMAKE_CURRENT_LIST_FILE", outer);
  cmake_set(cmake, "CMAKE_CURRENT_LIST_DIR", path_folder(cmake->arena, outer));
  cmake->macro_arguments = outer_arguments;
  return true;
}

static bool run_module(Interpreter *interpreter, const char *prefix, const char *name) {
  Cmake *cmake = &interpreter->cmake;
  Strings folders = cmake_list(cmake->arena, cmake_text(cmake, "CMAKE_MODULE_PATH"));
  EACH (folder, folders)
    if (run_file(interpreter, path_join(cmake->arena, cmake->folder->source,
                                        arena_printf(cmake->arena, "%s/%s%s.cmake", folder, prefix, name))))
      return true;
  return false;
}

static void run_folder(Interpreter *interpreter, const char *source, const char *binary) {
  Cmake *cmake = &interpreter->cmake;
  CmakeFolder *parent = cmake->folder;
  CmakeScope *outer = cmake->scope, scope = {.outer = outer};
  cmake->scope = &scope;
  cmake_enter_folder(cmake, source, binary);
  cmake->reader->build.doubts_links |=
      !run_file(interpreter, path_join(cmake->arena, source, "CMakeLists.txt"));
  cmake_finish_folder(cmake);
  cmake->scope = outer;
  cmake->folder = parent ? parent : cmake->folder;
}

static void run_project(Cmake *cmake, Strings arguments) {
  static const char *const parts[] = {"MAJOR", "MINOR", "PATCH", "TWEAK"};
  Arena *arena = cmake->arena;
  const char *name = argument_at(arguments, 0), *version = keyword_value(arguments, "VERSION");
  bool is_top = string_equal(cmake->folder->source, cmake_get(cmake, "CMAKE_SOURCE_DIR"));
  Strings numbers = strings_split(arena, version ? version : "", ".");
  const char *prefixes[] = {"PROJECT", name, "CMAKE_PROJECT"};
  for (size_t i = 0; i < 2U + is_top; i++) {
    CmakeScope *scope = i ? &cmake->cache : cmake->scope;
    const char *values[][2] = {{"NAME", name},
                               {"SOURCE_DIR", cmake->folder->source},
                               {"BINARY_DIR", cmake->folder->binary},
                               {"IS_TOP_LEVEL", is_top ? "ON" : "OFF"},
                               {"VERSION", version}};
    for (size_t j = 0; j < COUNT_OF(values); j++)
      cmake_set_in(cmake, scope, arena_printf(arena, "%s_%s", prefixes[i], values[j][0]), values[j][1]);
    for (uint32_t j = 0; j < numbers.count && j < COUNT_OF(parts); j++)
      cmake_set_in(cmake, scope, arena_printf(arena, "%s_VERSION_%s", prefixes[i], parts[j]),
                   numbers.items[j]);
  }
  cmake_enable_language(cmake, "C");
  cmake_enable_language(cmake, "CXX");
  if (strings_contain(arguments, "CUDA"))
    cmake_enable_language(cmake, "CUDA");
}

static void run_custom_commands(Cmake *cmake, Strings arguments) {
  const char *keywords =
      "COMMAND DEPENDS COMMENT WORKING_DIRECTORY VERBATIM MAIN_DEPENDENCY OUTPUT BYPRODUCTS "
      "COMMAND_EXPAND_LISTS IMPLICIT_DEPENDS SOURCES";
  const char *folder = keyword_value(arguments, "WORKING_DIRECTORY");
  for (; keyword_value(arguments, "COMMAND");
       arguments = arguments_from(arguments, keyword_index(arguments, "COMMAND") + 1)) {
    Word line = {strings_join(cmake->arena, keyword_values(arguments, "COMMAND", keywords), ";"),
                 cmake->place};
    read_invocation(cmake->reader, path_join(cmake->arena, cmake->folder->binary, folder ? folder : ""),
                    generate_words((Generation){cmake, NULL, "CUDA"}, (Words){&line, 1, 0}), cmake->place);
  }
}

static bool run_structure_command(Interpreter *interpreter, const char *name, Strings arguments) {
  Cmake *cmake = &interpreter->cmake;
  Arena *arena = cmake->arena;
  const char *first = argument_at(arguments, 0), *path = path_join(arena, cmake->folder->source, first);
  if (string_equal(name, "project")) {
    run_project(cmake, arguments);
  } else if (string_equal(name, "enable_language")) {
    EACH (language, arguments)
      cmake_enable_language(cmake, language);
  } else if (string_equal(name, "include")) {
    /* A bare name that is not found is one of CMake's own modules. */
    if (!run_module(interpreter, "", first) && !run_file(interpreter, path) && strchr(first, '/') &&
        !strings_contain(arguments, "OPTIONAL"))
      reader_doubt(cmake->reader, "-dc .o");
  } else if (string_equal(name, "add_subdirectory")) {
    const char *binary = arguments.count > 1 && !is_word_in(arguments.items[1], "EXCLUDE_FROM_ALL SYSTEM")
                             ? arguments.items[1]
                             : NULL;
    run_folder(interpreter, path,
               path_join(arena, cmake->folder->binary,
                         binary ? binary : path_relative(arena, cmake->folder->source, path)));
  } else if (string_equal(name, "find_package")) {
    bool is_required = strings_contain(arguments, "REQUIRED");
    if (is_word_in(first, "CUDA CUDAToolkit") || !run_module(interpreter, "Find", first) || is_required)
      cmake_guess_package(cmake, first, is_required);
  } else if (is_word_in(name, "add_custom_command add_custom_target")) {
    run_custom_commands(cmake, arguments);
  } else {
    return false;
  }
  return true;
}

static void run_unknown(Cmake *cmake, const CmakeCommand *command, Strings arguments) {
  if (is_word_in(command->name,
                 "message install export add_test add_dependencies source_group set_tests_properties "
                 "gtest_discover_tests target_link_directories mark_as_advanced"))
    return;
  EACH (argument, arguments)
    if (cmake_target(cmake, argument))
      cmake_target(cmake, argument)->has_gaps = true;
  cmake->reader->build.doubts_rdc |= may_turn_rdc_on(command->text);
}

static Flow run_command(Interpreter *interpreter, const CmakeCommand **at, const CmakeCommand *end) {
  Cmake *cmake = &interpreter->cmake;
  const CmakeCommand *command = *at;
  const char *name = command->name;
  if (string_equal(name, "if"))
    return run_if(interpreter, at, end);
  Strings arguments = texts_of(cmake->arena, cmake_expand_arguments(cmake, command->arguments));
  if (is_word_in(name, "foreach while function macro")) {
    Block body = {command + 1, *at = partner_of(cmake, command, end)};
    if (is_word_in(name, "foreach while"))
      return run_loop(interpreter, command, body, arguments);
    Routine *routine = NEW(cmake->arena, Routine);
    *routine = (Routine){arguments_from(arguments, 1), body, *name == 'm'};
    map_put(cmake->arena, &interpreter->routines,
            hash_string(fold_case(cmake->arena, argument_at(arguments, 0))), routine);
    return FLOW_NEXT;
  }
  for (uint32_t i = 1; string_equal(name, "return") && cmake->scope->outer && i < arguments.count; i++)
    cmake_set_in(cmake, cmake->scope->outer, arguments.items[i], cmake_get(cmake, arguments.items[i]));
  if (is_word_in(name, "break continue return"))
    return *name == 'b' ? FLOW_BREAK : *name == 'c' ? FLOW_CONTINUE : FLOW_RETURN;
  if (string_equal(name, "include_guard"))
    return map_add(cmake->arena, &interpreter->guarded, POINTER_KEY(command)) ? FLOW_NEXT : FLOW_RETURN;
  /* A project may define a command anew, and reach the old one by an underscore. */
  const Routine *routine = map_get(&interpreter->routines, hash_string(name));
  if (routine)
    return call_routine(interpreter, routine, arguments);
  name += *name == '_';
  if (!run_value_command(cmake, name, arguments) && !run_target_command(cmake, name, arguments) &&
      !run_file_command(cmake, name, arguments) && !run_structure_command(interpreter, name, arguments))
    run_unknown(cmake, command, arguments);
  return FLOW_NEXT;
}

static Flow run_block(Interpreter *interpreter, Block block) {
  Cmake *cmake = &interpreter->cmake;
  Flow flow = FLOW_NEXT;
  if (!reader_descend(cmake->reader))
    return flow;
  for (const CmakeCommand *at = block.first; at < block.end && !flow && reader_spend(cmake->reader, 256);
       at += at < block.end) {
    cmake->place = at->from;
    cmake->trail = NULL;
    flow = run_command(interpreter, &at, block.end);
  }
  reader_ascend(cmake->reader);
  return flow;
}

void read_cmake(BuildReader *reader, Path file) {
  Arena *arena = reader->arena;
  const char *source = path_folder(arena, file), *binary = path_join(arena, source, "build");
  const char *const given[][2] = {{"CMAKE_SOURCE_DIR", source},
                                  {"CMAKE_BINARY_DIR", binary},
                                  {"CMAKE_VERSION", "3.28.3"},
                                  {"CMAKE_MAJOR_VERSION", "3"},
                                  {"CMAKE_MINOR_VERSION", "28"},
                                  {IS_WINDOWS ? "WIN32" : "UNIX", "1"},
                                  {IS_WINDOWS ? "MSVC" : "LINUX", "1"},
                                  {IS_WINDOWS ? "CMAKE_HOST_WIN32" : "CMAKE_HOST_UNIX", "1"},
                                  {"CMAKE_SYSTEM_NAME", SYSTEM_NAME},
                                  {"CMAKE_HOST_SYSTEM_NAME", SYSTEM_NAME},
                                  {"CMAKE_SYSTEM_PROCESSOR", machine_name()},
                                  {"CMAKE_HOST_SYSTEM_PROCESSOR", machine_name()},
                                  {"CMAKE_SIZEOF_VOID_P", "8"},
                                  {"CMAKE_COMPILER_IS_GNUCC", IS_WINDOWS ? "" : "1"},
                                  {"CMAKE_COMPILER_IS_GNUCXX", IS_WINDOWS ? "" : "1"},
                                  {"CMAKE_GENERATOR", "Unix Makefiles"},
                                  {"CMAKE_INSTALL_PREFIX", "/usr/local"},
                                  {"CMAKE_COMMAND", "cmake"}};
  CmakeScope top = {0};
  Interpreter interpreter = {.cmake = {.reader = reader, .arena = arena, .scope = &top, .place = {file, 1}}};
  Cmake *cmake = &interpreter.cmake;
  for (size_t i = 0; i < COUNT_OF(given); i++)
    cmake_set(cmake, given[i][0], given[i][1]);
  EACH (choice, reader->choices)
    cmake_set_in(cmake, &cmake->cache, arena_strndup(arena, choice, strcspn(choice, "=")),
                 strchr(choice, '=') + 1);
  run_folder(&interpreter, source, binary);
  cmake_generate(cmake);
}
