/* A hash table in an arena, from 64-bit keys to pointers. A zeroed Map is empty.
 * Key it by a Hash (hash_string for text) or by POINTER_KEY. A NULL value means absent. */
#pragma once
#include "base/arena.h"
#include "base/hash.h"

typedef struct {
  uint64_t key;
  void *value;
} MapEntry;

typedef struct {
  MapEntry *entries;
  uint32_t count, capacity;
} Map;

#define POINTER_KEY(pointer) ((uint64_t)(uintptr_t)(pointer))

void *map_get(const Map *map, uint64_t key);
void map_put(Arena *arena, Map *map, uint64_t key, const void *value);
bool map_add(Arena *arena, Map *map, uint64_t key); /* as a set: true if the key is new */

/* The order is arbitrary: never let it reach a user. */
#define MAP_EACH(entry, map) for (MapEntry *entry = map_next(map, NULL); entry; entry = map_next(map, entry))
MapEntry *map_next(const Map *map, MapEntry *entry);
