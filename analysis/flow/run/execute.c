#include "analysis/flow/run/execute.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/library/devices.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/globals.h"
#include "analysis/flow/machine/loops.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/paths.h"
#include "analysis/flow/machine/record.h"
#include "analysis/flow/run/calls.h"
#include "analysis/flow/run/names.h"
#include "analysis/flow/run/numbers.h"

enum {
  STEPS_BETWEEN_REVIEWS = 2000,
  INITIALIZER_STEPS = 100000,
  DEEPEST_INITIALIZER = 16,
  MOST_WAITING_PATHS = 400,
  DEEPEST_GUARD = 200
};

static void run_initializer(Machine *machine, Linked *initializer, Object *variable) {
  Thread thread = {.machine = machine, .realm = &machine->host, .limit = INITIALIZER_STEPS};
  bool was_const = variable->is_const;
  variable->is_const = false;
  if (++machine->initializer_depth < DEEPEST_INITIALIZER) {
    push_frame(&thread, initializer);
    run_thread(&thread);
  }
  machine->initializer_depth--;
  machine->run->steps += steps_spent(&thread);
  if (thread.state != ENDED) {
    escape(&thread, address_in(variable, 0), false);
    forget_globals(&thread, true);
  }
  variable->is_const = was_const;
}

static Value address_of_global(Thread *thread, uint32_t index) {
  Linked *initializer = NULL;
  Object *object = global_object(thread, top_frame(thread)->context->routine, index, &initializer);
  if (initializer)
    run_initializer(thread->machine, initializer,
                    object->storage == STORAGE_STAND_IN ? object->twin : object);
  if (thread->lane && object->storage == STORAGE_GLOBAL)
    usage_of(thread->lane->launch, object)->is_named = true;
  return address_in(object, 0);
}

void initialize_global(Machine *machine, Linked *initializer) {
  Thread thread = {.machine = machine, .realm = &machine->host};
  push_frame(&thread, initializer);
  address_of_global(&thread, 0);
  pop_frame(&thread);
}

static Value make_local(Thread *thread, const Instruction *instruction, Value size) {
  const Frame *frame = top_frame(thread);
  const Body *body = body_of(frame);
  LocalSlot *slot = NULL;
  /* A loop's next turn takes the same memory, unless something still points to it. */
  for (uint32_t i = frame->locals; i < thread->locals.count && thread->loops.count > frame->loops && !slot;
       i++)
    slot = thread->locals.items[i].made_by == instruction ? &thread->locals.items[i] : NULL;
  if (slot && is_spare(slot->object)) {
    slot->object->next_spare = thread->realm->spare_objects;
    thread->realm->spare_objects = slot->object;
  }
  const char *name = body->names.items[instruction->number];
  Object *object = new_object_of(thread,
                                 thread->lane ? STORAGE_PRIVATE
                                 : *name      ? STORAGE_LOCAL
                                              : STORAGE_TEMPORARY,
                                 size, CELL_UNSET);
  object->name = name;
  object->type = &body->types.items[instruction->index];
  object->alignment = instruction->flags & IS_ALIGNED ? 16 : object->type->alignment;
  object->plain_size = is_known(size) && size.number > 0 ? size.number : 0;
  if (slot)
    slot->object = object;
  else
    PUSH(&thread->realm->arena, thread->locals, (LocalSlot){object, instruction});
  return address_in(object, 0);
}

static Value address_of_string(Thread *thread, const char *text) {
  Machine *machine = thread->machine;
  Hash key = mix(hash_string(text), side_of(thread));
  Object *object = *text ? map_get(&machine->globals, key) : NULL;
  if (object)
    return address_in(object, 0);
  /* Device code has literals of its own. */
  if (thread->lane)
    return unknown_value(thread, SCALAR_POINTER, false);
  object = new_object_of(thread, STORAGE_STRING, unknown_value(thread, SCALAR_U64, false), CELL_UNKNOWN);
  object->name = text;
  object->born_under = NULL;
  map_put(&machine->host.arena, &machine->globals, key, object);
  return address_in(object, 0);
}

