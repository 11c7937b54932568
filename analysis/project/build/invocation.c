#include "analysis/project/build/invocation.h"

#include "analysis/project/command.h"
#include "analysis/project/option.h"
#include "base/file.h"
#include "base/strings.h"

typedef enum { MAKES_BINARY, MAKES_OBJECTS, MAKES_NOTHING } Product;

typedef struct {
  BuildReader *reader;
  const char *folder, *output_folder;
  Step link;
  Strings sources;
  Product product;
  bool forbids_device_link;
} Invocation;

static void add_path(Invocation *call, Strings *paths, const char *path) {
  PUSH(call->reader->arena, *paths, path_join(call->reader->arena, call->folder, path));
}

static bool is_linkable(const char *word) {
  return is_word_in(path_extension(word), ".o .obj .a .lib .so .lo .dll") || strstr(path_name(word), ".so.");
}

static void read_switch(Invocation *call, const char *word) {
  if (is_word_in(word, "-c --compile -dc --device-c -dw --device-w /c -ptx --ptx -cubin --cubin -optix-ir "
                       "--optix-ir -fatbin --fatbin -S"))
    call->product = call->product == MAKES_NOTHING ? MAKES_NOTHING : MAKES_OBJECTS;
  else if (is_word_in(word, "-E --preprocess -M -MM --generate-dependencies --version -V --help"))
    call->product = MAKES_NOTHING;
  else if (is_word_in(word, "-dlink --device-link"))
    call->link.kind = STEP_DEVICE_LINK;
  else if (is_word_in(word, "-lib --lib"))
    call->link.kind = STEP_ARCHIVE;
  else if (is_word_in(word, "-shared --shared -dynamiclib") && call->link.kind == STEP_EXECUTABLE)
    call->link.kind = STEP_SHARED;
  else if (is_word_in(word, "-r --relocatable-link"))
    call->link.kind = STEP_GATHER;
  call->forbids_device_link |= is_word_in(word, "-nodlink --no-device-link");
}

static void read_arguments(Invocation *call, Words words) {
  Arena *arena = call->reader->arena;
  for (OptionCursor cursor = {.words = words, .next = 1}; option_advance(&cursor);) {
    const char *word = cursor.word;
    call->link.has_gaps |= is_untold(word) && !starts_with(word, "-L") && !starts_with(word, "-I") &&
                           !starts_with(word, "-D") && !strchr(word, '=');
    if (option_take(&cursor, "-odir --output-directory -outdir", SEPARATE | AFTER_EQUALS)) {
      call->output_folder = path_join(arena, call->folder, cursor.value);
    } else if (option_take(&cursor, "-o --output-file -output", SEPARATE | AFTER_EQUALS)) {
      call->link.output = path_join(arena, call->folder, cursor.value);
    } else if (option_take(&cursor, "-L --library-path", SEPARATE | AFTER_EQUALS | GLUED)) {
      add_path(call, &call->link.library_folders, cursor.value);
    } else if (!is_word_in(word, "-lib -lineinfo -link -lto -ltoir") && !starts_with(word, "-ldir") &&
               option_take(&cursor, "-l --library", SEPARATE | AFTER_EQUALS | GLUED)) {
      Strings names = strings_split(arena, cursor.value, ",");
      EACH (name, names)
        PUSH(arena, call->link.libraries, name);
    } else if (option_take(&cursor, "-include --pre-include -MF -MT -MQ -soname -ccbin", SEPARATE)) {
      continue;
    } else if (*word == '-' || string_equal(word, "/c")) {
      read_switch(call, word);
    } else if (is_cuda_source(word) || is_host_source(word)) {
      add_path(call, &call->sources, word);
    } else if (is_linkable(word) ||
               map_get(&call->reader->outputs, hash_string(path_join(arena, call->folder, word)))) {
      add_path(call, &call->link.inputs, word);
    }
  }
}

static void add_compiles(Invocation *call, Words command) {
  Arena *arena = call->reader->arena;
  bool stops_here = call->product == MAKES_OBJECTS && call->link.kind != STEP_DEVICE_LINK;
  EACH (source, call->sources) {
    const char *object = arena_printf(arena, "%s.o", path_stem(arena, source));
    const char *output = !stops_here         ? path_join(arena, call->link.output, path_name(source))
                         : call->link.output ? call->link.output
                                             : path_join(arena, call->output_folder, object);
    reader_add_step(call->reader, (Step){.kind = STEP_COMPILE,
                                         .from = call->link.from,
                                         .output = output,
                                         .has_gaps = call->link.has_gaps,
                                         .source = source,
                                         .folder = call->folder,
                                         .command = command});
    PUSH(arena, call->link.inputs, output);
  }
}

