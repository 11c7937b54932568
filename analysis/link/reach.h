/* Which functions can run, and on which side. */
#pragma once
#include "analysis/link/program.h"

typedef struct {
  const Module *module;
  const Call *call;
} CallIn;
typedef LIST(CallIn) CallsIn;

Reach *own_reach(Arena *arena, const Unit *unit, const Facts *facts); /* as if no other unit called it */
/* Adds to each module's own `reach` what the calls between modules lead to. */
void spread_reach(const Program *program, CallsIn outward);
