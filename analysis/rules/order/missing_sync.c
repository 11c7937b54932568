#include "analysis/edits/statements.h"
#include "analysis/rules/witness.h"

/* Before the statement that leads to the access, in the function and the block where the two ways part. */
static Fix add_wait(Check *check, Witness witness) {
  const Event *event = witness.event;
  Site access = outer_step(event->trace, common_steps(event)),
       work = outer_step(event->other, common_steps(event));
  RoutineIn in = site_routine(witness, access);
  Fix fix = {.title = "Wait with cudaDeviceSynchronize"};
  if (in.routine && access.routine == work.routine && in.module->unit->language == LANGUAGE_CUDA)
    insert_statement_before(check, &fix,
                            sibling_holding(function_body(check, in.routine->anchor),
                                            site_span(witness, access), site_span(witness, work)),
                            "cudaDeviceSynchronize();");
  return fix;
}

/* cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, stream);  total += pinned[0]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (!event->actor.is_host)
    return;
  Finding *finding = report_story(
      check, witness, (Story){.subject = event->first, .once = span_key(step_span(witness, event->other, 0))},
      "the host %s %s while work on the GPU that %s it may still run, so %s; wait for that work first",
      access_verb(event->actor), buffer_label(check, witness, event->first), access_verb(event->rival),
      event->actor.writes ? "the GPU may get either value" : "it may get the old values");
  note_other_way(check, finding, witness, "the work starts here, and nothing waits for it");
  if (finding->span.path)
    add_fix(check, finding, add_wait(check, witness));
}

static void check_missing_sync(Check *check) {
  judge_events(check, EVENT_CONFLICT, judge);
}

const Rule rule_missing_sync = {
    .name = "missing-sync",
    .severity = SEVERITY_WARNING,
    .check = check_missing_sync,
    .summary = "The host touches pinned, mapped or managed memory while a kernel or an asynchronous copy "
               "that conflicts with it may still run.",
    .details = "A launch and an asynchronous copy return at once. The host then reads old values, or "
               "overwrites what has yet to be sent.\n\nIt is silent after any wait that covers the work: for "
               "the device, its stream or an event, a blocking copy (but not for a non-blocking stream), or "
               "a loop around a query. It is also silent for pageable memory, two reads, and other bytes.",
    .faulty = "cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, stream);\n"
              "printf(\"%f\\n\", pinned[0]);\n",
    .mended = "cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, stream);\n"
              "cudaStreamSynchronize(stream);\n"
              "printf(\"%f\\n\", pinned[0]);\n",
    .fix = "It adds `cudaDeviceSynchronize()` before the access. It is unsafe, since it also ends any "
           "overlap with other streams; a wait for the one stream is often enough.",
};
