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
    if (!is_read && map_add(image->arena, &image->changing, id))
      image->changing_sum += id;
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
  *image = (Image){.arena = arena, .is_whole = input->is_whole};
  EACH_REF (source, input->units) {
    LinkedUnit *unit = NEW(arena, LinkedUnit);
    unit->source = source;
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

Linked *image_find(const Image *image, const LinkedUnit *unit, Id id, Sides side) {
  Linked *own = unit ? map_get(&unit->routines, key_for(id, side)) : NULL;
  return own ? own : map_get(&image->externals, key_for(id, side));
}

Linked *image_target(const Image *image, Linked *caller, uint32_t callee, Sides side) {
  const Body *body = caller->code->body;
  Linked ***targets = &caller->targets[side == SIDE_DEVICE];
  if (!*targets) {
    *targets = NEW_ARRAY(image->arena, Linked *, body->callees.count);
    for (uint32_t i = 0; i < body->callees.count; i++)
      if (body->callees.items[i].kind == CALLS_ROUTINE)
        (*targets)[i] = image_find(image, caller->unit, body->callees.items[i].id, side);
  }
  return (*targets)[callee];
}
