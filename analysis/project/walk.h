#pragma once
#include "analysis/project/project.h"

/* Fills `files`, `build_files`, `folders` and `linked`. Passes over hidden folders, build folders,
 * package installs and what the settings exclude. */
void walk_workspace(Project *project);
bool is_project_file(const char *name); /* a source, a header or a build file */
