#include "analysis/ide/structure.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

Span conditional_span(Conditional conditional) {
  Span whole = conditional.branches.items[0];
  whole.end = LAST(conditional.branches).end;
  return whole;
}

Conditionals conditionals_in(Arena *arena, Path path, const Text *text) {
  Directives directives = directives_in(arena, text->bytes, text->length);
  Conditionals open = {0}, closed = {0};
  EACH_REF (directive, directives) {
    bool starts_branch = directive_tests(directive) || token_is(directive->keyword, "else");
    if (directive_opens(directive))
      PUSH(arena, open, (Conditional){0});
    if (!open.count || !(starts_branch || directive_closes(directive)))
      continue;
    Conditional *conditional = &LAST(open);
    if (conditional->branches.count)
      LAST(conditional->branches).end = directive->begin;
    EACH (word, directive->words)
      conditional->tests_side |= starts_branch && starts_with(word.text, "__CUDA_ARCH");
    if (starts_branch)
      PUSH(arena, conditional->branches, (Span){.path = path, .begin = directive->begin});
    else
      PUSH(arena, closed, open.items[--open.count]);
  }
  return closed;
}

static bool is_skipped(const Facts *facts, Span span) {
  EACH (unclear, facts->unclear)
    if (unclear.kind == UNCLEAR_INACTIVE && span_contains(unclear.span, span))
      return true;
  return false;
}

Spans inactive_spans(Arena *arena, const Analysis *analysis, Path path) {
  const Text *text = source_text(analysis->sources, path);
  FilesInUnits readings = files_in_units(arena, analysis, path);
  Conditionals conditionals = readings.count ? conditionals_in(arena, path, text) : (Conditionals){0};
  Spans inactive = {0};
  EACH (conditional, conditionals)
    EACH (branch, conditional.branches) {
      branch.begin = text_line_start(text, text_line_of(text, branch.begin) + 1);
      branch.end = text_line_start(text, text_line_of(text, branch.end));
      bool is_inactive = !conditional.tests_side && branch.begin < branch.end;
      EACH (other, conditionals)
        EACH (outer, other.branches)
          is_inactive = is_inactive && !(other.tests_side && span_contains(outer, branch));
      EACH (reading, readings)
        is_inactive = is_inactive && is_skipped(reading.parsed->facts, branch);
      /* An inner conditional closes before the one that holds it. */
      while (is_inactive && inactive.count && span_contains(branch, LAST(inactive)))
        inactive.count--;
      if (is_inactive)
        PUSH(arena, inactive, branch);
    }
  return inactive;
}

static void add_fold(Arena *arena, Folds *folds, Fold fold) {
  if (fold.first_line < fold.last_line)
    PUSH(arena, *folds, fold);
}

Folds folds_in(Arena *arena, const Text *text) {
  Folds folds = {0};
  LIST(uint32_t) open = {0};
  Fold run = {0};
  Lexer lexer = lexer_start(text->bytes, 0, text->length);
  for (Token token, last = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END; last = token) {
    uint32_t line = text_line_of(text, token.begin);
    bool is_alone = !last.text || text_line_of(text, last.end) < line;
    FoldKind kind = token.kind == TOKEN_COMMENT && is_alone            ? FOLD_COMMENT
                    : token.in_directive && token_is(token, "include") ? FOLD_IMPORTS
                                                                       : FOLD_BLOCK;
    if (kind != FOLD_BLOCK && (kind != run.kind || line > run.last_line + 1)) {
      add_fold(arena, &folds, run);
      run = (Fold){kind, line, line};
    }
    run.last_line = kind != FOLD_BLOCK ? text_line_of(text, token.end) : run.last_line;
    if (token_is(token, "{"))
      PUSH(arena, open, line);
    if (!token_is(token, "}") || !open.count)
      continue;
    if (LAST(open) < line)
      add_fold(arena, &folds, (Fold){FOLD_BLOCK, LAST(open), line - 1});
    open.count--;
  }
  add_fold(arena, &folds, run);
  Conditionals conditionals = conditionals_in(arena, NULL, text);
  EACH (conditional, conditionals)
    EACH (branch, conditional.branches)
      add_fold(arena, &folds,
               (Fold){FOLD_BLOCK, text_line_of(text, branch.begin), text_line_of(text, branch.end) - 1});
  return folds;
}

static void add_span(Arena *arena, Spans *spans, const Token *first, const Token *last) {
  Span span = {.begin = first->begin, .end = last->end};
  if (first <= last && (!spans->count || LAST(*spans).begin != span.begin || LAST(*spans).end != span.end))
    PUSH(arena, *spans, span);
}

/* Narrows the tokens to the statement, or the item of a list, that holds `offset`. */
static void narrow(const Token **first, const Token **last, uint32_t offset, bool is_list) {
  int depth = 0;
  for (const Token *at = *first; at < *last; at++) {
    depth += bracket_step(*at);
    bool ends_block = token_is(*at, "}") && !strchr(";,)", *at[1].text) && !token_is(at[1], "else");
    bool ends =
        !depth && (is_list ? token_is(*at, ",")
                           : token_is(*at, ";") || ends_block || (at->in_directive && at[1].starts_line));
    if (ends && offset < at[1].begin) {
      *last = at - (is_list && at > *first);
      return;
    }
    *first = ends ? at + 1 : *first;
  }
}

Spans spans_around(Arena *arena, const Text *text, uint32_t offset) {
  Tokens tokens = lex_code(arena, text->bytes, 0, text->length);
  Spans spans = {0};
  for (const Token *first = tokens.items, *last = tokens.count ? &LAST(tokens) : NULL;
       last && first <= last && first->begin <= offset && offset <= last->end;) {
    add_span(arena, &spans, first, last);
    for (int is_list = 0; is_list < 2; is_list++) {
      narrow(&first, &last, offset, is_list);
      if (offset <= last->end)
        add_span(arena, &spans, first, last);
    }
    /* The next token, or pair of brackets, that reaches the offset. */
    const Token *end = first;
    for (int depth = 0; end < last && ((depth += bracket_step(*end)) > 0 || end[1].begin <= offset); end++)
      first = depth > 0 ? first : end + 1;
    if (offset > end->end)
      break;
    add_span(arena, &spans, first, end);
    last = end - first > 1 ? end - 1 : NULL;
    first++;
  }
  return spans;
}
