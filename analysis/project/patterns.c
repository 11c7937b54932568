#include "analysis/project/patterns.h"

#include "base/strings.h"

#include <fnmatch.h>

static bool parts_match(Strings path, uint32_t at, Strings pattern, uint32_t next) {
  if (next == pattern.count)
    return true;
  if (at == path.count)
    return false;
  if (string_equal(pattern.items[next], "."))
    return parts_match(path, at, pattern, next + 1);
  if (string_equal(pattern.items[next], "**"))
    return parts_match(path, at, pattern, next + 1) || parts_match(path, at + 1, pattern, next);
  return fnmatch(pattern.items[next], path.items[at], 0) == 0 && parts_match(path, at + 1, pattern, next + 1);
}

bool path_matches(const char *path, const char *pattern) {
  Arena scratch = {0};
  const char *slash = strchr(pattern, '/');
  bool is_anchored = slash && slash[1];
  Strings parts =
      strings_split(&scratch, is_anchored ? pattern : arena_printf(&scratch, "**/%s", pattern), "/");
  bool matches = *pattern && parts_match(strings_split(&scratch, path, "/"), 0, parts, 0);
  arena_release(&scratch);
  return matches;
}
