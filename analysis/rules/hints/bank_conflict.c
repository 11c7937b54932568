#include "analysis/findings/syntax.h"
#include "analysis/rules/witness.h"

#include <inttypes.h>

enum { MANY_PASSES = 8 };

/* Only rows that the warp steps across are helped by one more column. */
static Fix pad_rows(Check *check, Witness witness) {
  const Pointer *array = witness.event->first;
  Span name = origin_span(witness, array);
  Tokens rest = tokens_until(&check->scratch, source_text(check->sources, name.path), name.end, ",;");
  int64_t stride = amount_at(witness.event->amounts[AMOUNT_OFFSET], 0);
  Fix fix = {.title = arena_printf(check->arena, "Pad the rows of '%s'", array->name)};
  if (name.in_macro || array->row_bytes <= 0 || stride % array->row_bytes || rest.count < 4 ||
      !token_is(rest.items[rest.count - 2], "]"))
    return fix;
  const Token *last = &LAST(rest) - 2;
  if (token_is(last[-1], "["))
    fix_insert(check->arena, &fix, name.path, last->end, " + 1");
  return fix;
}

/* __shared__ float tile[32][32];  for (...) sum += tile[threadIdx.x][k]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  int64_t passes = amount_at(event->amounts[AMOUNT_VALUE], 0);
  if (is_shared_memory(event->first->storage) && event->is_in_loop && passes >= MANY_PASSES)
    add_fix(check,
            report_story(check, witness,
                         (Story){.subject = event->first, .once = buffer_key(witness, event->first)},
                         "a warp's access to %s takes %" PRId64
                         " passes, since its threads touch different words of one bank; pad the array so "
                         "that they spread over the banks",
                         buffer_label(check, witness, event->first), passes),
            pad_rows(check, witness));
}

static void check_bank_conflict(Check *check) {
  judge_events(check, EVENT_PATTERN, judge);
}

const Rule rule_bank_conflict = {
    .name = "bank-conflict",
    .severity = SEVERITY_HINT,
    .check = check_bank_conflict,
    .summary = "A warp's access to shared memory, in a loop, takes 8 or more passes.",
    .details = "Shared memory has 32 banks of four bytes, and each gives one word in a pass. Threads that "
               "walk down a column of a 32-wide array all hit one bank. The result is right all the same. A "
               "kernel's hover gives its worst figure.",
    .faulty = "__shared__ float tile[32][32];\n"
              "for (int k = 0; k < 32; k++)\n"
              "  sum += tile[threadIdx.x][k];\n",
    .mended = "__shared__ float tile[32][32 + 1];\n"
              "for (int k = 0; k < 32; k++)\n"
              "  sum += tile[threadIdx.x][k];\n",
    .fix = "It adds a column to an array of arrays. It is unsafe, since other code may rely on the length of "
           "a row.",
};
