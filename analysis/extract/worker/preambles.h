/* Which preamble a unit is parsed on, and when one is built. */
#pragma once
#include "analysis/extract/worker/passes.h"

/* NULL if no preamble serves. */
Facts *extract_on_preamble(CXIndex index, const Job *job, HeaderSet headers);
void preambles_release(void);
