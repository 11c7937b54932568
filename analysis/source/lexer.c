#include "analysis/source/lexer.h"

#include "base/strings.h"

#include <ctype.h>

Lexer lexer_start(const char *bytes, uint32_t begin, uint32_t end) {
  if (begin == 0 && end >= 3 && starts_with(bytes, "\xEF\xBB\xBF"))
    begin = 3;
  return (Lexer){.bytes = bytes, .at = begin, .end = end, .at_line_start = true};
}

bool is_identifier_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

static char peek(const Lexer *lexer, uint32_t ahead) {
  return lexer->at + ahead < lexer->end ? lexer->bytes[lexer->at + ahead] : (char)0;
}

static bool is_line_break(char byte) {
  return byte == '\n' || byte == '\r';
}

static bool skip_continuation(Lexer *lexer) {
  if (peek(lexer, 0) != '\\' || !is_line_break(peek(lexer, 1)))
    return false;
  lexer->at += peek(lexer, 1) == '\r' && peek(lexer, 2) == '\n' ? 3 : 2;
  return true;
}

static void skip_space(Lexer *lexer) {
  while (lexer->at < lexer->end) {
    if (skip_continuation(lexer))
      continue;
    if (!isspace((unsigned char)peek(lexer, 0)))
      return;
    if (is_line_break(lexer->bytes[lexer->at++])) {
      lexer->at_line_start = true;
      lexer->in_directive = false;
    }
  }
}

static void skip_past(Lexer *lexer, const char *closer) {
  size_t length = strlen(closer);
  while (lexer->at + length <= lexer->end && memcmp(lexer->bytes + lexer->at, closer, length) != 0)
    lexer->at++;
  lexer->at += (uint32_t)length;
}

/* To the closing quote, or with none to the end of the line. */
static void skip_within_line(Lexer *lexer, char quote) {
  while (lexer->at < lexer->end && !is_line_break(peek(lexer, 0))) {
    if (skip_continuation(lexer))
      continue;
    char byte = lexer->bytes[lexer->at++];
    if (quote && byte == quote)
      return;
    lexer->at += quote && byte == '\\';
  }
}

/* R"delimiter( ... )delimiter" */
static void skip_raw_string(Lexer *lexer) {
  enum { LONGEST_DELIMITER = 16 };
  char closer[LONGEST_DELIMITER + 3] = ")";
  size_t length = 1;
  for (lexer->at++; length <= LONGEST_DELIMITER && peek(lexer, 0) && peek(lexer, 0) != '('; lexer->at++)
    closer[length++] = peek(lexer, 0);
  closer[length] = '"';
  skip_past(lexer, closer);
}

static TokenKind scan_word(Lexer *lexer) {
  uint32_t begin = lexer->at;
  while (is_identifier_byte(peek(lexer, 0)))
    lexer->at++;
  if (peek(lexer, 0) != '"' || lexer->at - begin > 3)
    return TOKEN_IDENTIFIER;
  char prefix[4] = "";
  memcpy(prefix, lexer->bytes + begin, lexer->at - begin);
  if (!is_word_in(prefix, "R LR uR UR u8R"))
    return TOKEN_IDENTIFIER;
  skip_raw_string(lexer);
  return TOKEN_STRING;
}

static void skip_number(Lexer *lexer) {
  for (char previous = lexer->bytes[lexer->at++];; previous = lexer->bytes[lexer->at++]) {
    char byte = peek(lexer, 0);
    bool is_exponent_sign = (byte == '+' || byte == '-') && strchr("eEpP", previous);
    bool is_separator = byte == '\'' && isalnum((unsigned char)peek(lexer, 1));
    if (!is_identifier_byte(byte) && byte != '.' && !is_exponent_sign && !is_separator)
      return;
  }
}

static TokenKind scan(Lexer *lexer) {
  char first = peek(lexer, 0), second = peek(lexer, 1);
  if (isdigit((unsigned char)(first == '.' ? second : first))) {
    skip_number(lexer);
    return TOKEN_NUMBER;
  }
  if (is_identifier_byte(first))
    return scan_word(lexer);
  lexer->at++;
  if (first == '"' || first == '\'') {
    skip_within_line(lexer, first);
    return TOKEN_STRING;
  }
  if (first == '/' && (second == '/' || second == '*')) {
    lexer->at++;
    if (second == '/')
      skip_within_line(lexer, 0);
    else
      skip_past(lexer, "*/");
    return TOKEN_COMMENT;
  }
  lexer->at += (first == ':' && second == ':') || (first == '-' && second == '>');
  return TOKEN_PUNCTUATION;
}

Token lexer_next(Lexer *lexer) {
  skip_space(lexer);
  if (lexer->at >= lexer->end)
    return (Token){.text = "", .begin = lexer->end, .end = lexer->end};
  Token token = {.text = lexer->bytes + lexer->at, .begin = lexer->at, .starts_line = lexer->at_line_start};
  lexer->in_directive |= token.starts_line && *token.text == '#';
  token.in_directive = lexer->in_directive;
  token.kind = scan(lexer);
  lexer->at_line_start &= token.kind == TOKEN_COMMENT;
  token.end = lexer->at = lexer->at < lexer->end ? lexer->at : lexer->end;
  return token;
}

Token lexer_next_code(Lexer *lexer) {
  Token token = lexer_next(lexer);
  while (token.kind == TOKEN_COMMENT)
    token = lexer_next(lexer);
  return token;
}

Tokens lex_code(Arena *arena, const char *bytes, uint32_t begin, uint32_t end) {
  Tokens tokens = {0};
  Lexer lexer = lexer_start(bytes, begin, end);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer))
    PUSH(arena, tokens, token);
  return tokens;
}

bool token_is(Token token, const char *text) {
  return strlen(text) == token.end - token.begin && memcmp(token.text, text, token.end - token.begin) == 0;
}

char *token_text(Arena *arena, Token token) {
  return arena_strndup(arena, token.text, token.end - token.begin);
}

Hash token_hash(Token token) {
  return hash_bytes(token.text, token.end - token.begin);
}
