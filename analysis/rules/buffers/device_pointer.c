#include "analysis/findings/syntax.h"
#include "analysis/rules/witness.h"

/* After `#pragma acc` or `#pragma omp target`, a host function's loop runs on the GPU. */
static bool may_be_offloaded(Check *check, Witness witness) {
  EACH (site, witness.event->trace) {
    const Routine *routine = site_routine(witness, site).routine;
    Span before = site_span(witness, site);
    if (!routine || routine->anchor.path != before.path || routine->anchor.begin > before.begin)
      continue;
    Tokens tokens = span_tokens(&check->scratch, check->sources,
                                (Span){before.path, routine->anchor.begin, before.begin, false});
    for (uint32_t i = 0; i + 2 < tokens.count; i++)
      if (token_is(tokens.items[i], "pragma") &&
          (token_is(tokens.items[i + 1], "acc") || token_is(tokens.items[i + 2], "target")))
        return true;
  }
  return false;
}

/* cudaMalloc(&result, sizeof(float));  printf("%f", result[0]); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *pointer = event->first;
  if (event->faults & FAULT_WRONG_SIDE && event->actor.is_host && is_on_device(pointer->storage) &&
      !(event->doubts & DOUBT_FORGOTTEN) && !may_be_offloaded(check, witness))
    report_story(check, witness, (Story){.subject = pointer, .once = buffer_key(witness, pointer)},
                 "%s %s %s, which is %s, so the program crashes; go through a host copy and cudaMemcpy",
                 *event->callee ? event->callee : "host code", access_verb(event->actor),
                 buffer_label(check, witness, pointer), memory_phrase(check, pointer));
}

static void check_device_pointer(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_device_pointer = {
    .name = "device-pointer",
    .severity = SEVERITY_ERROR,
    .check = check_device_pointer,
    .summary = "Host code reads or writes through a pointer to device memory.",
    .details = "The host cannot reach memory from `cudaMalloc`. A subscript, `memcpy`, a host algorithm and "
               "`cudaMalloc(&device->member, n)` all end in a segmentation fault.\n\nIt is silent for "
               "arithmetic on the pointer, `&p[i]`, `sizeof`, printing the address, and managed memory.",
    .faulty = "cudaMalloc(&sum, sizeof(float));\n"
              "add<<<1, 256>>>(sum);\n"
              "float total = *sum;\n",
    .mended = "cudaMalloc(&sum, sizeof(float));\n"
              "add<<<1, 256>>>(sum);\n"
              "float total;\n"
              "cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);\n",
};
