#include "analysis/edits/ordering.h"
#include "analysis/rules/races.h"
#include "base/strings.h"

/* *total += values[i]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (is_shared_memory(event->first->storage))
    return;
  bool is_one_block = memcmp(event->actor.block, event->rival.block, sizeof event->actor.block) == 0;
  const char *remedy = event->is_update                             ? "use an atomic"
                       : event->actor.writes && event->rival.writes ? "give each element to one thread"
                       : is_one_block
                           ? "write the results to another buffer"
                           : "no barrier orders two blocks, so use another buffer or another launch";
  Finding *finding = report_race(check, witness, remedy);
  if (finding->span.path)
    add_fix(check, finding, use_atomic(check, witness));
}

static void check_global_race(Check *check) {
  judge_events(check, EVENT_RACE, judge);
}

const Rule rule_global_race = {
    .name = "global-race",
    .severity = SEVERITY_WARNING,
    .check = check_global_race,
    .yields_to = "divergent-barrier index-overflow",
    .trusts_layouts = true,
    .summary = "Threads of one launch update or write one global element without an atomic, or one reads an "
               "element that another writes.",
    .details =
        "Updates are lost, and a reader gets the old value or the new one. `__syncthreads()` orders only the "
        "threads of one block. Compute Sanitizer's racecheck does not look at global memory.\n\nIt is silent "
        "for threads that write equal values, for indices that are read from memory, across a barrier within "
        "the block, and in kernels with fences, locks or a grid-wide sync.",
    .faulty = "__global__ void sum(const float *values, float *total) {\n"
              "  *total += values[threadIdx.x];\n"
              "}\n",
    .mended = "__global__ void sum(const float *values, float *total) {\n"
              "  atomicAdd(total, values[threadIdx.x]);\n"
              "}\n",
    .fix = "It turns `+=` into `atomicAdd`. It is unsafe, since the order of a floating sum then varies.",
};
