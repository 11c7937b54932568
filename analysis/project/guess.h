/* Units for the files that no database describes. project_guess_unit is the way in for one file. */
#pragma once
#include "analysis/project/include_graph.h"

/* Adds a unit for each source that no other file includes, and for each CUDA header that none does. */
void guess_units(Project *project);

/* Fills `not_built`, beside a database. */
void find_not_built(Project *project);

/* Lays the settings' folders, macros and host compiler over a unit. */
void apply_settings(Project *project, Unit *unit);
IncludeGraph *include_graph_of(Project *project);
