/* What completion asks of clang. Both fill `output` with encoded Candidates. */
#pragma once
#include "analysis/extract/libclang/cursors.h"
#include "analysis/project/job.h"

void suggest_library_names(CXIndex index, const Job *job, Buffer *output);
void suggest_at_cursor(CXIndex index, const Job *job, Buffer *output);
void suggestions_release(void);
