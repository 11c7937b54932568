#include "analysis/project/build/reader.h"

#include "analysis/project/patterns.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

#include <uv.h>

enum { BUDGET = 256 << 20, LEAST_COST = 64, DISK_COST = 2048, DEEPEST = 200 };

bool reader_spend(BuildReader *reader, size_t bytes) {
  reader->spent += bytes + LEAST_COST;
  reader->build.is_cut_short |= reader->spent > BUDGET;
  return reader->spent <= BUDGET;
}

bool reader_descend(BuildReader *reader) {
  reader->build.is_cut_short |= reader->depth == DEEPEST;
  if (!reader_spend(reader, 0) || reader->depth == DEEPEST)
    return false;
  reader->depth++;
  return true;
}

void reader_ascend(BuildReader *reader) {
  reader->depth--;
}

const char *reader_text(BuildReader *reader, const char *path) {
  if (is_untold(path) || !reader_spend(reader, DISK_COST))
    return NULL;
  Path file = file_resolve(path);
  const char *known = map_get(&reader->texts, POINTER_KEY(file));
  Buffer contents = {0};
  const Text *text = known || reader->reads_from_disk ? NULL : source_find(reader->project->sources, file);
  if (text || (!known && reader->reads_from_disk && file_read(file, &contents, NULL))) {
    known =
        replace_all(reader->arena, past_byte_order_mark(text ? text->bytes : contents.bytes), "\r\n", "\n");
    map_put(reader->arena, &reader->texts, POINTER_KEY(file), known);
    PUSH(reader->arena, reader->build.files, file);
  }
  buffer_release(&contents);
  return known && reader_spend(reader, strlen(known)) ? known : NULL;
}

bool reader_sees(const BuildReader *reader, const char *path) {
  return map_get(&reader->outputs, hash_string(path)) || project_has_file(reader->project, path);
}

static void glob_below(BuildReader *reader, const char *folder, Strings parts, uint32_t next,
                       Strings *found) {
  Arena *arena = reader->arena;
  if (next == parts.count) {
    if (reader_sees(reader, folder))
      PUSH(arena, *found, folder);
    return;
  }
  const char *part = parts.items[next];
  bool is_any_depth = string_equal(part, "**");
  if (!strpbrk(part, "*?[")) {
    glob_below(reader, path_join(arena, folder, part), parts, next + 1, found);
    return;
  }
  if (is_any_depth)
    glob_below(reader, folder, parts, next + 1, found);
  FolderEntries entries = folder_list(arena, folder);
  EACH (step, reader->build.steps)
    if (next + 1 == parts.count && string_equal(path_inside(folder, step.output), path_name(step.output)))
      PUSH(arena, entries, (FolderEntry){.name = path_name(step.output), .kind = FILE_REGULAR});
  if (!reader_spend(reader, DISK_COST + (entries.count + reader->build.steps.count) * (size_t)LEAST_COST))
    return;
  EACH (entry, entries) {
    bool matches = is_any_depth ? entry.kind == FILE_FOLDER && !entry.is_link : name_fits(entry.name, part);
    if (matches && (*entry.name != '.' || *part == '.'))
      glob_below(reader, path_join(arena, folder, entry.name), parts, next + !is_any_depth, found);
  }
}

Strings reader_glob(BuildReader *reader, const char *folder, const char *pattern) {
  size_t root = path_root_length(pattern);
  Strings found = {0}, distinct = {0}, parts = strings_split(reader->arena, pattern + root, PATH_SEPARATORS);
  const char *start = root ? arena_strndup(reader->arena, pattern, root) : folder;
  /* An unset variable at the start of a pattern must not send us through the whole disk. */
  if (!is_untold(pattern) && parts.count && parts.count < DEEPEST &&
      !(path_is_root(start) && strchr(parts.items[0], '*')))
    glob_below(reader, start, parts, 0, &found);
  SORT(found, strings_compare);
  EACH (path, found)
    if (!distinct.count || !string_equal(LAST(distinct), path))
      PUSH(reader->arena, distinct, path);
  return distinct;
}

Strings reader_glob_as_written(BuildReader *reader, const char *folder, const char *pattern) {
  Arena *arena = reader->arena;
  Strings found = reader_glob(reader, folder, pattern);
  size_t plain = strcspn(pattern, "*?[");
  const char *head = arena_strndup(arena, pattern, plain);
  head = arena_strndup(arena, head, (size_t)(path_name(head) - head));
  const char *base = path_join(arena, folder, head);
  EACH_REF (path, found)
    *path = pattern[plain] ? arena_printf(arena, "%s%s", head, path_relative(arena, base, *path)) : pattern;
  return found;
}

