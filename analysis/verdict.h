/* From what the rules and clang said to what the user is told. */
#pragma once
#include "analysis/rules/rule.h"

/* Copies of the findings, merged across programs, sorted by place, with the settings and suppressions
 * applied. */
Findings findings_to_show(Arena *arena, const Project *project, Sources *sources, Findings findings);

/* Whether a finding stands on the error's line, or is about a name that the error quotes. */
bool findings_explain(Findings findings, Sources *sources, const Problem *problem);

/* NULL if the unit was understood whole, or is not parsed yet. */
const char *why_incomplete(Arena *arena, const Project *project, Sources *sources, Findings findings,
                           const ParsedUnit *unit);
