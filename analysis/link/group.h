/* Decides which units are linked together. Where no link line tells, this does as a linker would. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/project.h"

/* A unit and what is known of it. With neither facts nor a failure, it waits to be parsed. */
typedef struct {
  const Unit *unit;
  Hash key; /* of the unit and its options, wherever the workspace lies */
  const Facts *facts;
  const char *failure; /* why there are no facts */
  uint64_t version;    /* never the same for two states of any unit */
  bool is_stale;       /* its text has changed since, so its places are wrong */
} ParsedUnit;
typedef LIST(const ParsedUnit *) ParsedUnits;

/* Where in its program a unit lies. */
typedef struct {
  const Image *image;      /* NULL if no link line tells */
  const void *device_link; /* equal for units whose relocatable code is linked together */
  bool is_anywhere;        /* it may just as well lie in any other image of the program */
  bool lacks_device_link;  /* for sure */
} Seat;

/* An executable with the shared libraries of the workspace that it loads, or a library alone. */
typedef struct {
  const char *name;
  const Image *image;  /* or NULL */
  ParsedUnits units;   /* a unit can be in several groups */
  Map doubtful;        /* those of them that a real link might leave out */
  Map seats;           /* for each of them */
  const Unit *variant; /* in a group that repeats another for a later architecture, one such unit */
  bool has_main;       /* otherwise it is a library */
} Group;
typedef LIST(Group) Groups;

typedef struct {
  Groups groups;       /* every unit with facts is in at least one; the order is stable */
  Map needed, objects; /* private */
} Grouping;

Grouping group_units(Arena *arena, const Project *project, ParsedUnits units);
/* Whether the groups would come out the same with the facts that this unit has now. */
bool grouping_holds(const Grouping *grouping, const ParsedUnit *parsed);
