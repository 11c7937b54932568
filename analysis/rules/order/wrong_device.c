#include "analysis/rules/witness.h"

#include <inttypes.h>

/* cudaMemcpyToSymbol(scale, &value, sizeof value);  cudaSetDevice(1);  apply<<<grid, block>>>(); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *pointer = event->first;
  if (!(event->faults & FAULT_WRONG_DEVICE))
    return;
  Story story = {
      .span = step_span(witness, event->other, 0), .subject = pointer, .deed = "the kernel uses it here"};
  const char *label = buffer_label(check, witness, pointer), *kernel = kernel_name(check, witness);
  int64_t device = amount_at(event->amounts[AMOUNT_INDEX], 0);
  Finding *finding =
      pointer->storage == STORAGE_SYMBOL
          ? report_story(check, witness, story,
                         "each device has its own %s, and this upload never reaches device %" PRId64
                         ", where '%s' reads it; upload it after each cudaSetDevice",
                         label, device, kernel)
          : report_story(check, witness, story,
                         "%s is allocated on device %d, but '%s' uses it on device %" PRId64
                         " with no peer access, so it crashes; allocate it after cudaSetDevice",
                         label, pointer->device, kernel, device);
  note_other_way(check, finding, witness, "it is set up here");
}

static void check_wrong_device(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_wrong_device = {
    .name = "wrong-device",
    .severity = SEVERITY_WARNING,
    .check = check_wrong_device,
    .summary = "A symbol is uploaded on one device and read on another, or a buffer is followed on another "
               "device than its own.",
    .details = "An upload and an allocation go to the device that `cudaSetDevice` last chose. The check "
               "assumes a machine with two devices.\n\nIt is silent where each device gets an upload, where "
               "peer access is enabled, and where the device is chosen at run time.",
    .faulty = "cudaMemcpyToSymbol(scale, &value, sizeof value);\n"
              "for (int device = 0; device < count; device++) {\n"
              "  cudaSetDevice(device);\n"
              "  apply<<<grid, block>>>();\n"
              "}\n",
    .mended = "for (int device = 0; device < count; device++) {\n"
              "  cudaSetDevice(device);\n"
              "  cudaMemcpyToSymbol(scale, &value, sizeof value);\n"
              "  apply<<<grid, block>>>();\n"
              "}\n",
};
