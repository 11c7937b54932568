#include "analysis/project/build/cmake/targets.h"

#include "analysis/project/build/regex.h"
#include "analysis/project/command.h"
#include "base/strings.h"

static void copy_property(Cmake *cmake, Properties *to, const Properties *from, const char *name) {
  Words *copy = NEW(cmake->arena, Words);
  *copy = property_words(from, name);
  copy->capacity = 0;
  map_put(cmake->arena, to, hash_string(name), copy);
}

static void inherit_properties(Cmake *cmake, Properties *to, const char *names) {
  Strings list = strings_split(cmake->arena, names, " ");
  EACH (name, list)
    copy_property(cmake, to, &cmake->folder->properties, name);
}

CmakeFolder *cmake_enter_folder(Cmake *cmake, const char *source, const char *binary) {
  CmakeFolder *folder = NEW(cmake->arena, CmakeFolder);
  *folder = (CmakeFolder){.source = source, .binary = binary};
  if (cmake->folder)
    inherit_properties(cmake, &folder->properties,
                       "INCLUDE_DIRECTORIES COMPILE_OPTIONS LINK_LIBRARIES COMPILE_DEFINITIONS DEFINITIONS");
  cmake_set(cmake, "CMAKE_CURRENT_SOURCE_DIR", source);
  cmake_set(cmake, "CMAKE_CURRENT_BINARY_DIR", binary);
  return cmake->folder = folder;
}

/* FindCUDA pastes the flags into a script of its own. */
static Strings read_as_script(Cmake *cmake, const char *text) {
  CmakeCommands script = cmake_parse(cmake->arena, arena_printf(cmake->arena, "set(%s)", text), NULL);
  CmakeArguments arguments = cmake_expand_arguments(cmake, script.items[0].arguments);
  Strings words = {0};
  EACH (argument, arguments)
    PUSH(cmake->arena, words, argument.text);
  return words;
}

/* The variable, and its companion for the build's type. */
static void add_flag_variables(Cmake *cmake, Words *flags, const char *name, bool is_list) {
  const char *type = upper_case(cmake->arena, cmake_text(cmake, "CMAKE_BUILD_TYPE"));
  const char *names[] = {name, arena_printf(cmake->arena, "%s_%s", name, type)};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    cmake->trail = NULL;
    const char *text = cmake_text(cmake, names[i]);
    Strings words = is_list ? read_as_script(cmake, text) : command_split(cmake->arena, text);
    trail_add_words(cmake->arena, flags, words, cmake->trail, cmake->place);
  }
}

void cmake_finish_folder(Cmake *cmake) {
  CmakeFolder *folder = cmake->folder;
  const char *host = cmake_text(cmake, "CMAKE_CUDA_HOST_COMPILER");
  add_flag_variables(cmake, &folder->flags[LANGUAGE_CUDA], "CMAKE_CUDA_FLAGS", false);
  add_flag_variables(cmake, &folder->flags[LANGUAGE_CXX], "CMAKE_CXX_FLAGS", false);
  add_flag_variables(cmake, &folder->flags[LANGUAGE_C], "CMAKE_C_FLAGS", false);
  if (*host)
    PUSH(cmake->arena, folder->flags[LANGUAGE_CUDA],
         (Word){arena_printf(cmake->arena, "-ccbin=%s", host), cmake->place});
  property_set(cmake, &folder->properties, "BUILD_TYPE", cmake_text(cmake, "CMAKE_BUILD_TYPE"), false);
  if (cmake_is_true(cmake_get(cmake, "CMAKE_INCLUDE_CURRENT_DIR")))
    property_set(cmake, &folder->properties, "OWN_FOLDERS",
                 arena_printf(cmake->arena, "%s;%s", folder->binary, folder->source), false);
}

/* Joined into one list, since a generator expression may span several of them. */
static const char *as_list(Cmake *cmake, Strings items, bool are_paths) {
  Strings list = {0};
  int open = 0;
  EACH (item, items) {
    Strings elements = cmake_list(cmake->arena, item);
    EACH (element, elements) {
      bool is_path = are_paths && !open && *element && !starts_with(element, "$<") && *element != *UNTOLD;
      PUSH(cmake->arena, list,
           is_path && !path_is_absolute(element)
               ? arena_printf(cmake->arena, "%s/%s", cmake->folder->source, element)
               : element);
      for (const char *at = element; *at; at++)
        open += starts_with(at, "$<") - (*at == '>' && open);
    }
  }
  return strings_join(cmake->arena, list, ";");
}

