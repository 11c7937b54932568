#include "server/engine/project_watch.h"

#include "analysis/project/walk.h"
#include "analysis/source/directives.h"
#include "base/disk_state.h"
#include "base/strings.h"

typedef struct {
  const char *path;
  Path real;
  FileKind kind;
  Hash stamp, contents;
  bool is_recent, was_read, has_twins;
} Watched;

static bool is_source(const char *path) {
  return is_cuda_source(path) || is_host_source(path) || is_header(path);
}

/* An editor's swap files and a build's objects do not count. */
static Hash listing_of(const char *folder) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  Hash listing = 0;
  EACH (entry, entries)
    if (*entry.name != '.' && (entry.kind == FILE_FOLDER || is_project_file(entry.name)))
      listing = hash_combine(listing, hash_string(entry.name) + entry.is_link);
  arena_release(&scratch);
  return listing;
}

static void look_at(Watched *place, FileInfo info) {
  place->real = file_resolve(place->path);
  place->kind = info.kind;
  place->has_twins = info.kind == FILE_REGULAR && info.names > 1;
  place->stamp = info.stamp;
  place->is_recent = file_is_recent(info);
  /* Of two databases the newer wins, though only one is read. */
  if (info.kind == FILE_REGULAR)
    place->contents = hash_combine(place->was_read ? file_hash(place->path) : 0,
                                   is_source(place->path) ? 0 : (uint64_t)info.modified);
  else
    place->contents = info.kind == FILE_FOLDER && place->was_read ? listing_of(place->path) : 0;
}

static void observe(void *owner, const char *path, Look look) {
  ProjectWatch *watch = owner;
  Watched *place = map_get(&watch->places, hash_string(path));
  if (place && (place->was_read || look == LOOK_AT_PATH))
    return;
  if (!place) {
    map_put(&watch->arena, &watch->places, hash_string(path), place = NEW(&watch->arena, Watched));
    place->path = arena_strdup(&watch->arena, path);
  }
  place->was_read = look == LOOK_AT_CONTENTS;
  look_at(place, file_info(path));
}

void project_watch_begin(ProjectWatch *watch) {
  arena_release(&watch->arena);
  *watch = (ProjectWatch){0};
  file_set_observer(observe, watch);
}

void project_watch_end(ProjectWatch *watch, const Project *project) {
  file_set_observer(NULL, NULL);
  if (!project)
    return;
  /* These may have been read from memory. */
  EACH (path, project->build_files)
    observe(watch, path, LOOK_AT_CONTENTS);
  EACH (path, project->inputs)
    observe(watch, path, LOOK_AT_CONTENTS);
  EACH (path, project->files)
    map_add(&watch->arena, &watch->names, name_key(&watch->arena, path_name(path)));
}

bool project_watch_poll(ProjectWatch *watch, bool for_guesses) {
  bool has_changed = false;
  MAP_EACH (entry, &watch->places) {
    Watched *place = entry->value, before = *place;
    FileInfo info = file_info(place->path);
    if (info.stamp == place->stamp && !place->is_recent)
      continue;
    look_at(place, info);
    bool text_counts = for_guesses || info.kind != FILE_REGULAR || !is_source(place->path);
    has_changed |= place->real != before.real || place->kind != before.kind ||
                   place->has_twins != before.has_twins ||
                   (text_counts && place->contents != before.contents);
  }
  return has_changed;
}

Hash project_watch_includes(const ProjectWatch *watch, const Text *text) {
  Arena scratch = {0};
  Directives directives = directives_in(&scratch, text->bytes, text->length);
  Hash includes = 0;
  EACH (directive, directives) {
    const char *line = text_slice(&scratch, text, directive.keyword.end, directive.end);
    Strings parts =
        token_is(directive.keyword, "include") ? strings_split(&scratch, line, "\"<>/\\") : (Strings){0};
    if (parts.count && map_get(&watch->names, name_key(&scratch, LAST(parts))))
      includes = hash_combine(includes, hash_string(line));
  }
  arena_release(&scratch);
  return includes;
}
