#include "analysis/rules/witness.h"

/* extern __shared__ float keys[];  extern __shared__ int values[]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  Finding *finding =
      report_story(check, witness, (Story){.subject = event->first, .once = kernel_key(witness)},
                   "%s and %s are the same memory, since every extern __shared__ array starts at one "
                   "address, so %s reads what was written to %s; declare one array and carve it into pieces",
                   buffer_label(check, witness, event->first), buffer_label(check, witness, event->second),
                   element_label(check, witness, event->first), element_label(check, witness, event->second));
  finding->cause = kernel_key(witness);
  note_origin(check, finding, witness, event->second);
  note_other_way(check, finding, witness, "it is overwritten here");
}

static void check_shared_alias(Check *check) {
  judge_events(check, EVENT_ALIAS, judge);
}

const Rule rule_shared_alias = {
    .name = "shared-alias",
    .severity = SEVERITY_WARNING,
    .check = check_shared_alias,
    .summary = "Two `extern __shared__` arrays hold different data at the same time.",
    .details = "A kernel has one piece of dynamic shared memory, and each such array names its start. What "
               "is stored through one overwrites the other.\n\nIt is silent where offsets keep the two "
               "apart, and where one is used after the other is done with.",
    .faulty = "extern __shared__ float keys[];\n"
              "extern __shared__ int values[];\n",
    .mended = "extern __shared__ float keys[];\n"
              "int *values = (int *)&keys[blockDim.x];\n",
};
