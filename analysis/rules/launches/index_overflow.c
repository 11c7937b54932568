#include "analysis/edits/statements.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/witness.h"
#include "base/strings.h"
#include <string.h>

#include <inttypes.h>

/* It would be cut down again by the variable that it goes to. */
static bool lands_in_32_bits(Check *check, const Statement *statement, Span product, Span function_name) {
  Span before = {.path = product.path, .begin = statement->span.begin, .end = product.begin};
  Tokens tokens = span_tokens(&check->scratch, check->sources, before);
  if (tokens.count == 1 && token_is(tokens.items[0], "return")) {
    const char *text = source_text(check->sources, function_name.path)->bytes;
    before = (Span){.path = function_name.path, .begin = function_name.begin, .end = function_name.begin};
    while (before.begin && !strchr("\n>;{}", text[before.begin - 1]))
      before.begin--;
    tokens = span_tokens(&check->scratch, check->sources, before);
  }
  int subscripts = 0;
  bool is_wide = false;
  EACH (token, tokens) {
    subscripts += token_is(token, "[") - token_is(token, "]");
    is_wide |=
        is_word_in(token_text(&check->scratch, token), "size_t long int64_t uint64_t ptrdiff_t auto *");
  }
  return !subscripts && !is_wide;
}

/* size_t i = row * width + column;  with both of them int */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *array = event->first;
  const Routine *routine = site_routine(witness, array->offset.cause).routine;
  if (!(event->faults & FAULT_WRAPPED) || !routine || !amount_is_known(event->amounts[AMOUNT_VALUE]) ||
      event->doubts & DOUBTS_OF_RANGE)
    return;
  Span product = site_span(witness, array->offset.cause);
  Finding *finding = report_story(
      check, witness, (Story){product, array, kernel_key(witness), "the index is used here"},
      "for %s this comes to %" PRId64 ", which does not fit its 32 bits, so it %s %s; calculate it in size_t",
      thread_label(check, event, event->actor), amount_at(event->amounts[AMOUNT_VALUE], 0),
      access_verb(event->actor), element_label(check, witness, array));
  const Statement *statement = statement_at(function_body(check, routine->anchor), product);
  Fix fix = {.title = "Widen the first operand", .is_safe = true};
  if (statement && !product.in_macro && !lands_in_32_bits(check, statement, product, routine->anchor))
    fix_insert(check->arena, &fix, product.path, product.begin, "(size_t)");
  add_fix(check, finding, fix);
}

static void check_index_overflow(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_index_overflow = {
    .name = "index-overflow",
    .severity = SEVERITY_WARNING,
    .check = check_index_overflow,
    .yields_to = "allocation-size",
    .summary =
        "With the sizes that the program uses, an index does not fit the 32 bits that it is calculated in.",
    .details = "A product of two `int` values wraps before it is assigned to a `size_t`, so the last threads "
               "of a large launch touch the wrong elements.\n\nIt is silent for sizes that cannot get there, "
               "and for sizes that are known only at run time.",
    .faulty = "size_t i = blockIdx.x * blockDim.x + threadIdx.x;\n",
    .mended = "size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;\n",
    .fix = "It widens the first operand, where the result is kept in 64 bits. It is safe.",
};
