#include "base/path.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/strings.h"

#include <strings.h>

Path path_intern(const char *resolved) {
  static Arena arena;
  static Map paths;
  Hash key = hash_string(resolved);
  Path path = map_get(&paths, key);
  if (!path) {
    path = arena_strdup(&arena, resolved);
    map_put(&arena, &paths, key, path);
  }
  return path;
}

static size_t append_parts(char *joined, size_t length, const char *path) {
  for (path += strspn(path, "/"); *path; path += strspn(path, "/")) {
    size_t part = strcspn(path, "/");
    if (part == 2 && starts_with(path, "..")) {
      const char *slash = memrchr(joined, '/', length);
      length = slash ? (size_t)(slash - joined) : 0;
    } else if (part != 1 || *path != '.') {
      joined[length++] = '/';
      memcpy(joined + length, path, part);
      length += part;
    }
    path += part;
  }
  return length;
}

char *path_join(Arena *arena, const char *folder, const char *path) {
  char *joined = arena_alloc(arena, strlen(folder) + strlen(path) + 3);
  size_t length = append_parts(joined, *path == '/' ? 0 : append_parts(joined, 0, folder), path);
  if (!length)
    joined[length++] = '/';
  joined[length] = '\0';
  return joined;
}

char *path_folder(Arena *arena, const char *path) {
  size_t length = (size_t)(path_name(path) - path);
  return arena_strndup(arena, path, length > 1 ? length - 1 : length);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
  const char *dot = strrchr(path_name(path), '.');
  return dot ? dot : "";
}

bool has_extension(const char *path, const char *extensions) {
  const char *extension = path_extension(path);
  size_t length = strlen(extension);
  for (const char *at = extensions; length && (at = strchr(at, '.')); at++)
    if (strcspn(at, " ") == length && strncasecmp(at, extension, length) == 0)
      return true;
  return false;
}

char *path_stem(Arena *arena, const char *path) {
  const char *name = path_name(path);
  return arena_strndup(arena, name, strlen(name) - strlen(path_extension(name)));
}

const char *path_inside(const char *folder, const char *path) {
  const char *rest = after_prefix(path, folder);
  if (!rest || !*rest || ends_with(folder, "/"))
    return rest;
  return *rest == '/' ? rest + 1 : NULL;
}

const char *path_display(const char *root, const char *path) {
  const char *inside = path_inside(root, path);
  return inside ? inside : path;
}

static size_t shared_folders_length(const char *a, const char *b) {
  size_t shared = 0;
  for (size_t i = 0; a[i] && a[i] == b[i]; i++)
    if (a[i] == '/')
      shared = i + 1;
  return shared;
}

static int count_folders(const char *path) {
  int count = 0;
  for (; *path; path++)
    count += *path == '/';
  return count;
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
  const char *from = ends_with(folder, "/") ? folder : arena_printf(arena, "%s/", folder);
  size_t shared = shared_folders_length(from, path);
  Buffer relative = {0};
  for (int up = count_folders(from + shared); up > 0; up--)
    buffer_puts(&relative, "../");
  buffer_puts(&relative, path + shared);
  return buffer_finish(&relative, arena);
}

int path_distance(const char *a, const char *b) {
  size_t shared = shared_folders_length(a, b);
  return count_folders(a + shared) + count_folders(b + shared);
}
