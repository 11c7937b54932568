#pragma once
#include "analysis/link/program.h"

void compute_reach(Arena *arena, Program *program); /* fills each module's `reach` */
