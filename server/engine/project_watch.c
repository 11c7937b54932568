#include "server/engine/project_watch.h"

#include "analysis/project/walk.h"
#include "base/file.h"

static Hash listing_of(Path folder) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  Hash listing = 1;
  EACH (entry, entries)
    if (*entry.name != '.' && (entry.kind == FILE_FOLDER || is_project_file(entry.name)))
      listing = hash_combine(listing, hash_string(entry.name));
  arena_release(&scratch);
  return listing;
}

static void watch_all(ProjectWatch *watch, Paths paths) {
  EACH (path, paths) {
    FileInfo info = file_info(path);
    PUSH(&watch->arena, watch->places,
         (Watched){path, info.stamp, info.kind == FILE_FOLDER ? listing_of(path) : 0});
  }
}

void project_watch_start(ProjectWatch *watch, const Project *project) {
  arena_release(&watch->arena);
  *watch = (ProjectWatch){0};
  watch_all(watch, project->inputs);
  watch_all(watch, project->build_files);
  watch_all(watch, project->folders);
}

bool project_watch_poll(ProjectWatch *watch) {
  bool has_changed = false;
  EACH_REF (place, watch->places) {
    FileInfo info = file_info(place->path);
    if (info.stamp == place->stamp)
      continue;
    Hash listing = info.kind == FILE_FOLDER ? listing_of(place->path) : 0;
    has_changed |= !listing || listing != place->listing;
    *place = (Watched){place->path, info.stamp, listing};
  }
  return has_changed;
}
