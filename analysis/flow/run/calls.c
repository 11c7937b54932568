#include "analysis/flow/run/calls.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/library/launches.h"
#include "analysis/flow/library/table.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/paths.h"
#include "analysis/flow/run/names.h"
#include "base/strings.h"

enum {
  LEAST_VALUES = 8,
  FEW_UNKNOWNS = 3,
  DEEPEST_CALL = 96,
  DEEPEST_RECURSION = 3,
  STEPS_WORTH_A_CALL = 50000,
  DEEPEST_BASE = 16
};

static Object *code_object(Machine *machine, Hash key, const char *name) {
  Object *object = map_get(&machine->globals, key);
  if (!object) {
    object = new_object_of(&(Thread){.machine = machine, .realm = &machine->host}, STORAGE_CODE, known(0),
                           CELL_UNKNOWN);
    object->name = name;
    map_put(&machine->host.arena, &machine->globals, key, object);
  }
  return object;
}

Value address_of_function(Thread *thread, uint32_t callee) {
  Linked *caller = top_frame(thread)->context->routine,
         *target = image_target(thread->machine->image, caller, callee, SIDE_DEVICE);
  const Callee *named = &caller->code->body->callees.items[callee];
  Object *object = code_object(
      thread->machine, target ? POINTER_KEY(target) : mix(named->id, hash_string(named->name)), named->name);
  object->detail = target;
  return address_in(object, 0);
}

void set_class(Thread *thread, Value object, const Callee *class) {
  Object *table = code_object(thread->machine, mix(class->id, side_of(thread)), class->name);
  bool is_own = object.object && (!thread->lane || object.object->storage == STORAGE_PRIVATE);
  Object *base = is_own ? read_cell(thread, object, SCALAR_I64).object : NULL;
  /* A base's constructor has just run. */
  if (!table->class && base && base != table && base->class)
    table->twin = base;
  table->class = class;
  table->is_host_code = !thread->lane;
  store_scalar(thread, object, SCALAR_POINTER, address_in(table, 0));
}

static void report_host_class(Call *call, Value table) {
  const Object *holder = call->values[0].object;
  Draft draft;
  if (call->thread->lane->kind == STANDS_FOR_ALL ||
      !begin_event(&draft, call->thread, EVENT_ACCESS, FAULT_WRONG_SIDE))
    return;
  draft.event->first = describe_pointer(&draft, table);
  draft.event->first->sent =
      holder && holder->life ? site_of(call->thread->machine, holder->life->filled) : (Site){0};
  draft.event->faults = FAULT_WRONG_SIDE;
  finish_event(&draft);
}

static Linked *find_override(Call *call) {
  Thread *thread = call->thread;
  Value table = load_scalar(thread, call->values[0], SCALAR_POINTER);
  const Object *class = table.object;
  if (class && class->class && class->is_host_code && thread->lane) {
    report_host_class(call, table);
    return NULL;
  }
  for (int depth = 0; class && class->class && depth < DEEPEST_BASE; class = class->twin, depth++) {
    Linked *found = image_find(thread->machine->image, top_frame(thread)->context->routine->unit,
                               hash_combine(class->class->id, call->callee->id), side_of(thread));
    if (found || !*call->callee->name || strings_contain(class->class->virtual_names, call->callee->name))
      return found;
  }
  return NULL;
}

static Linked *find_target(Call *call, const Instruction *instruction) {
  Thread *thread = call->thread;
  const Frame *frame = top_frame(thread);
  if (call->callee->kind == CALLS_ROUTINE)
    return image_target(thread->machine->image, frame->context->routine, instruction->index, side_of(thread));
  if (call->callee->kind == CALLS_VIRTUAL)
    return find_override(call);
  const Object *code = call->callee->kind == CALLS_POINTER
                           ? settled(thread, read_operand(frame, instruction->b)).object
                           : NULL;
  const Linked *named = code && code->storage == STORAGE_CODE ? code->detail : NULL;
  /* The host has only a kernel's stub. */
  return named && named->routine->kind != ROUTINE_KERNEL
             ? image_find(thread->machine->image, named->unit, named->routine->id, side_of(thread))
             : NULL;
}

static bool is_too_deep(const Thread *thread, const Linked *routine) {
  uint32_t count = 0;
  EACH_REF (frame, thread->frames)
    count += frame->context->routine == routine;
  return thread->frames.count >= DEEPEST_CALL || count >= (routine->matters ? DEEPEST_RECURSION : 1);
}

static void enter(Thread *thread, Linked *routine, Value slot, const Value *values, uint32_t count) {
  const Body *body = routine->code->body;
  /* A lambda that became a function pointer is called without its closure. */
  uint32_t missing = body->parameters.count == count + 1 && routine->routine->kind == ROUTINE_LAMBDA;
  push_frame(thread, routine);
  Value *registers = top_frame(thread)->registers;
  registers[RESULT_REGISTER] = slot;
  for (uint32_t i = 0; i < body->parameters.count; i++)
    registers[i + 1] =
        i >= missing && i - missing < count ? values[i - missing] : unknown_value(thread, SCALAR_I64, false);
  for (uint32_t i = 0; i < body->parameters.count && !thread->lane; i++)
    if (registers[i + 1].object)
      name_value(thread, registers[i + 1], body->parameters.items[i].place);
}

