#include "analysis/edits/statements.h"
#include "analysis/rules/copies.h"
#include "base/strings.h"

static const char *release_for(Storage storage) {
  return storage == STORAGE_DEVICE || storage == STORAGE_MANAGED ? "cudaFree"
         : storage == STORAGE_PINNED                             ? "cudaFreeHost"
         : storage == STORAGE_MALLOC                             ? "free"
         : storage == STORAGE_NEW                                ? "delete"
         : storage == STORAGE_NEW_ARRAY                          ? "delete[]"
                                                                 : NULL;
}

/* A call that stands alone can become any release. Inside a check macro, it must still give a cudaError_t. */
static Fix use_release(Check *check, Witness witness, const char *given, const char *right) {
  const Event *event = witness.event;
  const Routine *routine = site_routine(witness, event->trace.items[0]).routine;
  Span call = event_span(witness), pointer = site_span(witness, event->first->argument);
  const Statement *statement = statement_at(function_body(check, routine->anchor), call);
  bool stands_alone = statement && statement->span.begin == call.begin && statement->span.end <= call.end + 1;
  Fix fix = {.title = arena_printf(check->arena, "Use %s", right), .is_safe = true};
  const char *text = span_text(check->arena, check->sources, pointer);
  bool is_operator = starts_with(right, "delete");
  if (!event->first->wrappers && !pointer.in_macro && span_contains(call, pointer) &&
      starts_with(span_text(&check->scratch, check->sources, call),
                  starts_with(given, "delete") ? "delete" : given) &&
      (stands_alone || (starts_with(given, "cuda") && starts_with(right, "cuda"))) &&
      (!is_operator || event->first->pointee.size) &&
      (!starts_with(right, "cuda") ||
       site_routine(witness, event->trace.items[0]).module->unit->language == LANGUAGE_CUDA ||
       starts_with(given, "cuda")) &&
      !strstr(event->callee, "Async"))
    fix_replace(check->arena, &fix, call,
                arena_printf(check->arena, is_operator ? "%s %s" : "%s(%s)", right, text));
  return fix;
}

/* cudaMallocHost(&staging, bytes);  free(staging); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *pointer = event->first;
  const char *given = release_for((Storage)amount_at(event->amounts[AMOUNT_VALUE], 0)),
             *right = release_for(pointer->storage);
  const char *label = buffer_label(check, witness, pointer);
  Story story = {.span = call_span(witness, pointer->wrappers), .subject = pointer};
  if (!given || !pointer->object || pointer->storage == STORAGE_UNKNOWN ||
      pointer->storage >= STORAGE_STREAM || (pointer->is_mapped && !string_equal(given, right)))
    return;
  if (pointer->freed.routine)
    report_story(check, witness, story,
                 "%s has been released already, so this fails or frees another buffer; release it once",
                 label);
  else if (!right)
    report_story(check, witness, story, "%s is given %s, which is %s and not its to release; drop the call",
                 given, label, memory_phrase(check, pointer));
  else if (!string_equal(given, right))
    add_fix(check,
            report_story(check, witness, story, "%s is %s, so %s fails or crashes; use %s", label,
                         memory_phrase(check, pointer), given, right),
            use_release(check, witness, given, right));
  else if (amount_is_known(&pointer->offset) && amount_at(&pointer->offset, 0))
    report_story(check, witness, story,
                 "%s is given an address %s into %s, so it fails and frees nothing; keep the pointer that "
                 "the allocation gave",
                 given, amount_phrase(check, &pointer->offset), label);
}

static void check_bad_free(Check *check) {
  judge_events(check, EVENT_RELEASE, judge);
}

const Rule rule_bad_free = {
    .name = "bad-free",
    .severity = SEVERITY_ERROR,
    .check = check_bad_free,
    .yields_to = "pointer-address",
    .summary =
        "A buffer is released by the wrong call, through a pointer into its middle, or for a second time.",
    .details =
        "Each allocator has its own release: `cudaFree` for device and managed memory, `cudaFreeHost` for "
        "pinned memory, `free` and `delete` for the host's. A second release often comes from the destructor "
        "of a copy of the owner.\n\nIt is silent for null, and for host memory that CUDA never sees.",
    .faulty = "cudaMallocHost(&staging, bytes);\n"
              "free(staging);\n",
    .mended = "cudaMallocHost(&staging, bytes);\n"
              "cudaFreeHost(staging);\n",
    .fix = "It uses the release that matches the allocator. It is safe.",
};
