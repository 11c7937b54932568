#include "analysis/project/build/cmake/files.h"

#include "analysis/project/build/regex.h"
#include "analysis/project/libraries.h"
#include "analysis/source/lexer.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

static const char *source_path(Cmake *cmake, const char *path) {
  return path_join(cmake->arena, cmake->folder->source, path);
}

static void set_suffixed(Cmake *cmake, const char *prefix, const char *suffix, const char *value) {
  cmake_set_in(cmake, &cmake->cache, arena_printf(cmake->arena, "%s%s", prefix, suffix), value);
}

static void run_glob(Cmake *cmake, Strings arguments, bool is_recursive) {
  const char *base = keyword_value(arguments, "RELATIVE");
  Strings found = {0};
  for (uint32_t i = 1; i < arguments.count; i++) {
    const char *pattern = source_path(cmake, arguments.items[i]);
    i += is_word_in(arguments.items[i], "RELATIVE LIST_DIRECTORIES");
    if (is_recursive)
      pattern =
          arena_printf(cmake->arena, "%s/**/%s", path_folder(cmake->arena, pattern), path_name(pattern));
    Strings paths = i < arguments.count && arguments.items[i] != base
                        ? reader_glob(cmake->reader, "/", pattern)
                        : (Strings){0};
    if (is_untold(pattern))
      PUSH(cmake->arena, found, UNTOLD);
    EACH (path, paths)
      PUSH(cmake->arena, found, base ? path_relative(cmake->arena, source_path(cmake, base), path) : path);
  }
  cmake_set(cmake, argument_at(arguments, 0), strings_join(cmake->arena, found, ";"));
}

/* What a build file reads may end up in a message, so it reads only the project's own files. */
static const char *own_text(Cmake *cmake, const char *name) {
  const char *path = source_path(cmake, name);
  return project_contains(cmake->reader->project, file_resolve(path)) ? reader_text(cmake->reader, path)
                                                                      : NULL;
}

static void run_read(Cmake *cmake, Strings arguments, bool by_lines) {
  const char *text = own_text(cmake, argument_at(arguments, 0)), *pattern = keyword_value(arguments, "REGEX");
  Strings lines = strings_split(cmake->arena, text && by_lines ? text : "", "\n"), kept = {0};
  EACH (line, lines)
    if (!pattern || regex_search(cmake->reader, pattern, line, 0).groups.count)
      PUSH(cmake->arena, kept, line);
  cmake_set(cmake, argument_at(arguments, 1),
            !text      ? UNTOLD
            : by_lines ? strings_join(cmake->arena, kept, ";")
                       : text);
}

/* Replaces @NAME@ and, unless told not to, ${NAME}. */
static void fill_line(Cmake *cmake, const char *line, bool takes_braces, Buffer *filled) {
  for (const char *at = line; *at; at++) {
    const char *name = *at == '@' ? at + 1 : takes_braces ? after_prefix(at, "${") : NULL, *end = name;
    while (end && is_identifier_byte(*end))
      end++;
    if (end == name || *end != (*at == '@' ? '@' : '}')) {
      buffer_putc(filled, *at);
      continue;
    }
    buffer_puts(filled, cmake_text(cmake, arena_strndup(cmake->arena, name, (size_t)(end - name))));
    at = end;
  }
}

static void configure(Cmake *cmake, const char *text, const char *output, bool takes_braces) {
  Arena *arena = cmake->arena;
  Strings lines = strings_split(arena, text, "\n");
  Buffer filled = {0};
  EACH (line, lines) {
    Strings words = strings_split(arena, strstr(line, "cmakedefine") ? line : "", "# \t");
    const char *name = argument_at(words, 1), *keyword = argument_at(words, 0);
    bool is_on = *name && cmake_is_true(cmake_get(cmake, name));
    if (string_equal(keyword, "cmakedefine01"))
      buffer_printf(&filled, "#define %s %d", name, is_on);
    else if (is_on || !string_equal(keyword, "cmakedefine"))
      fill_line(cmake, replace_all(arena, line, "cmakedefine", "define"), takes_braces, &filled);
    buffer_putc(&filled, '\n');
  }
  reader_generate(cmake->reader, path_join(arena, cmake->folder->binary, output),
                  buffer_finish(&filled, arena));
}

