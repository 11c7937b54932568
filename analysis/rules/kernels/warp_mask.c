#include "analysis/rules/witness.h"

#include <inttypes.h>

/* if (lane < 16) value += __shfl_down_sync(0xffffffff, value, 8); */
static void judge_mask(Check *check, Witness witness) {
  const Event *event = witness.event;
  uint32_t mask = (uint32_t)amount_at(event->amounts[AMOUNT_VALUE], 0);
  int64_t lane = amount_at(event->amounts[AMOUNT_INDEX], 0);
  Finding *finding = report_story(
      check, witness, (Story){.once = kernel_key(witness)},
      event->other.count
          ? "the mask 0x%08x names lane %" PRId64
            ", which is running elsewhere, so the warp hangs or the result is undefined; take the mask from "
            "__ballot_sync before the branch"
          : "the mask 0x%08x leaves out lane %" PRId64
            ", which makes this call, so the result is undefined; name every lane that gets here",
      mask, lane);
  note_other_way(check, finding, witness, "that lane is here");
}

/* value += __shfl_down_sync(0xffffffff, value, 16);  in a block of 48 threads */
static void judge_result(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (!amount_is_known(event->amounts[AMOUNT_INDEX]))
    return;
  Finding *finding =
      report_story(check, witness,
                   (Story){.span = step_span(witness, event->other, 0),
                           .once = kernel_key(witness),
                           .deed = "the value is used here"},
                   "%s takes a value from lane %" PRId64
                   ", which has no part in this shuffle, so the value is undefined; keep whole warps "
                   "running, or leave out what comes from missing lanes",
                   thread_label(check, event, event->rival), amount_at(event->amounts[AMOUNT_INDEX], 0));
  note_other_way(check, finding, witness, "the shuffle");
}

static void check_warp_mask(Check *check) {
  judge_events(check, EVENT_MASK, judge_mask);
  judge_events(check, EVENT_GARBAGE, judge_result);
}

const Rule rule_warp_mask = {
    .name = "warp-mask",
    .severity = SEVERITY_ERROR,
    .check = check_warp_mask,
    .summary = "A `_sync` intrinsic's mask leaves out its caller or names lanes that are running elsewhere, "
               "or a shuffle's used result comes from a lane that takes no part.",
    .details = "The mask says which lanes meet at the call. Lanes that have ended need not be left out, but "
               "they have no value to give.\n\nIt is silent for masks from `__ballot_sync` or "
               "`__activemask`, for whole warps, and for a value from a missing lane that is never used.",
    .faulty = "if (lane < 16)\n"
              "  value = __shfl_xor_sync(0xffffffff, value, 8);\n"
              "__syncthreads();\n",
    .mended = "if (lane < 16)\n"
              "  value = __shfl_xor_sync(0x0000ffff, value, 8);\n"
              "__syncthreads();\n",
};
