/* What cudalens has made of a file, for its own developers: facts, code, events and findings. The form may
 * change. */
#pragma once
#include "analysis/analysis.h"

void dump_text(Buffer *output, Arena *arena, const Analysis *analysis, Path file);