static void run_configure_file(Cmake *cmake, Strings arguments) {
  const char *input = argument_at(arguments, 0), *output = argument_at(arguments, 1);
  if (is_header(input) && !*path_extension(output))
    output = arena_printf(cmake->arena, "%s/%s", output, path_name(input));
  const char *text = is_header(output) ? own_text(cmake, input) : NULL;
  if (text)
    configure(cmake, text, output,
              !strings_contain(arguments, "@ONLY") && !strings_contain(arguments, "COPYONLY"));
}

static void run_write(Cmake *cmake, const char *path, const char *text, bool appends) {
  EACH (file, cmake->reader->build.generated)
    if (appends && file.path == file_resolve(path) && reader_spend(cmake->reader, strlen(file.text)))
      text = arena_printf(cmake->arena, "%s%s", file.text, text);
  reader_generate(cmake->reader, path, text);
}

static void run_file(Cmake *cmake, Strings all) {
  Strings arguments = arguments_from(all, 1);
  const char *verb = argument_at(all, 0), *first = argument_at(arguments, 0),
             *second = argument_at(arguments, 1);
  const char *output = keyword_value(arguments, "OUTPUT"), *content = keyword_value(arguments, "CONTENT");
  if (starts_with(verb, "GLOB"))
    run_glob(cmake, arguments, verb[4]);
  else if (is_word_in(verb, "READ STRINGS"))
    run_read(cmake, arguments, *verb == 'S');
  else if (is_word_in(verb, "WRITE APPEND"))
    run_write(cmake, source_path(cmake, first), strings_join(cmake->arena, arguments_from(arguments, 1), ""),
              *verb == 'A');
  else if (is_word_in(verb, "CONFIGURE GENERATE") && output && content && !strstr(content, "$<"))
    configure(cmake, content, output, !strings_contain(arguments, "@ONLY"));
  else if (string_equal(verb, "RELATIVE_PATH"))
    cmake_set(cmake, first, path_relative(cmake->arena, second, argument_at(arguments, 2)));
  else if (is_word_in(verb, "TO_CMAKE_PATH TO_NATIVE_PATH REAL_PATH"))
    cmake_set(cmake, second, *verb == 'R' ? source_path(cmake, first) : first);
}

static const char *path_part(Cmake *cmake, const char *path, const char *part, const char *base) {
  const char *name = path_name(path);
  return is_word_in(part, "DIRECTORY PATH PARENT_PATH") ? path_folder(cmake->arena, path)
         : is_word_in(part, "NAME FILENAME")            ? name
         : is_word_in(part, "NAME_WE STEM")  ? arena_strndup(cmake->arena, name, strcspn(name, "."))
         : is_word_in(part, "EXT EXTENSION") ? name + strcspn(name, ".")
         : string_equal(part, "NAME_WLE")    ? path_stem(cmake->arena, name)
         : string_equal(part, "LAST_EXT")    ? path_extension(name)
         : is_word_in(part, "ABSOLUTE REALPATH")
             ? path_join(cmake->arena, source_path(cmake, base ? base : ""), path)
             : UNTOLD;
}

static void run_path(Cmake *cmake, Strings arguments) {
  const char *verb = argument_at(arguments, 0), *name = argument_at(arguments, 1),
             *path = cmake_text(cmake, name);
  const char *output = keyword_value(arguments, "OUTPUT_VARIABLE");
  Strings more = arguments_from(arguments, 2);
  more.count = keyword_index(more, "OUTPUT_VARIABLE");
  if (string_equal(verb, "GET"))
    cmake_set(cmake, LAST(arguments), path_part(cmake, path, argument_at(more, 0), NULL));
  else if (string_equal(verb, "SET"))
    cmake_set(cmake, name, LAST(arguments));
  else if (string_equal(verb, "APPEND"))
    cmake_set(
        cmake, output ? output : name,
        arena_printf(cmake->arena, "%s%s%s", path, *path ? "/" : "", strings_join(cmake->arena, more, "/")));
  else if (is_word_in(verb, "ABSOLUTE_PATH NORMAL_PATH"))
    cmake_set(cmake, output ? output : name,
              path_part(cmake, path, "ABSOLUTE", keyword_value(more, "BASE_DIRECTORY")));
  else if (arguments.count)
    cmake_set(cmake, output ? output : LAST(arguments), UNTOLD);
}

