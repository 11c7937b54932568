#include "analysis/rules/copies.h"
#include "base/strings.h"

static void report_use(Check *check, Witness witness, const Pointer *pointer, Span span, const char *user) {
  if (witness.event->doubts & DOUBT_FORGOTTEN)
    return;
  const char *ender =
      *pointer->releaser == '(' || strstr(pointer->releaser, "::") ? "its owner" : pointer->releaser;
  report_story(
      check, witness, (Story){span, pointer, buffer_key(witness, pointer), "it is used here"},
      "%s uses %s after %s has %s it, so it fails or touches other data; keep it alive until its last use",
      user, buffer_label(check, witness, pointer), ender,
      pointer->storage >= STORAGE_STREAM ? "destroyed" : "released");
}

/* cudaFree(out);  cudaMemcpy(host, out, bytes, cudaMemcpyDeviceToHost); */
static void judge_copy(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *freed = event->first->freed.routine ? event->first : event->second;
  if (freed->freed.routine && !amount_is(event->amounts[AMOUNT_COUNT], 0))
    report_use(check, witness, freed, copy_span(witness), event->callee);
}

static void judge_access(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (event->faults & FAULT_FREED)
    report_use(check, witness, event->first, launch_span(witness),
               event->actor.is_host ? "host code"
                                    : arena_printf(check->arena, "'%s'", kernel_name(check, witness)));
}

static void judge_handle(Check *check, Witness witness) {
  if (witness.event->first->freed.routine)
    report_use(check, witness, witness.event->first, event_span(witness), "this call");
}

static void check_use_after_free(Check *check) {
  judge_copies(check, judge_copy);
  judge_events(check, EVENT_ACCESS, judge_access);
  judge_events(check, EVENT_HANDLE, judge_handle);
}

const Rule rule_use_after_free = {
    .name = "use-after-free",
    .severity = SEVERITY_ERROR,
    .check = check_use_after_free,
    .summary =
        "A buffer, a stream or an event is used after its release, its owner's end or `cudaDeviceReset`.",
    .details = "The call fails, or the memory has gone to another buffer, whose data it then reads or "
               "overwrites.\n\nIt is silent for `cudaFree` right after a launch, which waits for it, and for "
               "stream-ordered releases that come in order.",
    .faulty = "cudaFree(out);\n"
              "cudaMemcpy(host, out, bytes, cudaMemcpyDeviceToHost);\n",
    .mended = "cudaMemcpy(host, out, bytes, cudaMemcpyDeviceToHost);\n"
              "cudaFree(out);\n",
};
