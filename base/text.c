#include "base/text.h"

#include "base/buffer.h"
#include "base/strings.h"

#include <utf8proc.h>

Text *text_create(Arena *arena, const char *bytes, size_t length) {
  Text *text = NEW(arena, Text);
  const char *copy = arena_strndup(arena, bytes, length);
  *text = (Text){.bytes = copy, .length = (uint32_t)length, .hash = hash_bytes(copy, length)};
  PUSH(arena, text->line_starts, starts_with(copy, "\xEF\xBB\xBF") ? 3 : 0);
  for (uint32_t i = 0; i < length; i++)
    if (copy[i] == '\n' || (copy[i] == '\r' && copy[i + 1] != '\n'))
      PUSH(arena, text->line_starts, i + 1);
  return text;
}

uint32_t text_line_of(const Text *text, uint32_t offset) {
  uint32_t low = 0, high = text->line_starts.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (text->line_starts.items[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

uint32_t text_line_start(const Text *text, uint32_t line) {
  return line < text->line_starts.count ? text->line_starts.items[line] : text->length;
}

uint32_t text_line_end(const Text *text, uint32_t line) {
  if (line >= text->line_starts.count - 1)
    return text->length;
  uint32_t end = text->line_starts.items[line + 1] - 1;
  return end && text->bytes[end] == '\n' && text->bytes[end - 1] == '\r' ? end - 1 : end;
}

/* Steps over one character, or one stray byte, and gives the columns that it takes. */
static uint32_t step(const Text *text, uint32_t *offset, ColumnUnit unit) {
  utf8proc_int32_t character;
  utf8proc_ssize_t size =
      utf8proc_iterate((const uint8_t *)text->bytes + *offset, text->length - *offset, &character);
  uint32_t bytes = size > 0 ? (uint32_t)size : 1;
  *offset += bytes;
  return unit == COLUMNS_BYTES ? bytes : unit == COLUMNS_UTF16 && bytes == 4 ? 2 : 1;
}

Position text_position(const Text *text, uint32_t offset, ColumnUnit unit) {
  Position position = {.line = text_line_of(text, offset)};
  uint32_t end = text_line_end(text, position.line);
  for (uint32_t at = text_line_start(text, position.line); at < offset && at < end;)
    position.column += step(text, &at, unit);
  return position;
}

uint32_t text_offset(const Text *text, Position position, ColumnUnit unit) {
  uint32_t at = text_line_start(text, position.line), end = text_line_end(text, position.line);
  for (uint32_t column = 0; column < position.column && at < end;)
    column += step(text, &at, unit);
  return at;
}

char *text_slice(Arena *arena, const Text *text, uint32_t begin, uint32_t end) {
  end = end < text->length ? end : text->length;
  begin = begin < end ? begin : end;
  return arena_strndup(arena, text->bytes + begin, end - begin);
}

const char *text_line_break(const Text *text) {
  const char *end = text->bytes + text_line_end(text, 0);
  return *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

char *utf8_repair(Arena *arena, const char *string) {
  Buffer repaired = {0};
  for (const char *end = string + strlen(string); string < end;) {
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)string, end - string, &character);
    if (size > 0)
      buffer_append(&repaired, string, (size_t)size);
    else
      buffer_puts(&repaired, REPLACEMENT_CHARACTER);
    string += size > 0 ? size : 1;
  }
  return buffer_finish(&repaired, arena);
}
