#include "analysis/edits/by_reference.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/copies.h"

static const char *state_of(const Pointer *pointer) {
  return pointer->storage == STORAGE_UNSET ? "was never given a value" : "is null";
}

/* Null may be how the program says "none", on a way that it does not really take. */
static bool is_nowhere(const Event *event, const Pointer *pointer) {
  return !pointer->is_blamed && !pointer->is_literal &&
         (pointer->storage == STORAGE_UNSET ||
          (pointer->storage == STORAGE_NULL && !(event->doubts & DOUBT_FLAG)));
}

/* A null pointer has no identity, and what goes wrong after the first is most often the same one. */
static Hash run_key(Witness witness) {
  return POINTER_KEY(witness.routines);
}

/* void allocate(float *buffer) { cudaMalloc(&buffer, n); } */
static void note_lost_allocation(Check *check, Finding *finding, Witness use) {
  EACH (witness, check->program->flow->witnesses[EVENT_ALLOCATE]) {
    const Pointer *place = witness.event->first;
    if (!finding->span.path || witness.routines != use.routines || place->storage != STORAGE_LOCAL ||
        !*place->name)
      continue;
    Fix fix = take_by_reference(check, witness, place, finding->span);
    if (fix.title || find_token(span_tokens(&check->scratch, check->sources, finding->span), place->name))
      add_note(check, finding, event_span(witness), "this sets only a local '%s'", place->name);
    add_fix(check, finding, fix);
  }
}

/* float *device = nullptr;  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice); */
static void judge_copy(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Amount *count = event->amounts[AMOUNT_COUNT];
  const Pointer *ends[] = {event->first, event->second};
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    if (ends[i] != symbol_argument(event) && is_nowhere(event, ends[i]) && amount_is_known(count) &&
        amount_at(count, 0) > 0)
      note_lost_allocation(
          check,
          report_story(check, witness,
                       (Story){.span = copy_span(witness), .subject = ends[i], .once = run_key(witness)},
                       "%s %s, so %s fails or crashes; allocate it first",
                       buffer_label(check, witness, ends[i]), state_of(ends[i]), event->callee),
          witness);
}

static void judge_access(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (event->faults & FAULT_NOWHERE && is_nowhere(event, event->first))
    note_lost_allocation(
        check,
        report_story(
            check, witness,
            (Story){
                .span = launch_span(witness), .once = run_key(witness), .deed = "the kernel follows it here"},
            "'%s' %s through a pointer that %s, so it crashes; allocate the buffer before the launch",
            kernel_name(check, witness), access_verb(event->actor), state_of(event->first)),
        witness);
}

static void check_unallocated(Check *check) {
  judge_copies(check, judge_copy);
  judge_events(check, EVENT_ACCESS, judge_access);
}

const Rule rule_unallocated = {
    .name = "unallocated",
    .severity = SEVERITY_ERROR,
    .check = check_unallocated,
    .yields_to = "pointer-address",
    .trusts_layouts = true,
    .summary = "A pointer that is null or was never set is copied through, or followed by a kernel.",
    .details = "Often the allocation is there, but sets another variable: a helper took the pointer by "
               "value, or a local hides the member.\n\nIt is silent for a null pointer that the kernel or "
               "the caller tests, for `cudaFree(0)`, and for a count of 0. A copy from a written `nullptr`, "
               "or a launch whose "
               "pointers are all written so, is taken for a placeholder.",
    .faulty = "void allocate(float *buffer) { cudaMalloc(&buffer, bytes); }\n\n"
              "float *out = nullptr;\n"
              "allocate(out);\n"
              "fill<<<1, 256>>>(out);\n",
    .mended = "void allocate(float *&buffer) { cudaMalloc(&buffer, bytes); }\n\n"
              "float *out = nullptr;\n"
              "allocate(out);\n"
              "fill<<<1, 256>>>(out);\n",
    .fix = "Where a helper allocates into its own copy of the pointer, it takes the pointer by reference. It "
           "is unsafe, since the helper then changes its callers' variables.",
};
