#include "analysis/project/command.h"

#include "analysis/project/code_options.h"
#include "analysis/project/features.h"
#include "analysis/project/option.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

#include <ctype.h>

Strings command_split(Arena *arena, const char *command) {
  Strings words = {0};
  Buffer word = {0};
  char quote = 0;
  for (const char *at = command; *at; at++) {
    /* Other backslashes stay, for Windows paths and nvcc's \, */
    bool names_server = IS_WINDOWS && starts_with(at, "\\\\") && isalnum((unsigned char)at[2]) &&
                        !strchr(word.bytes ? word.bytes : "", '\\');
    if (*at == '\\' && !names_server && quote != '\'' && at[1] &&
        strchr(quote ? "\"\\$" : "\"\\$' ()<>&;", at[1])) {
      buffer_putc(&word, *++at);
    } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
      quote = quote ? (char)0 : *at;
      buffer_puts(&word, "");
    } else if (quote || !isspace((unsigned char)*at)) {
      buffer_putc(&word, *at);
    } else if (word.bytes) {
      PUSH(arena, words, buffer_finish(&word, arena));
    }
  }
  if (word.bytes)
    PUSH(arena, words, buffer_finish(&word, arena));
  return words;
}

/* In lower case, with no folder, no .exe, no target in front and no version behind. */
static const char *plain_name(Arena *arena, const char *program, uint32_t *version) {
  const char *backslash = strrchr(program, '\\');
  char *name = fold_case(arena, path_name(backslash ? backslash + 1 : program));
  name[strlen(name) - (ends_with(name, ".exe") ? strlen(".exe") : 0)] = '\0';
  char *dash = strrchr(name, '-');
  if (dash && isdigit((unsigned char)dash[1])) {
    *version = (uint32_t)strtoul(dash + 1, NULL, 10) % 100;
    *dash = '\0';
  }
  return strrchr(name, '-') && !ends_with(name, "-cl") ? strrchr(name, '-') + 1 : name;
}

Tool command_tool(const char *program) {
  static const char *const names[] = {[TOOL_UNKNOWN] = "",
                                      [TOOL_NVCC] = "nvcc",
                                      [TOOL_NVCC_WRAPPER] = "nvcc_wrapper",
                                      [TOOL_NVHPC] = "nvc++ nvc pgc++",
                                      [TOOL_CLANG] = "clang clang++ icx icpx",
                                      [TOOL_GNU] = "gcc g++ cc c++ ld icc icpc",
                                      [TOOL_MSVC] = "cl clang-cl",
                                      [TOOL_MEX] = "mex mexcuda",
                                      [TOOL_HOST_WRAPPER] =
                                          "mpicc mpicxx mpic++ mpiicpc h5cc h5c++ gfortran mpif90"};
  Arena scratch = {0};
  const char *name = plain_name(&scratch, program, &(uint32_t){0});
  Tool tool = TOOL_UNKNOWN;
  for (size_t i = 0; i < COUNT_OF(names); i++)
    tool = is_word_in(name, names[i]) ? (Tool)i : tool;
  arena_release(&scratch);
  return tool;
}

static bool is_launcher(const char *word) {
  Arena scratch = {0};
  bool is_so = is_word_in(plain_name(&scratch, word, &(uint32_t){0}),
                          "ccache sccache distcc icecc buildcache env time nice exec") ||
               word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] == '=';
  arena_release(&scratch);
  return is_so;
}

/* The words before the command in `libtool --mode=compile --tag=CXX g++ a.cpp`, or 0. */
static uint32_t libtool_words(Words words) {
  bool compiles = false;
  uint32_t count = 0;
  while (count < words.count && (!compiles || starts_with(words.items[count].text, "--")))
    compiles |= string_equal(words.items[count++].text, "--mode=compile");
  return compiles ? count : 0;
}

Words command_without_launchers(Words words) {
  uint32_t first =
      words.count > 2 && string_equal(words.items[1].text, "-E") && string_equal(words.items[2].text, "env")
          ? 2
          : libtool_words(words);
  while (first < words.count && is_launcher(words.items[first].text))
    first++;
  return first < words.count ? (Words){words.items + first, words.count - first, 0} : (Words){0};
}

