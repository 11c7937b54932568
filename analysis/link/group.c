#include "analysis/link/group.h"

#include "base/strings.h"

typedef LIST(Id) Ids;

typedef struct Object {
  const ParsedUnit *parsed;
  Ids defines, needs;
  Hash signature;
  bool has_main;
  bool is_private; /* it or its target has a main, or it is outside the build: no other program takes it */
  bool is_in_program;
  struct Object *leader; /* toward the one that stands for its library */
} Object;
typedef LIST(Object *) Objects;

typedef struct {
  Arena *arena;
  Map definers; /* id -> Objects */
  Map targets;  /* target folder -> Objects */
} Linker;

static Object read_object(Arena *arena, const ParsedUnit *parsed) {
  Object object = {.parsed = parsed};
  EACH (function, parsed->facts->functions) {
    bool is_defined = definition_in(function->declarations) != NULL;
    if (is_defined && is_word_in(function->qualified_name, "main wmain WinMain wWinMain _tmain"))
      object.has_main = true;
    else if (function->is_external && is_defined && !function->is_inline)
      PUSH(arena, object.defines, function->id);
    else if (function->is_external && !is_defined && function->is_used)
      PUSH(arena, object.needs, function->id);
  }
  EACH (variable, parsed->facts->variables) {
    bool is_defined = definition_in(variable->declarations) != NULL;
    if (variable->is_external && is_defined && !variable->is_inline && !variable->is_template)
      PUSH(arena, object.defines, variable->id);
    else if (variable->is_external && !is_defined && variable->is_used && variable->space != SPACE_SHARED)
      PUSH(arena, object.needs, variable->id);
  }
  return object;
}

/* A definition that nobody needs changes no group, so typing a new one costs no regrouping. */
static Hash signature_of(const Object *object, const Map *needed) {
  Hash signature =
      hash_combine(hash_bytes(object->needs.items, object->needs.count * sizeof(Id)), object->has_main);
  EACH (id, object->defines)
    if (map_get(needed, id))
      signature = hash_combine(signature, id);
  return signature;
}

bool grouping_holds(const Grouping *grouping, const ParsedUnit *parsed) {
  const Object *before = map_get(&grouping->objects, POINTER_KEY(parsed));
  if (!before || !parsed->facts)
    return !before && !parsed->facts;
  Arena scratch = {0};
  Object now = read_object(&scratch, parsed);
  bool holds = signature_of(&now, &grouping->needed) == before->signature;
  arena_release(&scratch);
  return holds;
}

static void file_under(Arena *arena, Map *map, uint64_t key, Object *object) {
  Objects *objects = map_get(map, key);
  if (!objects)
    map_put(arena, map, key, objects = NEW(arena, Objects));
  PUSH(arena, *objects, object);
}

static Objects target_of(const Linker *linker, const Object *object) {
  const Objects *target = map_get(&linker->targets, POINTER_KEY(object->parsed->unit->target_folder));
  return target ? *target : (Objects){0};
}

typedef struct {
  Object *nearest;
  int count;
  bool is_tied;
} Candidates;

static Candidates definers_for(const Linker *linker, Id id, const Object *user) {
  const Objects *definers = map_get(&linker->definers, id);
  Candidates found = {0};
  int least = 0;
  if (definers)
    EACH (definer, *definers) {
      int distance = path_distance(user->parsed->unit->path, definer->parsed->unit->path);
      if (!found.count++ || distance < least) {
        found.nearest = definer;
        found.is_tied = false;
        least = distance;
      } else {
        found.is_tied |= distance == least;
      }
    }
  return found;
}

/* One group as it grows. */
typedef struct {
  const Linker *linker;
  Arena scratch;
  Objects members;
  Map taken, sure, defined; /* `defined` gives the member that defines an id */
} Link;

static void take(Link *link, Object *object, bool is_sure) {
  if (is_sure)
    map_add(&link->scratch, &link->sure, POINTER_KEY(object));
  if (!map_add(&link->scratch, &link->taken, POINTER_KEY(object)))
    return;
  PUSH(&link->scratch, link->members, object);
  EACH (id, object->defines)
    if (!map_get(&link->defined, id))
      map_put(&link->scratch, &link->defined, id, object);
}

/* A linker takes from a library only the members that it needs, so the others are not sure. */
static void take_with_target(Link *link, Object *object, bool is_sure, bool is_whole) {
  take(link, object, is_sure);
  Objects target = target_of(link->linker, object);
  EACH (sibling, target)
    take(link, sibling, is_whole);
}

static const Object *sole_definer(const Link *link, Id id) {
  const Objects *all = map_get(&link->linker->definers, id);
  return all && all->count == 1 ? all->items[0] : NULL;
}

/* Names with one definer go first, so that of two alternatives the one that is needed anyway wins. */
static void resolve_needs(Link *link) {
  typedef struct {
    Id id;
    Candidates candidates;
  } Open;
  LIST(Open) open = {0};
  for (uint32_t next = 0, chosen = 0; next < link->members.count || chosen < open.count;) {
    if (next == link->members.count) {
      Open choice = open.items[chosen++];
      if (!map_get(&link->defined, choice.id))
        take_with_target(link, choice.candidates.nearest, !choice.candidates.is_tied, false);
      continue;
    }
    const Object *user = link->members.items[next++];
    EACH (id, user->needs) {
      Object *known = map_get(&link->defined, id);
      if (known && sole_definer(link, id))
        take(link, known, true);
      Candidates candidates = known ? (Candidates){0} : definers_for(link->linker, id, user);
      if (candidates.count == 1)
        take_with_target(link, candidates.nearest, true, false);
      else if (candidates.count)
        PUSH(&link->scratch, open, (Open){id, candidates});
    }
  }
}

