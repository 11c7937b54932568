/* Decides which units are linked together. A database holds no link lines, so this does as a linker would. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/project.h"

/* A unit and what is known of it. With neither facts nor a failure, it waits to be parsed. */
typedef struct {
  const Unit *unit;
  const Facts *facts;
  const char *failure; /* why there are no facts */
} ParsedUnit;
typedef LIST(const ParsedUnit *) ParsedUnits;

typedef struct {
  const char *name;
  ParsedUnits units; /* a unit can be in several groups */
  bool has_main;     /* otherwise it is a library */
} Group;
typedef LIST(Group) Groups;

/* Every unit with facts is in at least one group. The result is in the arena, in a stable order. */
Groups group_units(Arena *arena, const Project *project, ParsedUnits units);

/* Of all that group_units reads in these facts: while it stays the same, so do the groups. */
Hash linking_signature(const Facts *facts);