static MemoryAccess access_of(const Instruction *instruction, Value base, AccessKind kind) {
  return (MemoryAccess){plus(base, instruction->number), scalar_size(instruction->scalar),
                        INT64_C(1) << (instruction->alignment & 7), kind,
                        instruction->flags & IS_VOLATILE ? AS_VOLATILE : PLAINLY};
}

static Value run_load(Thread *thread, const Instruction *instruction, Value base) {
  Value value;
  if (instruction->index && base.object && !base.term &&
      cell_at(base.object, base.number + instruction->number).kind == CELL_PROPERTIES &&
      read_property(body_of(top_frame(thread))->names.items[instruction->index], &value))
    return value;
  value = load_from(thread, access_of(instruction, base, READS), instruction->scalar);
  if (instruction->flags & IS_NAMED && !thread->lane)
    name_value(thread, value, instruction->place);
  return value;
}

static void fill(Thread *thread, const Instruction *instruction, Value address) {
  address = as_pointer(thread, settled(thread, address));
  if (thread->lane && address.object && address.object->storage != STORAGE_PRIVATE)
    escape(thread, address, false);
  else if (instruction->opcode == OP_CLEAR)
    fill_bytes(thread, address, known(instruction->number), (Cell){.kind = CELL_ZEROS});
  else
    forget_bytes(thread, address, known(instruction->number), false);
}

/* A buffer holds what the first pointer to it points to. */
static void view(Thread *thread, Value pointer, const CodeType *type, bool is_widened) {
  Object *object = settled(thread, pointer).object;
  if (object && is_widened)
    object->widened = spot_of(thread);
  else if (object && !object->type && object->life && !thread->lane && !pointer.number && !pointer.term &&
           type->size > 0 && !(doubts_of(thread, NULL, 2) & DOUBT_FORGOTTEN))
    object->type = type;
}

static void survey_branch(Thread *thread, const Instruction *instruction, Value a, Value b, Value condition) {
  Launch *launch = thread->lane->launch;
  if (instruction->operation <= OPERATION_UNEQUAL && is_known(a) != is_known(b))
    map_add(&launch->realm.arena, &launch->selectors, a.term + b.term);
  if (condition.marks & (MARK_THREAD | MARK_LANE) &&
      map_add(&launch->realm.arena, &launch->fork_spots, spot_key(spot_of(thread))))
    PUSH(&thread->machine->host.arena, launch->forks, site_of(thread->machine, spot_of(thread)));
}

static void run_branch(Thread *thread, const Instruction *instruction, Value a, Value b) {
  int64_t holds;
  a = settled(thread, a);
  b = settled(thread, b);
  if (instruction->flags & IS_LOOP_TEST)
    note_loop_test(thread, instruction->operation, a, b);
  if (!is_known(a) || !is_known(b) ||
      !scalar_calculate(instruction->operation, instruction->scalar, a.number, b.number, &holds)) {
    Value condition = calculate(terms_of(thread), instruction->operation, instruction->scalar, a, b);
    Truth truth = decide(reasoner_of(thread), thread->guard, condition);
    if (instruction->flags & IS_LOOP_TEST || !may_be_dropped(thread, condition))
      use_value(thread, condition, NULL);
    if (truth == IS_OPEN && thread->lane && thread->lane->kind == STANDS_FOR_ALL)
      survey_branch(thread, instruction, a, b, condition);
    if (truth == IS_OPEN) {
      thread->steps += (uint64_t)top_frame(thread)->instructions[instruction->index].number / 8 +
                       (thread->guard ? thread->guard->depth : 0);
      branch_to(thread, condition, instruction->index);
      return;
    }
    holds = truth == IS_TRUE;
  }
  if (holds)
    jump_to(thread, instruction->index);
  else
    top_frame(thread)->at++;
}

/* Nothing follows an entry's early return, so what goes on may assume that it was not taken. */
static void run_jump(Thread *thread, uint32_t label) {
  bool leaves_entry = !thread->lane && thread->frames.count == 1 &&
                      label + 2 == body_of(top_frame(thread))->instructions.count;
  bool is_doubted = thread->guard && thread->guard->test.marks & MARK_FORGOTTEN;
  if (leaves_entry && thread->paths.count && !thread->loops.count && !is_doubted)
    end_path(thread);
  else
    jump_to(thread, label);
}

