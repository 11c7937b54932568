#include "analysis/findings/syntax.h"
#include "analysis/rules/copies.h"
#include "analysis/source/wording.h"

#include <inttypes.h>

static const Witness *allocation_of(const Check *check, Witness use, const Pointer *buffer) {
  EACH_REF (witness, check->program->flow->witnesses[EVENT_ALLOCATE])
    if (witness->routines == use.routines && witness->event->second->object == buffer->object)
      return witness;
  return NULL;
}

/* A host allocation leaves no event, so its call is found from where the buffer was born. */
static Span written_size(Check *check, Witness use, const Pointer *buffer) {
  const Witness *allocation = allocation_of(check, use, buffer);
  Event born = {.trace = {(Site *)&buffer->born, 1, 0}};
  return written_argument(check, allocation ? *allocation : (Witness){&born, use.routines, use.routine_count},
                          buffer->size.argument);
}

static Span allocating_call(const Check *check, Witness use, const Pointer *buffer) {
  const Witness *allocation = allocation_of(check, use, buffer);
  return allocation ? call_span(*allocation, buffer->size.wrappers) : site_span(use, buffer->born);
}

/* `reach` must be nearer to what the right factor would have given than to what there is. */
static void judge_buffer(Check *check, Witness witness, const Pointer *buffer, int64_t reach,
                         const char *deed) {
  const Amount *size = &buffer->size;
  Element element = buffer->element.size ? buffer->element : buffer->pointee;
  bool has_sizeof = size->marks & MARKS_OF_SIZE;
  int64_t unit = has_sizeof ? size->unit : 1;
  if (!size->argument.routine || !amount_is_known(size) || amount_is_known(&buffer->pitch) ||
      size->marks & MARK_WRAPPED || !unit || amount_at(size, 0) <= 0)
    return;
  bool is_lone_pointer =
      size->marks & MARK_POINTER_SIZE && amount_is(size, unit) && element.scalar != SCALAR_POINTER;
  double count = (double)amount_at(size, 0) / (double)unit;
  if (!is_lone_pointer && (element.size <= unit || (double)reach < count * (double)(element.size + unit) / 2))
    return;
  const char *cause =
      !has_sizeof ? "is a number of elements"
      : size->marks & MARK_POINTER_SIZE
          ? "rests on the size of a pointer"
          : arena_printf(check->arena, "rests on a sizeof of %s", bytes_text(check->arena, unit));
  Finding *finding =
      report_story(check, witness,
                   (Story){.span = allocating_call(check, witness, buffer), .subject = buffer, .deed = deed},
                   "the size of %s %s, so it gets %s and is used up to byte %" PRId64
                   "; allocate the count times sizeof(%s)",
                   buffer_label(check, witness, buffer), cause, amount_phrase(check, size), reach,
                   *element.name ? element.name : "element");
  Span written = written_size(check, witness, buffer);
  if ((double)reach <= count * (double)element.size &&
      has_sizeof == !!find_token(span_tokens(&check->scratch, check->sources, written), "sizeof"))
    add_fix(check, finding, count_in_bytes(check, written, element.name));
}

/* cudaMalloc(&out, n);  cudaMemcpy(out, host, n * sizeof(float), cudaMemcpyHostToDevice); */
static void judge_copy(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *ends[] = {event->first, event->second};
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    if (!symbol_argument(event) && is_sound_end(witness, ends[i]) && overruns(event, ends[i]) &&
        event->amounts[AMOUNT_COUNT]->unit != ends[i]->size.unit)
      judge_buffer(check, witness, ends[i], copy_reach(event, ends[i], 0), "this call runs past its end");
}

static void judge_access(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (amount_is_known(event->amounts[AMOUNT_REACH]) && !(event->doubts & DOUBTS_OF_RANGE))
    judge_buffer(check, witness, event->first, amount_at(event->amounts[AMOUNT_REACH], 0),
                 "this access lies past its end");
}

/* int cells = nx * ny * nz;  cudaMalloc(&grid, cells * sizeof(float)); */
static void judge_allocation(Check *check, Witness witness) {
  const Amount *size = witness.event->amounts[AMOUNT_COUNT];
  if (!(size->marks & MARK_WRAPPED) || size->samples.count != 1)
    return;
  Finding *finding = report_story(
      check, witness, (Story){.span = call_span(witness, size->wrappers), .subject = witness.event->second},
      "the size of %s does not fit 32 bits on its way here, and comes out as %" PRId64
      " bytes; calculate it in size_t",
      buffer_label(check, witness, witness.event->second), amount_at(size, 0));
  add_note(check, finding, site_span(witness, size->cause), "it overflows here");
}

static void check_allocation_size(Check *check) {
  judge_events(check, EVENT_ALLOCATE, judge_allocation);
  judge_copies(check, judge_copy);
  judge_events(check, EVENT_ACCESS, judge_access);
}

const Rule rule_allocation_size = {
    .name = "allocation-size",
    .severity = SEVERITY_ERROR,
    .check = check_allocation_size,
    .trusts_layouts = true,
    .summary = "An allocation is too small for its use, because it is given a number of elements, `sizeof` "
               "the wrong type, or a product that overflows `int`.",
    .details = "The allocation succeeds. The copy that follows fails, or the kernel writes into other "
               "buffers.\n\nIt is silent for an allocation that is too large, and for one that nothing is "
               "seen to run past.",
    .faulty = "float *out;\n"
              "cudaMalloc(&out, n);\n"
              "cudaMemset(out, 0, n * sizeof(float));\n",
    .mended = "float *out;\n"
              "cudaMalloc(&out, n * sizeof(float));\n"
              "cudaMemset(out, 0, n * sizeof(float));\n",
    .fix = "It writes the size in bytes, where the size is written in the call. It is unsafe, since the "
           "program then takes more memory.",
};
