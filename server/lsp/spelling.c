#include "server/lsp/spelling.h"

#include "base/strings.h"

/* clang may mark the whole expression. */
static Span name_in(const Request *request, const Finding *error) {
  const Text *text = request->text;
  Lexer lexer = lexer_start(text->bytes, error->span.begin < text->length ? error->span.begin : text->length,
                            text->length);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END && token.begin <= error->span.end;
       token = lexer_next_code(&lexer))
    if (token_is(token, error->symbol))
      return (Span){.path = request->path, .begin = token.begin, .end = token.end};
  return (Span){0};
}

Misspelling misspelling_among(Request *request, Findings errors) {
  Misspelling nearest = {0};
  EACH (error, errors) {
    Span name = error->symbol && !error->fixes.count ? name_in(request, error) : (Span){0};
    if (name.path && (!nearest.error || (name.begin <= request->offset && name.begin > nearest.name.begin)))
      nearest = (Misspelling){.error = error, .name = name};
  }
  if (nearest.error) {
    Request there = *request;
    there.offset = nearest.name.begin;
    nearest.completion = completion_at(&there);
  }
  return nearest;
}

void add_spelling_fix(Request *request, Misspelling misspelling) {
  Arena *arena = request->arena;
  const Completion *completion = &misspelling.completion;
  const char *written = misspelling.error->symbol;
  Suggestions suggestions = completion->around.follows_member_access ? suggest_members(arena, completion)
                                                                     : suggest_names(arena, completion);
  Strings names = {0};
  EACH (suggestion, suggestions)
    if (!string_equal(suggestion.entity->name, written))
      PUSH(arena, names, suggestion.entity->name);
  /* Any short name is near some other. */
  const char *meant = strlen(written) > 2 ? nearest_word(written, names) : NULL;
  if (!meant)
    return;
  Fix fix = {.title = arena_printf(arena, "Change '%s' to '%s'", written, meant)};
  fix_replace(arena, &fix, misspelling.name, meant);
  PUSH(arena, misspelling.error->fixes, fix);
}
