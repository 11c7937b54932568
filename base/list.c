#include "base/list.h"

#include <string.h>

void *list_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = count ? count * 2 : 2;
  void *grown = arena_alloc(arena, *capacity * item_size);
  if (count)
    memcpy(grown, items, count * item_size);
  return grown;
}
