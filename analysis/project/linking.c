#include "analysis/project/linking.h"

#include "analysis/project/libraries.h"
#include "base/strings.h"

#include <ctype.h>

typedef LIST(const Step *) Makers;

typedef struct {
  Project *project;
  Arena *scratch;
  Steps steps;
  const Map *objects, *doubted;
  Map makers, by_name; /* an output's path, and its last part -> Makers */
  Map images;          /* step -> Image */
  Map device_linked;   /* the units that any nvcc -dlink is given */
} Linking;

/* One image as it is filled. */
typedef struct {
  Linking *linking;
  Image *image;
  Map seen, places; /* the latter: a unit -> its place among the parts, from 1 */
  LIST(const Step *) device_links;
} Filling;

static void file_under(Arena *arena, Map *map, const char *key, const Step *step) {
  Makers *makers = map_get(map, hash_string(key));
  if (!makers)
    map_put(arena, map, hash_string(key), makers = NEW(arena, Makers));
  PUSH(arena, *makers, step);
}

/* The last that comes before its user. CMake's steps are in no order. */
static const Step *maker_of(const Linking *linking, const char *path, const Step *user) {
  const Makers *makers = map_get(&linking->makers, hash_string(path));
  const Step *found = NULL;
  if (makers)
    EACH (maker, *makers)
      found = maker != user && (!found || maker < user) ? maker : found;
  return found;
}

static const Step *library_named(const Linking *linking, const Step *user, const char *name) {
  const char *files[] = {arena_printf(linking->scratch, "lib%s.so", name),
                         arena_printf(linking->scratch, "lib%s.a", name)};
  const Step *found = NULL;
  EACH (folder, user->library_folders)
    for (size_t i = 0; !found && i < COUNT_OF(files); i++)
      found = maker_of(linking, path_join(linking->scratch, folder, files[i]), user);
  for (size_t i = 0; !found && i < COUNT_OF(files); i++) {
    const Makers *namesakes = map_get(&linking->by_name, hash_string(files[i]));
    found = namesakes && namesakes->count == 1 ? namesakes->items[0] : NULL;
  }
  return found;
}

static void add_part(Filling *filling, const Unit *unit, bool is_archived) {
  Image *image = filling->image;
  uint32_t *place = map_get(&filling->places, POINTER_KEY(unit));
  if (!place) {
    PUSH(&filling->linking->project->arena, image->parts, (ImagePart){unit, is_archived, NULL});
    map_put(filling->linking->scratch, &filling->places, POINTER_KEY(unit),
            place = NEW(filling->linking->scratch, uint32_t));
    *place = image->parts.count;
  }
  image->parts.items[*place - 1].is_archived &= is_archived;
}

static void add_inputs(Filling *filling, const Step *step, bool is_archived, int depth);

static void add_input(Filling *filling, const Step *maker, const Unit *unit, bool is_archived, int depth) {
  enum { DEEPEST = 32 };
  Linking *linking = filling->linking;
  Image *image = filling->image;
  unit = unit ? unit : map_get(linking->objects, POINTER_KEY(maker));
  if (unit)
    add_part(filling, unit, is_archived);
  else if (!maker || maker->kind == STEP_COMPILE || depth > DEEPEST)
    image->is_whole = image->knows_device_links = false;
  else if (!map_add(linking->scratch, &filling->seen, POINTER_KEY(maker)) || maker->kind == STEP_EXECUTABLE)
    return;
  else if (maker->kind == STEP_SHARED)
    PUSH(&linking->project->arena, image->libraries, map_get(&linking->images, POINTER_KEY(maker)));
  else if (maker->kind == STEP_DEVICE_LINK)
    PUSH(linking->scratch, filling->device_links, maker);
  else
    add_inputs(filling, maker, is_archived || maker->kind == STEP_ARCHIVE, depth + 1);
}

static void add_inputs(Filling *filling, const Step *step, bool is_archived, int depth) {
  Linking *linking = filling->linking;
  Image *image = filling->image;
  bool is_sure = !step->has_gaps && !map_get(linking->doubted, POINTER_KEY(step));
  image->is_whole &= is_sure;
  image->knows_device_links &= is_sure;
  if (depth && step->links_device)
    PUSH(linking->scratch, filling->device_links, step);
  /* ar adds to what an earlier run left. */
  const Step *earlier = step->kind == STEP_ARCHIVE ? maker_of(linking, step->output, step) : NULL;
  if (earlier && earlier < step)
    add_input(filling, earlier, NULL, true, depth);
  EACH (path, step->inputs) {
    const Step *maker = maker_of(linking, path, step);
    const Unit *unit = map_get(linking->objects, hash_string(path));
    /* An object is the build's own wherever it lies, and may be the result of a device link. */
    bool is_foreign = !maker && !unit && !has_extension(path, ".o .obj") &&
                      (!project_contains(linking->project, path) || strstr(path_name(path), ".so"));
    if (!is_foreign)
      add_input(filling, maker, unit, is_archived, depth);
  }
  EACH (name, step->libraries) {
    const Step *maker = library_named(linking, step, name);
    if (maker)
      add_input(filling, maker, NULL, is_archived, depth);
    image->is_whole &= maker || is_library_installed(&linking->project->toolkit, name);
  }
}

