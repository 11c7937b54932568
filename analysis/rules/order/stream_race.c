#include "analysis/rules/witness.h"

/* fill<<<grid, block, 0, first>>>(data);  use<<<grid, block, 0, second>>>(data); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (event->actor.is_host)
    return;
  Finding *finding = report_story(
      check, witness, (Story){.subject = event->first, .once = buffer_key(witness, event->first)},
      "this %s %s while work in another stream that %s it may still run, so the result depends on their "
      "timing; use one stream, or order the two with an event",
      access_verb(event->actor), element_label(check, witness, event->first), access_verb(event->rival));
  note_other_way(check, finding, witness, "the other stream's work starts here");
}

static void check_stream_race(Check *check) {
  judge_events(check, EVENT_CONFLICT, judge);
}

const Rule rule_stream_race = {
    .name = "stream-race",
    .severity = SEVERITY_WARNING,
    .check = check_stream_race,
    .summary = "Two streams touch the same bytes of a buffer or a symbol, one of them writes, and nothing "
               "orders them.",
    .details = "Work in different streams runs in any order, or at once.\n\nIt is silent where an event or a "
               "wait orders them, between the legacy default stream and blocking streams, for separate bytes "
               "even if they interleave, and for atomics.",
    .faulty = "cudaMemcpyAsync(data, host, bytes, cudaMemcpyHostToDevice, first);\n"
              "use<<<grid, block, 0, second>>>(data);\n",
    .mended = "cudaMemcpyAsync(data, host, bytes, cudaMemcpyHostToDevice, first);\n"
              "cudaEventRecord(uploaded, first);\n"
              "cudaStreamWaitEvent(second, uploaded);\n"
              "use<<<grid, block, 0, second>>>(data);\n",
};
