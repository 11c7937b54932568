/* For completion and signature help: gathers the names that a cursor can see, from a worker if it must. */
#pragma once
#include "analysis/facts/candidates.h"
#include "analysis/ide/completion.h"
#include "server/lsp/feature.h"

Completion completion_at(Request *request); /* with no library names yet */
/* The libraries' global names for this file. False if a worker has yet to list them: ask it with the next
 * two. */
bool catalog_find(Request *request, Entities *names);
void catalog_amend(Request *request, Arena *arena, Job *job);
void catalog_store(Request *request, Bytes result);
void catalog_release(void);

void cursor_amend(Request *request, Arena *arena, Job *job); /* asks clang what may stand at the cursor */
