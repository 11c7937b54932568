/* Code for an older toolkit. See include/legacy. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

/* Adds the headers that declare what clang missed. True if there is a new one. */
bool add_legacy_headers(Arena *arena, Job *job, const Facts *failed);
/* Empties the list that the job came with, unless the facts show a use of each. True if it did. */
bool drop_unneeded_legacy_headers(Job *job, const Facts *facts);
