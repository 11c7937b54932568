/* What a word most likely stands for where clang gave it no meaning: in a statement with an error, an
 * inactive branch, a pragma or a macro's body. */
#pragma once
#include "analysis/ide/mentions.h"
#include "analysis/source/lexer.h"

/* One file, made ready for many questions. */
typedef struct {
  Path path;
  Tokens tokens;
  Mentions mentions;
  Entities entities; /* of the whole unit */
  const Facts *facts;
} Lookup;

Entities unit_entities(Arena *arena, const Facts *facts, Path root,
                       Path first_file); /* and its locals alone */
Lookup lookup_start(Arena *arena, const Analysis *analysis, Path path);
const Entity *lookup_word(const Lookup *lookup, const Token *word); /* one of its tokens; NULL if none fits */
Mention mention_or_guess_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset);
/* The words that have no meaning and may stand for the entity, in the files that can see it. */
Spans unsure_places(Arena *arena, const Analysis *analysis, Mentions mentions);
/* Whether the block or the statement that declares a name at `declared` still holds `word`. */
bool is_visible_at(Tokens tokens, uint32_t declared, const Token *word);
bool needs_no_meaning(Tokens tokens, const Token *token); /* a header's name, or a macro's own parameter */
