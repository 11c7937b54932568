#include "analysis/rules/copies.h"

/* float *host = (float *)malloc(n);  scale<<<1, 256>>>(host); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *pointer = event->first;
  bool is_class = pointer->storage == STORAGE_CODE;
  if (!(event->faults & FAULT_WRONG_SIDE) || event->actor.is_host || pointer->is_mapped ||
      event->doubts & DOUBT_FORGOTTEN || !(is_class || is_pageable(pointer->storage)))
    return;
  Story story = {.span = pointer->sent.routine ? site_span(witness, pointer->sent) : launch_span(witness),
                 .deed = "device code follows the pointer here"};
  if (is_class) {
    story.deed = "device code calls a virtual function here";
    report_story(check, witness, story,
                 "an object of the class '%s' is built on the host, so its table of virtual functions lies "
                 "in host memory and '%s' crashes when it calls one; construct the object in a kernel",
                 pointer->name, kernel_name(check, witness));
    return;
  }
  story.subject = pointer;
  report_story(check, witness, story,
               "%s is %s, which the GPU cannot reach, so '%s' crashes when it %s there; copy the data to "
               "memory from cudaMalloc and pass that pointer",
               buffer_label(check, witness, pointer), memory_phrase(check, pointer),
               kernel_name(check, witness), access_verb(event->actor));
}

static void check_host_pointer(Check *check) {
  judge_events(check, EVENT_ACCESS, judge);
}

const Rule rule_host_pointer = {
    .name = "host-pointer",
    .severity = SEVERITY_WARNING,
    .check = check_host_pointer,
    .yields_to = "pointer-address",
    .summary = "A pointer to ordinary host memory reaches a kernel, and device code follows it.",
    .details =
        "On most systems the GPU cannot reach the stack, a string literal, or memory from `malloc`, `new`, "
        "`std::vector` or `std::string`. The pointer may be an argument, a member of one, a symbol's value, "
        "or a part of data that was copied over, such as the rows of a `float **` or an object's table of "
        "virtual functions.\n\nIt is silent for pinned, registered, managed, replaced, unknown or "
        "never-followed pointers. Turn it off if your systems share all memory with the GPU (HMM or ATS).",
    .faulty = "float *samples = (float *)malloc(bytes);\n"
              "scale<<<blocks, 256>>>(samples, n);\n",
    .mended = "float *samples;\n"
              "cudaMalloc(&samples, bytes);\n"
              "scale<<<blocks, 256>>>(samples, n);\n",
};