/* clang links device code when it is given the flag that made it relocatable, and so does nvc++. */
static bool links_device(Tool tool, Words words) {
  bool asks = false;
  EACH (word, words)
    asks |= is_word_in(word.text, "-fgpu-rdc --offload-link -cuda -acc") || starts_with(word.text, "-stdpar");
  return asks || tool == TOOL_NVCC || tool == TOOL_NVCC_WRAPPER || tool == TOOL_MEX;
}

/* Long lists of objects come in response files. */
static Words with_response_files(Invocation *call, Words words) {
  Arena *arena = call->reader->arena;
  Words all = {0};
  for (OptionCursor cursor = {.words = words}; option_advance(&cursor);) {
    bool is_file = option_take(&cursor, "@", GLUED) ||
                   option_take(&cursor, "--options-file -optf", SEPARATE | AFTER_EQUALS);
    const char *text =
        is_file ? reader_text(call->reader, path_join(arena, call->folder, cursor.value)) : NULL;
    Strings texts = is_file ? command_split(arena, text ? text : UNTOLD) : (Strings){&cursor.word, 1, 0};
    EACH (word, texts)
      PUSH(arena, all, (Word){word, cursor.from});
  }
  return all;
}

static void read_compiler(Invocation *call, Tool tool, Words command, Words words) {
  Step *link = &call->link;
  link->kind = tool == TOOL_MEX ? STEP_SHARED : link->kind;
  read_arguments(call, with_response_files(call, words));
  bool is_device_link = link->kind == STEP_DEVICE_LINK;
  if (call->product == MAKES_NOTHING)
    return;
  if (!link->output && tool == TOOL_MEX && call->product == MAKES_BINARY && call->sources.count)
    link->output = path_join(call->reader->arena, call->output_folder,
                             path_stem(call->reader->arena, call->sources.items[0]));
  if (!link->output && (call->product == MAKES_BINARY || is_device_link))
    link->output = path_join(call->reader->arena, call->folder, is_device_link ? "a_dlink.o" : "a.out");
  add_compiles(call, command);
  /* nvcc -lib leaves the device link to whoever uses the archive. */
  link->links_device = is_device_link || (link->kind != STEP_ARCHIVE && !call->forbids_device_link &&
                                          links_device(tool, words));
  link->has_gaps |= tool == TOOL_UNKNOWN || tool == TOOL_HOST_WRAPPER || tool == TOOL_MEX;
  if ((call->product == MAKES_BINARY || is_device_link) && link->inputs.count)
    reader_add_step(call->reader, *link);
}

/* ar rcs libx.a a.o b.o */
static void read_archiver(Invocation *call, Words words) {
  call->link.kind = STEP_ARCHIVE;
  for (uint32_t i = 2; i < words.count; i++) {
    const char *word = words.items[i].text;
    call->link.has_gaps |= is_untold(word);
    if (*word != '-' && !call->link.output)
      call->link.output = path_join(call->reader->arena, call->folder, word);
    else if (*word != '-')
      add_path(call, &call->link.inputs, word);
  }
  if (call->link.inputs.count)
    reader_add_step(call->reader, call->link);
}

/* cp a.o libx.a out/ */
static void read_copy(Invocation *call, Words words) {
  Arena *arena = call->reader->arena;
  const char *last = LAST(words).text, *place = path_join(arena, call->folder, last);
  for (uint32_t i = 1; i + 1 < words.count; i++) {
    const char *name = words.items[i].text;
    Step copy = {.kind = STEP_GATHER, .from = call->link.from};
    copy.output = is_linkable(last) ? place : path_join(arena, place, path_name(name));
    add_path(call, &copy.inputs, name);
    if (is_linkable(name))
      reader_add_step(call->reader, copy);
  }
}

bool read_invocation(BuildReader *reader, const char *folder, Words command, Provenance from) {
  Words words = command_without_launchers(command);
  if (words.count < 2)
    return false;
  Invocation call = {.reader = reader,
                     .folder = folder,
                     .output_folder = folder,
                     .link = {.kind = STEP_EXECUTABLE, .from = from}};
  const char *name = path_name(words.items[0].text);
  Tool tool = command_tool(name);
  if (is_word_in(name, "ar gcc-ar llvm-ar") || ends_with(name, "-ar"))
    read_archiver(&call, words);
  else if (is_word_in(name, "cp mv ln install"))
    read_copy(&call, words);
  else if (tool != TOOL_UNKNOWN || is_untold(name))
    read_compiler(&call, tool, command, words);
  else
    return false;
  return true;
}
