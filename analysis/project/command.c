#include "analysis/project/command.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/strings.h"

#include <ctype.h>

Strings command_split(Arena *arena, const char *command) {
  Strings words = {0};
  Buffer word = {0};
  char quote = 0;
  for (const char *at = command; *at; at++) {
    /* Other backslashes stay, for Windows paths and nvcc's \, */
    if (*at == '\\' && quote != '\'' && at[1] && strchr(quote ? "\"\\$" : "\"\\$' ()<>&;", at[1])) {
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

static bool is_program(const char *word, const char *names) {
  const char *backslash = strrchr(word, '\\');
  Arena scratch = {0};
  char *stem = path_stem(&scratch, backslash ? backslash + 1 : word);
  for (char *at = stem; *at; at++)
    *at = (char)tolower((unsigned char)*at);
  bool matches = is_word_in(stem, names);
  arena_release(&scratch);
  return matches;
}

static uint32_t compiler_index(Strings words) {
  uint32_t index = 0;
  while (index < words.count && is_program(words.items[index], "ccache sccache distcc icecc buildcache"))
    index++;
  return index;
}

const char *command_compiler(Strings words) {
  uint32_t index = compiler_index(words);
  return index < words.count ? words.items[index] : "";
}

typedef struct {
  Arena *arena;
  const char *folder;
  Unit *unit;
  Error *error;
  int depth, files_read;
  bool is_msvc, is_too_deep;
} Reader;

typedef struct {
  Strings words;
  uint32_t next;
  const char *word, *value;
} Cursor;

typedef enum { SEPARATE = 1, AFTER_EQUALS = 2, GLUED = 4 } ValueForms;

/* Whether the word is one of the space-separated `names`, with a value in one of the `forms`. */
static bool take(Cursor *cursor, const char *names, unsigned forms) {
  for (const char *name = names; *name; name += strspn(name, " ")) {
    size_t length = strcspn(name, " ");
    const char *rest = strncmp(cursor->word, name, length) == 0 ? cursor->word + length : NULL;
    name += length;
    if (rest && !*rest && forms & SEPARATE)
      cursor->value = cursor->next < cursor->words.count ? cursor->words.items[cursor->next++] : "";
    else if (rest && *rest == '=' && forms & AFTER_EQUALS)
      cursor->value = rest + 1;
    else if (rest && *rest && forms & GLUED)
      cursor->value = rest;
    else
      continue;
    return true;
  }
  return false;
}

static bool advance(Cursor *cursor) {
  if (cursor->next >= cursor->words.count)
    return false;
  cursor->word = cursor->words.items[cursor->next++];
  return true;
}

static Path resolve(Reader *reader, const char *path) {
  return file_find(reader->folder, path);
}

static void add_folder(Reader *reader, Paths *folders, const char *folder) {
  PUSH(reader->arena, *folders, resolve(reader, folder));
}

static void add_macro(Reader *reader, const char *option, const char *macro) {
  if (*macro)
    PUSH(reader->arena, reader->unit->macros, arena_printf(reader->arena, "%s%s", option, macro));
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

static void set_standard(Reader *reader, const char *name) {
  const char *year = strstr(name, "++") ? strstr(name, "++") + 2 : name + strcspn(name, "0123456789");
  if (string_equal(year, "latest"))
    reader->unit->standard = "c++23";
  else if (strstr(name, "++") ? is_word_in(year, "98 03 0x 11 1y 14 1z 17 2a 20 2b 23 2c 26")
                              : is_word_in(year, "89 90 99 11 17 18 2x 23"))
    reader->unit->standard = arena_printf(reader->arena, "%s%s", strstr(name, "++") ? "c++" : "c", year);
}

/* The first architecture named stands for all: sm_80, compute_90a, arch=compute_80,code=sm_80 */
static void set_architecture(Reader *reader, const char *value) {
  const char *underscore = strchr(value, '_');
  unsigned long number = underscore ? strtoul(underscore + 1, NULL, 10) : 0;
  if (!reader->unit->architecture && number < 1000)
    reader->unit->architecture = (uint32_t)number;
}

void command_read_output(Arena *arena, const char *output, const char *folder, Unit *unit) {
  const char *name = strstr(output, "CMakeFiles/");
  const char *end = name ? strstr(name, ".dir/") : NULL;
  if (!end)
    return;
  name += strlen("CMakeFiles/");
  unit->target = arena_strndup(arena, name, (size_t)(end - name));
  unit->target_folder =
      path_intern(path_join(arena, folder, arena_strndup(arena, output, (size_t)(end - output))));
}

typedef void ReadWords(Reader *reader, Strings words);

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
  if (file_read(resolve(reader, name), &text, NULL)) {
    reader->depth++;
    read_words(reader, command_split(reader->arena, past_byte_order_mark(text.bytes)));
    reader->depth--;
  }
  buffer_release(&text);
}

static bool is_layout_flag(const char *word) {
  const char *packing = after_prefix(word, "-fpack-struct=");
  return packing ? is_word_in(packing, "1 2 4 8 16")
                 : is_word_in(word, "-fpack-struct -mms-bitfields -fshort-enums -fshort-wchar");
}

/* gcc's and clang's options, and cl's, which may start with / or -. */
static void read_host_words(Reader *reader, Strings words) {
  Unit *unit = reader->unit;
  for (Cursor cursor = {.words = words}; advance(&cursor);) {
    if (*cursor.word == '/' && reader->is_msvc && !strchr(cursor.word + 1, '/'))
      cursor.word = arena_printf(reader->arena, "-%s", cursor.word + 1);
    if (*cursor.word == '@')
      read_options_file(reader, cursor.word + 1, read_host_words);
    else if (take(&cursor, "-Xclang -Xlinker -Xassembler -Xpreprocessor -mllvm -include-pch -MF -MT -MQ",
                  SEPARATE))
      continue;
    else if (take(&cursor, "-iquote", SEPARATE | GLUED))
      add_folder(reader, &unit->quote_folders, cursor.value);
    else if (take(&cursor, reader->is_msvc ? "-I /I" : "-I", SEPARATE | GLUED))
      add_folder(reader, &unit->include_folders, cursor.value);
    else if (take(&cursor, "-isystem -idirafter -external:I -imsvc", SEPARATE | AFTER_EQUALS | GLUED))
      add_folder(reader, &unit->system_folders, cursor.value);
    else if (take(&cursor, "-D", SEPARATE | GLUED))
      add_macro(reader, "-D", cursor.value);
    else if (take(&cursor, "-U", SEPARATE | GLUED))
      add_macro(reader, "-U", cursor.value);
    else if (take(&cursor, "-include -FI", SEPARATE | GLUED))
      PUSH(reader->arena, unit->forced_includes, cursor.value);
    else if (take(&cursor, "-std= --std= -std:", GLUED))
      set_standard(reader, cursor.value);
    else if (take(&cursor, "-x", SEPARATE | GLUED))
      set_language(reader, cursor.value);
    else if (take(&cursor, "--cuda-gpu-arch --offload-arch", AFTER_EQUALS))
      set_architecture(reader, cursor.value);
    else if (take(&cursor, "-o", SEPARATE) || take(&cursor, "-Fo /Fo", GLUED))
      command_read_output(reader->arena, cursor.value, reader->folder, unit);
    else if (take(&cursor, "-Zp", GLUED) && is_word_in(cursor.value, "1 2 4 8 16"))
      PUSH(reader->arena, unit->layout_flags, arena_printf(reader->arena, "-fpack-struct=%s", cursor.value));
    else if (is_layout_flag(cursor.word))
      PUSH(reader->arena, unit->layout_flags, cursor.word);
    else if (is_word_in(cursor.word, "-fgpu-rdc -fcuda-rdc"))
      unit->rdc = RDC_ON;
    else if (starts_with(cursor.word, "-fopenmp") || string_equal(cursor.word, "-openmp"))
      unit->has_openmp = true;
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

static void read_nvcc_words(Reader *reader, Strings words);

/* The options whose value is a list, by the name that a host compiler gives each element. */
static bool read_nvcc_list(Reader *reader, Cursor *cursor, Strings *host_words) {
  static const struct {
    const char *long_names, *short_name, *host_name;
  } lists[] = {{"--include-path", "-I", "-I"},
               {"--define-macro", "-D", "-D"},
               {"--undefine-macro", "-U", "-U"},
               {"--system-include -isystem", "", "-isystem"},
               {"--pre-include -include", "", "-include"}};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    if (!take(cursor, lists[i].long_names, SEPARATE | AFTER_EQUALS) &&
        !take(cursor, lists[i].short_name, SEPARATE | AFTER_EQUALS | GLUED))
      continue;
    Strings values = split_list(reader->arena, cursor->value);
    EACH (value, values) {
      PUSH(reader->arena, *host_words, lists[i].host_name);
      PUSH(reader->arena, *host_words, value);
    }
    return true;
  }
  return false;
}

static bool read_nvcc_switch(Unit *unit, const char *word) {
  if (is_word_in(word, "-dc --device-c -dlto --dlink-time-opt -lto"))
    unit->rdc = RDC_ON;
  else if (is_word_in(word, "-dw --device-w"))
    unit->rdc = RDC_OFF;
  else if (is_word_in(word, "-ptx --ptx -cubin --cubin -fatbin --fatbin -optix-ir --optix-ir -ltoir --ltoir"))
    unit->is_module = true;
  else if (is_word_in(word + strspn(word, "-"), "expt-relaxed-constexpr"))
    unit->has_relaxed_constexpr = true;
  else if (is_word_in(word + strspn(word, "-"), "extended-lambda expt-extended-lambda"))
    unit->has_extended_lambda = true;
  else
    return false;
  return true;
}

static void read_nvcc_option(Reader *reader, Cursor *cursor, Strings *host_words) {
  const unsigned valued = SEPARATE | AFTER_EQUALS;
  Unit *unit = reader->unit;
  if (read_nvcc_switch(unit, cursor->word) || read_nvcc_list(reader, cursor, host_words) ||
      take(cursor,
           "-Xptxas -Xlinker -Xnvlink -Xarchive -Xcudafe -Xcicc -Xfatbin --ptxas-options --linker-options "
           "--nvlink-options -MF -MT -odir -Werror --Werror",
           valued))
    return;
  if (take(cursor, "-Xcompiler --compiler-options", valued)) {
    Strings values = split_list(reader->arena, cursor->value);
    EACH (value, values) {
      /* CMake quotes a whole list: -Xcompiler="-Wall,-fPIC" */
      Strings words = strings_split(reader->arena, value, *value == '"' ? "\", " : " ");
      EACH (word, words)
        PUSH(reader->arena, *host_words, word);
    }
  } else if (take(cursor, "--options-file -optf", valued)) {
    read_host_words(reader, *host_words);
    host_words->count = 0;
    Strings names = split_list(reader->arena, cursor->value);
    EACH (name, names)
      read_options_file(reader, name, read_nvcc_words);
  } else if (take(cursor, "-rdc --relocatable-device-code", valued)) {
    unit->rdc = string_equal(cursor->value, "true") ? RDC_ON : RDC_OFF;
  } else if (take(cursor, "-std --std", valued)) {
    set_standard(reader, cursor->value);
  } else if (take(cursor, "-x --x", valued)) {
    set_language(reader, cursor->value);
  } else if (take(cursor, "-arch --gpu-architecture -gencode --generate-code", valued)) {
    set_architecture(reader, cursor->value);
  } else if (take(cursor, "-o --output-file", valued)) {
    command_read_output(reader->arena, cursor->value, reader->folder, unit);
  } else if (take(cursor, "-ccbin --compiler-bindir", valued)) {
    reader->is_msvc |= is_program(cursor->value, "cl") || strstr(cursor->value, "MSVC");
  } else if (take(cursor, "-default-stream --default-stream", valued)) {
    if (string_equal(cursor->value, "per-thread"))
      add_macro(reader, "-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  } else if (is_word_in(cursor->word, "-G --device-debug")) {
    add_macro(reader, "-D", "__CUDACC_DEBUG__=1");
  } else if (starts_with(cursor->word, "-f") || starts_with(cursor->word, "-mms")) {
    PUSH(reader->arena, *host_words, cursor->word); /* as -forward-unknown-to-host-compiler does */
  }
}

static void read_nvcc_words(Reader *reader, Strings words) {
  Strings host_words = {0};
  for (Cursor cursor = {.words = words}; advance(&cursor);)
    read_nvcc_option(reader, &cursor, &host_words);
  read_host_words(reader, host_words);
}

bool command_read(Arena *arena, Strings words, const char *folder, Unit *unit, Error *error) {
  Reader reader = {.arena = arena, .folder = folder, .unit = unit, .error = error};
  const char *compiler = command_compiler(words);
  bool is_c = string_equal(path_extension(unit->path), ".c") && !strstr(path_name(compiler), "++");
  unit->language = is_cuda_source(unit->path) ? LANGUAGE_CUDA : is_c ? LANGUAGE_C : LANGUAGE_CXX;
  /* A .cu given to an unknown program is most likely given to a wrapper around nvcc. */
  unit->is_built_by_nvcc = strstr(path_name(compiler), "nvcc") ||
                           (unit->language == LANGUAGE_CUDA && !strstr(path_name(compiler), "clang"));
  reader.is_msvc =
      is_program(compiler, "cl clang-cl") || (unit->is_built_by_nvcc && ends_with(compiler, ".exe"));
  uint32_t first = compiler_index(words) + 1;
  if (first < words.count)
    (unit->is_built_by_nvcc ? read_nvcc_words : read_host_words)(
        &reader, (Strings){.items = words.items + first, .count = words.count - first});
  find_forced_includes(&reader);
  if (unit->language == LANGUAGE_CUDA && !unit->is_built_by_nvcc) {
    unit->has_relaxed_constexpr = true; /* clang needs no flag for either */
    unit->has_extended_lambda = true;
  }
  if (unit->standard && (unit->language == LANGUAGE_C) == (strstr(unit->standard, "++") != NULL))
    unit->standard = NULL;
  unit->host_compiler = reader.is_msvc ? HOST_MSVC : HOST_GNU;
  return !reader.is_too_deep;
}