static Strings without(Cmake *cmake, Strings items, const char *keywords) {
  Strings kept = {0};
  EACH (item, items)
    if (!is_word_in(item, keywords))
      PUSH(cmake->arena, kept, item);
  return kept;
}

static CmakeTarget *add_target(Cmake *cmake, const char *name, TargetKind kind, Strings sources) {
  CmakeTarget *target = NEW(cmake->arena, CmakeTarget);
  *target = (CmakeTarget){.name = name, .kind = kind, .folder = cmake->folder, .from = cmake->place};
  Strings defaults =
      strings_split(cmake->arena,
                    "CUDA_SEPARABLE_COMPILATION CUDA_RESOLVE_DEVICE_SYMBOLS CUDA_ARCHITECTURES "
                    "CUDA_STANDARD CXX_STANDARD C_STANDARD",
                    " ");
  EACH (property, defaults)
    property_set(cmake, &target->properties, property,
                 cmake_get(cmake, arena_printf(cmake->arena, "CMAKE_%s", property)), false);
  inherit_properties(cmake, &target->properties, "INCLUDE_DIRECTORIES COMPILE_OPTIONS LINK_LIBRARIES");
  sources =
      without(cmake, sources, "STATIC SHARED MODULE OBJECT INTERFACE EXCLUDE_FROM_ALL WIN32 MACOSX_BUNDLE");
  property_set(cmake, &target->properties, "SOURCES", as_list(cmake, sources, true), false);
  PUSH(cmake->arena, cmake->targets, target);
  map_put(cmake->arena, &cmake->targets_by_name, hash_string(name), target);
  return target;
}

static CmakeTarget *run_add(Cmake *cmake, const char *command, Strings arguments) {
  const char *name = arguments.items[0], *aliased = keyword_value(arguments, "ALIAS");
  Strings rest = arguments_from(arguments, 1);
  if (aliased) {
    map_put(cmake->arena, &cmake->targets_by_name, hash_string(name), cmake_target(cmake, aliased));
    return NULL;
  }
  bool is_shared = !ends_with(command, "add_library") || starts_with(command, "python") ||
                   keyword_index(rest, "SHARED MODULE") < rest.count ||
                   (!strings_contain(rest, "STATIC") && cmake_is_true(cmake_get(cmake, "BUILD_SHARED_LIBS")));
  return add_target(cmake, name,
                    keyword_index(rest, "INTERFACE IMPORTED") < rest.count ? TARGET_INTERFACE
                    : ends_with(command, "executable")                     ? TARGET_EXECUTABLE
                    : strings_contain(rest, "OBJECT")                      ? TARGET_OBJECTS
                    : is_shared                                            ? TARGET_SHARED
                                                                           : TARGET_STATIC,
                    rest);
}

/* FindCUDA's macros. Those that only compile give a list of objects, for which a target of ours stands. */
static void run_legacy(Cmake *cmake, const char *command, Strings arguments) {
  Arena *arena = cmake->arena;
  Strings options = keyword_values(arguments, "OPTIONS", "DEBUG RELEASE MINSIZEREL RELWITHDEBINFO");
  arguments.count = 1 + keyword_index(arguments_from(arguments, 1), "OPTIONS");
  bool wraps = string_equal(command, "cuda_wrap_srcs");
  const char *format =
      wraps ? fold_case(arena, argument_at(arguments, 1)) : after_prefix(command, "cuda_compile_");
  CmakeTarget *target;
  if (starts_with(command, "cuda_add_")) {
    target = run_add(cmake, command, arguments);
  } else {
    Strings listed = arguments_from(arguments, wraps ? 3 : 1), sources = {0};
    EACH (source, listed)
      if (is_cuda_source(source))
        PUSH(arena, sources, source);
    target =
        add_target(cmake, arena_printf(arena, "objects %u", cmake->targets.count), TARGET_OBJECTS, sources);
    format = string_equal(format, "obj") ? NULL : format;
    cmake_set(cmake, argument_at(arguments, wraps ? 2 : 0),
              format ? "" : arena_printf(arena, "$<TARGET_OBJECTS:%s>", target->name));
    target->has_gaps = true;
  }
  if (!target)
    return;
  target->is_legacy = true;
  add_flag_variables(cmake, &target->nvcc_flags, "CUDA_NVCC_FLAGS", true);
  trail_add_words(arena, &target->nvcc_flags, options, NULL, cmake->place);
  if (format)
    PUSH(arena, target->nvcc_flags, (Word){arena_printf(arena, "-%s", format), cmake->place});
  property_set(cmake, &target->properties, "CUDA_SEPARABLE_COMPILATION",
               cmake_get(cmake, "CUDA_SEPARABLE_COMPILATION"), false);
}

