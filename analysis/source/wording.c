#include "analysis/source/wording.h"

#include "base/strings.h"

#include <inttypes.h>

char *count_text(Arena *arena, int64_t count, const char *one, const char *many) {
  return arena_printf(arena, "%" PRId64 " %s", count, count == 1 ? one : many);
}

char *bytes_text(Arena *arena, int64_t bytes) {
  return bytes < 0 ? arena_strdup(arena, "unknown size") : count_text(arena, bytes, "byte", "bytes");
}

char *kibibytes_text(Arena *arena, int64_t bytes) {
  int64_t tenths = bytes / 1024 * 10 + (bytes % 1024 * 10 + 1023) / 1024;
  return tenths % 10 ? arena_printf(arena, "%" PRId64 ".%" PRId64 " KiB", tenths / 10, tenths % 10)
                     : arena_printf(arena, "%" PRId64 " KiB", tenths / 10);
}

char *some_of(Arena *arena, Strings names, uint32_t limit) {
  if (names.count < 2)
    return strings_join(arena, names, "");
  bool is_cut = names.count > limit + 1;
  const char *last = is_cut ? arena_printf(arena, "%u more", names.count - limit) : LAST(names);
  names.count = is_cut ? limit : names.count - 1;
  return arena_printf(arena, "%s and %s", strings_join(arena, names, ", "), last);
}

/* Before the first `[` or the end of the innermost `(*`, outside template arguments. */
static size_t place_of_name(const char *type_name) {
  int depth = 0;
  bool in_declarator = false;
  size_t at = 0;
  for (; type_name[at]; at++) {
    char next = type_name[at];
    depth += (next == '<') - (next == '>');
    if (depth)
      continue;
    if (next == '[' || (next == ')' && in_declarator))
      break;
    in_declarator |= at && (next == '*' || next == '&') && memchr(type_name, '(', at) &&
                     (type_name[at - 1] == '(' || type_name[at - 1] == ':');
  }
  return at;
}

char *declarator_text(Arena *arena, const char *type_name, const char *name) {
  size_t place = place_of_name(type_name);
  bool needs_space = *name && place && !strchr("*& ", type_name[place - 1]);
  return arena_printf(arena, "%.*s%s%s%s", (int)place, type_name, needs_space ? " " : "", name,
                      type_name + place);
}

bool name_matches(const char *qualified_name, const char *name) {
  if (starts_with(name, "::"))
    return strcmp(qualified_name, name + 2) == 0;
  if (!ends_with(qualified_name, name))
    return false;
  size_t before = strlen(qualified_name) - strlen(name);
  return before == 0 || qualified_name[before - 1] == ':';
}
