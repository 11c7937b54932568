#include "analysis/ide/deduced.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/parameters.h"
#include "base/strings.h"

enum { LONGEST_HINT = 48 };

/* The `auto` that gives the declaration its type; of kind TOKEN_END if there is none. */
static Token auto_before(Arena *arena, const Analysis *analysis, const Mention *declared) {
  Span head = {.path = declared->span.path, .begin = declared->extent.begin, .end = declared->span.begin};
  Tokens tokens = declared->roles & ROLE_DECLARATION && declared->entity->kind <= ENTITY_METHOD
                      ? span_tokens(arena, analysis->sources, head)
                      : (Tokens){0};
  EACH (token, tokens)
    if (token_is(token, "auto") || token_is(token, "decltype"))
      return token;
  return (Token){0};
}

Mention deduced_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset) {
  Mentions mentions = mentions_in(arena, analysis, path);
  EACH (mention, mentions) {
    Token keyword = mention.extent.begin <= offset && offset < mention.span.begin
                        ? auto_before(arena, analysis, &mention)
                        : (Token){0};
    mention.span = span_of_token(path, keyword);
    if (keyword.kind != TOKEN_END && span_touches(mention.span, path, offset))
      return mention;
  }
  return (Mention){0};
}

const char *deduced_type(Arena *arena, const Entity *entity) {
  const char *type = entity->detail;
  if (entity_is_function(entity))
    type = trimmed(arena,
                   arena_strndup(arena, type,
                                 (size_t)(parameter_list(type, entity->name) - type) - strlen(entity->name)));
  if (entity->resolved_type && !strstr(type, "(lambda") &&
      (strlen(entity->resolved_type) < strlen(type) || starts_with(type, "decltype")))
    type = entity->resolved_type;
  Strings words = strings_split(arena, type, " *&");
  return !*type || strings_contain(words, "auto") || strstr(type, "type-parameter") ||
                 strstr(type, "<dependent")
             ? NULL
             : type;
}

static void add_type(Arena *arena, const Analysis *analysis, const Mention *mention, Hints *hints) {
  const char *type =
      mention->entity->kind <= ENTITY_PARAMETER && auto_before(arena, analysis, mention).kind != TOKEN_END
          ? deduced_type(arena, mention->entity)
          : NULL;
  if (type && strlen(type) < LONGEST_HINT && !strchr(type, '('))
    PUSH(arena, *hints, (Hint){mention->span.end, arena_printf(arena, ": %s", type), false});
}

static uint32_t after_template_arguments(const Text *text, uint32_t offset) {
  Lexer lexer = lexer_start(text->bytes, offset, text->length);
  int depth = 0;
  for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END && !token_is(token, ";") &&
                    (depth || token_is(token, "<"));) {
    depth += token_is(token, "<") - token_is(token, ">");
    offset = token.end;
  }
  return offset;
}

static void add_arguments(Arena *arena, const Analysis *analysis, const Mention *call, Hints *hints) {
  Sources *sources = analysis->sources;
  const Entity *callee = call->entity;
  Spans arguments =
      arguments_after(arena, sources, call->span.path,
                      after_template_arguments(source_text(sources, call->span.path), call->span.end));
  Strings parameters = parameters_of(arena, callee);
  for (uint32_t i = 0; i < arguments.count && i < parameters.count && !strstr(parameters.items[i], "...");
       i++) {
    const char *name = parameter_name(arena, callee, i);
    Tokens tokens = span_tokens(arena, sources, arguments.items[i]);
    /* A library's `x` and `a` say nothing. */
    if (strlen(name) > callee->is_library && !token_is(LAST(tokens), name))
      PUSH(arena, *hints, (Hint){arguments.items[i].begin, arena_printf(arena, "%s:", name), true});
    /* The commas that follow may belong to a template's arguments. */
    if (find_token(tokens, "<") && !find_token(tokens, ">"))
      break;
  }
}

Hints deduced_hints(Arena *arena, const Analysis *analysis, Span range) {
  Mentions mentions = mentions_in(arena, analysis, range.path);
  Hints hints = {0};
  for (uint32_t i = 0; i < mentions.count; i++) {
    const Mention *mention = &mentions.items[i];
    /* A word in a template or a macro may mean several things. */
    bool is_shared = (i && mention[-1].span.begin == mention->span.begin) ||
                     (i + 1 < mentions.count && mention[1].span.begin == mention->span.begin);
    if (is_shared || mention->roles & (ROLE_GENERATED | ROLE_LAUNCH) ||
        !span_touches(range, range.path, mention->span.begin))
      continue;
    if (mention->roles & ROLE_CALL)
      add_arguments(arena, analysis, mention, &hints);
    else
      add_type(arena, analysis, mention, &hints);
  }
  return hints;
}
