#include "analysis/flow/machine/image.h"
#include "base/strings.h"

static Value value_of_constant(Constant constant) {
  static const Marks marks[] = {[CONSTANT_FLOAT] = MARK_FLOAT,
                                [CONSTANT_SIZE] = MARK_SIZE,
                                [CONSTANT_POINTER_SIZE] = MARK_SIZE | MARK_POINTER_SIZE,
                                [CONSTANT_CONTAINER_SIZE] = MARK_SIZE | MARK_CONTAINER_SIZE,
                                [CONSTANT_LENGTH] = MARK_LENGTH};
  return (Value){.number = constant.number,
                 .marks = marks[constant.kind],
                 .origin = constant.unit ? make_origin(ORIGIN_UNIT, constant.unit) : 0};
}

static Runnable *prepare(Arena *arena, Map *prepared, StoredBody stored) {
  Runnable *code = map_get(prepared, stored.hash);
  if (code)
    return code;
  map_put(arena, prepared, stored.hash, code = NEW(arena, Runnable));
  code->body = body_decode(arena, stored.encoded);
  if (!code->body)
    return code;
  code->constants = NEW_ARRAY(arena, Value, code->body->constants.count + 1);
  for (uint32_t i = 0; i < code->body->constants.count; i++)
    code->constants[i] = value_of_constant(code->body->constants.items[i]);
  return code;
}

static Hash key_for(Id id, Sides side) {
  return id + side;
}

static void publish(Image *image, LinkedUnit *unit, Linked *linked, Id id) {
  for (Sides side = SIDE_HOST; side <= SIDE_DEVICE && id; side++) {
    /* What one pass alone saw is better than nothing for the other. */
    if (linked->routine->sides & side || !map_get(&unit->routines, key_for(id, side)))
      map_put(image->arena, &unit->routines, key_for(id, side), linked);
    const Linked *rival = map_get(&image->externals, key_for(id, side));
    if (linked->routine->is_external &&
        (!rival || (linked->routine->sides & side && !(rival->routine->sides & side))))
      map_put(image->arena, &image->externals, key_for(id, side), linked);
  }
}

/* Whether nothing but the next instruction, a load, uses its result. */
static bool is_only_loaded(const Instruction *maker, const Instruction *last) {
  if (maker[1].opcode != OP_LOAD || maker[1].a != maker->result)
    return false;
  for (const Instruction *later = maker + 2; later < last; later++) {
    unsigned uses = opcode_uses(later->opcode);
    if ((uses & READS_A && later->a == maker->result) || (uses & READS_B && later->b == maker->result))
      return false;
    if (uses & SETS_RESULT && later->result == maker->result)
      break;
  }
  return true;
}

static void find_changing_globals(Image *image, const Linked *routine) {
  const Body *body = routine->code->body;
  EACH_REF (instruction, body->instructions) {
    if (instruction->opcode != OP_GLOBAL ||
        (routine->routine->kind == ROUTINE_INITIALIZER && !instruction->index))
      continue;
    Id id = body->globals.items[instruction->index].id;
    bool is_read = is_only_loaded(instruction, &LAST(body->instructions));
    if (!is_read)
      map_add(image->arena, &image->changing, id);
  }
}

bool image_keeps_number(const Image *image, const Linked *initializer) {
  const Body *body = initializer->code->body;
  const Global *global = body->globals.items;
  const CodeType *type = &body->types.items[global->type];
  /* Zero is what a variable starts with that code out of our sight sets. */
  bool is_number = scalar_is_integer(type->scalar) && !type->is_array && !type->is_record &&
                   !body->callees.count && body->constants.count && body->constants.items[0].number;
  return is_number && global->space == SPACE_HOST &&
         (!global->is_external || (image->is_whole && image->has_main)) &&
         !map_get(&image->changing, global->id);
}