typedef struct {
  Arena *arena;
  const char *folder;
  Unit *unit;
  Error *error;
  Tool tool;
  int depth, files_read;
  bool is_msvc, is_too_deep;
} Reader;

static Path resolve(Reader *reader, const char *path) {
  return file_find(reader->folder, path);
}

static void note(Reader *reader, const OptionCursor *cursor, const char *option, const char *value) {
  unit_note_flag(reader->arena, reader->unit, option, value, cursor->from);
}

static void add_folder(Reader *reader, const OptionCursor *cursor, const char *option, Paths *folders) {
  if (*cursor->value && paths_add(reader->arena, folders, resolve(reader, cursor->value)))
    note(reader, cursor, option, LAST(*folders));
}

static void add_macro(Reader *reader, const OptionCursor *cursor, const char *option, const char *macro) {
  if (!isalpha((unsigned char)*macro) && *macro != '_')
    return;
  note(reader, cursor, option, macro);
  PUSH(reader->arena, reader->unit->macros, LAST(reader->unit->flags).text);
}

/* Until all folders are known, the list holds the names as written. */
static void find_forced_includes(Reader *reader) {
  EACH_REF (header, reader->unit->forced_includes) {
    Path found = resolve(reader, *header);
    EACH (folder, reader->unit->include_folders)
      if (!file_exists(found) && file_exists(file_find(folder, *header)))
        found = file_find(folder, *header);
    *header = found;
  }
}

static void set_language(Reader *reader, const char *name) {
  if (is_word_in(name, "cu cuda"))
    reader->unit->language = LANGUAGE_CUDA;
  else if (is_word_in(name, "c c++"))
    reader->unit->language = name[1] ? LANGUAGE_CXX : LANGUAGE_C;
}

static void set_standard(Reader *reader, const OptionCursor *cursor) {
  const char *name = cursor->value, *plus = strstr(name, "++");
  const char *year = !plus                            ? name + strcspn(name, "0123456789")
                     : string_equal(plus, "++latest") ? "23"
                                                      : plus + 2;
  if (!is_word_in(year, plus ? "98 03 0x 11 1y 14 1z 17 2a 20 2b 23 2c 26" : "89 90 99 11 17 18 2x 23"))
    return;
  reader->unit->standard = arena_printf(reader->arena, "%s%s", plus ? "c++" : "c", year);
  note(reader, cursor, "-std=", reader->unit->standard);
}

static void set_rdc(Reader *reader, const OptionCursor *cursor, bool is_on) {
  reader->unit->rdc = is_on ? RDC_ON : RDC_OFF;
  note(reader, cursor, "-rdc=", is_on ? "true" : "false");
}

static void add_architecture(Reader *reader, const OptionCursor *cursor, const char *digits) {
  char *end;
  unsigned long number = strtoul(digits, &end, 10);
  Architecture named = {(uint32_t)number, (char)(*end == 'a' || *end == 'f' ? *end : 0)};
  EACH (known, reader->unit->architectures)
    number = known.number == named.number && known.suffix == named.suffix ? 0 : number;
  if (number < 10 || number > 999)
    return;
  PUSH(reader->arena, reader->unit->architectures, named);
  note(reader, cursor, "-arch=sm_", arena_printf(reader->arena, "%u%.1s", named.number, &named.suffix));
}

/* sm_80, compute_90a, arch=compute_80,code=sm_80, all-major. The GPU of `native` is taken to be a recent one.
 */
static void read_architectures(Reader *reader, const OptionCursor *cursor) {
  const char *value = cursor->value, *virtual = strstr(value, "compute_"),
             *underscore = strchr(virtual ? virtual : value, '_');
  Strings open = strings_split(reader->arena,
                               string_equal(value, "native") ? "90"
                               : starts_with(value, "all")   ? "50 60 70 75 80 90 100 110 120"
                                                             : "",
                               " ");
  reader->unit->are_architectures_open |= open.count > 0;
  EACH (number, open)
    add_architecture(reader, cursor, number);
  if (underscore)
    add_architecture(reader, cursor, underscore + 1);
}

static void set_host_compiler(Reader *reader, const char *program) {
  plain_name(reader->arena, program, &reader->unit->host_version);
  reader->unit->has_clang_host = command_tool(program) == TOOL_CLANG;
  reader->is_msvc |= command_tool(program) == TOOL_MSVC || strstr(program, "MSVC");
}

