#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

/* Once all passes have run, gives each dependency its hash. One that has changed since `start`, by
 * file_clock, gets a wrong one, for the parse may have seen it either way. */
void seal_dependencies(const Job *job, Facts *facts, int64_t start);
