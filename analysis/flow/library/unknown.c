#include "analysis/flow/library/unknown.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/machine/globals.h"
#include "analysis/flow/machine/memory.h"
#include "base/strings.h"
#include <string.h>

void wait_at_barrier(Call *call, BarrierKind kind, Value value) {
  Thread *thread = call->thread;
  Lane *lane = thread->lane;
  if (!lane)
    return;
  thread->syncs++;
  thread->barriers++;
  lane->launch->cooperates = true;
  lane->grid_phase += kind == SYNC_GRID;
  lane->wait = (Wait){.kind = (int)kind, .value = value, .name = call->callee->name};
  if (kind == SYNC_COUNT || kind == SYNC_ALL || kind == SYNC_ANY)
    call->result = opaque(mix(spot_key(spot_of(thread)), thread->barriers), MARK_BLOCK);
  if (lane->kind == RUNS_IN_BLOCK)
    thread->state = AT_BARRIER;
}

static void forget_names(Thread *thread, Linked *routine, Map *seen, Arena *arena) {
  const Body *body = routine->code->body;
  if (!map_add(arena, seen, POINTER_KEY(routine)))
    return;
  note_routine(thread->machine, routine);
  for (uint32_t i = 0; i < body->globals.count; i++) {
    Linked *initializer = NULL;
    if (!body->globals.items[i].is_const)
      escape(thread, address_in(global_object(thread, routine, i, &initializer), 0), false);
  }
  for (uint32_t i = 0; i < body->callees.count; i++) {
    Linked *target = image_target(thread->machine->image, routine, i, side_of(thread));
    if (target)
      forget_names(thread, target, seen, arena);
  }
}

static void lose_runtime(Thread *thread) {
  forget_releases(thread->machine);
  wait_for_stream(thread, NULL);
  thread->machine->state->device = UNKNOWN;
  thread->machine->state->has_lost_attributes = thread->machine->state->has_peers = true;
}

static void forget_what_it_names(Thread *thread, Linked *routine) {
  Arena arena = {0};
  Map seen = {0};
  forget_names(thread, routine, &seen, &arena);
  arena_release(&arena);
  if (routine->calls_cuda && !thread->lane)
    lose_runtime(thread);
}

/* The workspace's code that a library is given, as a function or as an object to call. */
static Linked *callback_in(Call *call, uint32_t position) {
  const Object *object = call->values[position].object;
  Id id = argument_type(call, position)->call;
  if (object && object->storage == STORAGE_CODE && object->detail)
    return object->detail;
  return id ? image_find(call->thread->machine->image, top_frame(call->thread)->context->routine->unit, id,
                         side_of(call->thread))
            : NULL;
}

static void forget_argument(Call *call, uint32_t position) {
  Thread *thread = call->thread;
  const Argument *argument = &call->callee->arguments.items[position];
  Value value = call->values[position], extent = argument->extent ? known(argument->extent) : opaque(1, 0);
  bool is_private = value.object && (!thread->lane || value.object->storage == STORAGE_PRIVATE);
  if (!value.object && !(value.marks & MARK_CHOICE))
    return;
  if (value.object && (value.object->storage == STORAGE_STRING || value.object->storage >= STORAGE_STREAM))
    return;
  if (value.object && (argument->is_read_only || argument->is_record))
    escape_held(thread, value, extent);
  else if (is_private && !value.object->twin)
    forget_bytes(thread, value, extent, !thread->lane);
  else
    escape(thread, value, false);
}

/* What a library's number, such as a half, is followed as. */
static Scalar bits_of(const CodeType *type) {
  return !type->is_record || !type->is_library ? SCALAR_NONE
         : type->size == 2                     ? SCALAR_I16
         : type->size == 4                     ? SCALAR_I32
                                               : SCALAR_NONE;
}

/* A function of numbers alone gives threads that call it alike the same result. */
static bool give_pure_result(Call *call) {
  Value result = opaque(hash_string(call->callee->name), 0);
  Scalar bits = call->scalar ? SCALAR_NONE : bits_of(&call->body->types.items[call->callee->result_type]);
  for (uint32_t i = 0; i < call->callee->arguments.count; i++) {
    const Argument *argument = &call->callee->arguments.items[i];
    Value value = call->values[i];
    if (argument->is_address) {
      if (!value.object || value.object->storage != STORAGE_PRIVATE || !bits_of(argument_type(call, i)) ||
          !(argument->is_record || argument->is_read_only))
        return false;
      value = read_cell(call->thread, value, bits_of(argument_type(call, i)));
    }
    result = inheriting(opaque(mix(result.term, identity_of(value)), result.marks), result, value);
  }
  if (!call->callee->arguments.count || !(call->scalar || (bits && call->slot.object)) ||
      call->scalar == SCALAR_POINTER)
    return false;
  result.marks = (result.marks & ~(Marks)(MARKS_OF_SIZE | MARK_WRAPPED)) |
                 (scalar_is_float(call->scalar) ? MARK_FLOAT : 0);
  if (bits)
    store_scalar(call->thread, call->slot, bits, result);
  else
    call->result = result;
  return true;
}