void command_read_output(Arena *arena, const char *output, const char *folder, Unit *unit) {
  const char *name = strstr(output, "CMakeFiles/");
  const char *end = name ? strstr(name, ".dir/") : NULL;
  unit->object = path_intern(path_join(arena, folder, output));
  if (!end)
    return;
  name += strlen("CMakeFiles/");
  unit->target = arena_strndup(arena, name, (size_t)(end - name));
  unit->target_folder = path_intern(
      path_join(arena, folder, arena_strndup(arena, output, (size_t)(end - output) + strlen(".dir"))));
}

typedef void ReadWords(Reader *reader, Words words);

static void read_options_file(Reader *reader, const char *name, ReadWords *read_words) {
  if (reader->is_too_deep)
    return;
  if (reader->depth >= OPTIONS_FILE_DEPTH_LIMIT || ++reader->files_read > OPTIONS_FILE_COUNT_LIMIT) {
    reader->is_too_deep = true;
    fail(reader->error, "options files nest more than %d deep or number more than %d, at %s",
         OPTIONS_FILE_DEPTH_LIMIT, OPTIONS_FILE_COUNT_LIMIT, name);
    return;
  }
  Buffer text = {0};
  Path path = resolve(reader, name);
  if (file_read(path, &text, NULL)) {
    reader->depth++;
    read_words(reader,
               words_from(reader->arena, command_split(reader->arena, past_byte_order_mark(text.bytes)),
                          (Provenance){path, 0}));
    reader->depth--;
  }
  buffer_release(&text);
}

static bool is_layout_flag(const char *word) {
  const char *packing = after_prefix(word, "-fpack-struct=");
  return packing ? is_word_in(packing, "1 2 4 8 16")
                 : is_word_in(word, "-fpack-struct -mms-bitfields -fshort-enums -fshort-wchar");
}

static void add_layout_flag(Reader *reader, const OptionCursor *cursor, const char *option,
                            const char *value) {
  note(reader, cursor, option, value);
  PUSH(reader->arena, reader->unit->layout_flags, LAST(reader->unit->flags).text);
}

/* nvc++ -gpu=cc80,nordc */
static void read_gpu_options(Reader *reader, const OptionCursor *cursor) {
  Strings options = strings_split(reader->arena, cursor->value, ",");
  EACH (option, options)
    if (ends_with(option, "rdc"))
      set_rdc(reader, cursor, *option == 'r');
    else if (starts_with(option, "cc") || starts_with(option, "sm_"))
      add_architecture(reader, cursor, option + strcspn(option, "123456789"));
}

static void read_host_switch(Reader *reader, const OptionCursor *cursor) {
  Unit *unit = reader->unit;
  const char *word = cursor->word;
  Strings features = feature_macros(reader->arena, word);
  EACH (macro, features)
    strings_add(reader->arena, &unit->macros, macro);
  if (features.count)
    note(reader, cursor, word, "");
  else if (is_layout_flag(word))
    add_layout_flag(reader, cursor, word, "");
  else if (is_word_in(word, "-fgpu-rdc -fcuda-rdc -fno-gpu-rdc"))
    set_rdc(reader, cursor, word[2] != 'n');
  else if (string_equal(word, "-cuda") && reader->tool == TOOL_NVHPC)
    unit->language = LANGUAGE_CUDA;
  unit->has_openmp |= starts_with(word, "-fopenmp") || string_equal(word, "-openmp");
}

static bool read_search_option(Reader *reader, OptionCursor *cursor) {
  Unit *unit = reader->unit;
  if (option_take(cursor, "-iquote", SEPARATE | GLUED)) {
    add_folder(reader, cursor, "-iquote ", &unit->quote_folders);
  } else if (option_take(cursor, reader->is_msvc ? "-I /I" : "-I", SEPARATE | GLUED)) {
    add_folder(reader, cursor, "-I", &unit->include_folders);
  } else if (option_take(cursor, "-isystem -idirafter -external:I -imsvc", SEPARATE | AFTER_EQUALS | GLUED)) {
    add_folder(reader, cursor, "-isystem ", &unit->system_folders);
  } else if (!option_take(cursor, "-include -imacros -FI", SEPARATE | GLUED)) {
    return false;
  } else if (*cursor->value) {
    PUSH(reader->arena, unit->forced_includes, cursor->value);
    note(reader, cursor, "-include ", cursor->value);
  }
  return true;
}

