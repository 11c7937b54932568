/* Loads, stores and copies, with all that can be amiss in one. A faulty access is recorded, and then does
 * nothing. */
#pragma once
#include "analysis/flow/checks/shadow.h"

Value load_from(Thread *thread, MemoryAccess access, Scalar scalar);
void store_to(Thread *thread, MemoryAccess access, Value value);
void copy_between(Thread *thread, Value destination, Value source, int64_t size, int64_t alignment);
/* For a library function on the host. False if the access is faulty. */
bool touch_on_host(Thread *thread, Value address, Value size, AccessKind kind);
void check_index(Thread *thread, Value array, Value index, int64_t bound);

Value load_scalar(Thread *thread, Value address, Scalar scalar); /* these two for the library's models */
void store_scalar(Thread *thread, Value address, Scalar scalar, Value value);
