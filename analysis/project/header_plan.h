/* Which system headers to precompile for a unit. Most units include a set of their own, so only sharing wins:
 * all units of one dialect get the headers that at least two of them include. Those that use Thrust or CUB
 * get a second, larger set, since a large precompiled header slows every parse. */
#pragma once
#include "analysis/project/project.h"
#include "base/text.h"

Strings shared_headers(Project *project, const Unit *unit); /* the project owns the result */
/* Just the unit's own, with `text` in place of its file. */
Strings exact_headers(Project *project, Arena *arena, const Unit *unit, const Text *text);
