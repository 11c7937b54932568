#include "analysis/link/group.h"

#include "base/strings.h"

typedef LIST(Id) Ids;

typedef struct {
  const ParsedUnit *parsed;
  Ids defines, needs;
  bool has_main, is_grouped;
} Object;
typedef LIST(Object *) Objects;

static Object read_object(Arena *arena, const Facts *facts) {
  Object object = {0};
  EACH (function, facts->functions) {
    bool is_defined = definition_in(function->declarations) != NULL;
    if (is_defined && string_equal(function->qualified_name, "main"))
      object.has_main = true;
    else if (function->is_external && is_defined && !function->is_inline)
      PUSH(arena, object.defines, function->id);
    else if (function->is_external && !is_defined && function->is_used)
      PUSH(arena, object.needs, function->id);
  }
  EACH (variable, facts->variables)
    if (variable->is_external && definition_in(variable->declarations) && !variable->is_inline)
      PUSH(arena, object.defines, variable->id);
  EACH (access, facts->accesses)
    if (access.variable->is_external && !definition_in(access.variable->declarations))
      PUSH(arena, object.needs, access.variable->id);
  return object;
}

Hash linking_signature(const Facts *facts) {
  Arena scratch = {0};
  Object object = read_object(&scratch, facts);
  Hash signature =
      hash_combine(hash_bytes(object.defines.items, object.defines.count * sizeof(Id)), object.has_main);
  signature = hash_combine(signature, hash_bytes(object.needs.items, object.needs.count * sizeof(Id)));
  arena_release(&scratch);
  return signature;
}

typedef struct {
  Arena *arena;
  Map definers; /* id -> Objects */
  Map targets;  /* target folder -> Objects */
} Linker;

static void file_under(Arena *arena, Map *map, uint64_t key, Object *object) {
  Objects *objects = map_get(map, key);
  if (!objects)
    map_put(arena, map, key, objects = NEW(arena, Objects));
  PUSH(arena, *objects, object);
}

static Object *nearest_definer(Linker *linker, Id id, const Object *user) {
  const Objects *definers = map_get(&linker->definers, id);
  Object *nearest = NULL;
  Path from = user->parsed->unit->path;
  if (definers)
    EACH (definer, *definers)
      if (!definer->has_main && (!nearest || path_distance(from, definer->parsed->unit->path) <
                                                 path_distance(from, nearest->parsed->unit->path)))
        nearest = definer;
  return nearest;
}

static Group pull_in(Linker *linker, Object *start) {
  Arena *arena = linker->arena;
  const Unit *unit = start->parsed->unit;
  Group group = {.name = unit->target ? unit->target : path_stem(arena, unit->path),
                 .has_main = start->has_main};
  Objects members = {0};
  Map taken = {0}, defined = {0};
  const Objects *target =
      unit->target_folder ? map_get(&linker->targets, POINTER_KEY(unit->target_folder)) : NULL;
  Objects first = target ? *target : (Objects){.items = &start, .count = 1};
  EACH (object, first) {
    map_add(arena, &taken, POINTER_KEY(object));
    PUSH(arena, members, object);
  }
  for (uint32_t i = 0, noted = 0; i < members.count; i++)
    EACH (id, members.items[i]->needs) {
      for (; noted < members.count; noted++)
        EACH (definition, members.items[noted]->defines)
          map_add(arena, &defined, definition);
      Object *definer = map_get(&defined, id) ? NULL : nearest_definer(linker, id, members.items[i]);
      if (definer && map_add(arena, &taken, POINTER_KEY(definer)))
        PUSH(arena, members, definer);
    }
  EACH (member, members) {
    member->is_grouped = true;
    PUSH(arena, group.units, member->parsed);
  }
  return group;
}

Groups group_units(Arena *arena, const Project *project, ParsedUnits units) {
  Linker linker = {.arena = arena};
  Objects objects = {0};
  EACH (parsed, units) {
    if (!parsed->facts)
      continue;
    Object *object = NEW(arena, Object);
    *object = read_object(arena, parsed->facts);
    object->parsed = parsed;
    PUSH(arena, objects, object);
    EACH (id, object->defines)
      file_under(arena, &linker.definers, id, object);
    if (parsed->unit->target_folder)
      file_under(arena, &linker.targets, POINTER_KEY(parsed->unit->target_folder), object);
  }
  Groups groups = {0};
  EACH (object, objects)
    if (object->has_main)
      PUSH(arena, groups, pull_in(&linker, object));
  EACH (object, objects)
    if (!object->is_grouped)
      PUSH(arena, groups, pull_in(&linker, object));
  return groups;
}
