#include "base/error.h"

#include "base/buffer.h"

#include <stdlib.h>

bool fail(Error *error, const char *format, ...) {
  if (!error)
    return false;
  Arena scratch = {0};
  Buffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_puts(&message, arena_vprintf(&scratch, format, arguments));
  va_end(arguments);
  arena_release(&scratch);
  /* Released last, so that a message can wrap the one before it. */
  error_release(error);
  error->message = message.bytes;
  return false;
}

void error_release(Error *error) {
  free(error->message);
  error->message = NULL;
}
