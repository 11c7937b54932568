/* Values that come from memory that nothing wrote, or from a lane that was not there. To read or copy one is
 * harmless; it is a fault once it is used. */
#pragma once
#include "analysis/flow/machine/lane.h"

/* What a read at the current spot gives. It is an ordinary unknown where the read may not happen. */
Value unwritten_value(Thread *thread, Value address, Value unknown, bool is_update);
Value absent_value(Thread *thread, uint32_t source_lane);
/* Most lanes of a reduction throw away what they chose among spare slots, so a test of one is no use yet. */
bool may_be_dropped(Thread *thread, Value value);
/* `destination` is where it is stored, or NULL. */
void use_garbage(Thread *thread, Value value, const Object *destination);

static inline void use_value(Thread *thread, Value value, const Object *destination) {
  if (value.marks & MARKS_OF_GARBAGE)
    use_garbage(thread, value, destination);
}
