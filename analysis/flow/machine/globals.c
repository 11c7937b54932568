#include "analysis/flow/machine/globals.h"
#include "analysis/flow/machine/memory.h"

bool is_symbol_space(MemorySpace space) {
  return space == SPACE_CONSTANT || space == SPACE_DEVICE || space == SPACE_MANAGED;
}

static void describe(Object *object, Machine *machine, Linked *home, const Global *global, Place place) {
  object->global = global;
  object->name = global->name;
  object->type = &home->code->body->types.items[global->type];
  object->alignment = global->alignment;
  object->declared = site_in(machine, home, place);
  object->born = (Spot){0};
  object->born_under = NULL;
  object->born_blind = 0;
}

static Value size_of_global(Thread *thread, const Linked *home, const Global *global) {
  int64_t size = home->code->body->types.items[global->type].size;
  return size > 0 ? known(size) : opaque(mix(global->id, 0), 0);
}

static Object *shared_object(Thread *thread, Linked *routine, const Global *global) {
  Launch *launch = thread->lane->launch;
  Object *object = map_get(&launch->shared_objects, global->id);
  if (object)
    return object;
  const CodeType *type = &routine->code->body->types.items[global->type];
  bool is_dynamic = type->is_array && type->count < 0;
  Thread host = {.machine = thread->machine, .realm = &thread->machine->host};
  object =
      new_object_of(&host, is_dynamic ? STORAGE_DYNAMIC_SHARED : STORAGE_SHARED,
                    is_dynamic ? launch->shared_bytes : size_of_global(thread, routine, global), CELL_UNSET);
  describe(object, thread->machine, routine, global, instruction_at(spot_of(thread))->place);
  /* All the dynamic arrays start at one address, which is aligned for any type. */
  Object *first = is_dynamic ? map_get(&launch->shared_objects, 1) : NULL;
  object->twin = first;
  object->alignment = is_dynamic ? 16 : object->alignment;
  if (is_dynamic && !first)
    map_put(&launch->realm.arena, &launch->shared_objects, 1, object);
  launch->static_shared_bytes += !is_dynamic && is_known(object->size) ? object->size.number : 0;
  launch->cooperates = true;
  map_put(&launch->realm.arena, &launch->shared_objects, global->id, object);
  return object;
}

/* Without separate compilation, a symbol is its unit's own. */
static Linked *find_definition(Machine *machine, const Linked *routine, const Global *global, Hash *key) {
  bool is_private = !global->is_external || (global->space != SPACE_HOST && !routine->unit->source->has_rdc);
  Linked *own = image_find(machine->image, routine->unit, global->id, SIDE_HOST);
  Linked *definition = is_private ? own : image_find(machine->image, NULL, global->id, SIDE_HOST);
  definition = definition ? definition : own;
  definition = definition && definition->routine->kind == ROUTINE_INITIALIZER &&
                       (!is_private || definition->unit == routine->unit)
                   ? definition
                   : NULL;
  *key = mix(global->id, definition   ? definition->unit->source->key
                         : is_private ? routine->unit->source->key
                                      : 0);
  return definition;
}

static Object *create(Thread *thread, Linked *routine, const Global *used, Linked *definition) {
  Machine *machine = thread->machine;
  Linked *home = definition ? definition : routine;
  const Global *global = definition ? &definition->code->body->globals.items[0] : used;
  global = global->space == SPACE_HOST && used->space != SPACE_HOST ? used : global;
  home = global == used ? routine : home;
  bool is_lost = !machine->starts_at_main || machine->has_lost_globals ||
                 (machine->has_lost_externals && global->is_external) ||
                 (machine->has_lost_symbols && is_symbol_space(global->space));
  bool is_const = global->is_const || (definition && image_keeps_number(machine->image, definition));
  bool is_fresh = (definition || global->is_static_local) &&
                  (!is_lost || (is_const && global->space == SPACE_HOST)) && !(thread->lane && !is_const);
  Storage storage = global->is_library                        ? STORAGE_UNKNOWN
                    : global->space == SPACE_MANAGED          ? STORAGE_MANAGED
                    : is_symbol_space(global->space)          ? STORAGE_SYMBOL
                    : global->space == SPACE_SHARED           ? STORAGE_SHARED
                    : global->is_static_local && thread->lane ? STORAGE_UNKNOWN
                                                              : STORAGE_GLOBAL;
  Thread host = {.machine = machine, .realm = &machine->host};
  Object *object = new_object_of(&host, storage, size_of_global(thread, home, global),
                                 is_fresh ? CELL_ZEROS : CELL_UNKNOWN);
  describe(object, machine, home, global,
           home == definition ? definition->code->body->instructions.items[0].place
                              : instruction_at(spot_of(thread))->place);
  object->is_const = is_const && is_fresh;
  object->plain_size = storage == STORAGE_GLOBAL && is_known(object->size) ? object->size.number : 0;
  if (storage == STORAGE_SYMBOL || storage == STORAGE_MANAGED)
    life_of(machine, object);
  if (!is_const)
    PUSH(&machine->host.arena, machine->variables, object);
  return object;
}

static Object *stand_in_for(Thread *thread, Object *symbol) {
  Object *stand_in = map_get(&thread->machine->globals, POINTER_KEY(symbol));
  if (!stand_in) {
    stand_in = new_object_of(thread, STORAGE_STAND_IN, symbol->size, CELL_UNKNOWN);
    uint32_t serial = stand_in->serial;
    *stand_in = (Object){.rest = stand_in->rest,
                         .size = symbol->size,
                         .storage = STORAGE_STAND_IN,
                         .serial = serial,
                         .name = symbol->name,
                         .type = symbol->type,
                         .global = symbol->global,
                         .alignment = symbol->alignment,
                         .declared = symbol->declared,
                         .twin = symbol,
                         .is_written = true};
    map_put(&thread->machine->host.arena, &thread->machine->globals, POINTER_KEY(symbol), stand_in);
  }
  return stand_in;
}

Object *global_object(Thread *thread, Linked *routine, uint32_t index, Linked **initializer) {
  Machine *machine = thread->machine;
  const Body *body = routine->code->body;
  const Global *global = &body->globals.items[index];
  if (global->space == SPACE_SHARED && thread->lane)
    return shared_object(thread, routine, global);
  note_routine(machine, routine);
  Object ***objects = &routine->objects[thread->lane != NULL];
  *objects = *objects ? *objects : NEW_ARRAY(&machine->host.arena, Object *, body->globals.count);
  if ((*objects)[index])
    return (*objects)[index];
  Hash key;
  Linked *definition = find_definition(machine, routine, global, &key);
  Object *object = map_get(&machine->globals, key);
  if (!object) {
    map_put(&machine->host.arena, &machine->globals, key,
            object = create(thread, routine, global, definition));
    *initializer = object->rest.kind == CELL_ZEROS ? definition : NULL;
  }
  /* An initializer gives the symbol itself its value. */
  bool names_stand_in =
      object->storage == STORAGE_SYMBOL && !thread->lane && routine->routine->kind != ROUTINE_INITIALIZER;
  return (*objects)[index] = names_stand_in ? stand_in_for(thread, object) : object;
}

bool is_first_visit(Thread *thread, Object *object) {
  bool is_first = object && object->rest.kind == CELL_ZEROS && !object->detail && !thread->lane;
  if (is_first) {
    /* Whichever path gets here first, the variable has its value on all that use it. */
    object->detail = object;
    object->born_under = thread->guard;
    object->born_blind = thread->blind;
  }
  return is_first;
}
