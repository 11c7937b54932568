/* While the user waits for a first answer, headers that were precompiled for another file or workspace can
 * stand in for the job's own. verify.c holds them to the same proof. */
#pragma once
#include "analysis/project/job.h"

/* False if the job's own are ready, or would be sooner. */
bool find_stand_in(Arena *arena, const Job *job, HeaderSet *found);
