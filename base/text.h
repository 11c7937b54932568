/* A file's bytes with an index of its lines. All other code speaks byte offsets into the bytes as they are
 * stored, a BOM included; lines and columns are made here, at the edge. */
#pragma once
#include "base/hash.h"
#include "base/list.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD" /* U+FFFD */

typedef struct {
  const char *bytes; /* followed by a NUL */
  uint32_t length;
  Hash hash;
  LIST(uint32_t) line_starts; /* the first lies after a BOM */
} Text;

typedef enum { COLUMNS_BYTES, COLUMNS_UTF16, COLUMNS_CHARACTERS } ColumnUnit;

typedef struct {
  uint32_t line, column; /* from 0 */
} Position;

Text *text_create(Arena *arena, const char *bytes, size_t length); /* copies the bytes */

/* All of these clamp what lies outside the text or the line. */
uint32_t text_line_of(const Text *text, uint32_t offset);
uint32_t text_line_start(const Text *text, uint32_t line);
uint32_t text_line_end(const Text *text, uint32_t line); /* before its line break */
Position text_position(const Text *text, uint32_t offset, ColumnUnit unit);
uint32_t text_offset(const Text *text, Position position, ColumnUnit unit);
char *text_slice(Arena *arena, const Text *text, uint32_t begin, uint32_t end);

const char *text_line_break(const Text *text); /* the one that the file's first line ends with, else "\n" */

/* The string with U+FFFD for each byte that is not UTF-8. */
char *utf8_repair(Arena *arena, const char *string);
