/* --since. The revision's files are laid over the workspace as buffers and analysed whole, so a fault that an
 * edit causes in an untouched file counts as new. git is only read from. */
#pragma once
#include "server/cli/session.h"

typedef struct {
  const Rule *rule;
  Path path; /* NULL if the file is gone, and so may have been renamed */
  Hash symbol, line;
} OldFinding;

typedef LIST(OldFinding) Baseline;

bool baseline_read(Session *session, Baseline *baseline, Error *error);
Findings new_findings(Arena *arena, const Baseline *baseline, const Analysis *analysis);
