#include "protocol/lsp/uri.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/strings.h"

#include <ctype.h>
#include <strings.h>

const char *uri_to_path(Arena *arena, const char *uri) {
  if (!uri || strncasecmp(uri, "file:", strlen("file:")) != 0)
    return NULL;
  const char *at = uri + strlen("file:");
  bool names_server = IS_WINDOWS && starts_with(at, "//") && at[2] != '/' && !starts_with(at, "//localhost/");
  if (starts_with(at, "//") && !names_server)
    at += strlen(starts_with(at, "//localhost/") ? "//localhost" : "//");
  if (*at != '/')
    return NULL;
  char *path = arena_alloc(arena, strlen(at) + 1);
  for (char *end = path; *at; end++) {
    bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
    *end = is_escape ? (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at;
    if (!*end)
      return NULL;
    at += is_escape ? 3 : 1;
  }
  bool names_drive = path[1] != '/' && path_is_absolute(path + 1);
  return path_join(arena, "/", path + names_drive);
}

const char *uri_from_path(Arena *arena, const char *path) {
  Buffer uri = {0};
  size_t root = path_root_length(path);
  if (root && *path != '/') {
    buffer_printf(&uri, "file:///%.2s", path);
    path += strlen("C:");
  } else {
    buffer_puts(&uri, root > 1 ? "file:" : "file://");
  }
  for (; *path; path++)
    if (isalnum((unsigned char)*path) || strchr("/-._~", *path))
      buffer_putc(&uri, *path);
    else
      buffer_printf(&uri, "%%%02X", (unsigned char)*path);
  return buffer_finish(&uri, arena);
}

bool uri_equal(const char *a, const char *b) {
  if (string_equal(a, b))
    return true;
  Arena scratch = {0};
  const char *path = uri_to_path(&scratch, a);
  bool is_equal = path && string_equal(path, uri_to_path(&scratch, b));
  arena_release(&scratch);
  return is_equal;
}