void reader_add_step(BuildReader *reader, Step step) {
  if (!reader_spend(reader, sizeof step + step.command.count * sizeof(Word)))
    return;
  map_add(reader->arena, &reader->outputs, hash_string(step.output));
  PUSH(reader->arena, reader->build.steps, step);
}

/* A line whose value is untold is left out, unless that is a string's: any text will do there. */
static const char *without_untold(Arena *arena, const char *text) {
  Strings lines = is_untold(text) ? strings_split(arena, text, "\n") : (Strings){0};
  EACH_REF (line, lines)
    if (is_untold(*line))
      *line = strchr(*line, '"') ? replace_all(arena, *line, UNTOLD, "unknown") : "";
  return lines.count ? strings_join(arena, lines, "\n") : text;
}

void reader_generate(BuildReader *reader, const char *path, const char *text) {
  if (!is_header(path) || is_untold(path))
    return;
  GeneratedFile file = {file_resolve(path), without_untold(reader->arena, text)};
  map_add(reader->arena, &reader->outputs, hash_string(path));
  EACH_REF (known, reader->build.generated)
    if (known->path == file.path) {
      *known = file;
      return;
    }
  PUSH(reader->arena, reader->build.generated, file);
}

bool may_turn_rdc_on(const char *text) {
  Arena scratch = {0};
  Strings words = strings_split(&scratch, fold_case(&scratch, text), " \t\r\n()[]\"',;:=<>\\");
  bool may = false;
  for (uint32_t i = 0; !may && i < words.count; i++) {
    const char *word = words.items[i], *value = i + 1 < words.count ? words.items[i + 1] : "";
    bool takes_value =
        is_word_in(word, "-rdc --relocatable-device-code generaterelocatabledevicecode rdc dlink") ||
        ends_with(word, "cuda_separable_compilation") || ends_with(word, "cuda_resolve_device_symbols");
    may = takes_value ? !is_word_in(value, "off false 0 no")
                      : is_word_in(word, "-dc --device-c -dlto -fgpu-rdc -dlink --device-link");
  }
  arena_release(&scratch);
  return may;
}

void reader_doubt(BuildReader *reader, const char *skipped_text) {
  static const char *const signs[] = {".cu",    ".o",  "link",    "LINK", "source",
                                      "SOURCE", "SRC", "RESOLVE", "OBJ"};
  reader->build.doubts_rdc |= may_turn_rdc_on(skipped_text);
  for (size_t i = 0; i < COUNT_OF(signs); i++)
    reader->build.doubts_links |= strstr(skipped_text, signs[i]) != NULL;
}

const char *environment_folder(const char *name) {
  const char *value = getenv(name);
  return value && path_is_absolute(value) && !string_equal(name, "PWD") && folder_exists(value) ? value
                                                                                                : NULL;
}

const char *machine_name(void) {
  static uv_utsname_t system;
  return uv_os_uname(&system) == 0 ? system.machine : UNTOLD;
}

const char *find_program(BuildReader *reader, const char *name) {
  Path toolkit = reader->project->toolkit.root;
  if (string_equal(path_name(name), "nvcc"))
    return path_join(reader->arena, toolkit ? toolkit : "/usr/local/cuda", "bin/nvcc");
  Strings folders = strings_split(reader->arena, getenv("PATH") ? getenv("PATH") : "", LIST_SEPARATOR);
  EACH (folder, folders)
    if (reader_spend(reader, DISK_COST) && file_exists(path_join(reader->arena, folder, name)))
      return path_join(reader->arena, folder, name);
  return NULL;
}

bool is_untold(const char *text) {
  return strchr(text, *UNTOLD) != NULL;
}

const Trail *trail_extend(Arena *arena, const Trail *before, const char *text, Provenance from,
                          const Trail *within) {
  if (!strchr(text, '-') || !from.source)
    return before;
  Trail *trail = NEW(arena, Trail);
  *trail = (Trail){{text, from}, within, before};
  return trail;
}

/* Quotes are gone from a word, so its value does not count. */
static bool holds_word(const char *text, const char *word) {
  size_t length = strcspn(word, "=");
  for (const char *at = text; (at = strchr(at, *word)); at++)
    if (strncmp(at, word, length) == 0 && strchr(" \t\n;,='\"", at[length]))
      return true;
  return false;
}

static Provenance trace(const Trail *trail, const char *word, Provenance otherwise) {
  const Trail *oldest = NULL;
  for (; trail; trail = trail->before)
    oldest = holds_word(trail->written.text, word) ? trail : oldest;
  return oldest ? trace(oldest->within, word, oldest->written.from) : otherwise;
}

void trail_add_words(Arena *arena, Words *words, Strings texts, const Trail *trail, Provenance otherwise) {
  EACH (text, texts)
    PUSH(arena, *words, (Word){text, *text == '-' ? trace(trail, text, otherwise) : otherwise});
}
