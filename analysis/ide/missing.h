/* What an open file's unit lacks, said once, with the settings that would supply it. */
#pragma once
#include "analysis/ide/excuses.h"

/* NULL if it lacks nothing that we can name. */
Finding *what_is_missing(Arena *arena, const Analysis *analysis, const Facts *facts, const Excuses *excuses,
                         Path shown);
Finding *incomplete_unit_finding(Arena *arena, Path path, const char *message); /* at the file's start */
