/* Memory that a launch's threads share. What they store stays with the launch, word by word, and the host's
 * objects do not change until it is over. The access must lie inside its object. */
#pragma once
#include "analysis/flow/machine/lane.h"

/* A plain read may feed a compare-and-swap. The data may pick the element. */
typedef enum { PLAINLY, AS_VOLATILE, BY_SWAPPING, BY_DATA } Manner;

typedef struct {
  Value address;
  int64_t size;
  int64_t alignment; /* that it needs */
  AccessKind kind;
  Manner manner;
} MemoryAccess;

Value shadow_load(Lane *lane, const MemoryAccess *access, Scalar scalar);
void shadow_store(Lane *lane, const MemoryAccess *access, Value value);
int64_t stored_size_at(Lane *lane, Value address); /* of the scalar that starts there, or 0 */
void go_on_after_barrier(Lane *lane, Spot spot);   /* confirms the block's suspect, if this lane skipped it */
