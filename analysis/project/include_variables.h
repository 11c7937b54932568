/* CPATH and its kin. They become folders of the unit, so all that follows from its options follows from them.
 */
#pragma once
#include "analysis/project/unit.h"

void add_folders_from_environment(Arena *arena, Path root, Unit *unit);
void unset_include_variables(void); /* for a process in which clang would read them again */
