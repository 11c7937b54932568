#include "analysis/ide/expansion.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

enum { MOST_TOKENS = 2000, MOST_STEPS = 500, SHOWN_BYTES = 1500, LINE_BYTES = 100 };

Macro macro_at(Arena *arena, Sources *sources, Span name) {
  const Text *text = source_text(sources, name.path);
  Lexer lexer = lexer_start(text->bytes, name.begin < text->length ? name.begin : text->length, text->length);
  Token last = lexer_next_code(&lexer);
  Macro macro = {.takes_arguments = text->bytes[last.end] == '('};
  bool is_in_head = macro.takes_arguments;
  for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END && !token.starts_line; last = token)
    if (!is_in_head)
      PUSH(arena, macro.body, token);
    else if (token_is(token, ")"))
      is_in_head = false;
    else if (token.kind == TOKEN_IDENTIFIER ||
             (token_is(token, ".") && (token_is(last, ",") || token_is(last, "("))))
      PUSH(arena, macro.parameters, token_text(arena, token));
    else if (token_is(token, ".") && macro.parameters.count)
      LAST(macro.parameters) = arena_printf(arena, "%s.", LAST(macro.parameters));
  macro.text = text_slice(arena, text, name.begin, last.end);
  return macro;
}

typedef struct {
  const char *text;
  bool follows_space;
} Piece;
typedef LIST(Piece) Phrase;
typedef LIST(Phrase) Arguments;

typedef struct {
  Arena *arena;
  Sources *sources;
  Mention use;
  Entities entities;
  Strings open; /* the macros that are being expanded */
  int steps;
} Expander;

static Phrase words_of(Arena *arena, Tokens tokens) {
  Phrase words = {0};
  EACH_REF (token, tokens)
    PUSH(arena, words,
         (Piece){token_text(arena, *token), token > tokens.items && token[-1].end < token->begin});
  return words;
}

static void append(Arena *arena, Phrase *words, Phrase more, bool follows_space) {
  for (uint32_t i = 0; i < more.count && words->count < MOST_TOKENS; i++)
    PUSH(arena, *words, (Piece){more.items[i].text, i ? more.items[i].follows_space : follows_space});
}

static const char *spelled(Arena *arena, Phrase words, bool breaks_lines) {
  Buffer text = {0};
  size_t line_start = 0;
  EACH_REF (word, words) {
    bool is_long = breaks_lines && text.length && text.length - line_start > LINE_BYTES / 2 &&
                   strchr(";{}", *word[-1].text);
    line_start = is_long ? text.length : line_start;
    buffer_printf(&text, "%s%s", is_long ? "\n" : word->follows_space && text.length ? " " : "", word->text);
  }
  return buffer_finish(&text, arena);
}

/* Of several definitions, the last one above the use. */
static const Entity *macro_named(const Expander *expander, const char *name) {
  const Entity *found = NULL;
  Span use = expander->use.span;
  if (strings_contain(expander->open, name))
    return NULL;
  if (string_equal(name, expander->use.entity->name))
    return expander->use.entity;
  EACH_REF (entity, expander->entities)
    if (entity->kind == ENTITY_MACRO && !entity->is_library && string_equal(entity->name, name) &&
        (entity->declaration.path == use.path ? entity->declaration.begin < use.begin : !found))
      found = entity;
  return found;
}

/* `*at` is the opening parenthesis, and moves to the closing one. Empty if there is none. */
static Arguments read_arguments(Arena *arena, Phrase words, uint32_t *at, Macro macro) {
  Arguments arguments = {0};
  bool is_variadic = macro.parameters.count && ends_with(LAST(macro.parameters), "...");
  PUSH(arena, arguments, (Phrase){0});
  for (uint32_t i = *at + 1, depth = 0; i < words.count; i++) {
    char sign = *words.items[i].text;
    if (sign == ')' && !depth) {
      *at = i;
      return arguments;
    }
    depth = depth + (sign == '(') - (sign == ')');
    if (sign == ',' && !depth && !(is_variadic && arguments.count == macro.parameters.count))
      PUSH(arena, arguments, (Phrase){0});
    else
      PUSH(arena, LAST(arguments), words.items[i]);
  }
  return (Arguments){0};
}

