#include "analysis/rules/witness.h"

/* if (i < n) { tile[threadIdx.x] = in[i]; __syncthreads(); }  ... = tile[0]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const char *skipper = thread_label(check, event, event->rival);
  Finding *finding = report_story(check, witness, (Story){.once = kernel_key(witness)},
                                  "%s waits at this barrier, but %s goes on without it, so the block hangs "
                                  "or its shared data is not ready; let every thread pass it equally often",
                                  thread_label(check, event, event->actor), skipper);
  finding->cause = kernel_key(witness);
  note_other_way(check, finding, witness, arena_printf(check->arena, "%s goes on to here", skipper));
}

static void check_divergent_barrier(Check *check) {
  judge_events(check, EVENT_DIVERGENCE, judge);
}

const Rule rule_divergent_barrier = {
    .name = "divergent-barrier",
    .severity = SEVERITY_ERROR,
    .check = check_divergent_barrier,
    .summary = "Some threads of a block skip a barrier, or pass it fewer times, and go on to shared memory "
               "or to another barrier.",
    .details = "`__syncthreads()` must be reached by all threads of the block that are still running. "
               "Otherwise the threads meet at different barriers, or never.\n\nIt is silent under conditions "
               "that are the same for the whole block, and for threads that just end.",
    .faulty = "if (i < n) {\n"
              "  tile[threadIdx.x] = in[i];\n"
              "  __syncthreads();\n"
              "}\n"
              "sum = tile[0];\n",
    .mended = "if (i < n)\n"
              "  tile[threadIdx.x] = in[i];\n"
              "__syncthreads();\n"
              "sum = tile[0];\n",
};
