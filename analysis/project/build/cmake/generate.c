#include "analysis/project/build/cmake/generate.h"

#include "analysis/project/build/cmake/expressions.h"
#include "analysis/project/build/regex.h"
#include "analysis/project/command.h"
#include "base/strings.h"

typedef LIST(const CmakeTarget *) Targets;

static const char *const language_names[] = {
    [LANGUAGE_CUDA] = "CUDA", [LANGUAGE_CXX] = "CXX", [LANGUAGE_C] = "C"};

static Words evaluated(Generation generation, const Properties *properties, const char *name) {
  return generate_words(generation, property_words(properties, name));
}

static bool is_on(Cmake *cmake, const CmakeTarget *target, const char *property) {
  return cmake_is_true(property_text(cmake->arena, &target->properties, property));
}

/* Usage requirements travel through public links. The linker also gets what an archive links privately. */
static void add_linked(Generation generation, const CmakeTarget *from, const char *property,
                       bool is_for_linker, Targets *found) {
  Words names = evaluated(generation, &from->properties, property);
  EACH (name, names) {
    const CmakeTarget *target = cmake_target(generation.cmake, name.text);
    bool is_new = target && target != generation.target;
    EACH (known, *found)
      is_new &= known != target;
    if (!is_new || !reader_spend(generation.cmake->reader, found->count) ||
        !reader_descend(generation.cmake->reader))
      continue;
    PUSH(generation.cmake->arena, *found, target);
    add_linked(generation, target, "INTERFACE_LINK_LIBRARIES", is_for_linker, found);
    if (is_for_linker && target->kind != TARGET_SHARED)
      add_linked(generation, target, "LINK_LIBRARIES", true, found);
    reader_ascend(generation.cmake->reader);
  }
}

/* The target's own, and then those of the targets that it uses. */
static Words requirements(Generation generation, const char *name) {
  Arena *arena = generation.cmake->arena;
  Targets used = {0};
  add_linked(generation, generation.target, "LINK_LIBRARIES", false, &used);
  Words words = evaluated(generation, &generation.target->properties, name);
  EACH (target, used) {
    Words more = evaluated(generation, &target->properties, arena_printf(arena, "INTERFACE_%s", name));
    EACH (word, more)
      PUSH(arena, words, word);
  }
  return words;
}

typedef struct {
  Generation generation;
  Arena *arena;
  Words words;
} Command;

static void add(Command *command, const char *prefix, const char *text, Provenance from) {
  PUSH(command->arena, command->words, (Word){arena_printf(command->arena, "%s%s", prefix, text), from});
}

static void add_each(Command *command, const char *prefix, Words words) {
  bool escapes_commas = *prefix && string_equal(command->generation.language, "CUDA");
  EACH (word, words) {
    const char *text = *prefix && starts_with(word.text, prefix) ? word.text + strlen(prefix) : word.text;
    add(command, prefix,
        escapes_commas && !strchr(text, '"') ? replace_all(command->arena, text, ",", "\\,") : text,
        word.from);
  }
}

/* With `are_lines`, each is split as a shell would; otherwise only one that asks for it. */
static void add_options(Command *command, Words options, bool are_lines) {
  EACH (option, options) {
    const char *line = are_lines ? option.text : after_prefix(option.text, "SHELL:");
    bool is_one_macro = starts_with(option.text, "-D") && !strstr(option.text, " -");
    Strings words =
        line && !is_one_macro ? command_split(command->arena, line) : (Strings){&option.text, 1, 0};
    EACH (word, words)
      add(command, "", word, option.from);
  }
}

static void add_standard(Command *command, Language language) {
  const Properties *properties = &command->generation.target->properties;
  Words named =
      property_words(properties, arena_printf(command->arena, "%s_STANDARD", language_names[language]));
  named = named.count || language == LANGUAGE_C ? named : property_words(properties, "CXX_STANDARD");
  Word chosen = named.count ? LAST(named) : (Word){"17", {0}};
  Words features =
      language == LANGUAGE_C ? (Words){0} : requirements(command->generation, "COMPILE_FEATURES");
  EACH (feature, features) {
    const char *year = after_prefix(feature.text, "cxx_std_");
    year = year || language != LANGUAGE_CUDA ? year : after_prefix(feature.text, "cuda_std_");
    if (year && *year != '9' && (strcmp(year, chosen.text) > 0 || *chosen.text == '9'))
      chosen = (Word){year, feature.from};
  }
  if (chosen.from.source)
    add(command, language == LANGUAGE_C ? "-std=c" : "-std=c++", chosen.text, chosen.from);
}

