#include "analysis/project/build/python/library.h"

#include "analysis/project/command.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

static const char *last_part(const char *dotted_name) {
  return strrchr(dotted_name, '.') ? strrchr(dotted_name, '.') + 1 : dotted_name;
}

Value *py_foreign(Python *python, const char *name) {
  static const char *const constants[][2] = {{"sys.platform", IS_WINDOWS ? "win32" : "linux"},
                                             {"os.name", IS_WINDOWS ? "nt" : "posix"},
                                             {"os.sep", "/"},
                                             {"os.path.sep", "/"},
                                             {"os.pathsep", ":"},
                                             {"os.pardir", ".."},
                                             {"__name__", "__main__"}};
  for (size_t i = 0; i < COUNT_OF(constants); i++)
    if (string_equal(name, constants[i][0]))
      return py_string(python, constants[i][1]);
  if (is_word_in(name, "True False"))
    return py_number(python, *name == 'T');
  if (is_word_in(name, "None torch.version.hip") ||
      is_word_in(last_part(name), "ROCM_HOME IS_HIP_EXTENSION IS_WINDOWS IS_MACOS"))
    return py_string(python, NULL);
  if (string_equal(name, "__file__"))
    return py_string(python, python->place.source);
  if (string_equal(name, "sys.argv"))
    return py_list(python, strings_split(python->arena, "setup.py build_ext", " "));
  if (string_equal(last_part(name), "CUDA_HOME"))
    return py_string(python, path_join(python->arena, find_program(python->reader, "nvcc"), "../.."));
  return py_make(python, VALUE_FOREIGN, name);
}

static const char *parent_of(Python *python, const char *path) {
  return strchr(path, '/') ? path_folder(python->arena, path) : is_untold(path) ? UNTOLD : "";
}

Value *py_attribute(Python *python, Value *object, const char *name) {
  Arena *arena = python->arena;
  if (object->kind == VALUE_FOREIGN)
    return py_foreign(python, arena_printf(arena, "%s.%s", object->text, name));
  if (py_lookup(object, name))
    return py_lookup(object, name);
  const char *path = py_text(python, object);
  if (string_equal(name, "parents")) {
    Value *parents = py_make(python, VALUE_LIST, NULL);
    while (strchr(path, '/') && !path_is_root(path))
      py_append(python, parents, py_string(python, path = parent_of(python, path)));
    return parents;
  }
  return py_string(python, string_equal(name, "parent")   ? parent_of(python, path)
                           : string_equal(name, "name")   ? path_name(path)
                           : string_equal(name, "stem")   ? path_stem(arena, path)
                           : string_equal(name, "suffix") ? path_extension(path)
                                                          : UNTOLD);
}

static Value *argument(Python *python, PyArguments arguments, uint32_t index) {
  return index < arguments.positional.count ? arguments.positional.items[index] : py_string(python, NULL);
}

static Value *joined_path(Python *python, Value *path, Values parts) {
  EACH (part, parts)
    path = path && py_is_true(path) ? py_operate(python, "/", path, part) : part;
  return path ? path : py_string(python, ".");
}

static Value *matches_of(Python *python, const char *pattern) {
  return is_untold(pattern)
             ? py_list(python, (Strings){&pattern, 1, 0})
             : py_list(python, reader_glob_as_written(python->reader, python->folder, pattern));
}

static Value *walk(Python *python, const char *top) {
  Value *rows = py_make(python, VALUE_LIST, NULL);
  const char *start = path_join(python->arena, python->folder, top);
  Strings folders = project_contains(python->reader->project, file_resolve(start))
                        ? reader_glob(python->reader, start, "**")
                        : (Strings){0};
  EACH (folder, folders) {
    Value *row = py_make(python, VALUE_LIST, NULL);
    const char *below = path_inside(start, folder);
    py_append(python, row,
              py_string(python, *below ? arena_printf(python->arena, "%s/%s", top, below) : top));
    py_append(python, row, py_make(python, VALUE_LIST, NULL));
    py_append(python, row, py_list(python, reader_glob_as_written(python->reader, folder, "*.*")));
    py_append(python, rows, row);
  }
  return rows;
}

/* The functions of os and os.path, and the methods of a Path. NULL for any other. */
static Value *ask_about_path(Python *python, const char *name, const char *path, const char *other) {
  Arena *arena = python->arena;
  const char *full = *path == *UNTOLD ? path : path_join(arena, python->folder, path);
  if (is_word_in(name, "abspath realpath resolve absolute getcwd cwd"))
    return py_string(python, full);
  if (is_word_in(name, "normpath expanduser as_posix fspath"))
    return py_string(python, path);
  if (is_word_in(name, "dirname basename"))
    return py_string(python, *name == 'd' ? parent_of(python, path) : path_name(path));
  if (is_word_in(name, "relpath relative_to"))
    return py_string(python, path_relative(arena, path_join(arena, python->folder, other), full));
  if (is_word_in(name, "exists isfile is_file isdir is_dir"))
    return py_number(python, is_untold(path) || (ends_with(name, "dir") ? folder_exists(full)
                                                                        : reader_sees(python->reader, full)));
  if (string_equal(name, "splitext")) {
    const char *parts[] = {arena_strndup(arena, path, strlen(path) - strlen(path_extension(path))),
                           path_extension(path)};
    return py_list(python, (Strings){parts, 2, 0});
  }
  if (string_equal(name, "listdir"))
    return py_list(python, reader_glob_as_written(python->reader, full, "*"));
  return string_equal(name, "walk") ? walk(python, path) : NULL;
}

