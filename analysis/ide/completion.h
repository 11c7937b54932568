/* What may be written at a cursor. It works from the last parse's names, so it never waits for a new one. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/facts/index.h"
#include "analysis/ide/lookup.h"
#include "analysis/source/surroundings.h"

typedef struct {
  const Entity *entity;
  int rank;           /* the lowest comes first */
  bool is_overloaded; /* others of that name take other arguments */
} Suggestion;
typedef LIST(Suggestion) Suggestions;

typedef struct {
  Path path;
  Surroundings around;
  const char *typed;
  char next;        /* after the word */
  Entities own;     /* of the unit's files, the cursor's own first */
  Entities library; /* all that its includes declare, or with a member access all that may follow it */
} Completion;

Suggestions suggest_names(Arena *arena, const Completion *completion); /* best first, each name once */
Suggestions suggest_members(Arena *arena, const Completion *completion);
