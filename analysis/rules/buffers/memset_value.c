#include "analysis/rules/copies.h"

#include <inttypes.h>

static bool repeats_one_byte(int64_t value) {
  return (value >= INT8_MIN && value <= UINT8_MAX) || (uint32_t)value == (uint8_t)value * 0x01010101U ||
         (value <= UINT16_MAX && value == (uint8_t)value * INT64_C(0x0101));
}

/* cudaMemset(flags, 1, n * sizeof(int)); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Amount *value = event->amounts[AMOUNT_VALUE], *count = event->amounts[AMOUNT_COUNT];
  Element element = pointer_element(event->first);
  Story story = {.span = call_span(witness, value->wrappers), .subject = event->first};
  const char *label = buffer_label(check, witness, event->first);
  if (value->marks & MARK_SIZE && !(count->marks & MARKS_OF_SIZE) && count->samples.count == 1 &&
      amount_at(count, 0) <= UINT8_MAX) {
    report_story(check, witness, story,
                 "%s takes the value before the count, so this sets %s of %s; swap the two", event->callee,
                 amount_phrase(check, count), label);
    return;
  }
  if (value->samples.count != 1 || element.size == 1)
    return;
  int64_t number = amount_at(value, 0);
  bool is_wide_one = number == 1 && element.size > 1 && scalar_size(element.scalar) > 1;
  if (is_wide_one || !repeats_one_byte(number))
    report_story(check, witness, story,
                 "%s sets every byte of %s to 0x%02x, so its elements do not become %" PRId64
                 "; fill it with a kernel or a copy",
                 event->callee, label, (uint8_t)number, number);
}

static void check_memset_value(Check *check) {
  judge_events(check, EVENT_SET, judge);
}

const Rule rule_memset_value = {
    .name = "memset-value",
    .severity = SEVERITY_WARNING,
    .check = check_memset_value,
    .yields_to = "pointer-address",
    .summary = "`cudaMemset` is given a value that is no byte, or 1 for elements that are wider than a byte, "
               "or its value and count are swapped.",
    .details = "The call keeps the lowest byte of the value and writes it to every byte. An `int` that is "
               "set to 1 so becomes 16,843,009.\n\nIt is silent for 0, -1, `0xff`, `0x7f` and other byte "
               "patterns, and for byte buffers.",
    .faulty = "cudaMemset(weights, 1, n * sizeof(int));\n",
    .mended = "thrust::fill_n(thrust::device, weights, n, 1);\n",
};
