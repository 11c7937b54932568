/* From what the rules and clang said to what the user is told. */
#pragma once
#include "analysis/rules/rule.h"
#include "analysis/source/suppression.h"

/* Copies of the findings, with the settings and suppressions applied. */
Findings findings_to_show(Arena *arena, const Project *project, Sources *sources, Findings findings);
bool is_silenced(Suppressions *suppressions, const Finding *finding); /* asks at each of its places */
void drop_yielding_findings(Findings *findings);                      /* see Rule.yields_to */
void merge_findings(
    Findings *findings); /* sorts them by place, and keeps one for each rule, place and symbol */
/* Whether a finding stands on the error's line, or is about a name that the error quotes. */
bool findings_explain(Findings findings, Sources *sources, const Problem *problem);
