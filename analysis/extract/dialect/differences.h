#pragma once
#include "analysis/extract/parse/pass.h"

/* Whether nvcc accepts what clang refused, or only warns. Rules report those of them that are real faults. */
bool is_dialect(Pass *pass, Spans definitions, const Problem *problem);
