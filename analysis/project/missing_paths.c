#include "analysis/project/missing_paths.h"

#include "analysis/project/patterns.h"
#include "base/file.h"
#include "base/strings.h"

static void warn(Project *project, const char *key, const char *path) {
  Arena *arena = &project->arena;
  strings_add(arena, &project->warnings,
              arena_printf(arena, "the setting \"%s\" names \"%s\", which does not exist", key, path));
}

static bool is_missing(const Project *project, const char *name) {
  return file_info(file_find(project->root, name)).kind == FILE_MISSING;
}

/* What comes before the first wildcard must be there. */
static bool has_missing_start(Project *project, const char *pattern) {
  pattern += strspn(pattern, "!/\\");
  size_t length = strcspn(pattern, "*?[");
  while (pattern[length] && length && !strchr("/\\", pattern[length]))
    length--;
  return length && is_missing(project, arena_strndup(&project->arena, pattern, length));
}

static bool matches_a_file(const Project *project, const char *pattern) {
  EACH (path, project->files)
    if (path_matches(project->root, path, pattern))
      return true;
  return false;
}

void warn_of_missing_paths(Project *project) {
  EACH (folder, project->settings.include)
    if (is_missing(project, folder))
      warn(project, "include", folder);
  /* A bare name, such as "build", stands for whatever is called so, now or later. */
  EACH (pattern, project->settings.exclude)
    if (is_anchored(pattern) && has_missing_start(project, pattern))
      warn(project, "exclude", pattern);
  EACH (program, project->settings.programs)
    EACH (pattern, program.patterns)
      if (has_missing_start(project, pattern) && !matches_a_file(project, pattern))
        warn(project, "programs", pattern);
}
