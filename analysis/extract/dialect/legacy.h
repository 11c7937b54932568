/* Code for an older toolkit. See include/legacy. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

/* Adds the headers that declare what clang missed. True if there is a new one. */
bool add_legacy_headers(Arena *arena, Job *job, const Facts *failed);
