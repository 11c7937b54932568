/* Changes on offer where nothing is wrong. */
#pragma once
#include "analysis/ide/mentions.h"

Fixes refactorings_at(Arena *arena, const Analysis *analysis, Mention mention);
Fix ignore_here(Arena *arena, Sources *sources, const Finding *finding); /* adds a suppression comment */
