/* Where a cursor stands, from the tokens before it alone: the text may be half typed and not parsed yet. */
#pragma once
#include "analysis/source/lexer.h"
#include "base/text.h"

typedef struct {
  bool is_in_code;               /* not in a comment, a string or an #include */
  uint32_t word_begin, word_end; /* of the name that is being typed; it may be empty */
  Tokens before;                 /* all that end before that name */
  Tokens directive; /* those of them in the preprocessor line that it stands in, which `before` leaves out */
  bool follows_member_access; /* `.`, `->` or `::` */

  /* The function or lambda around it. */
  Tokens head;           /* of the innermost one that names a side, else of the outermost; empty if none */
  const Token *function; /* the outermost one's name, or NULL */
  uint32_t first_token;  /* of that one, in `before` */

  /* The innermost call or launch around it. */
  const Token *callee; /* NULL if there is none */
  bool is_in_launch;   /* between <<< and >>> */
  uint32_t argument;
} Surroundings;

Surroundings surroundings_at(Arena *arena, const Text *text, uint32_t offset);
/* The first of the three tokens of a <<< or a >>>. */
bool is_launch_bracket(Tokens tokens, uint32_t first, const char *sign);
