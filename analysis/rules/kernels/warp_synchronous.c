#include "analysis/edits/ordering.h"
#include "analysis/rules/races.h"

/* if (lane < 16) sums[lane] += sums[lane + 16];  if (lane < 8) sums[lane] += sums[lane + 8]; */
static void judge(Check *check, Witness witness) {
  if (!is_shared_memory(witness.event->first->storage) || !witness.event->is_within_warp)
    return;
  Finding *finding =
      report_race(check, witness, "a warp's threads need not run in step, so put __syncwarp() between them");
  if (finding->span.path)
    add_fix(check, finding, add_barrier(check, witness, "__syncwarp()"));
}

static void check_warp_synchronous(Check *check) {
  judge_events(check, EVENT_RACE, judge);
}

const Rule rule_warp_synchronous = {
    .name = "warp-synchronous",
    .severity = SEVERITY_HINT,
    .check = check_warp_synchronous,
    .yields_to = "shared-race divergent-barrier shared-alias",
    .summary = "Two threads of one warp exchange data through shared memory with no `__syncwarp()` between.",
    .details =
        "Old code relies on a warp running in step. Since Volta each thread has its own program counter, and "
        "`volatile` does not order them. Such code usually still works, which is why this is a hint.",
    .faulty = "row[lane] = value;\n"
              "value = row[31 - lane];\n",
    .mended = "row[lane] = value;\n"
              "__syncwarp();\n"
              "value = row[31 - lane];\n",
    .fix = "It adds `__syncwarp()` between the accesses, where every thread gets there. It is unsafe, since "
           "other launches may part the threads.",
};
