/* Completion of a directive's name, a pragma, and the path in an #include. */
#pragma once
#include "analysis/source/surroundings.h"
#include "server/lsp/feature.h"

cJSON *complete_directive(Request *request,
                          const Surroundings *around); /* NULL if the cursor is at none of those */
