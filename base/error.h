/* How failures travel: a function that can fail takes an Error last, and returns false or NULL
 * after filling it. The message is a user's to read: it names the thing and the cause. */
#pragma once
#include "base/arena.h"

typedef struct {
  char *message; /* NULL while nothing has failed */
} Error;

bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2, 3); /* returns false; `error` may be NULL */
void error_release(Error *error);
