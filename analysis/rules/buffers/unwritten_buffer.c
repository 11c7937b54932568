#include "analysis/edits/statements.h"
#include "analysis/rules/copies.h"
#include "base/strings.h"

static Fix clear_after_allocation(Check *check, Witness witness, const Pointer *buffer) {
  Fix fix = {.title = "Clear it with cudaMemset"};
  const Routine *routine = site_routine(witness, buffer->born).routine;
  Span call = site_span(witness, buffer->born), holder = site_span(witness, buffer->holder),
       size = site_span(witness, buffer->size.argument);
  Event born = {.trace = {(Site *)&buffer->born, 1, 0}};
  size = span_contains(call, size)
             ? written_argument(check, (Witness){&born, witness.routines, witness.routine_count},
                                buffer->size.argument)
             : (Span){0};
  BarePointer bare = bare_pointer(check, holder);
  const Statement *statement = routine ? statement_at(function_body(check, routine->anchor), call) : NULL;
  if (statement && size.path && span_contains(call, holder) && bare.ampersand.path &&
      !amount_is_known(&buffer->pitch) && !strstr(buffer->maker, "Async") &&
      statement->kind == STATEMENT_PLAIN)
    insert_statement_after(check, &fix, statement,
                           arena_printf(check->arena, "cudaMemset(%s, 0, %s);",
                                        span_text(check->arena, check->sources, bare.core),
                                        span_text(check->arena, check->sources, size)));
  return fix;
}

/* cudaMalloc(&sum, sizeof(float));  accumulate<<<blocks, 256>>>(sum); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *buffer = event->first;
  if (buffer->storage != STORAGE_DEVICE)
    return;
  const char *label = buffer_label(check, witness, buffer);
  Story story = {step_span(witness, event->other, 0), buffer, buffer_key(witness, buffer),
                 "the value is used here"};
  Finding *finding =
      event->rival.is_host
          ? report_story(check, witness, story,
                         "this downloads %s, which nothing has written, so the host uses whatever the memory "
                         "held before; fill it first, or download another buffer",
                         label)
          : report_story(check, witness, story,
                         "%s %s %s, but nothing has written %s, so the result rests on whatever the memory "
                         "held before; %s",
                         thread_label(check, event, event->rival), event->is_update ? "adds to" : "reads",
                         element_label(check, witness, buffer), label,
                         event->is_update ? "clear it with cudaMemset first" : "upload or compute it first");
  note_other_way(check, finding, witness, "it is read here");
  if (event->is_update && finding->span.path)
    add_fix(check, finding, clear_after_allocation(check, witness, buffer));
}

static void check_unwritten_buffer(Check *check) {
  judge_events(check, EVENT_GARBAGE, judge);
}

const Rule rule_unwritten_buffer = {
    .name = "unwritten-buffer",
    .severity = SEVERITY_WARNING,
    .check = check_unwritten_buffer,
    .yields_to = "copy-direction pointer-address allocation-size memset-value",
    .trusts_layouts = true,
    .summary = "A kernel reads or accumulates into, or the host downloads and uses, device memory that "
               "nothing has written.",
    .details =
        "`cudaMalloc` does not clear memory. A fresh process often gets zeros, so the fault hides until the "
        "memory is used for a second time.\n\nIt is silent for a buffer that is partly written, for one that "
        "a library or an unknown function was given, and for a value that is read but never used.",
    .faulty = "cudaMalloc(&sum, sizeof(float));\n"
              "accumulate<<<blocks, 256>>>(values, sum);\n",
    .mended = "cudaMalloc(&sum, sizeof(float));\n"
              "cudaMemset(sum, 0, sizeof(float));\n"
              "accumulate<<<blocks, 256>>>(values, sum);\n",
    .fix = "For an accumulator, it adds a `cudaMemset` after the allocation. It is unsafe, since zero may "
           "not be the value to start from.",
};
