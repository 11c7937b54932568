#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef CUDALENS_SANITIZE
/* A block for each object lets AddressSanitizer see overruns. */
enum { FIRST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { FIRST_BLOCK = 1024, LARGEST_BLOCK = 64 * 1024 };
#endif

typedef struct ArenaBlock {
  struct ArenaBlock *previous;
  size_t used, capacity;
  alignas(uint64_t) char bytes[];
} ArenaBlock;

static void *or_abort(void *memory) {
  if (!memory) {
    fputs("cudalens: out of memory\n", stderr);
    abort();
  }
  return memory;
}

void *checked_calloc(size_t size) {
  return or_abort(calloc(1, size ? size : 1));
}

void *checked_realloc(void *memory, size_t size) {
  return or_abort(realloc(memory, size ? size : 1));
}

void *arena_alloc(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  ArenaBlock *block = arena->block;
  if (!block || block->capacity - block->used < size) {
    size_t capacity = block ? block->capacity * 2 : FIRST_BLOCK;
    if (capacity > LARGEST_BLOCK)
      capacity = LARGEST_BLOCK;
    if (capacity < size)
      capacity = size;
    block = checked_calloc(sizeof *block + capacity);
    block->previous = arena->block;
    block->capacity = capacity;
    arena->block = block;
  }
  block->used += size;
  return block->bytes + block->used - size;
}

void arena_release(Arena *arena) {
  /* The arena may live in one of its own blocks. */
  ArenaBlock *block = arena->block;
  arena->block = NULL;
  while (block) {
    ArenaBlock *previous = block->previous;
    free(block);
    block = previous;
  }
}

char *arena_strndup(Arena *arena, const char *bytes, size_t length) {
  char *copy = arena_alloc(arena, length + 1);
  if (length)
    memcpy(copy, bytes, length);
  return copy;
}

char *arena_strdup(Arena *arena, const char *string) {
  return string ? arena_strndup(arena, string, strlen(string)) : NULL;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);
  char *string = arena_alloc(arena, size);
  vsnprintf(string, size, format, arguments);
  return string;
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *string = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return string;
}