static Value *call_built_in(Python *python, const char *name, PyArguments arguments) {
  Value *first = argument(python, arguments, 0), *result = py_make(python, VALUE_LIST, NULL);
  Values items = py_sequence(first);
  if (py_is_untold(first) || string_equal(name, "str"))
    return string_equal(name, "str") ? py_string(python, py_text(python, first)) : first;
  if (is_word_in(name, "int float"))
    return py_number(python, strtod(py_text(python, first), NULL));
  if (is_word_in(name, "bool len"))
    return py_number(python, *name == 'b' ? py_is_true(first) : (double)(items.count + strlen(first->text)));
  if (string_equal(name, "dict"))
    return first->kind == VALUE_DICT ? py_copy(python, first) : arguments.keywords;
  uint32_t true_ones = 0;
  EACH (item, items) {
    true_ones += py_is_true(item);
    py_append(python, result, item);
  }
  if (is_word_in(name, "any all"))
    return py_number(python, name[1] == 'n' ? true_ones > 0 : true_ones == items.count);
  return is_word_in(name, "list tuple set sorted reversed") ? result : py_string(python, UNTOLD);
}

static Value *add_extension(Python *python, const char *kind, PyArguments arguments) {
  static const char *const names[] = {"name", "sources"};
  for (uint32_t i = 0; i < arguments.positional.count && i < COUNT_OF(names); i++)
    py_store(python, arguments.keywords, py_string(python, names[i]), arguments.positional.items[i]);
  arguments.keywords->text = kind;
  arguments.keywords->from = python->place;
  PUSH(python->arena, python->extensions, arguments.keywords);
  return arguments.keywords;
}

/* A variable that names no folder may be a switch, whose default shows how "on" is spelled. */
static Value *environment_value(Python *python, const char *name, Value *fallback) {
  static const char *const opposites[][2] = {
      {"FALSE", "TRUE"}, {"False", "True"}, {"false", "true"}, {"OFF", "ON"}};
  if (environment_folder(name))
    return py_string(python, environment_folder(name));
  const char *on = "1";
  for (size_t i = 0; i < COUNT_OF(opposites); i++)
    on = string_equal(fallback->text, opposites[i][0]) ? opposites[i][1] : on;
  const char *choice = arena_printf(python->arena, "%s=%s", name, on);
  strings_add(python->arena, &python->reader->build.switches, choice);
  return strings_contain(python->reader->choices, choice) ? py_string(python, on) : fallback;
}

Value *py_call_foreign(Python *python, const char *dotted_name, PyArguments arguments) {
  const char *name = last_part(dotted_name);
  Value *first = argument(python, arguments, 0), *second = argument(python, arguments, 1), *answer;
  const char *text = first->kind == VALUE_NONE ? "" : py_text(python, first);
  if (is_word_in(name, "Extension CUDAExtension CppExtension Pybind11Extension"))
    return add_extension(python, name, arguments);
  if (is_word_in(dotted_name, "os.getenv os.environ.get")) {
    Value *fallback = py_lookup(arguments.keywords, "default");
    return environment_value(python, text, fallback ? fallback : second);
  }
  if (string_equal(dotted_name, "os.path.join") || starts_with(dotted_name, "pathlib.")) {
    answer = string_equal(name, "cwd") ? py_string(python, python->folder) : NULL;
    return answer ? answer : joined_path(python, NULL, arguments.positional);
  }
  if (starts_with(dotted_name, "os.") && (answer = ask_about_path(python, name, text, second->text)))
    return answer;
  if (is_word_in(dotted_name, "glob.glob glob.iglob"))
    return matches_of(python, text);
  if (is_word_in(dotted_name, "platform.system platform.machine"))
    return py_string(python, *name == 's' ? "Linux" : machine_name());
  if (string_equal(dotted_name, "torch.cuda.is_available"))
    return py_number(python, true);
  if (is_word_in(dotted_name, "copy.copy copy.deepcopy shlex.split"))
    return *name == 's' ? py_list(python, command_split(python->arena, text)) : py_copy(python, first);
  return name == dotted_name ? call_built_in(python, name, arguments) : py_string(python, UNTOLD);
}

