#include "analysis/project/load.h"

#include "analysis/project/database.h"
#include "analysis/project/described.h"
#include "analysis/project/guess.h"
#include "analysis/project/json_file.h"
#include "analysis/project/libraries.h"
#include "analysis/project/missing_paths.h"
#include "analysis/project/root.h"
#include "analysis/project/variants.h"
#include "analysis/project/walk.h"
#include "base/file.h"
#include "base/strings.h"

static bool read_settings(Project *project, const Settings *overrides, Strings rule_names, Error *error) {
  Arena *arena = &project->arena;
  Path path = path_intern(path_join(arena, project->root, SETTINGS_FILE));
  PUSH(arena, project->inputs, path);
  if (file_exists(path)) {
    cJSON *json = json_file_read(path, NULL, error);
    bool is_sound = json && settings_read(arena, &project->settings, json, SETTINGS_FILE, rule_names,
                                          &project->warnings, error);
    cJSON_Delete(json);
    if (!is_sound)
      return false;
  }
  settings_override(arena, &project->settings, overrides);
  return true;
}

static bool find_toolkit(Project *project, const char *compiler, Error *error) {
  const char *wanted = project->settings.cuda_path;
  if (wanted && !string_equal(wanted, "none"))
    wanted = file_find(project->root, wanted);
  find_python_packages(project);
  if (!toolkit_find(&project->arena, wanted, compiler, project->python_packages, &project->toolkit, error))
    return false;
  project->knows_toolkit =
      project->toolkit.root && (wanted || toolkit_has_compiler(&project->toolkit, compiler));
  return true;
}

static Units select_units(Project *project, Units selected, bool wants_cuda) {
  EACH (unit, project->units)
    if ((unit->language == LANGUAGE_CUDA) == wants_cuda)
      PUSH(&project->arena, selected, unit);
  return selected;
}

static void settle_units(Project *project) {
  if (select_units(project, (Units){0}, true).count) {
    find_not_built(project);
    describe_links(project);
  } else {
    guess_units(project);
    if (project->database && select_units(project, (Units){0}, true).count)
      PUSH(&project->arena, project->warnings,
           arena_printf(&project->arena, "%s holds no CUDA source that exists, so the CUDA units are guessed",
                        path_display(project->root, project->database)));
  }
  Units cuda = select_units(project, (Units){0}, true);
  project->units = cuda.count ? select_units(project, cuda, false) : cuda;
}

static bool load(Project *project, const Settings *overrides, Strings rule_names, Error *error) {
  const char *compiler = NULL;
  if (!read_settings(project, overrides, rule_names, error) || !database_find(project, error) ||
      (project->database && !database_read(project, &compiler, error)) ||
      !find_toolkit(project, compiler, error))
    return false;
  walk_workspace(project);
  settle_units(project);
  add_variants(project);
  warn_of_missing_paths(project);
  return true;
}

Project *project_load(Path root, bool is_lone, const Settings *overrides, Strings rule_names,
                      Sources *sources, Error *error) {
  Project *project = checked_calloc(sizeof *project);
  project->root = root;
  project->is_flat = is_lone && !project_marked_root(root);
  project->sources = sources;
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