static void add_device_options(Command *command) {
  const CmakeTarget *target = command->generation.target;
  Words architectures = target->is_legacy
                            ? (Words){0}
                            : evaluated(command->generation, &target->properties, "CUDA_ARCHITECTURES");
  EACH (named, architectures) {
    const char *number = arena_strndup(command->arena, named.text, strcspn(named.text, "-"));
    if (*number >= '1' && *number <= '9')
      add(command, "-gencode=arch=compute_", number, named.from);
    else if (is_word_in(named.text, "all all-major native"))
      add(command, "-arch=", named.text, named.from);
  }
  static const char *const switches[][2] = {{"CUDA_SEPARABLE_COMPILATION", "-rdc=true"},
                                            {"CUDA_PTX_COMPILATION", "-ptx"},
                                            {"CUDA_CUBIN_COMPILATION", "-cubin"},
                                            {"CUDA_FATBIN_COMPILATION", "-fatbin"},
                                            {"CUDA_OPTIX_COMPILATION", "-optix-ir"}};
  for (size_t i = 0; i < COUNT_OF(switches); i++) {
    Words set = property_words(&target->properties, switches[i][0]);
    if (set.count && cmake_is_true(LAST(set).text))
      add(command, "", switches[i][1], LAST(set).from);
  }
}

static Words compile_command(Cmake *cmake, const CmakeTarget *target, Language language,
                             const Properties *source) {
  Generation generation = {cmake, target, language_names[language]};
  Command command = {generation, cmake->arena, {0}};
  const Properties *folder = &target->folder->properties;
  bool is_legacy = target->is_legacy && language == LANGUAGE_CUDA;
  add(&command, "", language == LANGUAGE_CUDA ? "nvcc" : language == LANGUAGE_C ? "cc" : "c++", target->from);
  add(&command, "",
      language == LANGUAGE_CUDA ? "-x=cu"
      : language == LANGUAGE_C  ? "-xc"
                                : "-xc++",
      target->from);
  if (target->kind == TARGET_SHARED) {
    const char *chosen = property_text(cmake->arena, &target->properties, "DEFINE_SYMBOL");
    add(&command, "-D",
        chosen ? chosen
               : regex_replace(cmake->reader, "\\W", "_",
                               arena_printf(cmake->arena, "%s_EXPORTS", target->name)),
        target->from);
  }
  add_each(&command, "-D", evaluated(generation, folder, "COMPILE_DEFINITIONS"));
  add_each(&command, "-D", requirements(generation, "COMPILE_DEFINITIONS"));
  add_each(&command, "-D", evaluated(generation, source, "COMPILE_DEFINITIONS"));
  add_each(&command, "-I", evaluated(generation, source, "INCLUDE_DIRECTORIES"));
  add_each(&command, "-I", evaluated(generation, folder, "OWN_FOLDERS"));
  add_each(&command, "-I", requirements(generation, "INCLUDE_DIRECTORIES"));
  add_each(&command, "", is_legacy ? target->nvcc_flags : target->folder->flags[language]);
  if (!is_legacy)
    add_standard(&command, language);
  if (language == LANGUAGE_CUDA)
    add_device_options(&command);
  /* CMake takes /DNAME for a definition on every system. */
  Words definitions = evaluated(generation, folder, "DEFINITIONS");
  EACH_REF (word, definitions)
    word->text =
        starts_with(word->text, "/D") ? arena_printf(cmake->arena, "-%s", word->text + 1) : word->text;
  add_options(&command, definitions, true);
  if (!is_legacy) {
    add_options(&command, evaluated(generation, &target->properties, "COMPILE_FLAGS"), true);
    add_options(&command, requirements(generation, "COMPILE_OPTIONS"), false);
  }
  add_options(&command, evaluated(generation, source, "COMPILE_FLAGS"), true);
  add_options(&command, evaluated(generation, source, "COMPILE_OPTIONS"), false);
  Words precompiled = requirements(generation, "PRECOMPILE_HEADERS");
  EACH (header, precompiled)
    if (language != LANGUAGE_CUDA && *header.text != '<')
      add(&command, "-include", path_join(cmake->arena, target->folder->source, header.text), header.from);
  return command.words;
}

static const char *output_of(Arena *arena, const CmakeTarget *target) {
  static const char *const endings[] = {[TARGET_SHARED] = ".so",
                                        [TARGET_STATIC] = ".a",
                                        [TARGET_OBJECTS] = ".o",
                                        [TARGET_EXECUTABLE] = "",
                                        [TARGET_INTERFACE] = ""};
  return arena_printf(arena, "%s/CMakeFiles/%s%s", target->folder->binary, target->name,
                      endings[target->kind]);
}