/* "{}.{minor}".format(major, minor=1) */
static const char *brace_format(Python *python, const char *format, PyArguments arguments) {
  Buffer text = {0};
  for (uint32_t next = 0; *format; format += *format != '\0') {
    if (*format != '{' || format[1] == '{') {
      buffer_putc(&text, *format);
      format += strchr("{}", *format) && format[1] == *format;
      continue;
    }
    const char *name = arena_strndup(python->arena, format + 1, strcspn(format + 1, ":!}"));
    Value *named = py_lookup(arguments.keywords, name);
    buffer_puts(&text, py_text(python, named ? named
                                             : argument(python, arguments,
                                                        *name ? (uint32_t)strtoul(name, NULL, 10) : next++)));
    format += strcspn(format, "}");
  }
  return buffer_finish(&text, python->arena);
}

static Value *call_string_method(Python *python, Value *object, const char *name, PyArguments arguments) {
  Arena *arena = python->arena;
  Value *first = argument(python, arguments, 0);
  Values several = first->kind == VALUE_STRING ? (Values){&first, 1, 0} : py_sequence(first);
  const char *text = object->text, *second = argument(python, arguments, 1)->text;
  Strings texts = {0};
  bool matches = false;
  EACH (item, several) {
    PUSH(arena, texts, py_text(python, item));
    reader_spend(python->reader, strlen(LAST(texts)) + strlen(text));
    matches |= *name == 's' ? starts_with(text, item->text) : ends_with(text, item->text);
  }
  if (!reader_spend(python->reader, strlen(text) * (1 + strlen(second) / 8)))
    return object;
  if (is_word_in(name, "startswith endswith"))
    return py_number(python, matches);
  if (string_equal(name, "split"))
    return is_untold(text)
               ? object
               : py_list(python, strings_split(arena, text, *first->text ? first->text : " \t\n"));
  if (is_word_in(name, "glob rglob"))
    return matches_of(
        python, arena_printf(arena, "%s/%s%s", *text ? text : ".", *name == 'r' ? "**/" : "", first->text));
  if (string_equal(name, "joinpath"))
    return joined_path(python, object, arguments.positional);
  Value *answer = ask_about_path(python, name, text, first->text);
  return answer ? answer
                : py_string(python, string_equal(name, "join")     ? strings_join(arena, texts, text)
                                    : string_equal(name, "format") ? brace_format(python, text, arguments)
                                    : string_equal(name, "replace")
                                        ? replace_all(arena, text, first->text, second)
                                    : string_equal(name, "lower")             ? fold_case(arena, text)
                                    : string_equal(name, "upper")             ? upper_case(arena, text)
                                    : is_word_in(name, "strip lstrip rstrip") ? trimmed(arena, text)
                                                                              : UNTOLD);
}

static Value *call_dict_method(Python *python, Value *dict, const char *name, PyArguments arguments) {
  Value *first = argument(python, arguments, 0), *found = py_lookup(dict, py_text(python, first));
  Value *result = py_make(python, VALUE_LIST, NULL),
        *more = first->kind == VALUE_DICT ? first : arguments.keywords;
  if (string_equal(name, "setdefault") && !found)
    py_store(python, dict, first, argument(python, arguments, 1));
  if (is_word_in(name, "get pop setdefault"))
    return found ? found : argument(python, arguments, 1);
  for (uint32_t i = 0; string_equal(name, "update") && i < more->keys.count; i++)
    py_store(python, dict, more->keys.items[i], more->items.items[i]);
  for (uint32_t i = 0; i < dict->keys.count; i++) {
    Value *pair = py_make(python, VALUE_LIST, NULL);
    py_append(python, pair, dict->keys.items[i]);
    py_append(python, pair, dict->items.items[i]);
    py_append(python, result,
              *name == 'k'   ? dict->keys.items[i]
              : *name == 'v' ? dict->items.items[i]
                             : pair);
  }
  return result;
}

static void call_list_method(Python *python, Value *list, const char *name, PyArguments arguments) {
  Value *given = argument(python, arguments, string_equal(name, "insert"));
  Values added =
      string_equal(name, "extend") && !py_is_untold(given) ? py_sequence(given) : (Values){&given, 1, 0};
  if (is_word_in(name, "append add insert extend"))
    EACH (item, added)
      py_append(python, list, item);
  uint32_t kept = 0;
  if (!string_equal(name, "remove") || !reader_spend(python->reader, list->items.count))
    return;
  EACH (item, list->items)
    if (!string_equal(item->text, given->text))
      list->items.items[kept++] = item;
  list->items.count = kept;
}

Value *py_call_method(Python *python, Value *object, const char *name, PyArguments arguments) {
  if (object->kind == VALUE_FOREIGN)
    return py_call_foreign(python, arena_printf(python->arena, "%s.%s", object->text, name), arguments);
  if (string_equal(name, "copy"))
    return py_copy(python, object);
  if (object->kind == VALUE_LIST)
    call_list_method(python, object, name, arguments);
  return object->kind == VALUE_DICT     ? call_dict_method(python, object, name, arguments)
         : object->kind == VALUE_STRING ? call_string_method(python, object, name, arguments)
                                        : py_string(python, UNTOLD);
}
