/* A growable run of bytes. A zeroed Buffer is empty; once written to, `bytes` ends in a NUL. */
#pragma once
#include "base/arena.h"

typedef struct {
  char *bytes;
  size_t length, capacity;
} Buffer;

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_puts(Buffer *buffer, const char *string);
void buffer_putc(Buffer *buffer, char character);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_consume(Buffer *buffer, size_t length); /* drops bytes from the front */
void buffer_release(Buffer *buffer);                /* leaves it valid and empty */
char *buffer_finish(Buffer *buffer, Arena *arena);  /* moves the text into the arena */
