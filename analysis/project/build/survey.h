/* Finds the builds of a workspace, and has each read. */
#pragma once
#include "analysis/project/build/build.h"
#include "analysis/project/project.h"

typedef LIST(Build) Builds;

/* Where two build systems compile one source, only the first one's step is kept. */
Builds read_builds(Project *project, Arena *arena);
/* The link lines that lie beside the compile database. It has no steps if there are none. */
Build read_generated_links(Project *project, Arena *arena);
