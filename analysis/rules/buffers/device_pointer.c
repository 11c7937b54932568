#include "analysis/rules/witness.h"

/* cudaMalloc(&result, sizeof(float));  printf("%f", result[0]); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *pointer = event->first;
  if (event->faults & FAULT_WRONG_SIDE && event->actor.is_host && is_on_device(pointer->storage) &&
      !(event->doubts & DOUBT_FORGOTTEN))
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
