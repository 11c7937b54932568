/* Growable arrays in an arena. A zeroed list is empty. Pushing may move the items, so do not push
 * onto a list while looping over it with EACH. */
#pragma once
#include "base/arena.h"

#include <stdlib.h>

#define LIST(Type)                                                                                           \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    uint32_t count, capacity;                                                                                \
  }

typedef LIST(const char *) Strings;

void *list_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size);

/* PUSH(arena, names, "x") or PUSH(arena, spans, (Span){...}). The value must not push onto the same list. */
#define PUSH(arena, list, ...)                                                                               \
  ((list).items = (__typeof__((list).items))list_grow(arena, (void *)(list).items, (list).count,             \
                                                      &(list).capacity, sizeof(__typeof__(*(list).items))),  \
   (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define LAST(list) ((list).items[(list).count - 1])

/* `item` is each element in turn. `list` is evaluated many times, so it must not be a call. */
#define EACH(item, list)                                                                                     \
  for (__typeof__(*(list).items) item, *item##_at = (list).items;                                            \
       item##_at && item##_at < (list).items + (list).count && (item = *item##_at, true); item##_at++)

/* `item` points to each element in turn. */
#define EACH_REF(item, list)                                                                                 \
  for (__typeof__(*(list).items) *item = (list).items; item && item < (list).items + (list).count; item++)

#define SORT(list, compare)                                                                                  \
  ((list).count > 1 ? qsort((void *)(list).items, (list).count, sizeof(__typeof__(*(list).items)), compare)  \
                    : (void)0)

/* -1, 0 or 1, for comparators. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
