/* Fixes for a race between a kernel's threads. */
#pragma once
#include "analysis/findings/finding.h"
#include "analysis/link/flow.h"

/* Puts the call between the two accesses. Empty unless every thread would get there. */
Fix add_barrier(Check *check, Witness race, const char *call);
Fix use_atomic(Check *check, Witness race); /* for `x += y;` and `x++;` */
