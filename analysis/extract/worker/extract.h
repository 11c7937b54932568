#pragma once
#include "analysis/extract/libclang/cursors.h"
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"

/* Parses the job's unit and gives its facts, which the caller frees. Errors in the source are facts too:
 * this fails only if clang gives nothing at all. */
Facts *extract_unit(CXIndex index, const Job *job, Error *error);
