#include "base/path.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/platform.h"
#include "base/strings.h"

#include <ctype.h>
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

static bool is_separator(char letter) {
  return letter && strchr(PATH_SEPARATORS, letter);
}

size_t path_root_length(const char *path) {
  if (IS_WINDOWS && isalpha((unsigned char)*path) && path[1] == ':' && (!path[2] || is_separator(path[2])))
    return path[2] ? strlen("C:/") : strlen("C:");
  if (!IS_WINDOWS || !is_separator(*path) || !is_separator(path[1]) || !path[2] || is_separator(path[2]))
    return is_separator(*path);
  size_t length = strlen("//");
  for (int part = 0; part < 2; part++) {
    length += strcspn(path + length, PATH_SEPARATORS);
    length += path[length] != '\0';
  }
  return length;
}

bool path_is_absolute(const char *path) {
  return path_root_length(path) != 0;
}

bool path_is_root(const char *path) {
  return *path && !path[path_root_length(path)];
}

/* With no separator at its end. */
static size_t copy_root(char *joined, const char *path) {
  size_t length = path_root_length(path);
  for (size_t i = 0; i < length; i++)
    joined[i] = (char)(is_separator(path[i]) ? '/' : i ? path[i] : toupper((unsigned char)*path));
  return length - (length && joined[length - 1] == '/');
}

static size_t append_parts(char *joined, size_t root, size_t length, const char *path) {
  path += path_root_length(path);
  while (*(path += strspn(path, PATH_SEPARATORS))) {
    size_t part = strcspn(path, PATH_SEPARATORS);
    if (part == 2 && starts_with(path, "..")) {
      const char *slash = memrchr(joined + root, '/', length - root);
      length = slash ? (size_t)(slash - joined) : root;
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
  bool is_absolute = path_is_absolute(path);
  size_t root = copy_root(joined, is_absolute ? path : folder);
  size_t length =
      append_parts(joined, root, is_absolute ? root : append_parts(joined, root, root, folder), path);
  if (length == root)
    joined[length++] = '/';
  joined[length] = '\0';
  return joined;
}

char *path_folder(Arena *arena, const char *path) {
  size_t length = (size_t)(path_name(path) - path), root = path_root_length(path);
  return arena_strndup(arena, path, length > root ? length - 1 : root);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  return IS_WINDOWS && strchr(name, '\\') ? strrchr(name, '\\') + 1 : name;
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
  if (shared < path_root_length(path) && path_is_absolute(folder))
    return arena_strdup(arena, path); /* on another drive */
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
