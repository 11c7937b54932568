/* Running a kernel's threads: one alone, or a whole block from barrier to barrier. */
#pragma once
#include "analysis/flow/library/call.h"

typedef struct {
  Launch *launch;
  Linked *kernel;
  const LaunchRequest *request;
  uint64_t budget; /* for the launch's `steps` */
} Dispatch;

/* For one that is not known. No counter reaches the second number, so it equals no other unknown. */
static inline Value unknown_figure(ThreadFigure figure, uint64_t axis) {
  return opaque(mix(figure, ~axis), 0);
}

Block *new_block(Launch *launch, const uint32_t index[3]);
uint32_t threads_in_block(const Launch *launch);
/* Both are false if the steps ran out. */
bool run_alone(const Dispatch *dispatch, Block *block, LaneKind kind, uint32_t number);
bool run_block(const Dispatch *dispatch, Block *block);
