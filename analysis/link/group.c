#include "analysis/link/group.h"

#include "base/strings.h"

typedef LIST(Id) Ids;

typedef struct Object {
  const ParsedUnit *parsed;
  Ids defines, needs;
  Hash signature;
  bool has_main;
  bool is_private; /* it or its target has a main, or it is outside the build: no other program takes it */
  bool is_in_program, is_chosen; /* the latter by the settings */
  const Image *library;          /* the shared one that holds it, if any does */
  struct Object *leader;         /* toward the one that stands for its library */
} Object;
typedef LIST(Object *) Objects;

typedef struct {
  Arena *arena;
  Map definers; /* id -> Objects */
  Map targets;  /* target folder -> Objects */
  Map by_unit;
  Map variants; /* unit -> Objects */
} Linker;

static Object read_object(Arena *arena, const ParsedUnit *parsed) {
  Object object = {.parsed = parsed};
  EACH (function, parsed->facts->functions) {
    bool is_defined = definition_in(function->declarations) != NULL;
    if (function_is_main(function))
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
  if (!before || !parsed->facts || parsed->unit->variant_of)
    return !before == !parsed->facts;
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

static bool are_of_one_configuration(const Unit *one, const Unit *other) {
  return !one->configuration || !other->configuration ||
         string_equal(one->configuration, other->configuration);
}

/* Of two builds of one source, the one whose object lies nearer is meant. */
static int distance_between(const Unit *one, const Unit *other) {
  enum { FOLDER_WEIGHT = 100 };
  return path_distance(one->path, other->path) * FOLDER_WEIGHT +
         (one->object && other->object ? path_distance(one->object, other->object) : 0);
}

static Candidates definers_for(const Linker *linker, Id id, const Object *user) {
  const Objects *definers = map_get(&linker->definers, id);
  Candidates found = {0};
  int least = 0;
  if (definers)
    EACH (definer, *definers) {
      const Unit *unit = definer->parsed->unit;
      int distance = distance_between(user->parsed->unit, unit);
      if (!are_of_one_configuration(user->parsed->unit, unit))
        continue;
      Path path = user->parsed->unit->path, rival = found.count++ ? found.nearest->parsed->unit->path : NULL;
      bool is_level =
          rival && rival != unit->path && path_distance(path, unit->path) == path_distance(path, rival);
      if (!rival || distance < least) {
        found = (Candidates){definer, found.count, is_level};
        least = distance;
      }
      found.is_tied |= is_level || (found.nearest != definer && distance == least);
    }
  return found;
}

/* One group as it grows. */
typedef struct {
  const Linker *linker;
  Arena scratch;
  Objects members;
  Map taken, sure, defined; /* `defined` gives the member that defines an id */
  Map seats, images;
  const Image *image; /* its own, or NULL */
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

static void seat(Link *link, const Object *object, Seat chosen) {
  Seat *known = map_get(&link->seats, POINTER_KEY(object->parsed));
  if (known) {
    known->is_anywhere |= known->image != chosen.image;
    return;
  }
  map_put(link->linker->arena, &link->seats, POINTER_KEY(object->parsed),
          known = NEW(link->linker->arena, Seat));
  *known = chosen;
}

static void take_image(Link *link, const Image *image, bool is_sure) {
  if (!map_add(&link->scratch, &link->images, POINTER_KEY(image)))
    return;
  EACH (part, image->parts) {
    Object *object = map_get(&link->linker->by_unit, POINTER_KEY(part.unit));
    bool is_told = image->knows_device_links && part.device_link;
    if (!object)
      continue;
    take(link, object, is_sure && !part.is_archived);
    seat(link, object,
         (Seat){image, is_told ? part.device_link : image, false,
                image->knows_device_links && !part.device_link});
  }
  EACH (library, image->libraries)
    take_image(link, library, is_sure);
}

/* A linker takes from a library only the members that it needs, so the others are not sure. */
static void take_with_target(Link *link, Object *object, bool is_sure, bool is_whole) {
  take(link, object, is_sure);
  if (object->library && !is_whole) {
    take_image(link, object->library, is_sure);
    return;
  }
  Objects target = target_of(link->linker, object);
  EACH (sibling, target) {
    take(link, sibling, is_whole);
    if (is_whole)
      seat(link, sibling, (Seat){0});
  }
}

/* In the workspace, or among the members where a link line has chosen them. */
static const Object *sole_definer(const Link *link, Id id) {
  const Objects *all = map_get(&link->linker->definers, id);
  const Object *found = NULL;
  if (all)
    EACH (definer, *all) {
      if (link->image && all->count > 1 && !map_get(&link->taken, POINTER_KEY(definer)))
        continue;
      if (found)
        return NULL;
      found = definer;
    }
  return found;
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
      if (known && sole_definer(link, id) && !link->image)
        take(link, known, true);
      Candidates candidates = known || (link->image && link->image->is_whole)
                                  ? (Candidates){0}
                                  : definers_for(link->linker, id, user);
      if (candidates.count == 1)
        take_with_target(link, candidates.nearest, true, false);
      else if (candidates.count)
        PUSH(&link->scratch, open, (Open){id, candidates});
    }
  }
}

/* An archive's member is taken for sure if a sure one needs it. */
static void pull_from_archives(Link *link) {
  Objects pending = {0};
  EACH (member, link->members)
    if (member->has_main || map_get(&link->sure, POINTER_KEY(member)))
      PUSH(&link->scratch, pending, member);
  while (pending.count) {
    const Object *user = pending.items[--pending.count];
    EACH (id, user->needs) {
      Object *known = map_get(&link->defined, id);
      if (known && sole_definer(link, id) && map_add(&link->scratch, &link->sure, POINTER_KEY(known)))
        PUSH(&link->scratch, pending, known);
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
  Group group = {.name = name            ? name
                         : first->target ? first->target
                                         : name_after(arena, first->path),
                 .image = link->image};
  EACH (member, link->members) {
    group.has_main |= member->has_main && !(link->image && link->image->is_shared);
    if (!map_get(&link->seats, POINTER_KEY(member->parsed)))
      seat(link, member, (Seat){.is_anywhere = !member->has_main});
    PUSH(arena, group.units, member->parsed);
    if (!map_get(&link->sure, POINTER_KEY(member)))
      map_add(arena, &group.doubtful, POINTER_KEY(member->parsed));
  }
  group.seats = link->seats;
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
      if (project_path_matches(project, object->parsed->unit->path, program.patterns)) {
        take(&link, object, true);
        object->is_chosen = true;
      }
    if (link.members.count)
      PUSH(linker->arena, *groups, finish(&link, program.name));
  }
}

static void add_linked_images(const Linker *linker, Images images, bool are_shared, Groups *groups) {
  EACH (image, images) {
    bool has_free_part = false, is_chosen = false;
    EACH (part, image->parts) {
      const Object *object = map_get(&linker->by_unit, POINTER_KEY(part.unit));
      has_free_part |= object && !object->is_in_program;
      is_chosen |= object && object->is_chosen && object->has_main;
    }
    Link link = {.linker = linker, .image = image};
    if (image->is_shared == are_shared && !is_chosen && (has_free_part || !are_shared))
      take_image(&link, image, true);
    resolve_needs(&link);
    pull_from_archives(&link);
    if (link.members.count)
      PUSH(linker->arena, *groups, finish(&link, image->name));
    arena_release(&link.scratch);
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
    if (object->is_in_program || object->parsed->unit->stands_alone || object->parsed->unit->is_module)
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
    if (!object->parsed->unit->stands_alone && !object->parsed->unit->is_module)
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
    map_put(arena, &grouping->objects, POINTER_KEY(parsed), object);
    if (parsed->unit->variant_of) {
      file_under(arena, &linker->variants, POINTER_KEY(parsed->unit->variant_of), object);
      continue;
    }
    PUSH(arena, objects, object);
    map_put(arena, &linker->by_unit, POINTER_KEY(parsed->unit), object);
    EACH (id, object->needs)
      map_add(arena, &grouping->needed, id);
    if (parsed->unit->target_folder && !parsed->unit->is_module)
      file_under(arena, &linker->targets, POINTER_KEY(parsed->unit->target_folder), object);
  }
  EACH (object, objects) {
    object->is_private |=
        object->has_main || object->parsed->unit->stands_alone || object->parsed->unit->is_module;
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

/* Each unit gives way to its latest variant up to that place. False if none has one at that very place. */
static bool make_variant(const Linker *linker, Group group, uint32_t place, Group *variant) {
  *variant = (Group){.name = group.name, .image = group.image, .has_main = group.has_main};
  EACH (parsed, group.units) {
    const Objects *variants = map_get(&linker->variants, POINTER_KEY(parsed->unit));
    const ParsedUnit *chosen = parsed;
    for (uint32_t i = 0; variants && i < variants->count; i++)
      chosen = variants->items[i]->parsed->unit->variant <= place ? variants->items[i]->parsed : chosen;
    variant->variant = chosen->unit->variant == place ? chosen->unit : variant->variant;
    PUSH(linker->arena, variant->units, chosen);
    map_put(linker->arena, &variant->seats, POINTER_KEY(chosen), map_get(&group.seats, POINTER_KEY(parsed)));
    if (map_get(&group.doubtful, POINTER_KEY(parsed)))
      map_add(linker->arena, &variant->doubtful, POINTER_KEY(chosen));
  }
  return variant->variant != NULL;
}

static void add_variant_groups(const Linker *linker, Groups *groups) {
  for (uint32_t i = 0, count = groups->count; linker->variants.count && i < count; i++) {
    Group group = groups->items[i], variant;
    uint32_t last = 0;
    EACH (parsed, group.units) {
      const Objects *variants = map_get(&linker->variants, POINTER_KEY(parsed->unit));
      last = variants && LAST(*variants)->parsed->unit->variant > last
                 ? LAST(*variants)->parsed->unit->variant
                 : last;
    }
    for (uint32_t place = 1; place <= last; place++)
      if (make_variant(linker, group, place, &variant))
        PUSH(linker->arena, *groups, variant);
  }
}

Grouping group_units(Arena *arena, const Project *project, ParsedUnits units) {
  Linker linker = {.arena = arena};
  Grouping grouping = {0};
  Objects objects = read_objects(&linker, units, &grouping);
  EACH (image, project->images)
    EACH (part, image->parts) {
      Object *object =
          image->is_shared && !part.is_archived ? map_get(&linker.by_unit, POINTER_KEY(part.unit)) : NULL;
      if (object && !object->library)
        object->library = image;
    }
  add_chosen_programs(&linker, project, objects, &grouping.groups);
  add_linked_images(&linker, project->images, false, &grouping.groups);
  EACH (object, objects) {
    if (!object->has_main || object->is_in_program || object->parsed->unit->stands_alone)
      continue;
    Link link = {.linker = &linker};
    take_with_target(&link, object, true, true);
    resolve_needs(&link);
    PUSH(arena, grouping.groups, finish(&link, NULL));
  }
  add_linked_images(&linker, project->images, true, &grouping.groups);
  add_libraries(&linker, objects, &grouping.groups);
  add_variant_groups(&linker, &grouping.groups);
  return grouping;
}
