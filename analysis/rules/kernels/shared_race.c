#include "analysis/edits/ordering.h"
#include "analysis/rules/races.h"

/* tile[threadIdx.x] = in[i];  out[i] = tile[255 - threadIdx.x]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (!is_shared_memory(event->first->storage) || event->is_within_warp)
    return;
  bool is_one_statement = span_equal(event_span(witness), step_span(witness, event->other, 0));
  Finding *finding = report_race(check, witness,
                                 event->is_update && is_one_statement ? "use an atomic"
                                 : is_one_statement && event->actor.writes && event->rival.writes
                                     ? "let one thread write it"
                                     : "put __syncthreads() between them");
  if (finding->span.path)
    add_fix(check, finding,
            event->is_update && is_one_statement ? use_atomic(check, witness)
                                                 : add_barrier(check, witness, "__syncthreads()"));
}

static void check_shared_race(Check *check) {
  judge_events(check, EVENT_RACE, judge);
}

const Rule rule_shared_race = {
    .name = "shared-race",
    .severity = SEVERITY_ERROR,
    .check = check_shared_race,
    .yields_to = "divergent-barrier shared-alias",
    .summary = "Two threads of a block, in different warps, touch one shared element with no barrier "
               "between, and one of them writes.",
    .details = "Warps run in any order, so the reader may get the old value or the new one. The two accesses "
               "may lie in different turns of a loop, or in two calls of one helper. Each launch is judged "
               "with its own block; a kernel with no visible launch, only on what holds for every block of "
               "64 threads or more.\n\nIt is silent for atomics, for threads that write equal values, and "
               "for indices or conditions that depend on the data. Barriers count in callees, cooperative "
               "groups, `cuda::barrier` and CUB.",
    .faulty = "tile[threadIdx.x] = in[i];\n"
              "out[i] = tile[255 - threadIdx.x];\n",
    .mended = "tile[threadIdx.x] = in[i];\n"
              "__syncthreads();\n"
              "out[i] = tile[255 - threadIdx.x];\n",
    .fix = "It adds `__syncthreads()` between the accesses, where every thread gets there, or turns `+=` "
           "into `atomicAdd`. It is unsafe, since other launches may part the threads.",
};