static Call open_call(Thread *thread) {
  const Frame *frame = top_frame(thread);
  const Instruction *instruction = &frame->instructions[frame->at];
  const Callee *callee = &body_of(frame)->callees.items[instruction->index];
  Call call = {.thread = thread, .body = body_of(frame), .callee = callee, .scalar = instruction->scalar};
  call.values = take_registers(thread->realm, callee->arguments.count + LEAST_VALUES);
  memset(call.values + callee->arguments.count, 0, LEAST_VALUES * sizeof(Value));
  for (uint32_t i = 0; i < callee->arguments.count; i++) {
    Value value = settled(thread, read_operand(frame, callee->arguments.items[i].value));
    call.values[i] = callee->arguments.items[i].is_address ? as_pointer(thread, value) : value;
  }
  call.slot = call.body->types.items[callee->result_type].is_record && !call.scalar
                  ? read_operand(frame, instruction->a)
                  : opaque(1, MARK_UNSET);
  return call;
}

static void close_call(Call *call) {
  give_back_registers(call->thread->realm, call->values, call->callee->arguments.count + LEAST_VALUES);
}

void finish_call(Thread *thread, Value result) {
  Frame *frame = top_frame(thread);
  frame->registers[frame->instructions[frame->at++].result] = result;
  thread->state = RUNNING;
}

static void run_library_call(Call *call, const Instruction *instruction) {
  Thread *thread = call->thread;
  Linked *caller = top_frame(thread)->context->routine;
  if (!thread->lane && caller->calls_cuda &&
      is_worth_a_visit(call->callee, caller->code->rows[instruction->index]))
    note_visit(thread->machine, call_key(caller, top_frame(thread)->at));
  if (call->callee->kind == CALLS_KERNEL) {
    thread->cuda_calls++;
    launch_by_chevrons(call, settled(thread, read_operand(top_frame(thread), instruction->b)));
  } else if (call->callee->kind == CALLS_ASSEMBLY) {
    call_assembly(call);
  } else {
    call->row = caller->code->rows[instruction->index];
    thread->cuda_calls += caller->calls_cuda && !thread->lane && is_cuda_row(call->row);
    call->row->run(call);
  }
}

void run_call(Thread *thread) {
  Call call = open_call(thread);
  const Instruction *instruction = instruction_at(spot_of(thread));
  CalleeKind kind = call.callee->kind;
  bool is_library = kind == CALLS_LIBRARY || kind == CALLS_KERNEL || kind == CALLS_ASSEMBLY;
  Linked *target = is_library ? NULL : find_target(&call, instruction);
  if (target && !target->is_slow && !is_too_deep(thread, target)) {
    enter(thread, target, call.slot, call.values, call.callee->arguments.count);
    close_call(&call);
    return;
  }
  if (is_library)
    run_library_call(&call, instruction);
  else if (target)
    call_skipped(&call, target);
  else
    call_unknown_code(&call);
  close_call(&call);
  top_frame(thread)->registers[instruction->result] = call.result;
  if (call.ends_path) {
    end_path(thread);
  } else if (call.sequel && !is_too_deep(thread, call.sequel)) {
    enter(thread, call.sequel, known(0), call.sequel_values,
          call.sequel->code->body->parameters.count < 2 ? 1 : 2);
    top_frame(thread)->is_aside = true;
  } else if (thread->state == RUNNING) {
    top_frame(thread)->at++;
  }
}

void run_return(Thread *thread) {
  Value result = top_frame(thread)->registers[RESULT_REGISTER];
  bool is_aside = top_frame(thread)->is_aside;
  /* How a helper picked a number out of text says nothing of sizes, and would crowd out the trials. */
  if (!thread->lane && terms_of(thread)->count > top_frame(thread)->unknowns + FEW_UNKNOWNS &&
      !top_frame(thread)->context->routine->matters)
    result = condensed(terms_of(thread), result);
  if (result.object)
    result.object->is_kept = true;
  if (result.object && thread->lane && thread->lane->last_index.context == top_frame(thread)->context) {
    thread->lane->lookup = thread->lane->last_index;
    thread->lane->looked_up = result;
  }
  pop_frame(thread);
  if (!thread->frames.count)
    thread->state = ENDED;
  else if (is_aside)
    top_frame(thread)->at++;
  else
    finish_call(thread, result);
}

void abandon_slow_callee(Thread *thread) {
  uint32_t depth = 1;
  while (depth < thread->frames.count &&
         (thread->frames.items[depth].context->routine->matters || thread->frames.items[depth].is_aside))
    depth++;
  /* The innermost that is slow costs the least knowledge. */
  while (depth + 1 < thread->frames.count &&
         steps_spent(thread) - thread->frames.items[depth + 1].steps > STEPS_WORTH_A_CALL &&
         !thread->frames.items[depth + 1].is_aside)
    depth++;
  if (depth >= thread->frames.count ||
      steps_spent(thread) - thread->frames.items[depth].steps <= STEPS_WORTH_A_CALL)
    return;
  Frame slow = thread->frames.items[depth];
  if (slow.context->routine->matters)
    return;
  while (thread->frames.count > depth)
    pop_frame(thread);
  slow.context->routine->is_slow = true;
  thread->guard = slow.guard;
  Call call = open_call(thread);
  call_skipped(&call, slow.context->routine);
  close_call(&call);
  finish_call(thread, call.result);
}