static const char *find_named(Cmake *cmake, const char *command, const char *name, Strings arguments) {
  const char *keywords = "NAMES HINTS PATHS PATH_SUFFIXES DOC REQUIRED NO_DEFAULT_PATH ENV";
  Strings suffixes = keyword_values(arguments, "PATH_SUFFIXES", keywords);
  if (string_equal(command, "find_program"))
    return find_program(cmake->reader, name);
  if (string_equal(command, "find_library"))
    return is_library_installed(&cmake->reader->project->toolkit, name) ? name : NULL;
  EACH (hint, arguments)
    for (uint32_t i = 0; path_is_absolute(hint) && i <= suffixes.count; i++) {
      const char *folder = path_join(cmake->arena, hint, argument_at(suffixes, i));
      if (file_exists(path_join(cmake->arena, folder, name)))
        return folder;
    }
  return reader_spend(cmake->reader, 1 << 16) ? installed_header_folder(cmake->reader->project, name) : NULL;
}

static void run_find(Cmake *cmake, const char *command, Strings arguments) {
  const char *variable = argument_at(arguments, 0), *found = NULL;
  Strings names =
      keyword_values(arguments, "NAMES", "HINTS PATHS PATH_SUFFIXES DOC REQUIRED NO_DEFAULT_PATH");
  if (!names.count && arguments.count > 1)
    names = (Strings){arguments.items + 1, 1, 0};
  EACH (name, names)
    if (!found && (found = find_named(cmake, command, name, arguments)) && string_equal(command, "find_file"))
      found = path_join(cmake->arena, found, name);
  if (!cmake_is_true(cmake_get(cmake, variable)))
    set_suffixed(cmake, variable, "", found ? found : arena_printf(cmake->arena, "%s-NOTFOUND", variable));
}

static void set_found(Cmake *cmake, const char *package, bool is_found) {
  const char *choice = "every package=FOUND";
  if (!is_found)
    strings_add(cmake->arena, &cmake->reader->build.switches, choice);
  is_found |= strings_contain(cmake->reader->choices, choice);
  set_suffixed(cmake, package, "_FOUND", is_found ? "TRUE" : "FALSE");
  set_suffixed(cmake, upper_case(cmake->arena, package), "_FOUND", is_found ? "TRUE" : "FALSE");
}

static void run_standard_arguments(Cmake *cmake, Strings arguments) {
  Strings needed = keyword_values(arguments, "REQUIRED_VARS DEFAULT_MSG",
                                  "VERSION_VAR HANDLE_COMPONENTS FAIL_MESSAGE FOUND_VAR CONFIG_MODE");
  bool is_found = true;
  EACH (name, needed)
    is_found &= cmake_is_true(cmake_get(cmake, name));
  set_found(cmake, argument_at(arguments, 0), is_found);
}

static const char *toolkit_version(Cmake *cmake, uint32_t divisor, uint32_t modulus) {
  return arena_printf(cmake->arena, "%u",
                      toolkit_version_in_use(&cmake->reader->project->toolkit) / divisor % modulus);
}

static const char *whole_toolkit_version(Cmake *cmake) {
  return arena_printf(cmake->arena, "%s.%s", toolkit_version(cmake, 1000, 1000),
                      toolkit_version(cmake, 10, 100));
}

void cmake_enable_language(Cmake *cmake, const char *language) {
  const char *prefix = arena_printf(cmake->arena, "CMAKE_%s", language);
  bool is_cuda = string_equal(language, "CUDA");
  if (!is_word_in(language, "C CXX CUDA") ||
      cmake_is_cached(cmake, arena_printf(cmake->arena, "%s_COMPILER_ID", prefix)))
    return;
  set_suffixed(cmake, prefix, "_COMPILER",
               is_cuda       ? find_program(cmake->reader, "nvcc")
               : language[1] ? "c++"
                             : "cc");
  set_suffixed(cmake, prefix, "_COMPILER_ID", is_cuda ? "NVIDIA" : IS_WINDOWS ? "MSVC" : "GNU");
  set_suffixed(cmake, prefix, "_COMPILER_VERSION", is_cuda ? whole_toolkit_version(cmake) : "12.2.0");
  set_suffixed(cmake, prefix, "_COMPILER_LOADED", "1");
  set_suffixed(cmake, prefix, "_FLAGS_RELEASE", "-O3 -DNDEBUG");
  set_suffixed(cmake, prefix, "_FLAGS_RELWITHDEBINFO", "-O2 -g -DNDEBUG");
  set_suffixed(cmake, prefix, "_FLAGS_MINSIZEREL", "-Os -DNDEBUG");
  if (is_cuda && !cmake_get(cmake, "CMAKE_CUDA_ARCHITECTURES"))
    set_suffixed(cmake, prefix, "_ARCHITECTURES", "default");
}