static bool find_argument(Arena *arena, Macro macro, Arguments arguments, const char *name,
                          Phrase *argument) {
  for (uint32_t i = 0; i < macro.parameters.count; i++) {
    const char *parameter = macro.parameters.items[i];
    if (string_equal(name, *parameter == '.' ? "__VA_ARGS__"
                                             : arena_strndup(arena, parameter, strcspn(parameter, ".")))) {
      *argument = i < arguments.count ? arguments.items[i] : (Phrase){0};
      return true;
    }
  }
  return false;
}

static Phrase expand(Expander *expander, Phrase words);

static bool is_paste(Phrase body, uint32_t at) {
  return at + 1 < body.count && *body.items[at].text == '#' && *body.items[at + 1].text == '#';
}

static Phrase substitute(Expander *expander, Macro macro, Arguments arguments) {
  Arena *arena = expander->arena;
  Phrase body = words_of(arena, macro.body), result = {0};
  for (uint32_t i = 0; i < body.count; i++) {
    bool follows_space = body.items[i].follows_space, is_pasted = is_paste(body, i) && i + 2 < body.count;
    bool is_quoted = !is_pasted && *body.items[i].text == '#' && i + 1 < body.count;
    i += is_pasted ? 2 : is_quoted;
    Phrase part = {&body.items[i], 1, 1};
    bool is_argument = find_argument(arena, macro, arguments, body.items[i].text, &part);
    Piece quoted = {is_quoted ? arena_printf(arena, "\"%s\"",
                                             replace_all(arena, spelled(arena, part, false), "\"", "\\\""))
                              : "",
                    false};
    if (is_quoted)
      part = (Phrase){&quoted, 1, 1};
    else if (is_argument && !is_pasted && !is_paste(body, i + 1))
      part = expand(expander, part);
    if (is_pasted && result.count && *LAST(result).text == ',') {
      result.count -= !part.count;
    } else if (is_pasted && result.count && part.count) {
      LAST(result).text = arena_printf(arena, "%s%s", LAST(result).text, part.items[0].text);
      part = (Phrase){part.items + 1, part.count - 1, 0};
    }
    append(arena, &result, part, follows_space);
  }
  return result;
}

static Phrase expand(Expander *expander, Phrase words) {
  Arena *arena = expander->arena;
  Phrase result = {0};
  for (uint32_t i = 0; i < words.count; i++) {
    Piece word = words.items[i];
    const Entity *entity = is_identifier_byte(*word.text) ? macro_named(expander, word.text) : NULL;
    Macro macro = entity ? macro_at(arena, expander->sources, entity->declaration) : (Macro){0};
    uint32_t end = i + macro.takes_arguments;
    Arguments arguments = macro.takes_arguments && end < words.count && *words.items[end].text == '('
                              ? read_arguments(arena, words, &end, macro)
                              : (Arguments){0};
    if (!entity || (macro.takes_arguments && !arguments.count) || expander->steps++ > MOST_STEPS) {
      PUSH(arena, result, word);
      continue;
    }
    Phrase body = substitute(expander, macro, arguments);
    PUSH(arena, expander->open, word.text);
    append(arena, &result, expand(expander, body), word.follows_space);
    expander->open.count--;
    i = end;
  }
  return result;
}

const char *macro_expansion(Arena *arena, const Analysis *analysis, Mention use) {
  Expander expander = {arena, analysis->sources, use,
                       .entities = unit_entities(arena, use.facts, analysis->project->root, use.span.path)};
  Span whole = use.span;
  if (macro_at(arena, analysis->sources, use.entity->declaration).takes_arguments) {
    const Text *text = source_text(analysis->sources, whole.path);
    Lexer lexer = lexer_start(text->bytes, whole.end, text->length);
    Token opener = lexer_next_code(&lexer);
    Tokens rest = token_is(opener, "(") ? tokens_until(arena, text, opener.end, "") : (Tokens){0};
    if (!rest.count)
      return NULL;
    whole.end = LAST(rest).end;
  }
  const char *text =
      spelled(arena, expand(&expander, words_of(arena, span_tokens(arena, analysis->sources, whole))), true);
  return strlen(text) > SHOWN_BYTES ? arena_printf(arena, "%.*s …", SHOWN_BYTES, text) : text;
}
