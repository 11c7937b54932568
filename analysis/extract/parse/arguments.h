/* The command line that makes clang read a unit as its real compiler does. */
#pragma once
#include "analysis/facts/common.h"
#include "analysis/project/job.h"

/* The language, the target and the system folders: all that a precompiled header must agree on.
 * `side` is SIDE_HOST or SIDE_DEVICE. */
Strings dialect_arguments(Arena *arena, const Job *job, Sides side);

/* The header to read before the unit's own text. */
const char *prelude_name(const Job *job);
const char *prelude_path(Arena *arena, const Job *job);

/* Appends what a precompiled header needs if it holds a library. */
void add_library_arguments(Arena *arena, const Job *job, Paths folders, Strings *arguments);
/* Appends the unit's own macros, folders and forced includes. */
void add_unit_arguments(Arena *arena, const Job *job, bool needs_prelude, Strings *arguments);

/* A build names its toolkit's folders too. Ours stand in for them, also when the user chose another toolkit.
 */
bool is_toolkit_folder(Arena *arena, const Toolkit *toolkit, Path folder);
