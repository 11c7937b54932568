/* Which system headers to precompile for a unit. Most units include a set of their own, so only sharing wins:
 * all units of one dialect get the headers that at least two of them include. Those that use Thrust, CUB or a
 * large library get a set apart, since a large precompiled header slows every parse. */
#pragma once
#include "analysis/project/job.h"
#include "analysis/project/project.h"
#include "base/text.h"

/* Fills the job's header sets and foreign folders. `text` is that of the unit's file if the user works in it,
 * and else NULL. */
void plan_headers(Project *project, Arena *arena, const Unit *unit, const Text *text, Job *job);
bool is_c_header(const char *name); /* of the C library or POSIX */
