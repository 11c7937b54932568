#include "analysis/flow/machine/machine.h"

uint64_t steps_spent(Thread *thread) {
  enum { LOOKUPS_IN_A_STEP = 3 };
  thread->reasoning += thread->machine->lookups / LOOKUPS_IN_A_STEP;
  thread->machine->lookups = 0;
  return thread->steps + thread->reasoning;
}

static uint32_t size_class(uint32_t count) {
  return count <= 4 ? 2 : 32 - (uint32_t)__builtin_clz(count - 1);
}

/* A spare block's first value links to the next. */
Value *take_registers(Realm *realm, uint32_t count) {
  Value **spare = &realm->spare_registers[size_class(count)], *registers = *spare;
  if (!registers)
    return NEW_ARRAY(&realm->arena, Value, (size_t)1 << size_class(count));
  *spare = (Value *)registers->object;
  return registers;
}

void give_back_registers(Realm *realm, Value *registers, uint32_t count) {
  Value **spare = &realm->spare_registers[size_class(count)];
  registers->object = (Object *)*spare;
  *spare = registers;
}

Object *new_object_of(Thread *thread, Storage storage, Value size, CellKind contents) {
  Realm *realm = thread->realm;
  Object *object = realm->spare_objects ? realm->spare_objects : NEW(&realm->arena, Object);
  realm->spare_objects = object->next_spare;
  *object = (Object){.cells = {object->cells.items, 0, object->cells.capacity},
                     .size = size,
                     .storage = storage,
                     .serial = ++thread->machine->objects,
                     .name = "",
                     .born = thread->frames.count ? spot_of(thread) : (Spot){0},
                     .born_under = thread->guard,
                     .born_blind = thread->blind,
                     .is_written = contents != CELL_UNSET};
  object->rest = (Cell){.kind = contents, .value = opaque(mix(object->serial, storage), 0)};
  return object;
}

Life *life_of(Machine *machine, Object *object) {
  if (!object->life) {
    object->life = NEW(&machine->host.arena, Life);
    object->life->maker = object->life->releaser = "";
  }
  return object->life;
}

Value as_pointer(Thread *thread, Value value) {
  if (value.object || !value.term || value.marks & (MARK_CHOICE | MARK_UNSET))
    return value;
  Object *object = map_get(&thread->machine->host.foreign, value.term);
  object = object ? object : map_get(&thread->realm->foreign, value.term);
  if (!object) {
    object = new_object_of(thread, STORAGE_UNKNOWN, opaque(mix(value.term, 1), 0), CELL_UNKNOWN);
    object->rest.value.term = mix(value.term, 2);
    object->born_under = NULL;
    object->born_blind = 0;
    object->is_escaped = true;
    map_put(&thread->realm->arena, &thread->realm->foreign, value.term, object);
  }
  return (Value){value.number, 0, object, value.marks & MARKS_INHERITED, value.origin};
}

Value unknown_value(Thread *thread, Scalar scalar, bool is_input) {
  Value value = fresh_atom(terms_of(thread), is_input);
  value.marks = (thread->lane ? MARK_THREAD | MARK_BLOCK : 0) | (scalar_is_float(scalar) ? MARK_FLOAT
                                                                 : scalar == SCALAR_BOOL ? MARK_BOOLEAN
                                                                                         : 0);
  return scalar == SCALAR_POINTER ? as_pointer(thread, value) : value;
}

uint32_t note_routine(Machine *machine, Linked *routine) {
  if (routine->run != machine->run_number) {
    PUSH(machine->run_arena, machine->run->routines,
         (RoutineName){routine->unit->source->key, routine->routine->id, routine->hash});
    routine->run = machine->run_number;
    routine->number = machine->run->routines.count;
    routine->objects[0] = routine->objects[1] = NULL;
    routine->is_slow = false;
  }
  return routine->number;
}

Context *enter_context(Machine *machine, Spot caller, Linked *routine) {
  Context *context =
      caller.context ? caller.context->first_child : map_get(&machine->entries, POINTER_KEY(routine));
  while (context && (context->caller.at != caller.at || context->routine != routine))
    context = context->sibling;
  if (context)
    return context;
  note_routine(machine, routine);
  note_visit(machine, entry_key(routine));
  context = NEW(&machine->host.arena, Context);
  *context = (Context){routine,
                       caller,
                       caller.context ? caller.context->depth + 1 : 0,
                       ++machine->contexts,
                       NULL,
                       caller.context ? caller.context->first_child : NULL};
  if (caller.context)
    caller.context->first_child = context;
  else
    map_put(&machine->host.arena, &machine->entries, POINTER_KEY(routine), context);
  return context;
}

Site site_in(Machine *machine, Linked *routine, Place place) {
  return (Site){note_routine(machine, routine), place};
}

Site site_of(Machine *machine, Spot spot) {
  return spot.context ? site_in(machine, spot.context->routine, instruction_at(spot)->place) : (Site){0};
}

int compare_spots(Spot a, Spot b) {
  while (a.context && b.context && a.context != b.context)
    if (a.context->depth > b.context->depth)
      a = a.context->caller;
    else
      b = b.context->caller;
  return ORDER(a.at, b.at);
}

Hash call_key(const Linked *routine, uint32_t at) {
  return mix(routine->routine->is_external ? routine->routine->id + routine->routine->sides : routine->key,
             at);
}

/* Units that hold one header's function have the same code for it. */
Hash entry_key(const Linked *routine) {
  return routine->names_symbols && !routine->routine->is_external ? routine->key
                                                                  : mix(routine->routine->id, routine->hash);
}

void note_visit(Machine *machine, Hash call) {
  if (map_add(&machine->host.arena, &machine->visits, call))
    PUSH(machine->run_arena, machine->run->visited, call);
}

bool was_visited_earlier(Machine *machine, Hash call) {
  bool was_visited = map_get(machine->visited, call) != NULL;
  if (map_add(&machine->host.arena, &machine->visits, mix(call, 0)))
    PUSH(machine->run_arena, machine->run->reliances, (Reliance){call, was_visited});
  return was_visited;
}

uint32_t add_cause(Thread *thread, OriginKind kind, Hash key, Cause cause) {
  Machine *machine = thread->machine;
  key = mix(mix(spot_key(cause.spot), key), kind);
  uint32_t *number = map_get(&machine->cause_numbers, key);
  if (!number) {
    map_put(&machine->host.arena, &machine->cause_numbers, key, number = NEW(&machine->host.arena, uint32_t));
    *number = machine->causes.count;
    PUSH(&machine->host.arena, machine->causes, cause);
  }
  return make_origin(kind, *number);
}

Cause *cause_of(Machine *machine, Value value) {
  uint32_t number = value.origin & ORIGIN_PAYLOAD;
  return origin_kind(value) >= ORIGIN_ROUNDING && number < machine->causes.count
             ? &machine->causes.items[number]
             : NULL;
}

void forget_releases(Machine *machine) {
  EACH (buffer, machine->released)
    buffer->life->is_freed = false;
  machine->released.count = 0;
}
