/* Memory for objects that die together. A zeroed Arena is ready; all it hands out is zeroed.
 * Running out of memory ends the process with a message, so no caller checks for NULL. */
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __clang__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else /* for Windows, gcc's "printf" means Microsoft's, which lacks %zu */
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#endif
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
  struct ArenaBlock *block;
} Arena;

void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_release(Arena *arena); /* leaves it valid and empty */

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

char *arena_strdup(Arena *arena, const char *string);                /* NULL gives NULL */
char *arena_strndup(Arena *arena, const char *bytes, size_t length); /* copies NULs too, and adds one */
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* calloc and realloc under the same policy, for what is freed singly. */
void *checked_calloc(size_t size) __attribute__((returns_nonnull));
void *checked_realloc(void *memory, size_t size) __attribute__((returns_nonnull));
