/* "Take it by reference", for a helper that allocates into its own copy of a pointer. */
#pragma once
#include "analysis/findings/finding.h"
#include "analysis/link/flow.h"

/* `place` is where the allocation stores its pointer. The title is NULL unless that is a parameter whose
 * argument is named in `use`. There are no edits unless every caller passes a variable. */
Fix take_by_reference(Check *check, Witness allocation, const Pointer *place, Span use);
