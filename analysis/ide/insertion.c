#include "analysis/ide/insertion.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/expansion.h"
#include "analysis/ide/parameters.h"
#include "base/strings.h"

typedef struct {
  Arena *arena;
  Buffer text;
  int stops;
} Snippet;

static void add_text(Snippet *snippet, const char *text) {
  for (const char *at = text; *at; at++)
    buffer_printf(&snippet->text, strchr("$}\\", *at) ? "\\%c" : "%c", *at);
}

static void add_list(Snippet *snippet, const char *opener, Strings placeholders, const char *closer) {
  buffer_puts(&snippet->text, opener);
  for (uint32_t i = 0; i < placeholders.count; i++) {
    buffer_printf(&snippet->text, "%s${%d:", i ? ", " : "", ++snippet->stops);
    add_text(snippet, placeholders.items[i]);
    buffer_putc(&snippet->text, '}');
  }
  buffer_puts(&snippet->text, closer);
}

static Strings without_defaults(Strings parameters) {
  while (parameters.count && (strstr(LAST(parameters), " = ") || string_equal(LAST(parameters), "...")))
    parameters.count--;
  return parameters;
}

/* Up to the last that no function parameter gives away. */
static Strings needed_template_arguments(Arena *arena, const Entity *entity) {
  Strings needed = without_defaults(template_parameters_of(arena, entity));
  const char *list = entity_is_function(entity) ? parameter_list(entity->detail, entity->name) : NULL;
  Tokens used = list ? lex_code(arena, list, 0, (uint32_t)strlen(list)) : (Tokens){0};
  for (; needed.count && list; needed.count--) {
    Tokens words = lex_code(arena, LAST(needed), 0, (uint32_t)strlen(LAST(needed)));
    if (words.count && !find_token(used, token_text(arena, LAST(words))))
      break;
  }
  return needed;
}

const char *insertion_for(Arena *arena, Sources *sources, const Completion *completion, Suggestion suggestion,
                          bool is_snippet) {
  const Surroundings *around = &completion->around;
  const Entity *entity = suggestion.entity;
  char next = completion->next;
  bool is_bare = next == '<' || next == '(' || around->directive.count ||
                 (around->before.count && token_is(LAST(around->before), "&") &&
                  LAST(around->before).end == around->word_begin);
  bool is_launch = !is_bare && entity->kind == ENTITY_KERNEL && around->function && !around->callee;
  bool is_call = !is_bare && entity_is_function(entity) && entity->kind != ENTITY_KERNEL && around->function;
  if (!is_snippet)
    return is_launch ? arena_printf(arena, "%s<<<grid, block>>>()", entity->name) : entity->name;
  Snippet snippet = {.arena = arena};
  add_text(&snippet, entity->name);
  Strings template_arguments =
      is_bare || (entity_is_function(entity) && !around->function) || suggestion.is_overloaded
          ? (Strings){0}
          : needed_template_arguments(arena, entity);
  if (template_arguments.count)
    add_list(&snippet, "<", template_arguments, ">");
  if (is_launch)
    add_list(&snippet, "<<<", strings_split(arena, "grid block", " "), ">>>");
  Macro macro = entity->kind == ENTITY_MACRO && !is_bare && entity->declaration.path
                    ? macro_at(arena, sources, entity->declaration)
                    : (Macro){0};
  if (macro.takes_arguments)
    add_list(&snippet, "(", macro.parameters, ")");
  else if ((is_launch || is_call) && suggestion.is_overloaded)
    buffer_puts(&snippet.text, "($0)");
  else if (is_launch || is_call)
    add_list(&snippet, "(", without_defaults(parameters_of(arena, entity)), ")");
  return buffer_finish(&snippet.text, arena);
}
