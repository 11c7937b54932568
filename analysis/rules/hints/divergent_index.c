#include "analysis/rules/copies.h"
#include "analysis/rules/uses.h"

/* __constant__ float weights[32];  ... = weights[threadIdx.x]; */
static void judge(Check *check, Witness witness) {
  const Variable *symbol =
      witness.event->faults & FAULT_SERIALISED ? symbol_at(witness, witness.event->first) : NULL;
  if (symbol && is_first_on_line(check, event_span(witness), symbol->name))
    report(check, event_span(witness), symbol->name,
           "the index into '%s' depends on threadIdx, and constant memory serves one address at a time; "
           "__device__ or __shared__ memory may be faster",
           symbol->name)
        ->has_witness = true;
}

static void check_divergent_index(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_divergent_index = {
    .name = "divergent-index",
    .severity = SEVERITY_HINT,
    .check = check_divergent_index,
    .summary = "The index into a `__constant__` array depends on `threadIdx`.",
    .details = "The constant cache answers one address at a time, so a warp whose threads read 32 elements "
               "waits for 32 answers. The result is right all the same.",
    .faulty = "__constant__ float weights[32];\n__global__ void weigh(float *x) { x[threadIdx.x] *= "
              "weights[threadIdx.x]; }\n",
    .mended = "__device__ float weights[32];\n__global__ void weigh(float *x) { x[threadIdx.x] *= "
              "weights[threadIdx.x]; }\n",
};