/* A file that is called main says less than its folder does. */
static const char *name_after(Arena *arena, Path source) {
  const char *stem = path_stem(arena, source);
  return string_equal(stem, "main") ? path_name(path_folder(arena, source)) : stem;
}

static Group finish(Link *link, const char *name) {
  Arena *arena = link->linker->arena;
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a link starts from one member or more
  const Unit *first = link->members.items[0]->parsed->unit;
  Group group = {.name = name ? name : first->target ? first->target : name_after(arena, first->path)};
  EACH (member, link->members) {
    group.has_main |= member->has_main;
    PUSH(arena, group.units, member->parsed);
    if (!map_get(&link->sure, POINTER_KEY(member)))
      map_add(arena, &group.doubtful, POINTER_KEY(member->parsed));
  }
  EACH (member, link->members)
    member->is_in_program |= group.has_main || name;
  arena_release(&link->scratch);
  return group;
}

static void add_chosen_programs(const Linker *linker, const Project *project, Objects objects,
                                Groups *groups) {
  EACH (program, project->settings.programs) {
    Link link = {.linker = linker};
    EACH (object, objects)
      if (project_path_matches(project, object->parsed->unit->path, program.patterns))
        take(&link, object, true);
    if (link.members.count)
      PUSH(linker->arena, *groups, finish(&link, program.name));
  }
}

static Object *leader_of(Object *object) {
  while (object->leader != object)
    object = object->leader = object->leader->leader;
  return object;
}

/* Files that only share a helper may go into separate plug-ins. What one file needs is linked together for
 * sure, and the one that needs the most is taken. */
static void trust_one_root(Link *link) {
  const Object *root = NULL;
  uint32_t most = 0;
  EACH (member, link->members) {
    uint32_t needs = 0;
    EACH (id, member->needs)
      needs += sole_definer(link, id) != NULL;
    if (!root || needs > most) {
      root = member;
      most = needs;
    }
  }
  LIST(const Object *) pending = {0};
  link->sure = (Map){0};
  PUSH(&link->scratch, pending, root);
  while (pending.count) {
    const Object *user = pending.items[--pending.count];
    if (user && map_add(&link->scratch, &link->sure, POINTER_KEY(user)))
      EACH (id, user->needs)
        PUSH(&link->scratch, pending, sole_definer(link, id));
  }
}

/* What no program takes: each set that is joined by targets or references is a library. */
static void add_libraries(const Linker *linker, Objects objects, Groups *groups) {
  EACH (object, objects) {
    if (object->is_in_program || object->parsed->unit->stands_alone)
      continue;
    Objects target = target_of(linker, object);
    if (target.count && !target.items[0]->is_in_program)
      leader_of(object)->leader = leader_of(target.items[0]);
    EACH (id, object->needs) {
      Candidates candidates = target.count ? (Candidates){0} : definers_for(linker, id, object);
      if (candidates.nearest && !candidates.nearest->is_in_program)
        leader_of(object)->leader = leader_of(candidates.nearest);
    }
  }
  Map libraries = {0};
  EACH (object, objects)
    if (!object->is_in_program)
      file_under(linker->arena, &libraries, POINTER_KEY(leader_of(object)), object);
  EACH (object, objects) {
    const Objects *members = map_get(&libraries, POINTER_KEY(object));
    if (!members)
      continue;
    Link link = {.linker = linker};
    EACH (member, *members)
      take(&link, member, member->parsed->unit->target_folder || member == members->items[0]);
    if (!object->parsed->unit->stands_alone)
      resolve_needs(&link);
    if (!object->parsed->unit->target_folder)
      trust_one_root(&link);
    PUSH(linker->arena, *groups, finish(&link, NULL));
  }
}

static Objects read_objects(Linker *linker, ParsedUnits units, Grouping *grouping) {
  Arena *arena = linker->arena;
  Objects objects = {0};
  EACH (parsed, units) {
    if (!parsed->facts)
      continue;
    Object *object = NEW(arena, Object);
    *object = read_object(arena, parsed);
    object->leader = object;
    PUSH(arena, objects, object);
    map_put(arena, &grouping->objects, POINTER_KEY(parsed), object);
    EACH (id, object->needs)
      map_add(arena, &grouping->needed, id);
    if (parsed->unit->target_folder)
      file_under(arena, &linker->targets, POINTER_KEY(parsed->unit->target_folder), object);
  }
  EACH (object, objects) {
    object->is_private |= object->has_main || object->parsed->unit->stands_alone;
    Objects target = object->has_main ? target_of(linker, object) : (Objects){0};
    EACH (sibling, target)
      sibling->is_private = true;
  }
  EACH (object, objects) {
    object->signature = signature_of(object, &grouping->needed);
    EACH (id, object->defines)
      if (!object->is_private && map_get(&grouping->needed, id))
        file_under(arena, &linker->definers, id, object);
  }
  return objects;
}

Grouping group_units(Arena *arena, const Project *project, ParsedUnits units) {
  Linker linker = {.arena = arena};
  Grouping grouping = {0};
  Objects objects = read_objects(&linker, units, &grouping);
  add_chosen_programs(&linker, project, objects, &grouping.groups);
  EACH (object, objects) {
    if (!object->has_main || object->is_in_program || object->parsed->unit->stands_alone)
      continue;
    Link link = {.linker = &linker};
    take_with_target(&link, object, true, true);
    resolve_needs(&link);
    PUSH(arena, grouping.groups, finish(&link, NULL));
  }
  add_libraries(&linker, objects, &grouping.groups);
  return grouping;
}