/* gcc's and clang's options, and cl's, which may start with / or -. */
static void read_host_words(Reader *reader, Words words) {
  for (OptionCursor cursor = {.words = words}; option_advance(&cursor);) {
    if (*cursor.word == '/' && reader->is_msvc && (IS_WINDOWS || !strchr(cursor.word + 1, '/')))
      cursor.word = arena_printf(reader->arena, "-%s", cursor.word + 1);
    if (*cursor.word == '@')
      read_options_file(reader, cursor.word + 1, read_host_words);
    else if (option_take(&cursor, "-Xclang -Xlinker -Xassembler -mllvm -include-pch -MF -MT -MQ", SEPARATE) ||
             read_search_option(reader, &cursor))
      continue;
    else if (option_take(&cursor, "-Wp,", GLUED))
      read_host_words(
          reader, words_from(reader->arena, strings_split(reader->arena, cursor.value, ","), cursor.from));
    else if (option_take(&cursor, "-D", SEPARATE | GLUED))
      add_macro(reader, &cursor, "-D", cursor.value);
    else if (option_take(&cursor, "-U", SEPARATE | GLUED))
      add_macro(reader, &cursor, "-U", cursor.value);
    else if (option_take(&cursor, "-std= --std= -std:", GLUED))
      set_standard(reader, &cursor);
    else if (option_take(&cursor, "-x", SEPARATE | GLUED))
      set_language(reader, cursor.value);
    else if (option_take(&cursor, "--cuda-gpu-arch --offload-arch", AFTER_EQUALS))
      read_architectures(reader, &cursor);
    else if (option_take(&cursor, "-gpu", AFTER_EQUALS))
      read_gpu_options(reader, &cursor);
    else if (option_take(&cursor, "-o", SEPARATE) || option_take(&cursor, "-Fo /Fo", GLUED))
      command_read_output(reader->arena, cursor.value, reader->folder, reader->unit);
    else if (option_take(&cursor, "-Zp", GLUED) && is_word_in(cursor.value, "1 2 4 8 16"))
      add_layout_flag(reader, &cursor, "-fpack-struct=", cursor.value);
    else
      read_host_switch(reader, &cursor);
  }
}

/* nvcc splits a value at commas, except \, and those inside double quotes. */
static Strings split_list(Arena *arena, const char *value) {
  Strings parts = {0};
  Buffer part = {0};
  bool is_quoted = false;
  for (const char *at = value; *at; at++) {
    if (*at == '\\' && (at[1] == ',' || at[1] == '"')) {
      buffer_putc(&part, *++at);
    } else if (*at == ',' && !is_quoted) {
      PUSH(arena, parts, buffer_finish(&part, arena));
    } else {
      is_quoted ^= *at == '"';
      buffer_putc(&part, *at);
    }
  }
  PUSH(arena, parts, buffer_finish(&part, arena));
  return parts;
}

static void read_nvcc_words(Reader *reader, Words words);

/* The options whose value is a list, by the name that a host compiler gives each element. */
static bool read_nvcc_list(Reader *reader, OptionCursor *cursor, Words *host_words) {
  static const struct {
    const char *long_names, *short_name, *host_name;
  } lists[] = {{"--include-path", "-I", "-I"},
               {"--define-macro", "-D", "-D"},
               {"--undefine-macro", "-U", "-U"},
               {"--system-include -isystem", "", "-isystem"},
               {"--pre-include -include", "", "-include"}};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    if (!option_take(cursor, lists[i].long_names, SEPARATE | AFTER_EQUALS) &&
        !option_take(cursor, lists[i].short_name, SEPARATE | AFTER_EQUALS | GLUED))
      continue;
    Strings values = split_list(reader->arena, cursor->value);
    EACH (value, values) {
      PUSH(reader->arena, *host_words, (Word){lists[i].host_name, cursor->from});
      PUSH(reader->arena, *host_words, (Word){value, cursor->from});
    }
    return true;
  }
  return false;
}

