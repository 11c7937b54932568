#include "analysis/edits/arguments.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/witness.h"
#include "base/strings.h"
#include <string.h>

#include <inttypes.h>

static const Witness *launch_of(const Check *check, Witness access) {
  EACH_REF (witness, check->program->flow->witnesses[EVENT_LAUNCH])
    if (witness->routines == access.routines && span_equal(event_span(*witness), launch_span(access)))
      return witness;
  return NULL;
}

/* A number holds for one launch's sizes alone, so what it rests on is named where that can be done. */
static const char *count_text(Check *check, Witness access, const Event *launch, Span block, int64_t count) {
  const Event *event = access.event;
  const Text *text = source_text(check->sources, block.path);
  Lexer after = lexer_start(text->bytes, block.end, text->length);
  Token closing = lexer_next_code(&after);
  if (!starts_with(closing.text, ">>>"))
    return NULL;
  if (!event->assumptions.count && launch->trace.count == 1)
    return arena_printf(check->arena, "%" PRId64, count);
  if (amount_is(event->amounts[AMOUNT_BLOCK_X], count))
    return arena_printf(check->arena, "dim3(%s).x", span_text(check->arena, check->sources, block));
  Spans arguments =
      arguments_after(&check->scratch, check->sources, block.path, closing.begin + (uint32_t)strlen(">>>"));
  int64_t position = event->name.place.end && amount_is_known(event->amounts[AMOUNT_INDEX])
                         ? amount_at(event->amounts[AMOUNT_INDEX], 0)
                         : INT64_MAX;
  return position < arguments.count
             ? as_factor(check->arena, span_text(check->arena, check->sources, arguments.items[position]))
             : NULL;
}

static Fix give_bytes(Check *check, Witness access, int64_t reach) {
  const Pointer *array = access.event->first;
  const Witness *launch = launch_of(check, access);
  const Amount *given = launch ? launch->event->amounts[AMOUNT_COUNT] : NULL;
  Element element = array->element;
  Fix fix = {.title = "Give the size in bytes"};
  if (!given || element.size <= 0 || element.is_record)
    return fix;
  if (given->is_given && !amount_is(given, 0)) {
    Span written = written_argument(check, *launch, given->argument);
    int64_t size = element.size == 1 ? amount_at(access.event->amounts[AMOUNT_COUNT], 0) : element.size;
    if (given->marks & MARKS_OF_SIZE || amount_at(&array->size, 0) < reach / size)
      return fix;
    if (size == element.size)
      return count_in_bytes(check, written, element.name);
    fix_replace(check->arena, &fix, written,
                arena_printf(check->arena, "%s * %" PRId64,
                             as_factor(check->arena, span_text(check->arena, check->sources, written)),
                             size));
    return fix;
  }
  Span block = written_argument(check, *launch, launch->event->amounts[AMOUNT_BLOCK_X]->argument);
  const char *count =
      block.path ? count_text(check, access, launch->event, block, (reach + element.size - 1) / element.size)
                 : NULL;
  if (count)
    fix_insert(check->arena, &fix, block.path, block.end,
               arena_printf(check->arena, ", %s * sizeof(%s)", count, element.name));
  return fix;
}

/* Launches in one function that are given one variable share its fault. */
static Hash size_key(Check *check, Witness access) {
  const Witness *launch = launch_of(check, access);
  Site size = launch ? launch->event->amounts[AMOUNT_COUNT]->argument : (Site){0};
  Tokens tokens =
      span_tokens(&check->scratch, check->sources, size.place.end ? site_span(access, size) : (Span){0});
  return tokens.count == 1 && tokens.items[0].kind == TOKEN_IDENTIFIER
             ? hash_combine(POINTER_KEY(site_routine(access, size).routine),
                            hash_string(token_text(&check->scratch, tokens.items[0])))
             : 0;
}

/* extern __shared__ float tile[];  ...  reduce<<<blocks, 256>>>(); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *array = event->first;
  if (array->storage != STORAGE_DYNAMIC_SHARED || !amount_is_known(event->amounts[AMOUNT_REACH]) ||
      !amount_is_known(&array->size) || !amount_is_known(&array->offset) ||
      amount_at(&array->offset, 0) < 0 || event->doubts & DOUBTS_OF_RANGE)
    return;
  int64_t reach = amount_at(event->amounts[AMOUNT_REACH], 0);
  Finding *finding = report_story(
      check, witness,
      (Story){.span = launch_span(witness),
              .subject = array,
              .once = size_key(check, witness),
              .deed = "this access lies past the end"},
      "the launch gives '%s' %s of dynamic shared memory, but %s %s %s and the block needs %" PRId64
      "; give that size in bytes as the third argument",
      kernel_name(check, witness), amount_phrase(check, &array->size),
      thread_label(check, event, event->actor), access_verb(event->actor),
      element_label(check, witness, array), reach);
  if (finding->span.path)
    add_fix(check, finding, give_bytes(check, witness, reach));
}

static void check_shared_size(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_shared_size = {
    .name = "shared-size",
    .severity = SEVERITY_ERROR,
    .check = check_shared_size,
    .summary = "A kernel uses more `extern __shared__` memory than its launch gives it.",
    .details = "The third argument of a launch is that memory's size in bytes, and is 0 if it is left out. "
               "An access beyond it often works for small blocks, and then fails with \"an illegal memory "
               "access was encountered\".",
    .faulty = "reduce<<<blocks, 256, 256>>>(values);\n",
    .mended = "reduce<<<blocks, 256, 256 * sizeof(float)>>>(values);\n",
    .fix = "It gives the size in bytes. It is unsafe, since other inputs may need more.",
};