/* target_link_libraries(app PRIVATE a PUBLIC b), and its kin. */
static void add_usage(Cmake *cmake, const char *property, Strings arguments) {
  const char *scopes = "PRIVATE PUBLIC INTERFACE LINK_PRIVATE LINK_PUBLIC", *scope = "PUBLIC";
  CmakeTarget *target = cmake_target(cmake, arguments.items[0]);
  Strings rest = without(cmake, arguments_from(arguments, 1), "SYSTEM BEFORE AFTER general optimized");
  while (target && rest.count) {
    Strings items = {rest.items, keyword_index(rest, scopes), 0};
    const char *list = as_list(cmake, items, is_word_in(property, "SOURCES INCLUDE_DIRECTORIES"));
    if (*scope != 'I')
      property_set(cmake, &target->properties, property, list, true);
    if (!ends_with(scope, "PRIVATE"))
      property_set(cmake, &target->properties, arena_printf(cmake->arena, "INTERFACE_%s", property), list,
                   true);
    scope = argument_at(rest, items.count);
    rest = arguments_from(rest, items.count + 1);
  }
}

static void run_include_directories(Cmake *cmake, Strings arguments) {
  const char *list = as_list(cmake, without(cmake, arguments, "SYSTEM BEFORE AFTER"), true);
  property_set(cmake, &cmake->folder->properties, "INCLUDE_DIRECTORIES", list, true);
  EACH (target, cmake->targets)
    if (target->folder == cmake->folder)
      property_set(cmake, &target->properties, "INCLUDE_DIRECTORIES", list, true);
}

static void run_remove_definitions(Cmake *cmake, Strings arguments) {
  Words old = property_words(&cmake->folder->properties, "DEFINITIONS"), *kept = NEW(cmake->arena, Words);
  EACH (word, old)
    if (!strings_contain(arguments, word.text))
      PUSH(cmake->arena, *kept, word);
  map_put(cmake->arena, &cmake->folder->properties, hash_string("DEFINITIONS"), kept);
}

/* NULL for one that we do not keep. */
static Properties *properties_of(Cmake *cmake, const char *kind, const char *name) {
  if (string_equal(kind, "TARGET"))
    return cmake_target(cmake, name) ? &cmake_target(cmake, name)->properties : NULL;
  if (string_equal(kind, "SOURCE"))
    return cmake_source_properties(cmake, path_join(cmake->arena, cmake->folder->source, name));
  return string_equal(kind, "GLOBAL")      ? &cmake->global_properties
         : string_equal(kind, "DIRECTORY") ? &cmake->folder->properties
                                           : NULL;
}

static void run_set_properties(Cmake *cmake, const char *kind, Strings arguments) {
  uint32_t pairs = keyword_index(arguments, "PROPERTIES") + 1;
  for (uint32_t holder = 0; holder + 1 < pairs; holder++) {
    Properties *properties = properties_of(cmake, kind, arguments.items[holder]);
    for (uint32_t i = pairs; properties && i + 1 < arguments.count && reader_spend(cmake->reader, 0); i += 2)
      property_set(cmake, properties, arguments.items[i], arguments.items[i + 1], false);
  }
}

static void run_set_property(Cmake *cmake, Strings arguments) {
  uint32_t name = keyword_index(arguments, "PROPERTY") + 1,
           end = keyword_index(arguments, "APPEND APPEND_STRING PROPERTY");
  const char *property = argument_at(arguments, name),
             *value = strings_join(cmake->arena, arguments_from(arguments, name + 1), ";");
  for (uint32_t holder = end > 1; holder < end; holder++) {
    Properties *properties = properties_of(cmake, arguments.items[0], arguments.items[holder]);
    if (properties)
      property_set(cmake, properties, property, name + 1 < arguments.count ? value : NULL, end + 1 < name);
  }
}

