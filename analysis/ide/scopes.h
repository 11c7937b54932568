/* Which names a cursor can see unqualified, from the tokens before it. */
#pragma once
#include "analysis/facts/index.h"
#include "analysis/source/surroundings.h"

typedef struct {
  Path path;
  uint32_t offset;
  const Entity *function;      /* around the cursor, as of the last parse; may be NULL */
  Map local_words, open_words; /* in the blocks that are still open: of that function, and of the file */
  Map earlier_words;
  Map scopes; /* the hashes of the last parts of the classes and namespaces in which names are looked up */
} Scopes;

Scopes scopes_at(Arena *arena, Path path, const Surroundings *around, Entities own);
bool scopes_hold(const Scopes *scopes, const Entity *entity);
const char *last_part(const char *qualified_name); /* borrowed */
