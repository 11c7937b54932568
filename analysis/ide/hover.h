/* What there is to say about a name. */
#pragma once
#include "analysis/ide/mentions.h"

/* Each part is plain text, and "" if there is nothing to say. */
typedef struct {
  const char *declaration, *facts, *table, *usage, *comment;
  bool is_about_cuda; /* no other server would say it */
} Hover;

Hover hover_on(Arena *arena, const Analysis *analysis, Mention mention);
const char *entity_declaration(Arena *arena, const Entity *entity); /* with its CUDA specifiers */
const char *entity_detail(Arena *arena, const Entity *entity);      /* the same on one line, for lists */
