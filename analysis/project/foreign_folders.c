#include "analysis/project/foreign_folders.h"

#include "analysis/project/root.h"
#include "base/strings.h"

typedef struct ForeignFolders {
  Path repository;
  Paths bundled;
  Map verdicts; /* a folder -> Choice */
} ForeignFolders;

static bool holds_unit(const Project *project, Path folder) {
  EACH (unit, project->units)
    if (path_inside(folder, unit->path) && !unit->is_guessed)
      return true;
  return false;
}

static ForeignFolders *foreign_folders_of(Project *project) {
  /* Each starts with the library's own folder. */
  static const char *const landmarks[] = {"/boost/version.hpp",      "/Eigen/src/Core/util/Macros.h",
                                          "/glm/detail/setup.hpp",   "/pybind11/detail/common.h",
                                          "/ATen/core/Tensor.h",     "/c10/macros/Macros.h",
                                          "/cub/util_namespace.cuh", "/thrust/device_vector.h"};
  if (project->foreign_folders)
    return project->foreign_folders;
  ForeignFolders *known = project->foreign_folders = NEW(&project->arena, ForeignFolders);
  known->repository = project_find_repository(project->root);
  EACH (path, project->files)
    for (size_t i = 0; i < COUNT_OF(landmarks); i++) {
      if (!ends_with(path, landmarks[i]))
        continue;
      size_t length = strlen(path) - strlen(strchr(landmarks[i] + 1, '/'));
      Path folder = path_intern(arena_strndup(&project->arena, path, length));
      /* As in eigen-3.4/Eigen, where the library's tests and tools lie beside it. */
      Path above = path_intern(path_folder(&project->arena, folder));
      if (!path_inside(above, project->root) &&
          starts_with(fold_case(&project->arena, path_name(above)),
                      fold_case(&project->arena, path_name(folder))) &&
          !holds_unit(project, above))
        folder = above;
      if (!path_inside(folder, project->root) && !holds_unit(project, folder))
        PUSH(&project->arena, known->bundled, folder);
    }
  return known;
}

/* A workspace may be one folder of a repository, whose other folders are the project's all the same. */
static bool is_foreign(Project *project, Path folder) {
  ForeignFolders *known = foreign_folders_of(project);
  Choice *verdict = map_get(&known->verdicts, POINTER_KEY(folder));
  if (!verdict) {
    bool is_package = strstr(folder, "/site-packages/") || strstr(folder, "/dist-packages/");
    bool is_near = project_contains(project, folder) || path_inside(known->repository, folder);
    bool is_so = ((is_package && !strstr(project->root, "-packages/")) || !is_near) &&
                 !path_inside(folder, project->root) && !holds_unit(project, folder);
    map_put(&project->arena, &known->verdicts, POINTER_KEY(folder), verdict = NEW(&project->arena, Choice));
    *verdict = is_so ? CHOICE_ON : CHOICE_OFF;
  }
  return *verdict == CHOICE_ON;
}

bool is_in_bundled_library(Project *project, Path path) {
  return is_inside_any(foreign_folders_of(project)->bundled, path);
}

Paths foreign_folders(Project *project, Arena *arena, const Unit *unit) {
  Paths folders = {0}, searched[] = {unit->quote_folders, unit->include_folders};
  EACH (folder, foreign_folders_of(project)->bundled)
    if (!path_inside(folder, unit->path))
      PUSH(arena, folders, folder);
  for (size_t i = 0; i < COUNT_OF(searched) && project_contains(project, unit->path); i++)
    EACH (folder, searched[i])
      if (is_foreign(project, folder))
        PUSH(arena, folders, folder);
  return folders;
}