void image_link(Image *image, Arena *arena, const FlowInput *input) {
  Map prepared = {0};
  *image = (Image){.arena = arena, .is_whole = input->is_whole, .round = 1};
  EACH_REF (source, input->units) {
    LinkedUnit *unit = NEW(arena, LinkedUnit);
    unit->source = source;
    map_put(arena, &image->units, source->key, unit);
    EACH_REF (routine, source->code.routines) {
      StoredBody stored = source->code.bodies.items[routine->body];
      Runnable *code = prepare(arena, &prepared, stored);
      if (!code->body || (routine->kind == ROUTINE_INITIALIZER && !code->body->globals.count))
        continue;
      Linked *linked = NEW(arena, Linked);
      *linked = (Linked){
          .routine = routine, .unit = unit, .code = code, .hash = routine_hash(routine, stored.hash)};
      linked->key = hash_combine(hash_combine(source->key, routine->id), routine->sides);
      image->replaces_new |= starts_with(routine->name, "operator new");
      image->has_main |= routine->kind == ROUTINE_MAIN;
      find_changing_globals(image, linked);
      publish(image, unit, linked, routine->id);
      publish(image, unit, linked, routine->alias);
      PUSH(arena, image->routines, linked);
    }
  }
}

static Hash with_found(Hash earlier, const Linked *found) {
  return hash_combine(earlier, found ? found->outline : 0);
}

static void note_lookup(Watch *watch, RoutineLookup lookup, Linked *found) {
  if (!map_add(&watch->scratch, &watch->asked, hash_combine(lookup.unit, key_for(lookup.id, lookup.side))))
    return;
  PUSH(watch->arena, watch->run->lookups, lookup);
  watch->run->found = with_found(watch->run->found, found);
  if (found)
    PUSH(&watch->scratch, watch->found, found);
}

Linked *image_find(const Image *image, const LinkedUnit *unit, Id id, Sides side) {
  Linked *found = unit ? map_get(&unit->routines, key_for(id, side)) : NULL;
  found = found ? found : map_get(&image->externals, key_for(id, side));
  if (image->watch)
    note_lookup(image->watch, (RoutineLookup){unit ? unit->source->key : 0, id, side}, found);
  return found;
}

Linked *image_target(const Image *image, Linked *caller, uint32_t callee, Sides side) {
  const Body *body = caller->code->body;
  Target **targets = &caller->targets[side == SIDE_DEVICE];
  if (!*targets)
    *targets = NEW_ARRAY(image->arena, Target, body->callees.count);
  Target *target = &(*targets)[callee];
  const Callee *named = &body->callees.items[callee];
  if (target->round != image->round && named->kind == CALLS_ROUTINE)
    *target = (Target){image_find(image, caller->unit, named->id, side), image->round};
  return target->routine;
}

Hash image_outline(Image *image) {
  EACH (routine, image->routines) {
    const FlowUnit *unit = routine->unit->source;
    uint64_t parts[] = {routine->key,
                        routine->hash,
                        routine->routine->owner,
                        routine->matters,
                        routine->calls_cuda,
                        routine->routine->kind == ROUTINE_INITIALIZER && image_keeps_number(image, routine),
                        unit->has_rdc,
                        unit->has_stream_for_each_thread};
    routine->outline = hash_bytes(parts, sizeof parts);
  }
  uint64_t parts[] = {image->steps_for_a_launch, image->is_whole,        image->has_main,
                      image->registers_memory,   image->sets_attributes, image->replaces_new};
  return hash_bytes(parts, sizeof parts);
}

void image_watch(Image *image, Watch *watch) {
  if (image->watch) {
    /* The next run must go the same way whether this one was made or kept. */
    EACH (routine, image->watch->found)
      routine->is_slow = false;
    arena_release(&image->watch->scratch);
  }
  image->watch = watch;
  image->round++;
}

bool image_finds_the_same(const Image *image, const Run *run) {
  Hash found = 0;
  EACH (lookup, run->lookups) {
    const LinkedUnit *unit = lookup.unit ? map_get(&image->units, lookup.unit) : NULL;
    if (lookup.unit && !unit)
      return false;
    found = with_found(found, image_find(image, unit, lookup.id, lookup.side));
  }
  return found == run->found;
}
