/* Whether two threads' accesses to one word race. A word keeps a few accesses for each instruction, from
 * different lanes and warps: the last alone would hide races, and take one between warps for one within. */
#pragma once
#include "analysis/flow/machine/lane.h"

typedef struct Touch {
  struct Touch *next;
  Spot spot;
  const Guard *guard;
  const Block *block;
  const Object *name; /* the array that it went through */
  Term value;         /* that was read or written */
  Phase phase;
  uint32_t grid_phase;
  uint16_t thread;
  uint8_t bytes; /* a bit for each of the word's four */
  uint8_t kind;  /* an AccessKind */
  bool is_alone, is_volatile, is_swap, has_loaded_index, reads_own_write, reads_blocks_write;
  bool is_in_sweep; /* the threads go through an array side by side */
  bool is_anywhere; /* it stands for an element that the data picks */
} Touch;

/* `word` is the origin of values that were read from there. */
void check_for_races(Lane *lane, Touch **touches, const Touch *touch, Value address, uint32_t word);
/* Has the event name the two threads. */
Actor actor_of_touch(const Launch *launch, const Touch *touch);