static bool read_nvcc_switch(Reader *reader, const OptionCursor *cursor) {
  Unit *unit = reader->unit;
  const char *word = cursor->word, *name = word + strspn(word, "-");
  bool *flag = word == name                                               ? NULL
               : is_word_in(name, "ptx cubin fatbin optix-ir ltoir")      ? &unit->is_module
               : is_word_in(name, "expt-relaxed-constexpr")               ? &unit->has_relaxed_constexpr
               : is_word_in(name, "extended-lambda expt-extended-lambda") ? &unit->has_extended_lambda
                                                                          : NULL;
  if (flag) {
    *flag = true;
    note(reader, cursor, word, "");
  } else if (is_word_in(word, "-dc --device-c -dlto --dlink-time-opt -lto -dw --device-w")) {
    set_rdc(reader, cursor, !ends_with(word, "w"));
  } else if (is_word_in(word, "-G --device-debug")) {
    add_macro(reader, cursor, "-D", "__CUDACC_DEBUG__=1");
    PUSH(reader->arena, unit->code_options, "-G");
  } else {
    return false;
  }
  return true;
}

/* Quotes keep the commas of -Wp,-DX. CMake quotes a whole list: -Xcompiler="-Wall,-fPIC" */
static void read_compiler_options(Reader *reader, const OptionCursor *cursor, Words *host_words) {
  Strings values = split_list(reader->arena, cursor->value);
  EACH (value, values) {
    const char *separators = *value != '"' ? " " : starts_with(value, "\"-Wp,") ? "\" " : "\", ";
    Strings words = strings_split(reader->arena, value, separators);
    EACH (word, words)
      PUSH(reader->arena, *host_words, (Word){word, cursor->from});
  }
}

