#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
  if (!buffer->bytes || buffer->capacity - buffer->length <= length) {
    buffer->capacity = buffer->length * 2 + length + 64;
    buffer->bytes = checked_realloc(buffer->bytes, buffer->capacity);
  }
  if (length)
    memcpy(buffer->bytes + buffer->length, bytes, length);
  buffer->length += length;
  buffer->bytes[buffer->length] = '\0';
}

void buffer_puts(Buffer *buffer, const char *string) {
  buffer_append(buffer, string, strlen(string));
}

void buffer_putc(Buffer *buffer, char character) {
  buffer_append(buffer, &character, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
  Arena scratch = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_puts(buffer, arena_vprintf(&scratch, format, arguments));
  va_end(arguments);
  arena_release(&scratch);
}

void buffer_consume(Buffer *buffer, size_t length) {
  if (!length)
    return;
  buffer->length -= length;
  memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
}

void buffer_release(Buffer *buffer) {
  free(buffer->bytes);
  *buffer = (Buffer){0};
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
  char *string = arena_strndup(arena, buffer->bytes, buffer->length);
  buffer_release(buffer);
  return string;
}