static Image *inputs_of(Linking *linking, const Step *step) {
  Image *given = NEW(linking->scratch, Image);
  given->is_whole = given->knows_device_links = true;
  add_inputs(&(Filling){.linking = linking, .image = given}, step, false, 0);
  return given;
}

static void fill(Linking *linking, const Step *step, Image *image) {
  Filling filling = {.linking = linking, .image = image};
  add_inputs(&filling, step, false, 0);
  EACH (device_link, filling.device_links) {
    const Image *given = inputs_of(linking, device_link);
    const void *identity = NEW(&linking->project->arena, char);
    image->knows_device_links &= given->knows_device_links;
    EACH (part, given->parts) {
      const uint32_t *place = map_get(&filling.places, POINTER_KEY(part.unit));
      if (place)
        image->parts.items[*place - 1].device_link = identity;
    }
  }
  EACH_REF (part, image->parts) {
    part->device_link = !part->device_link && step->links_device ? image : part->device_link;
    /* A library that we could not trace may hold the result of that device link. */
    image->knows_device_links &=
        image->is_whole || part->device_link || !map_get(&linking->device_linked, POINTER_KEY(part->unit));
  }
}

static const char *name_of(Arena *arena, const Step *step, const Image *image) {
  const char *name = step->target ? step->target : path_name(step->output);
  if (string_equal(name, "a.out") && image->parts.count)
    return path_stem(arena, image->parts.items[0].unit->path);
  return arena_strdup(arena, name);
}

void add_images(Project *project, Arena *scratch, Steps steps, const Map *objects, const Map *doubted) {
  Linking linking = {
      .project = project, .scratch = scratch, .steps = steps, .objects = objects, .doubted = doubted};
  EACH_REF (step, steps) {
    file_under(scratch, &linking.makers, step->output, step);
    file_under(scratch, &linking.by_name, path_name(step->output), step);
    if (step->kind >= STEP_SHARED)
      map_put(scratch, &linking.images, POINTER_KEY(step), NEW(&project->arena, Image));
  }
  EACH_REF (step, steps) {
    const Image *given = step->kind == STEP_DEVICE_LINK ? inputs_of(&linking, step) : &(Image){0};
    EACH (part, given->parts)
      map_add(scratch, &linking.device_linked, POINTER_KEY(part.unit));
  }
  Map distinct = {0};
  EACH_REF (step, steps) {
    Image *image = map_get(&linking.images, POINTER_KEY(step));
    if (!image)
      continue;
    *image = (Image){.from = step->from,
                     .is_shared = step->kind == STEP_SHARED,
                     .knows_device_links = true,
                     .is_whole = true};
    fill(&linking, step, image);
    image->name = name_of(&project->arena, step, image);
    Hash key = hash_combine(step->kind, image->libraries.count);
    EACH (part, image->parts)
      key = hash_combine(key, POINTER_KEY(part.unit) + !part.device_link);
    if (image->parts.count && map_add(scratch, &distinct, key))
      PUSH(&project->arena, project->images, image);
  }
}

static bool is_marked_as_shared(Arena *arena, const Unit *unit) {
  char *mark = arena_printf(arena, "%s_EXPORTS", unit->target);
  for (char *at = mark; *at; at++)
    *at = (char)(isalnum((unsigned char)*at) ? *at : '_');
  return strings_contain(unit->macros, arena_printf(arena, "-D%s", mark));
}

void add_marked_libraries(Project *project) {
  Arena scratch = {0};
  Map placed = {0}, by_target = {0};
  EACH (image, project->images)
    EACH (part, image->parts)
      map_add(&scratch, &placed, POINTER_KEY(part.unit));
  EACH (unit, project->units) {
    if (!unit->target_folder || map_get(&placed, POINTER_KEY(unit)) || !is_marked_as_shared(&scratch, unit))
      continue;
    Image *image = map_get(&by_target, POINTER_KEY(unit->target_folder));
    if (!image) {
      map_put(&scratch, &by_target, POINTER_KEY(unit->target_folder), image = NEW(&project->arena, Image));
      *image = (Image){.name = unit->target, .is_shared = true};
      PUSH(&project->arena, project->images, image);
    }
    PUSH(&project->arena, image->parts, (ImagePart){unit, false, image});
  }
  arena_release(&scratch);
}
