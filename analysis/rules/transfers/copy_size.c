#include "analysis/rules/copies.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

#include <inttypes.h>

static bool holds_only(const Pointer *end, const Amount *count, const Event *event) {
  bool is_exact = amount_is_known(&end->size) && amount_is_known(count);
  for (uint32_t trial = 0; is_exact && trial < event_trials(event); trial++)
    is_exact = amount_at(&end->size, trial) <= amount_at(count, trial);
  return is_exact;
}

static bool counts_elements_of(const Event *event, const Pointer *end) {
  const Amount *count = event->amounts[AMOUNT_COUNT];
  int64_t size = pointer_element(end).size;
  if (size <= 1 || !end->object || count->marks & (MARKS_OF_SIZE | MARK_PITCH) || count->is_literal ||
      (amount_is_known(count) && amount_at(count, 0) <= 0))
    return false;
  bool is_whole = amount_is_known(count) && amount_is_known(&end->size) && !amount_is(&end->size, size);
  for (uint32_t trial = 0; is_whole && trial < event_trials(event); trial++)
    is_whole = amount_at(&end->size, trial) % size == 0 &&
               amount_at(&end->size, trial) / size == amount_at(count, trial);
  return is_whole || count->marks & MARK_LENGTH;
}

/* A loop over several sizes may meet the number of elements by chance. */
static bool has_other_counts(const Check *check, Witness witness) {
  const Event *event = witness.event;
  const Amount *count = event->amounts[AMOUNT_COUNT];
  if (event->is_in_loop && count->samples.count == 1 && !(count->marks & MARK_LENGTH))
    EACH (other, check->program->flow->witnesses[event->kind])
      if (other.routines == witness.routines && other.event->first->object == event->first->object &&
          other.event->amounts[AMOUNT_COUNT]->samples.count == 1 &&
          !amount_is(other.event->amounts[AMOUNT_COUNT], amount_at(count, 0)) &&
          span_equal(event_span(other), event_span(witness)))
        return true;
  return false;
}

/* cudaMemcpy(device, host, n, cudaMemcpyHostToDevice); */
static bool judge_element_count(Check *check, Witness witness, const Pointer *end, const Pointer *other) {
  const Event *event = witness.event;
  const Amount *count = event->amounts[AMOUNT_COUNT];
  if (!counts_elements_of(event, end) || pointer_element(other).size == 1 ||
      holds_only(other, count, event) || has_other_counts(check, witness))
    return false;
  Element element = pointer_element(
      count->marks & MARK_LENGTH && other->pointee.size && is_pageable(other->storage) ? other : end);
  Finding *finding =
      report_story(check, witness, (Story){.span = call_span(witness, count->wrappers), .subject = end},
                   "the count is a number of elements, but %s wants bytes, so only a part of %s is %s; "
                   "multiply it by the %s of an element",
                   event->callee, buffer_label(check, witness, end),
                   event->kind == EVENT_SET ? "set" : "copied", bytes_text(check->arena, element.size));
  Span written = written_argument(check, witness, count->argument);
  if (!strstr(span_text(&check->scratch, check->sources, written), "sizeof"))
    add_fix(check, finding, count_in_bytes(check, written, element.name));
  return true;
}

static bool may_hold_pointer(const Pointer *end) {
  Element element = pointer_element(end);
  return element.scalar == SCALAR_POINTER || (end->extent && end->extent <= scalar_size(SCALAR_POINTER));
}

static const char *whole_size_text(Check *check, Witness witness, const Pointer *end) {
  const Event *event = witness.event;
  const Variable *symbol = end == symbol_argument(event) ? copied_symbol(witness) : NULL;
  if (symbol && amount_is(event->amounts[AMOUNT_OFFSET], 0))
    return arena_printf(
        check->arena, "sizeof(%s)",
        part_name(check, written_part(check, symbol, written_argument(check, witness, end->argument), 0)));
  Element element = pointer_element(end);
  if (symbol || end->size.samples.count != 1 || !amount_is(&end->offset, 0) || element.size <= 0 ||
      strchr(element.name, '('))
    return NULL;
  int64_t count = amount_at(&end->size, 0) / element.size;
  return count == 1 ? arena_printf(check->arena, "sizeof(%s)", element.name)
                    : arena_printf(check->arena, "%" PRId64 " * sizeof(%s)", count, element.name);
}

