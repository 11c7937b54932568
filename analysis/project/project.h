/* What there is to analyse in a workspace: its settings, its toolkit and its units. */
#pragma once
#include "analysis/project/settings.h"
#include "analysis/project/toolkit.h"
#include "analysis/source/sources.h"
#include "base/file.h"

typedef LIST(const Unit *) Units;

typedef struct {
  Arena arena;
  Path root;
  bool is_flat;      /* its folders are not searched: it may be a home folder, with one stray file */
  Settings settings; /* the file's, with the overrides on top */
  Toolkit toolkit;
  Path database; /* NULL if the units are guessed */
  Units units;   /* CUDA units first; empty if the workspace has no CUDA */

  Paths files;       /* every source file and header that is not excluded */
  Paths build_files; /* CMakeLists.txt, *.cmake, Makefiles, setup.py, *.vcxproj */
  Paths folders;     /* those that were searched: watch them for new files */
  Paths linked;      /* files and folders elsewhere that symbolic links bring in */
  Twins twins;       /* headers that are hard links to one of `files` */
  Paths inputs;      /* load again when one of these changes, appears or goes */
  Paths not_built;   /* .cu files that the database omits and no other file includes */
  Strings warnings;  /* for the user: an unknown key, a database entry that was passed over */

  /* Private. */
  Sources *sources; /* for build files, which may be unsaved */
  struct Guesser *guesser;
  struct HeaderPlan *header_plan;
} Project;

/* The workspace that holds `path`: see docs/commands.md. */
Path project_find_root(Path path, Path current_folder);

Path project_find_repository(Path root); /* the nearest folder at or above it with a .git; else `root` */

/* With `is_lone`, the root is only where a file happened to lie. `rule_names` are those that settings may
 * name. The caller frees the result. */
Project *project_load(Path root, bool is_lone, const Settings *overrides, Strings rule_names,
                      Sources *sources, Error *error);
void project_free(Project *project); /* accepts NULL */

/* A unit for a file that no unit reads, such as one just opened. The project owns it; it is not added to
 * `units`. */
const Unit *project_guess_unit(Project *project, Path path);

/* A source file as the user sees it, unsaved edits included, into an empty buffer. */
bool project_read(const Project *project, Path path, Buffer *text);

Paths project_unit_files(Arena *arena, Project *project, const Unit *unit); /* by its text alone */
bool project_unit_may_read(Project *project, const Unit *unit, Path path);  /* by its text alone */
bool project_contains(const Project *project, Path path); /* below the root, or linked from there */
bool project_excludes(const Project *project, Path path);
bool project_path_matches(const Project *project, Path path, Strings patterns); /* as in the settings */
