/* With CUDALENS_TRACE set, the worker says on stderr what it does and how long that takes. */
#pragma once
#include "analysis/project/job.h"

bool is_tracing(void);
void trace_step(const Job *job, const char *step); /* with the CPU time since the step before */
