#include "analysis/extract/dialect/windows.h"

#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/parse/disk.h"
#include "analysis/source/directives.h"
#include "base/encoding.h"
#include "base/strings.h"

typedef struct {
  Respelling *respelling;
  Arena *arena;
  Paths folders; /* the unit's own, then the system's */
  uint32_t own_folders;
  Paths files;
  Strings own_names, foreign_names;
  Map seen;
  bool only_looks;
} Walk;

static void append(Arena *arena, Paths *paths, Paths more) {
  EACH (path, more)
    PUSH(arena, *paths, path);
}

static Walk walk_start(Arena *arena, const Job *job) {
  Walk walk = {.arena = arena};
  append(arena, &walk.folders, job->unit.quote_folders);
  append(arena, &walk.folders, job->unit.include_folders);
  append(arena, &walk.folders, job->unit.system_folders);
  append(arena, &walk.folders, job->unit.last_folders);
  walk.own_folders = walk.folders.count;
  if (!job->toolkit.include)
    PUSH(arena, walk.folders, path_intern(path_join(arena, job->resources, "embedded")));
  append(arena, &walk.folders, default_include_folders(arena, &job->toolkit));
  return walk;
}

typedef struct {
  const char *spelling; /* NULL if nothing was found */
  Path path;
  bool is_own, is_foreign;
} Found;

static Found find(const Walk *walk, const Job *job, Path includer, HeaderName header) {
  Arena *arena = walk->arena;
  uint32_t first = header.is_quoted ? 0 : 1 + job->unit.quote_folders.count;
  /* A name as it is written wins, wherever it is found. C++'s own headers are not in our folders. */
  for (int is_loose = 0;
       is_loose <= (!walk->only_looks && (header.is_quoted || *path_extension(header.name))); is_loose++)
    for (uint32_t i = first; i <= walk->folders.count; i++) {
      const char *folder = i ? walk->folders.items[i - 1] : path_folder(arena, includer);
      const char *spelling = is_loose ? file_spelling(arena, folder, header.name) : header.name;
      const char *path =
          !spelling || path_is_absolute(spelling) ? spelling : arena_printf(arena, "%s/%s", folder, spelling);
      if (path && (file_exists(path) || job_unsaved(job, path_intern(path_join(arena, "/", path))))) {
        Path real = file_resolve(path);
        bool is_foreign = i && walk->only_looks && is_inside_any(job->foreign_folders, real);
        /* A build may name the toolkit's folder with -I. */
        bool is_own =
            i <= walk->own_folders && !is_foreign && !(i && is_toolkit_folder(arena, &job->toolkit, folder));
        return (Found){spelling, real, is_own, is_foreign};
      }
    }
  return (Found){0};
}

static bool is_utf16(Path path) {
  Buffer bytes = {0};
  bool is_marked = file_read_bytes(path, &bytes, NULL) && marked_encoding(bytes.bytes, bytes.length);
  buffer_release(&bytes);
  return is_marked;
}

static void visit(Walk *walk, Path path) {
  if (map_add(walk->arena, &walk->seen, POINTER_KEY(path)))
    PUSH(walk->arena, walk->files, path);
}

static bool respell_file(Walk *walk, Path path) {
  const Job *job = &walk->respelling->job;
  size_t length;
  char *text = respelling_read(walk->respelling, path, &length);
  Hash before = hash_bytes(text, length);
  bool is_changed = past_byte_order_mark(text) != text && !job_unsaved(job, path) && is_utf16(path);
  Directives directives = directives_in(walk->arena, text, (uint32_t)length);
  EACH (directive, directives) {
    HeaderName header = token_is(directive.keyword, "include")
                            ? header_name_at(walk->arena, directive.keyword.text)
                            : (HeaderName){0};
    Found found = header.name ? find(walk, job, path, header) : (Found){0};
    if (found.is_foreign)
      strings_add(walk->arena, &walk->foreign_names, header.name);
    if (found.is_own) {
      PUSH(walk->arena, walk->own_names, header.name);
      visit(walk, found.path);
    }
    if (found.spelling && !string_equal(found.spelling, header.name) &&
        strlen(found.spelling) == strlen(header.name)) {
      memcpy(strpbrk(text + directive.keyword.end, "<\"") + 1, found.spelling, strlen(header.name));
      is_changed = true;
    }
  }
  if (is_changed && !walk->only_looks)
    respelling_keep(walk->respelling, path, (Bytes){text, length}, before);
  return is_changed;
}

bool respell_for_linux(Respelling *respelling, const Facts *failed) {
  Walk walk = walk_start(respelling->arena, &respelling->job);
  walk.respelling = respelling;
  visit(&walk, respelling->job.unit.path);
  EACH (header, respelling->job.unit.forced_includes)
    visit(&walk, header);
  if (failed)
    EACH (dependency, failed->dependencies)
      if (dependency.kind == DEPENDS_ON_PATH && file_exists(dependency.path) && is_utf16(dependency.path))
        visit(&walk, file_resolve(dependency.path));
  if (failed)
    EACH (file, failed->files)
      visit(&walk, file.path);
  bool is_changed = false;
  for (uint32_t i = 0; i < walk.files.count; i++)
    is_changed |= respell_file(&walk, walk.files.items[i]);
  return is_changed;
}

Paths own_files_by_text(Respelling *respelling) {
  const Job *job = &respelling->job;
  Walk walk = walk_start(respelling->arena, job);
  walk.respelling = respelling;
  walk.only_looks = true;
  walk.folders.count = walk.own_folders - job->unit.last_folders.count - job->unit.system_folders.count;
  visit(&walk, job->unit.path);
  EACH (header, job->unit.forced_includes)
    visit(&walk, header);
  for (uint32_t i = 0; i < walk.files.count; i++)
    respell_file(&walk, walk.files.items[i]);
  /* clang takes such a name for a prefix. */
  respelling->job.foreign_names = (Strings){0};
  EACH (name, walk.foreign_names) {
    bool is_ambiguous = false;
    EACH (own, walk.own_names)
      is_ambiguous |= starts_with(own, name) && !string_equal(own, name);
    if (!is_ambiguous)
      PUSH(walk.arena, respelling->job.foreign_names, name);
  }
  return walk.files;
}

bool is_written_for_windows(const Job *job, const Facts *failed) {
  Arena scratch = {0};
  Walk walk = walk_start(&scratch, job);
  bool is_so = false;
  EACH (problem, failed->problems) {
    Path includer = problem.span.path ? problem.span.path : job->unit.path;
    is_so = is_so || problem.kind == PROBLEM_ENCODING ||
            (problem.missing_include &&
             find(&walk, job, includer, (HeaderName){problem.missing_include, true}).path);
  }
  arena_release(&scratch);
  return is_so;
}
