#include "analysis/edits/align.h"
#include "analysis/rules/copies.h"

#include <inttypes.h>

/* The innermost member of a struct that starts where the access does, or that is an array around it. With
 * one, `offset` is left counting from its start. */
static const Member *member_at(const Type *type, int64_t *offset) {
  type = type_innermost(type);
  if (type->span.path && type->size > 0)
    EACH_REF (member, type->members) {
      int64_t inside = *offset % type->size - member->bit_offset / 8;
      if (member->bit_offset != UNKNOWN && inside >= 0 && inside < member->type->size) {
        *offset = inside;
        const Member *inner = member_at(member->type, offset);
        return inner ? inner : member;
      }
    }
  return NULL;
}

static int64_t most_needed(const Check *check, Witness witness) {
  int64_t needed = 1;
  EACH (other, check->program->flow->witnesses[EVENT_ACCESS])
    if (other.event->faults & FAULT_MISALIGNED &&
        buffer_key(other, other.event->first) == buffer_key(witness, witness.event->first) &&
        amount_at(other.event->amounts[AMOUNT_LIMIT], 0) > needed)
      needed = amount_at(other.event->amounts[AMOUNT_LIMIT], 0);
  return needed;
}

static Fix align(Check *check, Witness witness, const Member *member) {
  const Pointer *pointer = witness.event->first;
  const SymbolCopy *copy = instance_at(witness, pointer);
  int64_t needed = most_needed(check, witness);
  if (member || copy)
    return member ? align_member(check, member->span, needed) : align_variable(check, copy, needed);
  Fix fix = align_member(check, origin_span(witness, pointer), needed);
  fix.is_safe = true;
  return *pointer->name && pointer->storage != STORAGE_DYNAMIC_SHARED ? fix : (Fix){0};
}

/* __constant__ float colours[8];  ... = reinterpret_cast<float4 *>(colours)[i]; */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *pointer = event->first;
  const Variable *symbol = symbol_at(witness, pointer);
  if (!(event->faults & FAULT_MISALIGNED) || event->doubts & DOUBT_ADDRESS ||
      (pointer->storage == STORAGE_SYMBOL && !symbol))
    return;
  int64_t needed = amount_at(event->amounts[AMOUNT_LIMIT], 0),
          offset = amount_at(event->amounts[AMOUNT_OFFSET], 0);
  int64_t inner_offset = offset;
  const Member *member = symbol ? member_at(symbol->type, &inner_offset) : NULL;
  bool is_skewed = offset % needed && inner_offset % needed;
  const char *what = buffer_label(check, witness, pointer);
  if (is_skewed && event->doubts & DOUBT_FLAG && !symbol)
    return;
  Finding *finding = report_story(
      check, witness,
      (Story){.subject = pointer, .once = hash_combine(buffer_key(witness, pointer), POINTER_KEY(member))},
      "%s is used as a type that needs %" PRId64
      "-byte alignment, %s, so the kernel may fail with \"misaligned address\" or read other bytes; %s",
      member ? arena_printf(check->arena, "member '%s' of %s", member->name, what) : what, needed,
      offset % needed ? arena_printf(check->arena, "at byte %" PRId64, offset)
                      : arena_printf(check->arena, "but is only sure to have %" PRId64, pointer->alignment),
      is_skewed ? "round the offset up, or read it element by element" : "align it");
  if (!span_contains(finding->span, step_span(witness, event->other, 0)))
    add_note(check, finding, step_span(witness, event->other, 0), "the cast");
  if (member)
    add_note(check, finding, member->span, "the member");
  if (!is_skewed && finding->span.path)
    add_fix(check, finding, align(check, witness, member));
}

static void check_misaligned_access(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_misaligned_access = {
    .name = "misaligned-access",
    .severity = SEVERITY_WARNING,
    .check = check_misaligned_access,
    .yields_to = "pitch-mismatch",
    .trusts_layouts = true,
    .summary = "A symbol, a slice of a buffer, or a shared or local byte array is accessed as a type that "
               "needs more alignment than it has.",
    .details =
        "A GPU loads 16 bytes only from an address that is a multiple of 16. An array of `float` is promised "
        "4, so reading it as `float4` works until another variable moves it. A slice that starts at an odd "
        "element fails every time.\n\nIt is silent where the struct around a member gives the alignment, for "
        "offsets that are rounded up, and behind a run-time test of the address.",
    .faulty = "__constant__ float colours[8];\n"
              "__global__ void pick(float4 *out, int i) { *out = ((const float4 *)colours)[i]; }\n",
    .mended = "__constant__ float __align__(16) colours[8];\n"
              "__global__ void pick(float4 *out, int i) { *out = ((const float4 *)colours)[i]; }\n",
    .fix = "It adds `__align__(n)`. That is safe on a variable. On a member it is unsafe, since it changes "
           "the struct's layout.",
};
