#include "analysis/extract/parse/disk.h"

#include "analysis/project/system_headers.h"
#include "base/map.h"
#include "base/strings.h"

static struct {
  Arena arena;
  Map headers, folders, libraries;
} known;

HeaderName header_name_at(Arena *arena, const char *text) {
  const char *opener = strpbrk(text, "<\"\r\n");
  if (!opener || strchr("\r\n", *opener))
    return (HeaderName){0};
  return (HeaderName){arena_strndup(arena, opener + 1, strcspn(opener + 1, "\">\r\n")), *opener == '"'};
}

/* What may change again unnoticed is not kept. */
static void *remember(Arena **arena, Map *map, Hash key, FileInfo info, size_t size) {
  *arena = file_is_recent(info) ? *arena : &known.arena;
  void *value = arena_alloc(*arena, size);
  if (*arena == &known.arena)
    map_put(*arena, map, key, value);
  return value;
}

const KnownHeader *known_header(Arena *scratch, Path path, FileInfo info) {
  Hash key = hash_combine(info.stamp, POINTER_KEY(path));
  KnownHeader *header = map_get(&known.headers, key);
  if (header)
    return header;
  Arena *arena = scratch;
  header = remember(&arena, &known.headers, key, info, sizeof *header);
  Buffer text = {0};
  if (file_read(path, &text, NULL)) {
    header->hash = hash_bytes(text.bytes, text.length);
    for (const char *at = text.bytes; (at = strstr(at, "__has_include")); at++) {
      HeaderName probe = header_name_at(arena, at);
      if (probe.name)
        PUSH(arena, header->probes, probe.name);
    }
  }
  buffer_release(&text);
  return header;
}

const KnownFolder *known_folder(Arena *scratch, Path path) {
  FileInfo info = file_info(path);
  Hash key = hash_combine(info.stamp, POINTER_KEY(path));
  KnownFolder *folder = map_get(&known.folders, key);
  if (folder)
    return folder;
  Arena *arena = scratch;
  folder = remember(&arena, &known.folders, key, info, sizeof *folder);
  folder->names = folder_names(arena, path);
  EACH (each, folder->names)
    map_add(arena, &folder->keys, each.key);
  return folder;
}

Hash known_library_state(Path folder) {
  Hash *state = map_get(&known.libraries, POINTER_KEY(folder));
  if (!state) {
    map_put(&known.arena, &known.libraries, POINTER_KEY(folder), state = NEW(&known.arena, Hash));
    *state = folder_state(folder);
  }
  return *state;
}

void forget_disk(void) {
  arena_release(&known.arena);
  known = (__typeof__(known)){0};
}

bool is_installed_folder(Path folder) {
  Paths installed = installed_include_folders();
  EACH (each, installed)
    if (string_equal(each, folder))
      return true;
  return false;
}

Paths default_include_folders(Arena *arena, const Toolkit *toolkit) {
  Paths folders = {0}, installed = installed_include_folders();
  if (toolkit->include) {
    PUSH(arena, folders, toolkit->include);
    PUSH(arena, folders, path_intern(path_join(arena, toolkit->include, "cccl")));
    EACH (folder, toolkit->more)
      PUSH(arena, folders, folder);
  }
  EACH (folder, installed)
    PUSH(arena, folders, path_intern(folder));
  return folders;
}

Paths library_folders_of(Arena *arena, Path header) {
  Paths folders = {0};
  const char *versions = strstr(header, "/c++/");
  PUSH(arena, folders, path_intern(path_folder(arena, header)));
  if (versions)
    PUSH(arena, folders,
         path_intern(arena_strndup(arena, header, (size_t)(versions - header) + strlen("/c++"))));
  return folders;
}
