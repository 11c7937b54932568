/* The preprocessor lines of a text, found without lexing what lies between them. One inside a block comment
 * counts too, so use this only where too many does no harm. */
#pragma once
#include "analysis/source/lexer.h"
#include "base/map.h"

typedef struct {
  Token keyword; /* as `ifdef` */
  Tokens words;  /* the identifiers after it */
  uint32_t begin, end;
} Directive;
typedef LIST(Directive) Directives;

Directives directives_in(Arena *arena, const char *bytes, uint32_t length);
bool directive_opens(const Directive *directive);  /* #if, #ifdef or #ifndef */
bool directive_tests(const Directive *directive);  /* those, and #elif */
bool directive_closes(const Directive *directive); /* #endif */
/* Adds the words of each macro whose name's hash is in `names`. Repeat it until that stops growing. */
void add_macro_words(Arena *arena, Map *names, Directives directives);
