/* The text of a Makefile, read into variables and rules. */
#pragma once
#include "analysis/project/build/make/variables.h"

typedef struct {
  Strings targets;                   /* of a pattern rule, its patterns */
  Strings prerequisites, order_only; /* the latter come after a | */
  const char *static_pattern;        /* as in `$(OBJECTS): %.o: %.cu`; else NULL */
  Words recipe;
} MakeRule;
typedef LIST(const MakeRule *) MakeRules;

/* target: FLAGS += -g */
typedef struct {
  const char *pattern, *name, *sign, *value;
  MakeStrength strength;
  Provenance from;
} TargetAssignment;

/* vpath %.cu src */
typedef struct {
  const char *pattern, *folders;
} SearchPath;

typedef struct {
  MakeState state; /* first, so that a pointer to it leads here */
  Map rules;       /* a target's name -> MakeRules */
  Strings targets; /* in the order of their first rules */
  MakeRules pattern_rules;
  LIST(TargetAssignment) assignments;
  LIST(SearchPath) search_paths;
  Map made;
} Makefile;

Makefile *makefile_create(BuildReader *reader, const char *folder);
bool makefile_read(Makefile *makefile, const char *name); /* false if there is no such file */
void makefile_read_text(Makefile *makefile, const char *text, Provenance start);
