/* Units for the files that no database describes. project_guess_unit is the way in for one file. */
#pragma once
#include "analysis/project/include_graph.h"

/* Adds the units that build files describe, one for each other source that no file includes, and for each
 * CUDA header that none does. */
void guess_units(Project *project);

/* Fills `not_built`, beside a database. */
void find_not_built(Project *project);

/* Lays the settings' folders, macros and host compiler over a unit. */
void apply_settings(Project *project, Unit *unit);
IncludeGraph *include_graph_of(Project *project);

/* A unit for a file that no unit reads, such as one just opened. The project owns it; it is not added to
 * `units`. */
const Unit *project_guess_unit(Project *project, Path path);

Paths project_unit_files(Arena *arena, Project *project, const Unit *unit); /* by its text alone */
bool project_unit_may_read(Project *project, const Unit *unit, Path path);  /* by its text alone */
