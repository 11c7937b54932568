#include "analysis/project/project.h"

#include "analysis/project/patterns.h"
#include "base/file.h"
#include "base/strings.h"

bool project_contains(const Project *project, Path path) {
  EACH (target, project->linked)
    if (path_inside(target, path))
      return true;
  return path_inside(project->root, path) != NULL;
}

bool project_path_matches(const Project *project, Path path, Strings patterns) {
  bool matches = false;
  EACH (pattern, patterns)
    if ((*pattern == '!') == matches && path_matches(project->root, path, pattern + matches))
      matches = !matches;
  return matches;
}

bool project_excludes(const Project *project, Path path) {
  return project_path_matches(project, path, project->settings.exclude);
}

bool project_may_include_below(const Project *project, Path folder) {
  const char *inside = path_inside(project->root, folder);
  EACH (pattern, project->settings.exclude)
    if (*pattern == '!' && inside &&
        (!is_anchored(pattern + 1) || strpbrk(pattern, "*?[") ||
         starts_with(pattern + strspn(pattern, "!./"), inside)))
      return true;
  return false;
}

bool project_read(const Project *project, Path path, Buffer *text) {
  const Text *edited = project->sources->find_edited(project->sources, path);
  if (edited)
    buffer_append(text, edited->bytes, edited->length);
  return edited || file_read(path, text, NULL);
}

bool project_has_file(const Project *project, const char *path) {
  return file_info(path).kind != FILE_MISSING ||
         project->sources->find_edited(project->sources, path_intern(path));
}

bool is_toolkit_known(const Project *project, const Unit *unit) {
  bool is_known = project->knows_toolkit;
  EACH (architecture, unit->architectures)
    is_known &=
        unit->are_architectures_open || toolkit_supports(project->toolkit.version, architecture.number);
  return is_known;
}
