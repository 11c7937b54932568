#include "server/engine/cache.h"

#include "base/file.h"
#include "base/sealed.h"
#include "base/strings.h"
#include "server/engine/installation.h"
#include "server/engine/limits.h"

#include <inttypes.h>
#include <uv.h>

static Hash hash_folder(Arena *arena, const char *folder, Hash hash) {
  FolderEntries entries = folder_list(arena, folder);
  EACH (entry, entries) {
    const char *path = path_join(arena, folder, entry.name);
    hash = entry.kind == FILE_FOLDER ? hash_folder(arena, path, hash) : hash_combine(hash, file_hash(path));
  }
  return hash;
}

static Hash extractor_identity(Arena *arena) {
  Hash identity = hash_folder(arena, resource_folder(), file_hash(worker_program()));
  identity = hash_combine(identity, file_info(CUDALENS_LIBCLANG).size);
  return hash_combine(hash_combine(identity, hash_string(getenv("CPATH"))),
                      hash_string(getenv("CPLUS_INCLUDE_PATH")));
}

static Path create_private_folder(Arena *arena) {
  const char *parent = getenv("TMPDIR");
  uv_fs_t request;
  const char *pattern = path_join(arena, parent && *parent ? parent : "/tmp", "cudalens-XXXXXX");
  Path folder = uv_fs_mkdtemp(NULL, &request, pattern, NULL) == 0 ? file_resolve(request.path) : NULL;
  uv_fs_req_cleanup(&request);
  return folder;
}

Cache cache_open(Path folder) {
  if (getenv("CUDALENS_PLAIN_PARSE"))
    return (Cache){.is_private = true};
  Arena scratch = {0};
  /* A folder of our own, so that trimming never meets a user's file. */
  Cache cache = {.folder = folder ? path_intern(path_join(&scratch, folder, "cudalens-v1")) : NULL};
  if (cache.folder && folder_create(cache.folder, NULL))
    cache.identity = extractor_identity(&scratch);
  else
    cache = (Cache){.folder = create_private_folder(&scratch), .is_private = true};
  arena_release(&scratch);
  return cache;
}

static const char *entry_path(Arena *arena, const Cache *cache, const Project *project, const Unit *unit) {
  Hash key =
      hash_combine(hash_combine(cache->identity, unit_hash(unit, project->root)), project->toolkit.version);
  key = hash_combine(key, hash_string(project->toolkit.include));
  return arena_printf(arena, "%s/%016" PRIx64 ".facts", cache->folder, key);
}

Facts *cache_load(const Cache *cache, const Project *project, const Unit *unit) {
  Arena scratch = {0};
  Buffer encoded = {0};
  bool is_found = !cache->is_private && sealed_read(entry_path(&scratch, cache, project, unit), &encoded);
  Facts *facts = is_found ? facts_decode(encoded.bytes, encoded.length, project->root) : NULL;
  buffer_release(&encoded);
  arena_release(&scratch);
  return facts;
}

void cache_store(const Cache *cache, const Project *project, const Unit *unit, Bytes encoded) {
  if (cache->is_private)
    return;
  Arena scratch = {0};
  Buffer contents = {0};
  buffer_append(&contents, encoded.bytes, encoded.length);
  sealed_write(entry_path(&scratch, cache, project, unit), &contents);
  buffer_release(&contents);
  arena_release(&scratch);
}

typedef struct {
  const char *path;
  FileInfo info;
} Stored;

/* Precompiled headers take nearly all the room and are the quickest to rebuild, so they go first. */
static int most_expendable_first(const void *left, const void *right) {
  const Stored *a = left, *b = right;
  int order = ORDER(ends_with(a->path, ".facts"), ends_with(b->path, ".facts"));
  return order ? order : ORDER(a->info.modified, b->info.modified);
}

static void trim_to(const Cache *cache, uint64_t most_bytes) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, cache->folder);
  LIST(Stored) files = {0};
  uint64_t total = 0;
  EACH (entry, entries) {
    const char *path = path_join(&scratch, cache->folder, entry.name);
    PUSH(&scratch, files, (Stored){path, file_info(path)});
    total += LAST(files).info.size;
  }
  SORT(files, most_expendable_first);
  EACH (file, files)
    if (total > most_bytes || !most_bytes) {
      file_remove(file.path);
      total -= file.info.size;
    }
  arena_release(&scratch);
}

void cache_trim(const Cache *cache) {
  if (cache->folder)
    trim_to(cache, cache_megabytes() << 20);
}

void cache_close(const Cache *cache) {
  if (!cache->is_private || !cache->folder)
    return;
  trim_to(cache, 0);
  uv_fs_t request;
  uv_fs_rmdir(NULL, &request, cache->folder, NULL);
  uv_fs_req_cleanup(&request);
}