void cmake_guess_package(Cmake *cmake, const char *package, bool is_required) {
  bool is_toolkit = is_word_in(package, "CUDA CUDAToolkit");
  set_found(
      cmake, package,
      is_required || is_toolkit ||
          is_word_in(package, "Threads OpenMP PkgConfig Python Python3 Thrust CUB CCCL") ||
          (reader_spend(cmake->reader, 1 << 16) && is_package_installed(cmake->reader->project, package)));
  set_suffixed(cmake, package, "_VERSION", is_toolkit ? whole_toolkit_version(cmake) : UNTOLD);
  if (is_toolkit) {
    const char *nvcc = find_program(cmake->reader, "nvcc");
    set_suffixed(cmake, package, "_VERSION_STRING", whole_toolkit_version(cmake));
    set_suffixed(cmake, package, "_VERSION_MAJOR", toolkit_version(cmake, 1000, 1000));
    set_suffixed(cmake, package, "_VERSION_MINOR", toolkit_version(cmake, 10, 100));
    set_suffixed(cmake, package, "_NVCC_EXECUTABLE", nvcc);
    set_suffixed(cmake, package, "_TOOLKIT_ROOT_DIR", path_join(cmake->arena, nvcc, "../.."));
    set_suffixed(cmake, package, "_INCLUDE_DIRS", path_join(cmake->arena, nvcc, "../../include"));
  }
  for (const char *const *language = (const char *const[]){"OpenMP_C", "OpenMP_CXX", NULL};
       *language && string_equal(package, "OpenMP"); language++) {
    set_suffixed(cmake, *language, "_FOUND", "TRUE");
    set_suffixed(cmake, *language, "_FLAGS", "-fopenmp");
  }
}

/* Whatever compiles or runs something to find out. */
static void run_probe(Cmake *cmake, const char *name, Strings arguments) {
  const char *first = argument_at(arguments, 0);
  if (string_equal(name, "check_language"))
    cmake_enable_language(cmake, first);
  else if (starts_with(name, "check_include_file"))
    set_suffixed(cmake, argument_at(arguments, 1), "",
                 installed_header_folder(cmake->reader->project, first) ? "1" : "");
  else if (starts_with(name, "try_") || string_equal(name, "cuda_select_nvcc_arch_flags"))
    cmake_set(cmake, first, UNTOLD);
  else if (starts_with(name, "pkg_"))
    set_found(cmake, first,
              strings_contain(arguments, "REQUIRED") ||
                  is_package_installed(cmake->reader->project, LAST(arguments)));
  else if (starts_with(name, "check_"))
    set_suffixed(cmake, strstr(name, "_source_") ? argument_at(arguments, 1) : LAST(arguments), "", UNTOLD);
  for (uint32_t i = 0; i + 1 < arguments.count; i++)
    if (ends_with(arguments.items[i], "_VARIABLE") || string_equal(arguments.items[i], "RESULT"))
      cmake_set(cmake, arguments.items[i + 1], UNTOLD);
}

bool run_file_command(Cmake *cmake, const char *name, Strings arguments) {
  const char *first = argument_at(arguments, 0), *second = argument_at(arguments, 1);
  if (!arguments.count)
    return false;
  if (string_equal(name, "file"))
    run_file(cmake, arguments);
  else if (string_equal(name, "configure_file"))
    run_configure_file(cmake, arguments);
  else if (string_equal(name, "get_filename_component"))
    cmake_set(cmake, first,
              path_part(cmake, second, argument_at(arguments, 2), keyword_value(arguments, "BASE_DIR")));
  else if (string_equal(name, "cmake_path"))
    run_path(cmake, arguments);
  else if (string_equal(name, "aux_source_directory"))
    cmake_set(cmake, second,
              arena_printf(cmake->arena, "%s;%s", cmake_text(cmake, second),
                           strings_join(cmake->arena,
                                        reader_glob(cmake->reader, source_path(cmake, first), "*.c*"), ";")));
  else if (is_word_in(name, "find_path find_file find_library find_program"))
    run_find(cmake, name, arguments);
  else if (string_equal(name, "find_package_handle_standard_args"))
    run_standard_arguments(cmake, arguments);
  else if (starts_with(name, "check_") || starts_with(name, "try_") || starts_with(name, "pkg_") ||
           is_word_in(
               name,
               "execute_process exec_program cmake_host_system_information cuda_select_nvcc_arch_flags"))
    run_probe(cmake, name, arguments);
  else
    return false;
  return true;
}
