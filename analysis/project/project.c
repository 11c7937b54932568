#include "analysis/project/project.h"

#include "analysis/project/database.h"
#include "analysis/project/json_file.h"
#include "base/file.h"
#include "base/strings.h"

#include <fnmatch.h>

static Path nearest_with(Arena *arena, const char *folder, const char *name) {
  for (;; folder = path_folder(arena, folder)) {
    if (file_info(path_join(arena, folder, name)).kind != FILE_MISSING)
      return path_intern(folder);
    if (string_equal(folder, "/"))
      return NULL;
  }
}

Path project_find_root(Path path, Path current_folder) {
  static const char *const markers[] = {SETTINGS_FILE, "compile_commands.json", ".git"};
  Arena scratch = {0};
  Path folder = folder_exists(path) ? path : path_intern(path_folder(&scratch, path));
  Path root = NULL;
  for (size_t i = 0; !root && i < COUNT_OF(markers); i++)
    root = nearest_with(&scratch, folder, markers[i]);
  arena_release(&scratch);
  return root ? root : path_inside(current_folder, path) ? current_folder : folder;
}

/* As in .gitignore: a pattern with no slash matches at any depth, and a folder stands for all below it. */
static bool matches(Arena *arena, const char *path, const char *pattern) {
  pattern += starts_with(pattern, "./") ? 1 : 0;
  const char *slash = strchr(pattern, '/');
  bool is_anywhere = !slash || (!slash[1] && slash != pattern);
  const char *whole = path_join(arena, is_anywhere ? "/**" : "/", pattern + (*pattern == '/'));
  const char *stars = strstr(whole, "/**/");
  if (stars) {
    const char *head = arena_strndup(arena, whole, (size_t)(stars - whole));
    for (const char *rest = path; rest; rest = strchr(rest + 1, '/'))
      if (fnmatch(head, arena_strndup(arena, path, (size_t)(rest - path)),
                  FNM_PATHNAME | (*head ? FNM_LEADING_DIR : 0)) == 0 ||
          !*head)
        if (matches(arena, rest, stars + 3))
          return true;
    return false;
  }
  return fnmatch(whole, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

bool project_path_matches(const Project *project, Path path, Strings patterns) {
  const char *inside = path_inside(project->root, path);
  Arena scratch = {0};
  bool found = false;
  EACH (pattern, patterns)
    found = found || (inside && *pattern && matches(&scratch, path_join(&scratch, "/", inside), pattern));
  arena_release(&scratch);
  return found;
}

bool project_excludes(const Project *project, Path path) {
  return project_path_matches(project, path, project->settings.exclude);
}

static bool read_settings(Project *project, const Settings *overrides, Strings rule_names, Error *error) {
  Arena *arena = &project->arena;
  Path path = path_intern(path_join(arena, project->root, SETTINGS_FILE));
  PUSH(arena, project->inputs, path);
  if (file_exists(path)) {
    cJSON *json = json_file_read(path, error);
    bool is_sound = json && settings_read(arena, &project->settings, json, SETTINGS_FILE, rule_names,
                                          &project->warnings, error);
    cJSON_Delete(json);
    if (!is_sound)
      return false;
  }
  settings_override(arena, &project->settings, overrides);
  return true;
}

const Unit *project_guess_unit(Project *project, Path path) {
  Unit *unit = NEW(&project->arena, Unit);
  *unit = (Unit){.path = path, .rdc = RDC_UNKNOWN, .is_guessed = true, .is_built_by_nvcc = true};
  unit->language = is_host_source(path) ? LANGUAGE_CXX : LANGUAGE_CUDA;
  return unit;
}

static bool load(Project *project, const Settings *overrides, Strings rule_names, Error *error) {
  const char *compiler = NULL;
  if (!read_settings(project, overrides, rule_names, error) || !database_find(project, error) ||
      (project->database && !database_read(project, &compiler, error)) ||
      !toolkit_find(project->settings.cuda_path, compiler, &project->toolkit, error))
    return false;
  FolderEntries entries = folder_list(&project->arena, project->root);
  EACH (entry, entries) {
    Path path = path_intern(path_join(&project->arena, project->root, entry.name));
    if (string_equal(entry.name, "CMakeLists.txt"))
      PUSH(&project->arena, project->build_files, path);
    if (!project->database && is_cuda_source(path))
      PUSH(&project->arena, project->units, project_guess_unit(project, path));
  }
  EACH (unit, project->units)
    if (project->settings.host_compiler)
      ((Unit *)unit)->host_compiler = project->settings.host_compiler;
  return true;
}

Project *project_load(Path root, const Settings *overrides, Strings rule_names, Error *error) {
  Project *project = checked_calloc(sizeof *project);
  project->root = root;
  if (load(project, overrides, rule_names, error))
    return project;
  project_free(project);
  return NULL;
}

void project_free(Project *project) {
  if (project)
    arena_release(&project->arena);
  free(project);
}