/* void upload(float matrix[16]) { cudaMemcpyToSymbol(d_matrix, matrix, sizeof matrix); } */
static bool judge_pointer_size(Check *check, Witness witness, const Pointer *end, const Pointer *other) {
  const Event *event = witness.event;
  const Amount *count = event->amounts[AMOUNT_COUNT];
  if (!(count->marks & MARK_POINTER_SIZE) || !amount_is(count, scalar_size(SCALAR_POINTER)) ||
      may_hold_pointer(end) || may_hold_pointer(other) || !amount_is_known(&end->size) ||
      amount_at(&end->size, 0) <= amount_at(count, 0) || !pointer_element(end).size ||
      holds_only(other, count, event))
    return false;
  Finding *finding =
      report_story(check, witness, (Story){.span = call_span(witness, count->wrappers), .subject = end},
                   "the count is the size of a pointer, not of the data behind it, so only %s of %s are %s; "
                   "use the data's size",
                   amount_phrase(check, count), buffer_label(check, witness, end),
                   event->kind == EVENT_SET ? "set" : "copied");
  Fix fix = {.title = "Use the size in bytes"};
  const char *size = whole_size_text(check, witness, end);
  if (size)
    fix_replace(check->arena, &fix, written_argument(check, witness, count->argument), size);
  add_fix(check, finding, fix);
  return true;
}

/* cudaMemcpy(device, values.data(), sizeof values, cudaMemcpyHostToDevice); */
static bool judge_container_size(Check *check, Witness witness, const Pointer *end, const Pointer *other) {
  const Amount *count = witness.event->amounts[AMOUNT_COUNT];
  Element element = pointer_element(end);
  if (!(count->marks & MARK_CONTAINER_SIZE) || !amount_is(count, count->unit) ||
      element.size == count->unit ||
      (end->storage != STORAGE_VECTOR && end->storage != STORAGE_DEVICE_VECTOR &&
       end->storage != STORAGE_TEXT))
    return false;
  Finding *finding = report_story(
      check, witness,
      (Story){.span = call_span(witness, count->wrappers), .subject = other->object ? other : end},
      "the count is the size of the container itself, always %s, not of the data that it holds; use its "
      "size() times the size of an element",
      amount_phrase(check, count));
  Span written = written_argument(check, witness, count->argument);
  const char *measured = after_prefix(span_text(check->arena, check->sources, written), "sizeof");
  const char *container =
      measured ? span_text(check->arena, check->sources,
                           bare_pointer(check, (Span){written.path, written.end - (uint32_t)strlen(measured),
                                                      written.end, false})
                               .core)
               : "";
  Fix fix = {.title = "Use the size in bytes"};
  if (*container && !strchr(container, '<') && element.size &&
      strstr(span_text(&check->scratch, check->sources, site_span(witness, end->argument)), container))
    fix_replace(check->arena, &fix, written,
                arena_printf(check->arena, "%s.size() * sizeof(%s)", container, element.name));
  add_fix(check, finding, fix);
  return true;
}

static bool judge_end(Check *check, Witness witness, const Pointer *end, const Pointer *other) {
  return is_sound_end(witness, end) &&
         (judge_element_count(check, witness, end, other) || judge_pointer_size(check, witness, end, other) ||
          judge_container_size(check, witness, end, other));
}

static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  bool is_download = is_on_device(event->second->storage) && !is_on_device(event->first->storage);
  const Pointer *device = is_download ? event->second : event->first,
                *other = is_download ? event->first : event->second;
  if (!event->amounts[AMOUNT_ROWS]->is_given && !judge_end(check, witness, device, other))
    judge_end(check, witness, other, device);
}

static void check_copy_size(Check *check) {
  judge_copies(check, judge);
}

const Rule rule_copy_size = {
    .name = "copy-size",
    .severity = SEVERITY_WARNING,
    .check = check_copy_size,
    .yields_to = "copy-overflow copy-direction pointer-address memset-value pitch-mismatch allocation-size",
    .summary = "A copy's or a memset's count is a number of elements, or the size of a pointer or a vector, "
               "where bytes of data are wanted.",
    .details = "The call succeeds and covers only the first bytes. A count is taken for one of elements if "
               "no `sizeof` went into it, and it equals the number of elements in the buffer or is a "
               "container's `size()`.\n\nIt is silent for partial copies, byte buffers, counts that are "
               "written as a number, and copies of pointers.",
    .faulty = "cudaMalloc(&device, n * sizeof(float));\n"
              "cudaMemcpy(device, host, n, cudaMemcpyHostToDevice);\n",
    .mended = "cudaMalloc(&device, n * sizeof(float));\n"
              "cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);\n",
    .fix = "It writes the size in bytes. It is unsafe, since the other end may be smaller.",
};
