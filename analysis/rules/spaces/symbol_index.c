#include "analysis/rules/copies.h"
#include "analysis/source/wording.h"

#include <inttypes.h>

/* __constant__ float strength[1];  ... = strength[1]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *array = event->first;
  /* An index may run on into the next row, but not past the last. */
  bool leaves_last_row = event->faults & FAULT_OUTSIDE && !event->actor.is_thread && array->row_bytes > 0 &&
                         array->element.size > 0 && amount_is_known(&array->offset) &&
                         amount_is_known(&array->size) && amount_at(&array->offset, 0) > 0;
  const Variable *symbol = event->faults & FAULT_INDEX || leaves_last_row ? symbol_at(witness, array) : NULL;
  /* A test within a loop may be what keeps its last turn from the access. */
  if (!symbol || event->doubts & DOUBT_BOUND || (event->is_in_loop && event->doubts & DOUBT_FLAG))
    return;
  int64_t bound =
      leaves_last_row ? array->row_bytes / array->element.size : amount_at(event->amounts[AMOUNT_LIMIT], 0);
  int64_t index = leaves_last_row ? bound + (amount_at(&array->offset, 0) - amount_at(&array->size, 0)) /
                                                array->element.size
                                  : amount_at(event->amounts[AMOUNT_INDEX], 0);
  report_story(check, witness, (Story){.subject = event->first},
               "index %" PRId64 " lies outside an array of %s in '%s', so this touches whatever is stored "
               "beside it; indices run from 0 to %" PRId64,
               index, count_text(check->arena, bound, "element", "elements"), symbol->name, bound - 1);
}

static void check_symbol_index(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_symbol_index = {
    .name = "symbol-index",
    .severity = SEVERITY_ERROR,
    .check = check_symbol_index,
    .yields_to = "symbol-address",
    .summary = "A constant index lies outside a device array.",
    .details = "The GPU does not check bounds, so the code reads or writes a neighbouring variable.\n\nIt is "
               "silent for the address one past "
               "the end, in code that cannot run, and under a test that may say how many elements there are, "
               "such as `dimensions == 3`.",
    .faulty = "__constant__ float strength[1];\n__global__ void read(float *out) { *out = strength[1]; }\n",
    .mended = "__constant__ float strength[1];\n__global__ void read(float *out) { *out = strength[0]; }\n",
};
