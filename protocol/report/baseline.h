/* What an earlier state of the workspace had, and which of today's findings go beyond it. A finding is known
 * again by the text around it, never by its line number. A JSON report holds all that a baseline needs. */
#pragma once
#include "analysis/analysis.h"
#include "protocol/json.h"

enum { LINES_AROUND = 3 };

/* Short hashes of lines of code, in which the finding's own symbol is a blank. */
typedef struct {
  uint16_t line;
  uint16_t shape;   /* the same line, with every name a blank */
  uint16_t heading; /* the nearest above that starts in the first column, most often a function's head */
  uint16_t above[LINES_AROUND], below[LINES_AROUND];
} Landmarks;

typedef struct {
  const char *rule, *symbol;
  Path path;
  Landmarks landmarks;
} OldFinding;

/* Borrows nothing from the analysis that it was taken of. */
typedef struct {
  LIST(OldFinding) findings;
  IncompleteUnits incomplete;
} Baseline;

Baseline baseline_of(Arena *arena, const Analysis *analysis);
bool baseline_load(Arena *arena, const char *report, Path root, Baseline *baseline, Error *error);
const char *finding_context(Arena *arena, Sources *sources, const Finding *finding); /* for that report */

Findings new_findings(Arena *arena, const Baseline *baseline, const Analysis *analysis);
/* Forgets what resembles these findings, so that they count as new. */
void baseline_forget(Arena *arena, Baseline *baseline, const Analysis *analysis, Findings findings);
bool was_incomplete(const Baseline *baseline, Sources *sources, IncompleteUnit unit);
