/* The names in the workspace's text, and what each stands for. All results live in the arena that is given.
 */
#pragma once
#include "analysis/analysis.h"
#include "analysis/facts/index.h"

typedef struct {
  const Entity *entity; /* NULL if there is no name there */
  Span span;
  Span extent; /* of a declaration; else nowhere */
  Roles roles;
  const char *instance; /* see Occurrence */
  const Facts *facts;   /* of a unit that reads it so */
} Mention;
typedef LIST(Mention) Mentions;

typedef struct {
  const ParsedUnit *parsed;
  const SourceFile *file;
} FileInUnit;
typedef LIST(FileInUnit) FilesInUnits;

/* Each distinct way in which units read the current text of `path`, or with NULL of every file. */
FilesInUnits files_in_units(Arena *arena, const Analysis *analysis, Path path);
const ParsedUnit *best_reader_of(const Analysis *analysis, Path path); /* perhaps of an older text; or NULL */
Mentions mentions_as_read(Arena *arena, const Analysis *analysis, FileInUnit reading); /* by place */

Mentions mentions_in(Arena *arena, const Analysis *analysis, Path path); /* as its best reader sees it */
Mention mention_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset);
Mentions mentions_of(Arena *arena, const Analysis *analysis, const Entity *entity); /* by place, each once */
/* The innermost function definition among `mentions` that holds the place; `entity` is NULL if none does. */
Mention function_around(Mentions mentions, Span place);
const char *entity_qualified_name(Arena *arena, const Entity *entity);
