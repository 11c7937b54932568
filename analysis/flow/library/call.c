#include "analysis/flow/library/call.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/machine/memory.h"
#include "base/strings.h"

int current_device(const Thread *thread) {
  const HostState *state = thread->machine->state;
  return extends(thread->guard, state->device_guard) ? state->device : UNKNOWN;
}

const Argument *argument_as(const Call *call, char role) {
  const char *letter = strchr(call->row->roles, role);
  return letter && letter - call->row->roles < call->callee->arguments.count
             ? &call->callee->arguments.items[letter - call->row->roles]
             : NULL;
}

Value value_as(const Call *call, char role) {
  const Argument *argument = argument_as(call, role);
  return argument ? call->values[argument - call->callee->arguments.items] : known(0);
}

const CodeType *argument_type(const Call *call, uint32_t position) {
  return &call->body->types
              .items[position < call->callee->arguments.count ? call->callee->arguments.items[position].type
                                                              : 0];
}

Value number_at(Call *call, uint32_t position) {
  if (position >= call->callee->arguments.count)
    return unknown_value(call->thread, SCALAR_I64, false);
  const CodeType *type = argument_type(call, position);
  if (!call->callee->arguments.items[position].is_reference)
    return call->values[position];
  return type->scalar && !type->is_record && !type->is_array
             ? load_scalar(call->thread, call->values[position], type->scalar)
             : unknown_value(call->thread, SCALAR_I64, false);
}

void give_unknown(Call *call, bool is_input) {
  const CodeType *type = &call->body->types.items[call->callee->result_type];
  if (call->scalar)
    call->result = unknown_value(call->thread, call->scalar, is_input);
  else if (type->is_record && call->slot.object && call->thread->lane &&
           call->slot.object->storage != STORAGE_PRIVATE)
    store_to(call->thread, (MemoryAccess){call->slot, type->size > 0 ? type->size : 1, 1, WRITES, PLAINLY},
             unknown_value(call->thread, SCALAR_WIDE, false));
  else if (type->is_record)
    fill_bytes(call->thread, call->slot, known(type->size), unknown_contents(call->thread, is_input));
  else /* clang may have failed to give the call its type */
    call->result = opaque(mix(spot_key(spot_of(call->thread)), call->thread->steps), 0);
}

void give_pointer(Call *call, Value pointer) {
  if (call->scalar)
    call->result = pointer;
  else if (call->body->types.items[call->callee->result_type].is_record)
    store_scalar(call->thread, call->slot, SCALAR_POINTER, pointer);
}

Value arithmetic(Call *call, Operation operation, Value a, Value b) {
  return calculate(terms_of(call->thread), operation, SCALAR_I64, a, b);
}

void set_output(Call *call, char role, Scalar scalar, Value value) {
  if (!is_known(value_as(call, role)))
    store_scalar(call->thread, value_as(call, role), scalar, value);
}

bool begin_call_event(Draft *draft, Call *call, EventKind kind) {
  Hash key = 0;
  for (uint32_t i = 0; i < call->callee->arguments.count; i++) {
    const Object *object = call->values[i].object;
    key = mix(key, identity_of(call->values[i]) + (object && object->life && object->life->is_freed));
  }
  return begin_event(draft, call->thread, kind, key);
}

Pointer *pointer_argument(Draft *draft, Call *call, char role, Value value) {
  Pointer *pointer = describe_pointer(draft, value);
  const Argument *argument = argument_as(call, role);
  if (argument) {
    pointer->pointee = describe_type(argument->is_address ? &call->body->types.items[argument->type] : NULL);
    pointer->argument = argument_site(call->thread, argument, &pointer->wrappers, NULL);
    pointer->in_call = argument->place;
    pointer->is_literal = argument->value & CONSTANT_OPERAND;
    pointer->is_reference = argument->is_reference;
    pointer->extent = argument->extent;
  }
  return pointer;
}

void amount_argument(Draft *draft, Call *call, AmountKind kind, char role) {
  const Argument *argument = argument_as(call, role);
  if (!argument)
    return;
  Amount *amount = add_amount(draft, kind, value_as(call, role));
  amount->argument = argument_site(call->thread, argument, &amount->wrappers, &amount->is_literal);
  amount->in_call = argument->place;
  amount->is_given = argument->place.end != 0;
  amount->is_copy_kind = ends_with(call->body->types.items[argument->type].name, "cudaMemcpyKind");
}
