/* Headers and libraries that are installed where a compiler does not look by itself: in a Python
 * environment, or in a package's folder of its own. Runs nothing. */
#pragma once
#include "analysis/project/project.h"

/* The packages of the workspace's environment, then of the active one, then of the system's Python. */
void find_python_packages(Project *project);

/* The folder that holds the header, and after it those that its library needs too; empty if there is none. */
Paths library_folders_for(Arena *arena, const Project *project, const char *header);
/* Wherever it is installed; NULL if nowhere. */
Path installed_header_folder(const Project *project, const char *header);
bool is_library_installed(const Toolkit *toolkit, const char *name); /* as -lNAME */
bool is_package_installed(const Project *project, const char *name); /* a guess from the name */
