/* Programs and findings for a whole workspace: all that the server and the commands show comes from here.
 * It borrows the project and the facts, so update it after either changes and before reading it again. */
#pragma once
#include "analysis/rules/rule.h"

typedef struct {
  Path path;
  const char *reason;
} IncompleteUnit;

typedef struct {
  const Project *project;
  Sources *sources;
  ParsedUnits units;
  Groups groups;
  LIST(const Program *) programs; /* one for each group */
  Findings findings;              /* merged, sorted by place, with the settings and suppressions applied */
  LIST(IncompleteUnit) incomplete;
  bool is_indexed;

  Arena arena;         /* private */
  Findings unfiltered; /* private */
} Analysis;

/* Starts from a zeroed Analysis. `units` is copied; the ParsedUnits that it points to are borrowed. */
void analysis_update(Analysis *analysis, const Project *project, Sources *sources, ParsedUnits units);
void analysis_release(Analysis *analysis);

/* Whether a finding, shown or not, already tells the user about this error of clang's. */
bool analysis_explains(const Analysis *analysis, const Problem *problem);
