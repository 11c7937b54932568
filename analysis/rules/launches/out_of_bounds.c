#include "analysis/edits/statements.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/witness.h"

static bool is_own_element(const Event *event) {
  const Pointer *array = event->first;
  return array->element.size > 0 && amount_is_known(event->amounts[AMOUNT_BLOCK_X]) &&
         amount_at(&array->offset, 0) ==
             (event->actor.block[0] * amount_at(event->amounts[AMOUNT_BLOCK_X], 0) + event->actor.thread[0]) *
                 array->element.size;
}

/* int i = blockIdx.x * blockDim.x + threadIdx.x;  out[i] = 0;  in a kernel that is given the count. */
static Fix add_guard(Check *check, Witness witness) {
  const Event *event = witness.event;
  Tokens access = span_tokens(&check->scratch, check->sources, event_span(witness));
  Fix fix = {.title = "Add a guard for the last block"};
  if (event->cooperates || !event->name.routine || event->trace.items[0].routine != event->kernel.routine ||
      !is_own_element(event) || access.count != 4 || access.items[2].kind != TOKEN_IDENTIFIER)
    return fix;
  const char *index = token_text(check->arena, access.items[2]),
             *count = span_text(check->arena, check->sources, site_span(witness, event->name));
  const Statement *body = function_body(check, site_span(witness, event->kernel)),
                  *user = statement_at(body, event_span(witness));
  if (!user || user->parent != body)
    return fix;
  for (uint32_t i = 0; i + 1 < body->children.count && body->children.items[i] != user; i++) {
    Tokens tokens = span_tokens(&check->scratch, check->sources, body->children.items[i]->span);
    const Token *name = find_token(tokens, index);
    if (name && name < &LAST(tokens) && token_is(name[1], "=") && !fix.edits.count)
      insert_statement_after(check, &fix, body->children.items[i],
                             arena_printf(check->arena, "if (%s >= %s) return;", index, count));
  }
  return fix;
}

/* scale<<<(n + 255) / 256, 256>>>(out, n);  with no test of n in the kernel */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *array = event->first;
  if (!(event->faults & FAULT_OUTSIDE) || event->faults & FAULT_WRAPPED || event->doubts & DOUBTS_OF_RANGE ||
      !amount_is_known(&array->offset))
    return;
  bool is_before = amount_at(&array->offset, 0) < 0;
  /* A test within a loop may be what keeps its last turn from a table's end. */
  if ((array->storage == STORAGE_DYNAMIC_SHARED && !is_before) ||
      (array->storage == STORAGE_SYMBOL && event->is_in_loop && event->doubts & DOUBT_FLAG))
    return;
  Finding *finding =
      report_story(check, witness, (Story){.subject = array, .once = kernel_key(witness)},
                   "%s %s %s, %s, so it touches other memory; %s", thread_label(check, event, event->actor),
                   access_verb(event->actor), element_label(check, witness, array),
                   is_before ? "before the start"
                             : arena_printf(check->arena, "but %s holds %s",
                                            buffer_label(check, witness, array), size_phrase(check, array)),
                   is_before ? "guard the index" : "guard the index, or make room for it");
  if (finding->span.path)
    add_fix(check, finding, add_guard(check, witness));
}

static void check_out_of_bounds(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_out_of_bounds = {
    .name = "out-of-bounds",
    .severity = SEVERITY_ERROR,
    .check = check_out_of_bounds,
    .yields_to = "allocation-size pitch-mismatch symbol-index index-overflow misaligned-access ",
    .trusts_layouts = true,
    .summary = "Some thread of a launch indexes outside a buffer, a shared array or a local array.",
    .details = "The GPU checks no bounds. The access lands in another buffer, or ends the program with \"an "
               "illegal memory access was encountered\". With a size that is known only at run time, the "
               "usual cause is a grid that is rounded up with nothing to guard its tail.\n\nIt is silent "
               "behind guards of any shape, for clamped indices, padded buffers, sizes that the program "
               "checks or makes a multiple, and indices that are read from memory.",
    .faulty = "__global__ void clear(float *out, int n) {\n"
              "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
              "  out[i] = 0;\n"
              "}\n"
              "clear<<<(n + 255) / 256, 256>>>(out, n);\n",
    .mended = "__global__ void clear(float *out, int n) {\n"
              "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
              "  if (i >= n) return;\n"
              "  out[i] = 0;\n"
              "}\n"
              "clear<<<(n + 255) / 256, 256>>>(out, n);\n",
    .fix = "Where the kernel is given the number of elements and has no barrier, it adds the guard. It is "
           "unsafe, since the threads that return may have had other work.",
};
