/* The workspace's structs whose bytes travel between host and device. */
#pragma once
#include "analysis/link/program.h"

typedef struct {
  const Type *type; /* as either pass sees it */
  Span place;       /* the symbol, the kernel or the transfer that carries it */
} Crossing;
typedef LIST(Crossing) Crossings;

Crossings module_crossings(Arena *arena, const Program *program, const Module *module); /* each type once */
