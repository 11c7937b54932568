#include "server/engine/cache.h"

#include "analysis/project/system_headers.h"
#include "base/file.h"
#include "base/sealed.h"
#include "base/strings.h"
#include "base/temporary.h"
#include "server/engine/installation.h"
#include "server/engine/limits.h"

#include <inttypes.h>

static Hash hash_folder(Arena *arena, const char *folder, Hash hash) {
  FolderEntries entries = folder_list(arena, folder);
  EACH (entry, entries) {
    const char *path = path_join(arena, folder, entry.name);
    hash = entry.kind == FILE_FOLDER ? hash_folder(arena, path, hash) : hash_combine(hash, file_hash(path));
  }
  return hash;
}

/* Facts hold places in our own headers, so an installation that has moved starts afresh. */
static Hash extractor_identity(Arena *arena, Path folder) {
  Hash place = hash_string(bundled_headers() ? bundled_headers() : resource_folder());
  return hash_combine(hash_folder(arena, resource_folder(), hash_combine(file_hash(worker_program()), place)),
                      libclang_build(folder));
}

static void use_private_folder(Cache *cache) {
  cache->headers_folder = cache->private_folder = temporary_folder_create();
}

Cache cache_open(Path folder) {
  Cache cache = {0};
  if (getenv("CUDALENS_PLAIN_PARSE"))
    return cache;
  Arena scratch = {0};
  /* A folder of our own, so that trimming never meets a user's file. */
  folder = folder ? path_intern(path_join(&scratch, folder, "cudalens-v1")) : NULL;
  if (folder && folder_create(folder, NULL))
    cache =
        (Cache){.folder = folder, .headers_folder = folder, .identity = extractor_identity(&scratch, folder)};
  if (!cache.folder || !file_is_writable(cache.folder))
    use_private_folder(&cache);
  arena_release(&scratch);
  return cache;
}

/* What a process that died while writing has left. */
static void remove_unfinished(Path folder, int64_t older_than) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  EACH (entry, entries) {
    const char *path = path_join(&scratch, folder, entry.name);
    if (!has_extension(path, ".facts .runs .map .pch .preamble .sets .libclang") &&
        file_info(path).modified < older_than)
      file_remove(path);
  }
  arena_release(&scratch);
}

void cache_give_up_headers(Cache *cache, Path headers_folder) {
  remove_unfinished(headers_folder, INT64_MAX);
  if (headers_folder != cache->headers_folder)
    return;
  if (cache->private_folder)
    cache->headers_folder = NULL;
  else
    use_private_folder(cache);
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
  bool is_found = cache->folder && sealed_read(entry_path(&scratch, cache, project, unit), &encoded);
  Facts *facts = is_found ? facts_decode(encoded.bytes, encoded.length, project->root) : NULL;
  buffer_release(&encoded);
  arena_release(&scratch);
  return facts;
}

void cache_store(const Cache *cache, const Project *project, const Unit *unit, Bytes encoded) {
  if (!cache->folder)
    return;
  Arena scratch = {0};
  Buffer contents = {0};
  buffer_append(&contents, encoded.bytes, encoded.length);
  sealed_write(entry_path(&scratch, cache, project, unit), &contents);
  buffer_release(&contents);
  arena_release(&scratch);
}

static const char *runs_path(Arena *arena, const Cache *cache, Hash name) {
  return arena_printf(arena, "%s/%016" PRIx64 ".runs", cache->folder, hash_combine(cache->identity, name));
}

Hash cache_load_runs(const Cache *cache, Hash name, Buffer *runs) {
  Arena scratch = {0};
  Hash key = 0;
  if (cache->folder && sealed_read(runs_path(&scratch, cache, name), runs) && runs->length >= sizeof key)
    memcpy(&key, runs->bytes + (runs->length -= sizeof key), sizeof key);
  else
    runs->length = 0;
  arena_release(&scratch);
  return key;
}

void cache_store_runs(const Cache *cache, Hash name, Hash key, Bytes runs) {
  Arena scratch = {0};
  Buffer contents = {0};
  buffer_append(&contents, runs.bytes, runs.length);
  buffer_append(&contents, (const char *)&key, sizeof key);
  if (cache->folder)
    sealed_write(runs_path(&scratch, cache, name), &contents);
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
  int order = ORDER(has_extension(a->path, ".facts .runs"), has_extension(b->path, ".facts .runs"));
  return order ? order : ORDER(a->info.changed, b->info.changed);
}

static void trim_to(Path folder, uint64_t most_bytes) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  LIST(Stored) files = {0};
  uint64_t total = 0;
  EACH (entry, entries) {
    const char *path = path_join(&scratch, folder, entry.name);
    PUSH(&scratch, files, (Stored){path, file_info(path)});
    total += LAST(files).info.size;
  }
  SORT(files, most_expendable_first);
  EACH (file, files)
    if (total > most_bytes) {
      file_remove(file.path);
      total -= file.info.size;
    }
  arena_release(&scratch);
}

void cache_trim(const Cache *cache) {
  const int64_t hour = INT64_C(3600) * 1000 * 1000 * 1000;
  if (cache->folder) {
    remove_unfinished(cache->folder, file_clock() - hour);
    trim_to(cache->folder, cache_megabytes() << 20);
  }
  if (cache->private_folder)
    trim_to(cache->private_folder, cache_megabytes() << 20);
}

void cache_close(const Cache *cache) {
  if (cache->private_folder)
    temporary_folder_remove(cache->private_folder);
}
