/* From the AST to code: the only place that understands the syntax of C++'s statements. It knows no rule and
 * no call of CUDA's. What it lowers goes to the facts, and what no path reaches to `dead`. */
#pragma once
#include "analysis/extract/lower/builder.h"

/* A function's definition, or a variable's; then whatever that needs. */
void lower_routine(Lowering *lowering, CXCursor definition);
/* Goes on from a preamble's code: once for the unit, and then for each pass. */
void resume_code(Facts *facts, Map *stored);
void resume_lowering(Lowering *lowering);
bool is_dead_code(const Lowering *lowering, CXCursor statement_or_expression);
