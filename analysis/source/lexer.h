/* Splits C and C++ text into tokens, with no preprocessing. For edits, and for text that clang did not parse.
 */
#pragma once
#include "base/hash.h"
#include "base/list.h"

typedef enum {
  TOKEN_END,
  TOKEN_IDENTIFIER, /* keywords too */
  TOKEN_NUMBER,
  TOKEN_STRING, /* character literals too */
  TOKEN_COMMENT,
  TOKEN_PUNCTUATION, /* one character, or one of :: and -> */
} TokenKind;

typedef struct {
  TokenKind kind;
  const char *text; /* borrowed, not NUL-terminated */
  uint32_t begin, end;
  bool starts_line;  /* only comments come before it on its logical line */
  bool in_directive; /* on a line that starts with #, that # included */
} Token;
typedef LIST(Token) Tokens;

typedef struct {
  const char *bytes;
  uint32_t at, end;
  bool at_line_start, in_directive;
} Lexer;

Lexer lexer_start(const char *bytes, uint32_t begin, uint32_t end); /* `end` must lie within the bytes */
Token lexer_next(Lexer *lexer);
Token lexer_next_code(Lexer *lexer); /* skips comments */

Tokens lex_code(Arena *arena, const char *bytes, uint32_t begin, uint32_t end); /* all but comments */
bool token_is(Token token, const char *text);
Hash token_hash(Token token); /* equals hash_string of its text */
char *token_text(Arena *arena, Token token);
bool is_identifier_byte(char byte);