static void read_nvcc_option(Reader *reader, OptionCursor *cursor, Words *host_words) {
  const unsigned valued = SEPARATE | AFTER_EQUALS;
  Unit *unit = reader->unit;
  if (read_nvcc_switch(reader, cursor) || read_code_option(reader->arena, cursor, &unit->code_options) ||
      read_nvcc_list(reader, cursor, host_words) ||
      option_take(cursor,
                  "-Xlinker -Xnvlink -Xarchive -Xcudafe -Xcicc -Xfatbin --linker-options "
                  "--nvlink-options -MF -MT -odir -Werror --Werror",
                  valued))
    return;
  if (option_take(cursor, "-Xcompiler --compiler-options", valued)) {
    read_compiler_options(reader, cursor, host_words);
  } else if (option_take(cursor, "--options-file -optf", valued)) {
    read_host_words(reader, *host_words);
    host_words->count = 0;
    Strings names = split_list(reader->arena, cursor->value);
    EACH (name, names)
      read_options_file(reader, name, read_nvcc_words);
  } else if (option_take(cursor, "-rdc --relocatable-device-code", valued)) {
    set_rdc(reader, cursor, string_equal(cursor->value, "true"));
  } else if (option_take(cursor, "-std --std", valued)) {
    set_standard(reader, cursor);
  } else if (option_take(cursor, "-x --x", valued)) {
    set_language(reader, cursor->value);
  } else if (option_take(cursor, "-arch --gpu-architecture -gencode --generate-code", valued)) {
    read_architectures(reader, cursor);
  } else if (option_take(cursor, "-o --output-file", valued)) {
    command_read_output(reader->arena, cursor->value, reader->folder, unit);
  } else if (option_take(cursor, "-ccbin --compiler-bindir", valued)) {
    set_host_compiler(reader, cursor->value);
    note(reader, cursor, "-ccbin ", cursor->value);
  } else if (option_take(cursor, "-static-global-template-stub --static-global-template-stub", valued)) {
    unit->has_private_stubs = string_equal(cursor->value, "true") ? CHOICE_ON : CHOICE_OFF;
    note(reader, cursor, "-static-global-template-stub=", cursor->value);
  } else if (option_take(cursor, "-default-stream --default-stream", valued)) {
    if (string_equal(cursor->value, "per-thread"))
      add_macro(reader, cursor, "-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  } else if (string_equal(cursor->word, "--host-only") && reader->tool == TOOL_NVCC_WRAPPER) {
    unit->language = LANGUAGE_CXX;
  } else {
    /* As -forward-unknown-to-host-compiler does. */
    PUSH(reader->arena, *host_words, (Word){cursor->word, cursor->from});
  }
}

static void read_nvcc_words(Reader *reader, Words words) {
  Words host_words = {0};
  for (OptionCursor cursor = {.words = words}; option_advance(&cursor);)
    read_nvcc_option(reader, &cursor, &host_words);
  read_host_words(reader, host_words);
}

/* A variable that the command sets, or else one of our own environment. */
static Word variable_named(Words launchers, const char *name) {
  const char *inherited = getenv(name);
  Word value = {inherited ? inherited : "", {name, 0}};
  EACH (word, launchers)
    if (starts_with(word.text, name) && word.text[strlen(name)] == '=')
      value.text = word.text + strlen(name) + 1;
  return value;
}

static void read_nvcc_variable(Reader *reader, Words launchers, const char *name) {
  Word value = variable_named(launchers, name);
  read_nvcc_words(reader, words_from(reader->arena, command_split(reader->arena, value.text), value.from));
}

static Tool tool_for(const Unit *unit, Words words) {
  Tool tool = words.count ? command_tool(words.items[0].text) : TOOL_UNKNOWN;
  /* Kokkos has the build run its wrapper in the host compiler's place. */
  bool is_for_kokkos = false, names_gpu = false;
  EACH (word, words) {
    is_for_kokkos |= string_equal(word.text, "-DKOKKOS_DEPENDENCE");
    names_gpu |= starts_with(word.text, "-arch=sm_");
  }
  if (is_for_kokkos && names_gpu && tool != TOOL_NVCC)
    return TOOL_NVCC_WRAPPER;
  /* A .cu given to another program is most likely given to a wrapper around nvcc. */
  bool is_wrapper = tool == TOOL_UNKNOWN && words.count && strstr(path_name(words.items[0].text), "nvcc");
  return is_wrapper || (is_cuda_source(unit->path) && (tool == TOOL_UNKNOWN || tool > TOOL_CLANG)) ? TOOL_NVCC
                                                                                                   : tool;
}

bool command_read(Arena *arena, Words all, const char *folder, Unit *unit, Error *error) {
  Words words = command_without_launchers(all), launchers = {all.items, all.count - words.count, 0};
  Words arguments = words.count ? (Words){words.items + 1, words.count - 1, 0} : words;
  const char *compiler = words.count ? words.items[0].text : "";
  Tool tool = tool_for(unit, words);
  Reader reader = {
      .arena = arena, .folder = folder, .unit = unit, .error = error, .tool = tool, .is_msvc = IS_WINDOWS};
  bool is_c = string_equal(path_extension(unit->path), ".c") && !strstr(path_name(compiler), "++");
  unit->language = is_c                                                      ? LANGUAGE_C
                   : is_cuda_source(unit->path) || tool == TOOL_NVCC_WRAPPER ? LANGUAGE_CUDA
                                                                             : LANGUAGE_CXX;
  unit->is_built_by_nvcc = tool == TOOL_NVCC || tool == TOOL_NVCC_WRAPPER;
  unit->infers_sides = tool == TOOL_NVHPC;
  unit->rdc = tool == TOOL_NVHPC ? RDC_ON : RDC_OFF;
  set_host_compiler(&reader,
                    unit->is_built_by_nvcc ? variable_named(launchers, "NVCC_CCBIN").text : compiler);
  if (unit->is_built_by_nvcc) {
    reader.is_msvc |= ends_with(compiler, ".exe");
    read_nvcc_variable(&reader, launchers, "NVCC_PREPEND_FLAGS");
    read_nvcc_words(&reader, arguments);
    read_nvcc_variable(&reader, launchers, "NVCC_APPEND_FLAGS");
  } else {
    read_host_words(&reader, arguments);
  }
  find_forced_includes(&reader);
  if (unit->language == LANGUAGE_CUDA && !unit->is_built_by_nvcc) {
    unit->has_relaxed_constexpr = true; /* clang needs no flag for either */
    unit->has_extended_lambda = true;
  }
  if (unit->language != LANGUAGE_CUDA)
    unit->rdc = RDC_OFF;
  if (unit->standard && (unit->language == LANGUAGE_C) == (strstr(unit->standard, "++") != NULL))
    unit->standard = NULL;
  unit->host_compiler = reader.is_msvc ? HOST_MSVC : HOST_GNU;
  return !reader.is_too_deep;
}
