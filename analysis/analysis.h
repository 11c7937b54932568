/* Programs and findings for a whole workspace: all that the server and the commands show comes from here.
 * It borrows the project and the facts, so update it after facts change and before reading it again, and
 * release it when the project or the set of units changes. An update relinks only the programs that changed,
 * and in those reads and examines again only the units that the change can bear on.
 */
#pragma once
#include "analysis/link/digest.h"
#include "analysis/link/flow.h"
#include "analysis/rules/rule.h"

typedef struct {
  Path path;
  const char *reason;
} IncompleteUnit;
typedef LIST(IncompleteUnit) IncompleteUnits;

typedef struct {
  const Project *project;
  Sources *sources;
  ParsedUnits units;
  LIST(const Program *) programs;
  Findings findings; /* merged, sorted by place, with the settings and suppressions applied */
  bool is_indexed;   /* every unit has been parsed once */

  /* Private. */
  Arena arena, grouping_arena;
  Digests digests;
  Grouping grouping;
  LIST(struct CheckedProgram *) checked;
  IncompleteUnits unfollowed; /* a unit of each program that the interpreter failed on */
  uint64_t newest_version;
} Analysis;

/* Starts from a zeroed Analysis. `units` is copied; the ParsedUnits that it points to are borrowed. `flows`
 * may be NULL. */
void analysis_update(Analysis *analysis, const Project *project, Sources *sources, FlowSource *flows,
                     ParsedUnits units);
void analysis_release(Analysis *analysis);

IncompleteUnits analysis_incomplete(Arena *arena, const Analysis *analysis);
bool analysis_has_flow_findings(const Analysis *analysis, const Group *group);
/* Whether a finding, shown or not, already tells the user about this error of clang's. */
bool analysis_explains(const Analysis *analysis, const Problem *problem);
