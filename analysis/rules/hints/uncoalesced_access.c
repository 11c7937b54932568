#include "analysis/rules/witness.h"

#include <inttypes.h>

enum { MUCH_WASTE = 8 };

/* out[threadIdx.x * width + column] */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  int64_t sectors = amount_at(event->amounts[AMOUNT_VALUE], 0),
          needed = amount_at(event->amounts[AMOUNT_LIMIT], 0);
  if (!is_shared_memory(event->first->storage) && sectors / MUCH_WASTE >= needed)
    report_story(check, witness, (Story){.subject = event->first, .once = kernel_key(witness)},
                 "a warp's access to %s touches %" PRId64 " sectors where %" PRId64
                 " would do, since neighbouring threads are %" PRId64
                 " bytes apart; let threadIdx.x step through neighbouring elements",
                 buffer_label(check, witness, event->first), sectors, needed,
                 amount_at(event->amounts[AMOUNT_OFFSET], 0));
}

static void check_uncoalesced_access(Check *check) {
  judge_events(check, EVENT_PATTERN, judge);
}

const Rule rule_uncoalesced_access = {
    .name = "uncoalesced-access",
    .severity = SEVERITY_HINT,
    .check = check_uncoalesced_access,
    .summary = "A warp's access to global memory touches 8 or more times the sectors that it needs.",
    .details = "Memory is fetched in sectors of 32 bytes. If neighbouring threads touch elements that lie "
               "far apart, most of each sector is wasted. The result is right all the same. A kernel's hover "
               "gives its worst figure.\n\nIt is silent for indices that are read from memory.",
    .faulty = "out[threadIdx.x * width + blockIdx.x] = 0;\n",
    .mended = "out[blockIdx.x * width + threadIdx.x] = 0;\n",
};