static bool is_assignment(const char *name) {
  const char *last = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
  return is_word_in(last, "(assign) (move-assign) operator= operator+= operator-= operator*= operator/=");
}

/* A library's number, such as a half, is read and assigned by calls. False for any other argument. */
static bool access_number(Call *call, uint32_t position) {
  Thread *thread = call->thread;
  const Argument *argument = &call->callee->arguments.items[position];
  const CodeType *type = argument_type(call, position);
  Value address = call->values[position];
  bool is_target = !position && is_assignment(call->callee->name);
  bool is_object =
      argument->is_reference || (!position && type->is_record && strstr(call->callee->name, "::"));
  if (!address.object || address.object->storage == STORAGE_PRIVATE || !is_object ||
      !(is_target || argument->is_read_only) || (type->size != 2 && type->size != 4))
    return false;
  Scalar scalar = type->size == 2 ? SCALAR_I16 : SCALAR_I32;
  if (!is_target || strpbrk(strstr(call->callee->name, "operator") ? call->callee->name : "", "+-*/"))
    load_scalar(thread, address, scalar);
  /* Its value is not followed, so what threads assign in one step may be the same. */
  if (is_target)
    store_scalar(thread, address, scalar, opaque(mix(spot_key(spot_of(thread)), thread->syncs), 0));
  return true;
}

void call_unknown_library(Call *call) {
  Thread *thread = call->thread;
  if (thread->lane && give_pure_result(call))
    return;
  for (uint32_t i = 0; i < call->callee->arguments.count; i++) {
    const Object *object = call->values[i].object;
    Linked *callback = callback_in(call, i);
    if (callback) {
      escape(thread, call->values[i], true);
      forget_what_it_names(thread, callback);
    }
    if (!thread->lane && object &&
        (object->storage == STORAGE_STREAM || object->storage == STORAGE_EVENT ||
         is_on_device(object->storage)))
      wait_for_stream(thread, NULL);
    if (!thread->lane || !access_number(call, i))
      forget_argument(call, i);
  }
  give_unknown(call, false);
  if (call->result.object)
    call->result.object->is_library_held = true;
}

void call_unknown_cuda(Call *call) {
  Thread *thread = call->thread;
  const CodeType *result = &call->body->types.items[call->callee->result_type];
  for (uint32_t i = 0; i < call->callee->arguments.count; i++)
    if (call->values[i].object && !call->callee->arguments.items[i].extent &&
        !call->callee->arguments.items[i].is_read_only)
      escape(thread, call->values[i], false);
  call_unknown_library(call);
  if (thread->lane) {
    if (call->row->variant != NEVER_WAITS)
      wait_at_barrier(call, SYNC_PERHAPS, known(0));
    return;
  }
  wait_for_stream(thread, NULL);
  forget_releases(thread->machine); /* a graph allocates at the same address each time */
  if (result->is_enum)
    call->result = known(0);
}

static void escape_arguments(Call *call, bool is_kept) {
  for (uint32_t i = 0; i < call->callee->arguments.count; i++)
    if (call->callee->arguments.items[i].is_read_only && call->values[i].object && !is_kept)
      escape_held(call->thread, call->values[i], opaque(1, 0));
    else
      escape(call->thread, call->values[i], is_kept);
}

void call_unknown_code(Call *call) {
  Thread *thread = call->thread;
  escape_arguments(call, true);
  if (thread->lane) {
    thread->lane->launch->has_unknown_code = true;
    thread->lane->grid_phase++; /* it may wait for the whole grid */
    wait_at_barrier(call, SYNC_PERHAPS, known(0));
  } else {
    forget_exposed(thread);
    forget_globals(thread, call->callee->kind != CALLS_ROUTINE);
    lose_runtime(thread);
  }
  give_unknown(call, false);
}

void call_skipped(Call *call, Linked *routine) {
  if (call->thread->lane) {
    forget_what_it_names(call->thread, routine);
    call_unknown_code(call);
    return;
  }
  escape_arguments(call, false);
  forget_what_it_names(call->thread, routine);
  give_unknown(call, false);
}

/* What has no result is there for its effect, which may be a barrier or a fence. */
void call_assembly(Call *call) {
  bool has_address = false;
  for (uint32_t i = 0; i < call->callee->arguments.count; i++)
    has_address |= call->values[i].object != NULL;
  escape_arguments(call, false);
  if (call->thread->lane && !call->scalar) {
    call->thread->lane->launch->has_fences |= has_address || !call->callee->arguments.count;
    wait_at_barrier(call, SYNC_PERHAPS, known(0));
  }
  give_unknown(call, false);
}
