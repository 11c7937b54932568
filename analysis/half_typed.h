/* Half-typed code changes how clang reads what follows it: `float x` takes the __device__ from the next line,
 * and an open brace takes in the rest of the file. Findings about such text would be false. This goes by
 * the text alone; in an editor, server/engine/typing.h also knows what was there before. */
#pragma once
#include "analysis/rules/rule.h"

void drop_misread_findings(Findings *findings, Sources *sources, const Facts *facts);
