#include "analysis/rules/witness.h"

/* __shared__ int bins[256];  atomicAdd(&bins[value], 1); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (!is_shared_memory(event->first->storage))
    return;
  Finding *finding =
      report_story(check, witness,
                   (Story){step_span(witness, event->other, 0), event->first, kernel_key(witness),
                           "the value is used here"},
                   "%s reads %s, which no thread of its block has written, so the result rests on whatever "
                   "the memory held before; write it first, and put a barrier after that",
                   thread_label(check, event, event->rival), element_label(check, witness, event->first));
  finding->cause = kernel_key(witness);
  note_other_way(check, finding, witness, "it is read here");
}

static void check_unwritten_shared(Check *check) {
  judge_events(check, EVENT_GARBAGE, judge);
}

const Rule rule_unwritten_shared = {
    .name = "unwritten-shared",
    .severity = SEVERITY_WARNING,
    .check = check_unwritten_shared,
    .yields_to = "shared-race warp-synchronous divergent-barrier shared-alias",
    .summary = "A thread reads or accumulates into a shared element that no thread of its block has written, "
               "and the value is used.",
    .details = "Shared memory starts with whatever an earlier block left in it.\n\nIt is silent for a value "
               "that is read but never reaches a result or a decision.",
    .faulty = "__shared__ int bins[256];\n"
              "atomicAdd(&bins[value], 1);\n",
    .mended = "__shared__ int bins[256];\n"
              "bins[threadIdx.x] = 0;\n"
              "__syncthreads();\n"
              "atomicAdd(&bins[value], 1);\n",
};