static bool find_language(Cmake *cmake, const char *path, Language *language) {
  const Properties *source = cmake_source_properties(cmake, path);
  const char *named = property_text(cmake->arena, source, "LANGUAGE");
  named = property_text(cmake->arena, source, "CUDA_SOURCE_PROPERTY_FORMAT") ? "CUDA" : named;
  *language = (named ? string_equal(named, "CUDA") : is_cuda_source(path)) ? LANGUAGE_CUDA
              : (named ? string_equal(named, "C") : ends_with(path, ".c")) ? LANGUAGE_C
                                                                           : LANGUAGE_CXX;
  return (named ? is_word_in(named, "CUDA CXX C") : is_cuda_source(path) || is_host_source(path)) &&
         !cmake_is_true(property_text(cmake->arena, source, "HEADER_FILE_ONLY"));
}

static void add_sources(Generation generation, Step *link) {
  Cmake *cmake = generation.cmake;
  const CmakeTarget *target = generation.target;
  Words sources = requirements(generation, "SOURCES"), plain[LANGUAGE_C + 1] = {0};
  Map seen = {0};
  EACH (source, sources) {
    const char *path = path_join(cmake->arena, target->folder->source, source.text),
               *other = after_prefix(source.text, OBJECTS_OF);
    Language language;
    link->has_gaps |= is_untold(path) || (other && !cmake_target(cmake, other));
    if (other && cmake_target(cmake, other))
      PUSH(cmake->arena, link->inputs, output_of(cmake->arena, cmake_target(cmake, other)));
    else if (has_extension(path, ".o .obj"))
      PUSH(cmake->arena, link->inputs, path);
    if (other || !find_language(cmake, path, &language) || !map_add(cmake->arena, &seen, hash_string(path)))
      continue;
    const Properties *own = cmake_source_properties(cmake, path);
    if (!own->count && !plain[language].count)
      plain[language] = compile_command(cmake, target, language, own);
    Step compile = {.kind = STEP_COMPILE,
                    .from = source.from,
                    .target = target->name,
                    .has_gaps = target->has_gaps,
                    .output = arena_printf(cmake->arena, "%s.dir%s.o", link->output, path),
                    .source = path,
                    .folder = target->folder->binary,
                    .command = own->count ? compile_command(cmake, target, language, own) : plain[language]};
    reader_add_step(cmake->reader, compile);
    PUSH(cmake->arena, link->inputs, compile.output);
  }
}

/* CMake goes by its own properties alone, whatever flags the sources get. */
static bool links_device(Cmake *cmake, const CmakeTarget *target, Targets linked) {
  const char *chosen = property_text(cmake->arena, &target->properties, "CUDA_RESOLVE_DEVICE_SYMBOLS");
  if (target->is_legacy || chosen)
    return target->is_legacy ? is_on(cmake, target, "CUDA_SEPARABLE_COMPILATION")
                             : target->kind != TARGET_OBJECTS && cmake_is_true(chosen);
  bool is_needed = is_on(cmake, target, "CUDA_SEPARABLE_COMPILATION");
  EACH (other, linked)
    is_needed |= other->kind == TARGET_STATIC && !other->is_legacy &&
                 is_on(cmake, other, "CUDA_SEPARABLE_COMPILATION") &&
                 !is_on(cmake, other, "CUDA_RESOLVE_DEVICE_SYMBOLS");
  return is_needed && target->kind <= TARGET_SHARED;
}

static void add_libraries(Generation generation, Step *link) {
  Cmake *cmake = generation.cmake;
  const CmakeTarget *target = generation.target;
  Targets linked = {0};
  add_linked(generation, target, "LINK_LIBRARIES", true, &linked);
  link->links_device = links_device(cmake, target, linked);
  EACH (other, linked)
    if (target->kind <= TARGET_SHARED && (other->kind == TARGET_SHARED || other->kind == TARGET_STATIC))
      PUSH(cmake->arena, link->inputs, output_of(cmake->arena, other));
  /* Objects go only into the target that names their library. */
  Words named = evaluated(generation, &target->properties, "LINK_LIBRARIES");
  EACH (name, named) {
    const CmakeTarget *other = cmake_target(cmake, name.text);
    link->has_gaps |= is_untold(name.text) || (!other && has_extension(name.text, ".a .o"));
    if (other && other->kind == TARGET_OBJECTS && target->kind != TARGET_OBJECTS)
      PUSH(cmake->arena, link->inputs, output_of(cmake->arena, other));
  }
}

void cmake_generate(Cmake *cmake) {
  static const StepKind kinds[] = {STEP_EXECUTABLE, STEP_SHARED, STEP_ARCHIVE, STEP_GATHER};
  EACH (target, cmake->targets) {
    if (target->kind == TARGET_INTERFACE)
      continue;
    Step link = {.kind = kinds[target->kind],
                 .from = target->from,
                 .output = output_of(cmake->arena, target),
                 .target = target->name,
                 .has_gaps = target->has_gaps};
    add_sources((Generation){cmake, target, "CUDA"}, &link);
    add_libraries((Generation){cmake, target, "CUDA"}, &link);
    reader_add_step(cmake->reader, link);
  }
}
