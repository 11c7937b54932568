/* Which preamble a unit is parsed on, and when one is built. */
#pragma once
#include "analysis/extract/worker/passes.h"

/* NULL if no preamble serves. */
Facts *extract_on_preamble(CXIndex index, const Job *job, HeaderSet headers);
/* A preamble is hollow or not, so a unit had better stay with one kind. */
bool is_worth_hollowing(const Job *job);
void give_up_hollowing(const Job *job);
void preambles_release(void);
