/* Parses a job's unit for one side, on a precompiled header where it can. */
#pragma once
#include "analysis/extract/clang.h"
#include "analysis/facts/common.h"
#include "analysis/project/job.h"

/* The caller disposes the result. */
CXTranslationUnit parse_unit(CXIndex index, const Job *job, Sides side, Error *error);
