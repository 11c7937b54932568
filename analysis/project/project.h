/* What there is to analyse in a workspace: its settings, its toolkit and its units. */
#pragma once
#include "analysis/project/image.h"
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

  Images images;         /* those that link lines tell of */
  bool rests_on_sources; /* an edit of one may change the units, though a database describes them */
  bool knows_toolkit;    /* it is the one that builds the project, and not just one that we found */

  Paths files;       /* every source file and header that is not excluded */
  Paths build_files; /* CMakeLists.txt, *.cmake, Makefiles, setup.py, *.vcxproj */
  Paths folders;     /* those that were searched: watch them for new files */
  Paths linked;      /* files and folders elsewhere that symbolic links bring in */
  Twins twins;       /* headers that are hard links to one of `files` */
  Paths inputs;      /* load again when one of these changes, appears or goes */
  Paths not_built;   /* .cu files that the database omits and no other file includes */
  Strings warnings;  /* for the user: an unknown key, a database entry that was passed over */

  Strings assumptions; /* for the doctor: where the default configuration was left */

  /* Private. */
  Paths templates; /* as config.h.in */
  GeneratedFiles generated;
  Paths python_packages, python_headers, conda_headers;
  Sources *sources; /* for build files, which may be unsaved */
  struct Guesser *guesser;
  struct HeaderPlan *header_plan;
  struct ForeignFolders *foreign_folders;
} Project;

/* A source file as the user sees it, unsaved edits included, into an empty buffer. */
bool project_read(const Project *project, Path path, Buffer *text);

bool project_contains(const Project *project, Path path); /* below the root, or linked from there */
bool project_excludes(const Project *project, Path path);
bool project_path_matches(const Project *project, Path path, Strings patterns); /* as in the settings */
bool project_may_include_below(const Project *project, Path folder);            /* by an exclusion with a ! */
bool project_has_file(const Project *project, const char *path); /* or folder; or it has a buffer */
/* Ours is the one that builds the unit: the database or the settings name it, and it has those architectures.
 */
bool is_toolkit_known(const Project *project, const Unit *unit);