static void get_property(Cmake *cmake, const char *variable, const char *kind, const char *holder,
                         const char *name, const char *otherwise) {
  static const char *const types[] = {"EXECUTABLE", "SHARED_LIBRARY", "STATIC_LIBRARY", "OBJECT_LIBRARY",
                                      "INTERFACE_LIBRARY"};
  const Properties *properties = properties_of(cmake, kind, holder);
  const char *value = properties ? property_text(cmake->arena, properties, name) : UNTOLD;
  if (string_equal(name, "TYPE") && cmake_target(cmake, holder))
    value = types[cmake_target(cmake, holder)->kind];
  if (string_equal(name, "ENABLED_LANGUAGES"))
    value = cmake_is_cached(cmake, "CMAKE_CUDA_COMPILER_ID") ? "C;CXX;CUDA" : "C;CXX";
  cmake_set(cmake, variable, value ? value : otherwise);
}

static void run_export_header(Cmake *cmake, Strings arguments) {
  Arena *arena = cmake->arena;
  const char *base = keyword_value(arguments, "BASE_NAME"),
             *file = keyword_value(arguments, "EXPORT_FILE_NAME");
  const char *macro = keyword_value(arguments, "EXPORT_MACRO_NAME");
  base = base ? base : arguments.items[0];
  const char *prefix = regex_replace(cmake->reader, "[^A-Z0-9_]", "_", upper_case(arena, base));
  reader_generate(cmake->reader,
                  path_join(arena, cmake->folder->binary,
                            file ? file : arena_printf(arena, "%s_export.h", fold_case(arena, base))),
                  arena_printf(arena, "#define %s%s\n#define %s_NO_EXPORT\n#define %s_DEPRECATED\n",
                               macro ? macro : prefix, macro ? "" : "_EXPORT", prefix, prefix));
}

static bool run_property_command(Cmake *cmake, const char *name, Strings arguments) {
  const char *first = arguments.items[0], *second = argument_at(arguments, 1),
             *third = argument_at(arguments, 2);
  if (is_word_in(name, "set_target_properties set_source_files_properties"))
    run_set_properties(cmake, name[4] == 't' ? "TARGET" : "SOURCE", arguments);
  else if (string_equal(name, "set_property"))
    run_set_property(cmake, arguments);
  else if (string_equal(name, "get_property") && keyword_value(arguments, "PROPERTY"))
    get_property(cmake, first, second, third, keyword_value(arguments, "PROPERTY"), NULL);
  else if (is_word_in(name, "get_target_property get_source_file_property"))
    get_property(cmake, first, name[4] == 't' ? "TARGET" : "SOURCE", second, third, "NOTFOUND");
  else if (string_equal(name, "get_directory_property"))
    get_property(cmake, first, "DIRECTORY", "", LAST(arguments), "");
  else
    return false;
  return true;
}

bool run_target_command(Cmake *cmake, const char *name, Strings arguments) {
  Properties *folder = &cmake->folder->properties;
  if (!arguments.count)
    return false;
  if (is_word_in(name, "add_executable add_library pybind11_add_module nanobind_add_module "
                       "python_add_library python3_add_library"))
    run_add(cmake, name, arguments);
  else if (is_word_in(name,
                      "cuda_add_executable cuda_add_library cuda_wrap_srcs cuda_compile cuda_compile_ptx "
                      "cuda_compile_cubin cuda_compile_fatbin"))
    run_legacy(cmake, name, arguments);
  else if (is_word_in(
               name,
               "target_sources target_include_directories target_compile_definitions target_compile_options "
               "target_compile_features target_link_libraries target_link_options target_precompile_headers"))
    add_usage(cmake, upper_case(cmake->arena, after_prefix(name, "target_")), arguments);
  else if (is_word_in(name, "include_directories cuda_include_directories"))
    run_include_directories(cmake, arguments);
  else if (is_word_in(name, "add_compile_definitions add_compile_options link_libraries"))
    property_set(cmake, folder, upper_case(cmake->arena, *name == 'a' ? name + strlen("add_") : name),
                 as_list(cmake, arguments, false), true);
  else if (string_equal(name, "add_definitions"))
    for (uint32_t i = 0; i < arguments.count; i++)
      property_set(cmake, folder, "DEFINITIONS", arguments.items[i], true);
  else if (string_equal(name, "remove_definitions"))
    run_remove_definitions(cmake, arguments);
  else if (string_equal(name, "generate_export_header"))
    run_export_header(cmake, arguments);
  else
    return run_property_command(cmake, name, arguments);
  return true;
}
