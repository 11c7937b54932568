#include "base/map.h"

/* Entries are never removed, so key 0 with no value marks a free one. */
static bool is_free(const MapEntry *entry) {
  return !entry->key && !entry->value;
}

static MapEntry *find(const Map *map, uint64_t key) {
  uint32_t mask = map->capacity - 1;
  uint32_t slot = (uint32_t)((key * 0x9E3779B97F4A7C15U) >> 32) & mask;
  while (map->entries[slot].key != key && !is_free(&map->entries[slot]))
    slot = (slot + 1) & mask;
  return &map->entries[slot];
}

void *map_get(const Map *map, uint64_t key) {
  return map->capacity ? find(map, key)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
  Map grown = {.capacity = map->capacity ? map->capacity * 2 : 8};
  grown.entries = NEW_ARRAY(arena, MapEntry, grown.capacity);
  MAP_EACH (entry, map) {
    *find(&grown, entry->key) = *entry;
    grown.count++;
  }
  *map = grown;
}

void map_put(Arena *arena, Map *map, uint64_t key, const void *value) {
  if (map->count >= map->capacity / 4 * 3)
    grow(arena, map);
  MapEntry *entry = find(map, key);
  map->count += is_free(entry);
  *entry = (MapEntry){key, (void *)value};
}

bool map_add(Arena *arena, Map *map, uint64_t key) {
  if (map_get(map, key))
    return false;
  map_put(arena, map, key, "");
  return true;
}

MapEntry *map_next(const Map *map, MapEntry *entry) {
  for (uint32_t slot = entry ? (uint32_t)(entry - map->entries) + 1 : 0; slot < map->capacity; slot++)
    if (map->entries[slot].value)
      return &map->entries[slot];
  return NULL;
}
