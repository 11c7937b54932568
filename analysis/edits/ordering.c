#include "analysis/edits/ordering.h"

#include "analysis/edits/statements.h"
#include "analysis/findings/syntax.h"
#include "base/strings.h"

static const Statement *body_at(Check *check, Witness race, Site site) {
  const Routine *routine = site_routine(race, site).routine;
  return routine ? function_body(check, routine->anchor) : NULL;
}

static bool holds_fork(Witness race, Span span) {
  EACH (fork, race.event->forks)
    if (span_contains(span, site_span(race, fork)))
      return true;
  return false;
}

static bool has_uneven_jump(Check *check, Witness race, const Statement *statement, const char *jumps) {
  if (holds_fork(race, statement->head)) {
    Tokens tokens = span_tokens(&check->scratch, check->sources, statement->span);
    EACH (token, tokens)
      if (is_word_in(token_text(&check->scratch, token), jumps))
        return true;
  }
  EACH (child, statement->children)
    if (has_uneven_jump(check, race, child, child->kind == STATEMENT_LOOP ? "return goto" : jumps))
      return true;
  return false;
}

/* A thread that returns from the kernel is not waited for, but one that returns to a caller is. */
static bool is_reached_by_all(Check *check, Witness race, const Statement *statement, bool is_in_kernel) {
  for (const Statement *outer = statement ? statement->parent : NULL; outer; outer = outer->parent)
    if (holds_fork(race, outer->head) ||
        (outer->kind == STATEMENT_LOOP && has_uneven_jump(check, race, outer, "break continue goto")) ||
        (!outer->parent && !is_in_kernel && has_uneven_jump(check, race, outer, "return goto")))
      return false;
  return statement != NULL;
}

static bool are_callers_even(Check *check, Witness race, uint32_t depth) {
  const Event *event = race.event;
  for (; event->trace.items[depth].routine != event->kernel.routine && depth + 1 < event->trace.count;
       depth++) {
    Site call = event->trace.items[depth + 1];
    const Statement *statement = statement_at(body_at(check, race, call), site_span(race, call));
    if (!is_reached_by_all(check, race, statement, call.routine == event->kernel.routine) ||
        holds_fork(race, statement->kind ? statement->head : statement->span))
      return false;
  }
  return true;
}

Fix add_barrier(Check *check, Witness race, const char *call) {
  const Event *event = race.event;
  Fix fix = {.title = arena_printf(check->arena, "Add %s", call)};
  uint32_t depth = event->trace.count, other_depth = event->other.count;
  while (depth && other_depth &&
         span_equal(step_span(race, event->trace, depth - 1), step_span(race, event->other, other_depth - 1)))
    depth--, other_depth--;
  if (!depth || !other_depth ||
      event->trace.items[depth - 1].routine != event->other.items[other_depth - 1].routine)
    return fix;
  depth--, other_depth--;
  const Statement *body = body_at(check, race, event->trace.items[depth]);
  Span later = step_span(race, event->trace, depth), earlier = step_span(race, event->other, other_depth);
  const Statement *second = sibling_holding(body, later, earlier),
                  *first = sibling_holding(body, earlier, later);
  if (!first ||
      !is_reached_by_all(check, race, second, event->trace.items[depth].routine == event->kernel.routine) ||
      !are_callers_even(check, race, depth))
    return fix;
  const Statement *loop = second->parent->parent;
  if (event->is_across_turns && loop && loop->kind == STATEMENT_LOOP)
    insert_statement_after(check, &fix, LAST(second->parent->children),
                           arena_printf(check->arena, "%s;", call));
  else
    insert_statement_before(check, &fix, second, arena_printf(check->arena, "%s;", call));
  return fix;
}

Fix use_atomic(Check *check, Witness race) {
  const Event *event = race.event;
  Span target = event_span(race);
  const Statement *statement = statement_at(body_at(check, race, event->trace.items[0]), target);
  Fix fix = {.title = "Use atomicAdd"};
  if (!statement || statement->kind != STATEMENT_PLAIN || target.in_macro || !event->is_update ||
      !is_word_in(replace_all(&check->scratch, event->first->element.name, " ", "_"),
                  "int unsigned_int unsigned_long_long float double"))
    return fix;
  Tokens tokens = span_tokens(&check->scratch, check->sources, statement->span);
  const Token *sign = NULL;
  int depth = 0;
  EACH_REF (token, tokens)
    sign = !(depth += bracket_step(*token)) && !sign &&
                   (starts_with(token->text, "+=") || starts_with(token->text, "++"))
               ? token
               : sign;
  if (!sign || (sign->text[1] == '+' && sign != tokens.items && sign + 2 != &LAST(tokens)) ||
      sign + 2 > &LAST(tokens))
    return fix;
  Span rest = {target.path, sign[2].begin, LAST(tokens).begin, false};
  Span cell = sign == tokens.items ? rest : (Span){target.path, tokens.items[0].begin, sign[-1].end, false};
  const char *written = span_text(check->arena, check->sources, cell),
             *amount = sign->text[1] == '+' ? "1" : span_text(check->arena, check->sources, rest);
  if (*written == '*' && sign->text[1] == '+' && sign != tokens.items)
    return fix; /* *p++ steps the pointer */
  fix_replace(check->arena, &fix, statement->span,
              arena_printf(check->arena, "atomicAdd(%s%s, %s);", *written == '*' ? "" : "&",
                           written + (*written == '*'), amount));
  return fix;
}
