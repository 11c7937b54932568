#include "analysis/edits/statements.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

enum { DEEPEST_STATEMENT = 64 };

typedef struct {
  Arena *arena;
  Path path;
  const Token *at, *last; /* `last` closes the body */
  bool is_unsure;
} Parser;

static bool accept(Parser *parser, const char *word) {
  bool matches = parser->at < parser->last && token_is(*parser->at, word);
  parser->at += matches;
  return matches;
}

static void skip_directives(Parser *parser) {
  for (; parser->at < parser->last && parser->at->in_directive; parser->at++)
    parser->is_unsure |= token_is(parser->at[-1], "#") && starts_with(parser->at->text, "el");
}

static Span skip_brackets(Parser *parser) {
  uint32_t begin = parser->at->begin;
  for (int depth = 0; parser->at < parser->last;)
    if ((depth += bracket_step(*parser->at++)) <= 0)
      break;
  return (Span){.path = parser->path, .begin = begin, .end = parser->at[-1].end};
}

static void skip_plain(Parser *parser) {
  while (!accept(parser, ";") && !parser->is_unsure) {
    parser->is_unsure |=
        parser->at >= parser->last || parser->at->in_directive || bracket_step(*parser->at) < 0;
    skip_brackets(parser);
  }
}

static Statement *parse(Parser *parser, Statement *parent, int depth);

static void add_child(Parser *parser, Statement *parent, int depth) {
  Statement *child = parse(parser, parent, depth + 1);
  PUSH(parser->arena, parent->children, child);
}

/* A pragma belongs to the loop below it, but any other directive stays where it is. */
static uint32_t start_of_statement(Parser *parser) {
  const Token *first = parser->at;
  skip_directives(parser);
  for (const Token *token = parser->at - 1; token >= first; token--)
    if (token_is(*token, "#") && token->starts_line && !token_is(token[1], "pragma"))
      return parser->at->begin;
  return first->begin;
}

static void skip_label(Parser *parser) {
  if (token_is(*parser->at, "case") || (parser->at < parser->last && token_is(parser->at[1], ":"))) {
    while (parser->at < parser->last && !accept(parser, ":"))
      parser->at++;
    skip_label(parser);
  }
}

static Statement *parse(Parser *parser, Statement *parent, int depth) {
  Statement *statement = NEW(parser->arena, Statement);
  skip_label(parser);
  *statement =
      (Statement){.span = {.path = parser->path, .begin = start_of_statement(parser)}, .parent = parent};
  parser->is_unsure |= depth > DEEPEST_STATEMENT;
  if (parser->is_unsure)
    return statement;
  if (accept(parser, "{")) {
    statement->kind = STATEMENT_BLOCK;
    for (const Token *next = parser->at; skip_directives(parser),
                     !parser->is_unsure && parser->at < parser->last && !token_is(*parser->at, "}");
         next = parser->at) {
      parser->at = next;
      add_child(parser, statement, depth);
    }
    parser->is_unsure |= parser->at >= parser->last && parent;
    parser->at += !parser->is_unsure;
  } else if (accept(parser, "if") || accept(parser, "switch")) {
    accept(parser, "constexpr");
    statement->kind = STATEMENT_BRANCH;
    statement->head = skip_brackets(parser);
    add_child(parser, statement, depth);
    if (accept(parser, "else"))
      add_child(parser, statement, depth);
  } else if (accept(parser, "for") || accept(parser, "while")) {
    statement->kind = STATEMENT_LOOP;
    statement->head = skip_brackets(parser);
    add_child(parser, statement, depth);
  } else if (accept(parser, "do")) {
    statement->kind = STATEMENT_LOOP;
    add_child(parser, statement, depth);
    parser->is_unsure |= !accept(parser, "while");
    statement->head = skip_brackets(parser);
    skip_plain(parser);
  } else {
    skip_plain(parser);
  }
  statement->span.end = parser->at[-1].end;
  return statement;
}

const Statement *function_body(Check *check, Span name) {
  const Text *text = source_text(check->sources, name.path);
  Tokens head = name.in_macro || name.end > text->length
                    ? (Tokens){0}
                    : tokens_until(&check->scratch, text, name.end, "{;");
  if (!head.count || !token_is(LAST(head), "{"))
    return NULL;
  Tokens inside = tokens_until(&check->scratch, text, LAST(head).end, "");
  Tokens body =
      inside.count ? lex_code(&check->scratch, text->bytes, LAST(head).begin, LAST(inside).end) : inside;
  if (!body.count)
    return NULL;
  Parser parser = {&check->scratch, name.path, body.items, &LAST(body), false};
  const Statement *statement = parse(&parser, NULL, 0);
  return parser.is_unsure ? NULL : statement;
}

const Statement *statement_at(const Statement *body, Span place) {
  if (!body || !span_contains(body->span, place))
    return NULL;
  EACH (child, body->children)
    if (span_contains(child->span, place))
      return statement_at(child, place);
  return body;
}

const Statement *sibling_holding(const Statement *body, Span inner, Span other) {
  const Statement *statement = statement_at(body, inner);
  if (!statement || span_contains(statement->span, other))
    return NULL;
  while (statement->parent && !span_contains(statement->parent->span, other))
    statement = statement->parent;
  return statement->parent && statement->parent->kind == STATEMENT_BLOCK ? statement : NULL;
}

/* That of the statement's code, since a pragma may stand at the margin. */
static const char *indentation_of(Check *check, const Text *text, const Statement *statement) {
  Lexer lexer = lexer_start(text->bytes, statement->span.begin, statement->span.end);
  Token token = lexer_next_code(&lexer);
  while (token.in_directive && token.kind != TOKEN_END)
    token = lexer_next_code(&lexer);
  return indentation_at(check->arena, text, token.begin);
}

static bool is_in_block(const Statement *statement) {
  return statement && statement->parent && statement->parent->kind == STATEMENT_BLOCK;
}

void insert_statement_before(Check *check, Fix *fix, const Statement *statement, const char *line) {
  if (!is_in_block(statement))
    return;
  Arena *arena = check->arena;
  Span span = statement->span;
  const Text *text = source_text(check->sources, span.path);
  uint32_t start = text_line_start(text, text_line_of(text, span.begin));
  if (start + strlen(indentation_at(arena, text, span.begin)) == span.begin)
    fix_insert(arena, fix, span.path, start,
               with_line_breaks_of(
                   arena, text, arena_printf(arena, "%s%s\n", indentation_of(check, text, statement), line)));
  else
    fix_insert(arena, fix, span.path, span.begin, arena_printf(arena, "%s ", line));
}

void insert_statement_after(Check *check, Fix *fix, const Statement *statement, const char *line) {
  if (!is_in_block(statement))
    return;
  Arena *arena = check->arena;
  Span span = statement->span;
  const Text *text = source_text(check->sources, span.path);
  Lexer lexer = lexer_start(text->bytes, span.end, text->length);
  uint32_t end = span.end, row = text_line_of(text, span.end);
  Token next = lexer_next(&lexer);
  for (; next.kind == TOKEN_COMMENT && text_line_of(text, next.begin) == row; next = lexer_next(&lexer))
    end = next.end;
  if (text_line_of(text, next.begin) == text_line_of(text, end))
    fix_insert(arena, fix, span.path, span.end, arena_printf(arena, " %s", line));
  else
    fix_insert(arena, fix, span.path, text_line_start(text, text_line_of(text, end) + 1),
               with_line_breaks_of(
                   arena, text, arena_printf(arena, "%s%s\n", indentation_of(check, text, statement), line)));
}
