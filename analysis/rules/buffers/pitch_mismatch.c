#include "analysis/rules/copies.h"

#include <inttypes.h>

static bool is_padded(const Pointer *buffer) {
  return amount_is_known(&buffer->pitch) && amount_is_known(&buffer->width) &&
         amount_at(&buffer->pitch, 0) != amount_at(&buffer->width, 0);
}

static void report_unpitched(Check *check, Witness witness, const Pointer *buffer, Span span,
                             const char *deed) {
  report_story(
      check, witness,
      (Story){.span = span,
              .subject = buffer,
              .once = hash_combine(buffer_key(witness, buffer), kernel_key(witness))},
      "the rows of %s start %s apart and hold %s each, but %s; step from row to row by the pitch, in bytes",
      buffer_label(check, witness, buffer), amount_phrase(check, &buffer->pitch),
      amount_phrase(check, &buffer->width), deed);
}

/* cudaMemcpy2D(host, width, image, width, width, height, cudaMemcpyDeviceToHost); */
static void judge_end(Check *check, Witness witness, const Pointer *end, const Amount *step) {
  const Event *event = witness.event;
  const Amount *count = event->amounts[AMOUNT_COUNT], *rows = event->amounts[AMOUNT_ROWS];
  if (!is_sound_end(witness, end))
    return;
  if (!amount_is_known(&end->pitch) && step->marks & MARK_PITCH && overruns(event, end))
    report_story(check, witness, (Story){.span = copy_span(witness), .subject = end},
                 "%s has no padding, but this copy steps through it by another buffer's pitch of %s, and "
                 "runs past its end; give its own row size",
                 buffer_label(check, witness, end), amount_phrase(check, step));
  else if (amount_is_known(&end->pitch) && rows->is_given && !amount_is(rows, 1) && amount_is_known(step) &&
           amount_at(step, 0) != amount_at(&end->pitch, 0) &&
           (!(step->marks & MARK_PITCH) || amount_at(step, 0) < amount_at(&end->pitch, 0) ||
            overruns(event, end)))
    report_unpitched(check, witness, end, copy_span(witness),
                     arena_printf(check->arena, "this copy steps by %s", amount_phrase(check, step)));
  else if (is_padded(end) && !rows->is_given && amount_is_known(count) && !(count->marks & MARK_PITCH) &&
           amount_at(count, 0) > amount_at(&end->width, 0))
    report_unpitched(check, witness, end, copy_span(witness),
                     arena_printf(check->arena, "this call takes %s as if they lay side by side",
                                  amount_phrase(check, count)));
}

static void judge_copy(Check *check, Witness witness) {
  judge_end(check, witness, witness.event->first, witness.event->amounts[AMOUNT_FIRST_PITCH]);
  judge_end(check, witness, witness.event->second, witness.event->amounts[AMOUNT_SECOND_PITCH]);
}

/* image[y * width + x];  image[y * pitch + x]; */
static void judge_access(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *buffer = event->first;
  if (!amount_is_known(&buffer->pitch) || !amount_is_known(&buffer->offset) ||
      event->doubts & DOUBTS_OF_RANGE)
    return;
  const char *who = thread_label(check, event, event->actor);
  bool takes_bytes_for_elements =
      event->faults & FAULT_OUTSIDE && buffer->offset.marks & MARK_PITCH &&
      amount_is_known(event->amounts[AMOUNT_REACH]) && amount_is_known(&buffer->size) &&
      amount_at(event->amounts[AMOUNT_REACH], 0) / 3 > amount_at(&buffer->size, 0) / 2;
  if (event->faults & FAULT_UNPITCHED || takes_bytes_for_elements)
    report_unpitched(check, witness, buffer, event_span(witness),
                     arena_printf(check->arena, "%s %s byte %" PRId64 ", %s", who, access_verb(event->actor),
                                  amount_at(&buffer->offset, 0),
                                  takes_bytes_for_elements ? "past the end, as if the pitch counted elements"
                                                           : "which it finds without the pitch"));
}

static void check_pitch_mismatch(Check *check) {
  judge_copies(check, judge_copy);
  judge_events(check, EVENT_ACCESS, judge_access);
}

const Rule rule_pitch_mismatch = {
    .name = "pitch-mismatch",
    .severity = SEVERITY_ERROR,
    .check = check_pitch_mismatch,
    .summary = "A pitched buffer is indexed or copied with its width in place of its pitch, or with its "
               "pitch as a number of elements.",
    .details = "`cudaMallocPitch` pads each row, and returns the distance between rows in bytes. Code that "
               "ignores it works only for widths that happen to need no padding.\n\nIt is silent for a pitch "
               "that is divided by the size of an element.",
    .faulty = "cudaMallocPitch(&image, &pitch, width * sizeof(float), height);\n"
              "// in a kernel\n"
              "image[y * width + x] = 0;\n",
    .mended = "cudaMallocPitch(&image, &pitch, width * sizeof(float), height);\n"
              "// in a kernel\n"
              "((float *)((char *)image + y * pitch))[x] = 0;\n",
};
