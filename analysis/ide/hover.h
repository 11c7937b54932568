/* What there is to say about a name. */
#pragma once
#include "analysis/ide/mentions.h"

/* Each part is plain text, and "" if there is nothing to say. */
typedef struct {
  const char *declaration, *facts, *table, *usage, *comment;
  bool is_about_cuda; /* no other server would say it */
  Strings flow;       /* see flow_notes */
} Hover;

/* `declaration` is NULL if there is nothing at that place. */
Hover hover_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset, Span *word);
const char *entity_declaration(Arena *arena, const Entity *entity); /* with its CUDA specifiers */
const char *entity_detail(Arena *arena, const Entity *entity);      /* the same on one line, for lists */