static Value give_value(Thread *thread, const Instruction *instruction, const Frame *frame) {
  switch ((Opcode)instruction->opcode) {
  case OP_UNSET:
    return opaque(mix(spot_key(spot_of(thread)), 0),
                  MARK_UNSET | (scalar_is_float(instruction->scalar) ? MARK_FLOAT : 0));
  case OP_LOCAL:
    return make_local(thread, instruction, read_operand(frame, instruction->a));
  case OP_GLOBAL:
    return address_of_global(thread, instruction->index);
  case OP_FIRST_VISIT:
    return known(is_first_visit(thread, read_operand(frame, instruction->a).object));
  case OP_FUNCTION:
    return address_of_function(thread, instruction->index);
  case OP_STRING:
    return address_of_string(thread, body_of(frame)->names.items[instruction->index]);
  case OP_THREAD:
    if (!thread->lane)
      break;
    thread->lane->launch->reads_figure[instruction->index][instruction->number] = true;
    return thread->lane->figures[instruction->index][instruction->number];
  default:
    break;
  }
  return unknown_value(thread, instruction->scalar, false);
}

static void step(Thread *thread) {
  Frame *frame = top_frame(thread);
  const Instruction *instruction = &frame->instructions[frame->at];
  Value *result = &frame->registers[instruction->result];
#define A read_operand(frame, instruction->a)
#define B read_operand(frame, instruction->b)
  switch ((Opcode)instruction->opcode) {
  case OP_MOVE:
    *result = A;
    if (instruction->flags & IS_NAMED && !thread->lane)
      name_value(thread, *result, instruction->place);
    break;
  case OP_CALCULATE:
    *result = run_calculation(thread, instruction->operation, instruction->scalar, A, B);
    break;
  case OP_CONVERT:
    *result = run_conversion(thread, instruction->from, instruction->scalar, A);
    break;
  case OP_ELEMENT:
    *result = run_element(thread, instruction, A, B);
    break;
  case OP_LOAD:
    *result = run_load(thread, instruction, A);
    break;
  case OP_STORE:
    store_to(thread, access_of(instruction, A, WRITES), B);
    if (instruction->flags & IS_NAMED && !thread->lane)
      name_value(thread, B, instruction->place);
    break;
  case OP_COPY:
    copy_between(thread, A, B, instruction->number, INT64_C(1) << (instruction->alignment & 7));
    break;
  case OP_CLEAR:
  case OP_FORGET:
    fill(thread, instruction, A);
    break;
  case OP_VIEW:
    view(thread, A, &body_of(frame)->types.items[instruction->index], instruction->flags & IS_WIDENED);
    break;
  case OP_VTABLE:
    set_class(thread, A, &body_of(frame)->callees.items[instruction->index]);
    break;
  case OP_LABEL:
    meet_waiting_paths(thread);
    break;
  case OP_CALL:
    run_call(thread);
    return;
  case OP_BRANCH:
    run_branch(thread, instruction, A, B);
    return;
  case OP_JUMP:
    run_jump(thread, instruction->index);
    return;
  case OP_LOOP:
    enter_loop(thread);
    return;
  case OP_REPEAT:
    repeat_loop(thread);
    return;
  case OP_STOP:
    end_path(thread);
    return;
  case OP_RETURN:
    run_return(thread);
    return;
  default:
    *result = give_value(thread, instruction, frame);
  }
#undef A
#undef B
  frame->at++;
}

static void review(Thread *thread) {
  if (!thread->lane)
    abandon_slow_callee(thread);
  uint64_t spent = steps_spent(thread), left = spent < thread->limit ? thread->limit - spent : 0;
  if (!left || thread->paths.count > MOST_WAITING_PATHS ||
      (thread->guard && thread->guard->depth > DEEPEST_GUARD))
    thread->state = OUT_OF_STEPS;
  thread->next_review = thread->steps + (left < STEPS_BETWEEN_REVIEWS ? left : STEPS_BETWEEN_REVIEWS);
}

void run_thread(Thread *thread) {
  while (thread->state == RUNNING)
    if (++thread->steps >= thread->next_review)
      review(thread);
    else
      step(thread);
}
