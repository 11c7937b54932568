#include "analysis/project/patterns.h"

#include "base/file.h"
#include "base/strings.h"

#include <fnmatch.h>

typedef struct {
  Arena arena;
  const char *root;
  Strings path, pattern;
} Match;

static bool part_matches(Match *match, uint32_t at, const char *part) {
  const char *name = match->path.items[at];
  if (strpbrk(part, "*?[\\"))
    return fnmatch(part, name, FNM_CASEFOLD) == 0;
  if (string_equal(part, name) || !equal_in_any_case(part, name))
    return string_equal(part, name);
  const char *folder = strings_join(&match->arena, (Strings){.items = match->path.items, .count = at}, "/");
  return file_info(arena_printf(&match->arena, "%s/%s/%s", match->root, folder, part)).kind == FILE_MISSING;
}

static bool parts_match(Match *match, uint32_t at, uint32_t next) {
  if (next == match->pattern.count)
    return true;
  if (at == match->path.count)
    return false;
  const char *part = match->pattern.items[next];
  if (string_equal(part, "."))
    return parts_match(match, at, next + 1);
  if (string_equal(part, "**"))
    return parts_match(match, at, next + 1) || parts_match(match, at + 1, next);
  return part_matches(match, at, part) && parts_match(match, at + 1, next + 1);
}

/* A backslash still escapes what a file's name is likelier to hold than to start with. */
static bool is_separator(const char *at) {
  return *at == '/' || (*at == '\\' && (!at[1] || !strchr("[]!# ", at[1])));
}

bool is_anchored(const char *pattern) {
  for (; *pattern && pattern[1]; pattern++)
    if (is_separator(pattern))
      return true;
  return false;
}

bool path_matches(const char *root, const char *path, const char *pattern) {
  const char *inside = path_inside(root, path);
  if (!inside || !*pattern)
    return false;
  Match match = {.root = root};
  char *spelled = arena_printf(&match.arena, "%s%s", is_anchored(pattern) ? "" : "**/", pattern);
  for (char *at = spelled; *at; at++)
    if (is_separator(at))
      *at = '/';
  match.path = strings_split(&match.arena, inside, "/");
  match.pattern = strings_split(&match.arena, spelled, "/");
  bool matches = parts_match(&match, 0, 0);
  arena_release(&match.arena);
  return matches;
}

bool name_fits(const char *name, const char *pattern) {
  return fnmatch(pattern, name, 0) == 0;
}

void add_folders_matching(Arena *arena, const char *start, const char *pattern, Paths *folders) {
  const char *star = strchr(pattern, '*');
  if (!star) {
    const char *folder = path_join(arena, start, pattern);
    if (folder_exists(folder))
      paths_add(arena, folders, file_resolve(folder));
    return;
  }
  const char *head = arena_strndup(arena, pattern, (size_t)(star - pattern) + strcspn(star, "/"));
  const char *folder = path_join(arena, start, path_folder(arena, head)), *rest = pattern + strlen(head);
  FolderEntries entries = folder_list(arena, folder);
  EACH (entry, entries)
    if (entry.kind == FILE_FOLDER && name_fits(entry.name, path_name(head)))
      add_folders_matching(arena, path_join(arena, folder, entry.name), rest + (*rest == '/'), folders);
}
