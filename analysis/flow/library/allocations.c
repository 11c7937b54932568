/* Roles: o where the pointer goes, p the pointer, n bytes, c a count of them, w a row's bytes, P where the
 * pitch goes, s a stream. */
#include "analysis/flow/library/allocations.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/library/unknown.h"
#include "analysis/flow/machine/memory.h"

enum { CUDA_ALIGNMENT = 256, HOST_ALIGNMENT = 16, PITCH_STEP = 512 };

Object *new_buffer(Call *call, Storage storage, Value size, CellKind contents) {
  Thread *thread = call->thread;
  Machine *machine = thread->machine;
  Object *object = new_object_of(thread, storage, size, contents);
  Life *life = life_of(machine, object);
  const Argument *count = argument_as(call, 'n');
  life->maker = call->callee->name;
  life->device = current_device(thread);
  life->is_used_by_cuda = !is_pageable(storage);
  thread->machine->has_cuda_buffers |= life->is_used_by_cuda;
  if (count)
    life->size_argument = argument_site(thread, count, &life->size_wrappers, NULL);
  object->alignment = is_pageable(storage) ? HOST_ALIGNMENT : CUDA_ALIGNMENT;
  object->is_kept = true;

  thread->growth += !is_pageable(storage);
  PUSH(&machine->host.arena, machine->buffers, object);
  return object;
}

void end_life(Call *call, Object *object) {
  Thread *thread = call->thread;
  Life *life = object->life;
  if (!life || life->is_freed || object->born_blind < thread->blind)
    return;
  life->is_freed = true;
  life->freed = spot_of(thread);
  life->freed_under = thread->guard;
  life->releaser = call->callee->name;
}

static Value size_asked(Call *call) {
  return argument_as(call, 'c')
             ? arithmetic(call, OPERATION_MULTIPLY, value_as(call, 'n'), value_as(call, 'c'))
             : value_as(call, 'n');
}

static void allocate_on_host(Call *call) {
  if (call->thread->lane) {
    give_unknown(call, false);
    return;
  }
  Value buffer = address_in(new_buffer(call, (Storage)call->row->variant, size_asked(call),
                                       argument_as(call, 'c') ? CELL_ZEROS : CELL_UNKNOWN),
                            0);
  if (argument_as(call, 'o'))
    set_output(call, 'o', SCALAR_POINTER, buffer);
  else
    call->result = buffer;
}

static void reallocate(Call *call) {
  escape(call->thread, value_as(call, 'p'), false);
  allocate_on_host(call);
}

/* The variable that `pointer` is the address of, if that holds a pointer. */
static Value pointer_held_at(Call *call, char role, Value pointer) {
  const Argument *argument = argument_as(call, role);
  bool is_of_pointer = argument && call->body->types.items[argument->type].scalar == SCALAR_POINTER;
  return is_of_pointer && pointer.object && is_pageable(pointer.object->storage)
             ? read_cell(call->thread, pointer, SCALAR_POINTER)
             : opaque(1, 0);
}

static Object *lay_out(Call *call) {
  if (!argument_as(call, 'w'))
    return new_buffer(call, (Storage)call->row->variant, value_as(call, 'n'), CELL_UNSET);
  Value width = value_as(call, 'w');
  Value pitch = arithmetic(call, OPERATION_MULTIPLY,
                           arithmetic(call, OPERATION_DIVIDE, plus(width, PITCH_STEP - 1), known(PITCH_STEP)),
                           known(PITCH_STEP));
  pitch.marks = MARK_PITCH;
  pitch.origin = 0;
  Object *object = new_buffer(call, STORAGE_DEVICE,
                              arithmetic(call, OPERATION_MULTIPLY, pitch, value_as(call, 'c')), CELL_UNSET);
  object->life->pitch = pitch;
  object->life->width = width;
  object->life->size_argument =
      argument_site(call->thread, argument_as(call, 'w'), &object->life->size_wrappers, NULL);
  set_output(call, 'P', SCALAR_U64, pitch);
  return object;
}

static void allocate_by_cuda(Call *call) {
  Thread *thread = call->thread;
  const Argument *output = argument_as(call, 'o');
  if (thread->lane || !output) {
    call_unknown_library(call);
    return;
  }
  Value place = value_as(call, 'o');
  Object *object = lay_out(call);
  const CodeType *pointer = &call->body->types.items[output->type];
  uint32_t wrappers;
  Draft draft;
  object->type = pointer->scalar == SCALAR_POINTER && pointer->element ? element_of(pointer) : NULL;
  object->life->holder = argument_site(thread, output, &wrappers, NULL);
  if (object->storage != STORAGE_DEVICE)
    object->rest = unknown_contents(thread, false);
  if (begin_call_event(&draft, call, EVENT_ALLOCATE)) {
    draft.event->first = pointer_argument(&draft, call, 'o', place);
    draft.event->second = describe_pointer(&draft, address_in(object, 0));
    amount_argument(&draft, call, AMOUNT_COUNT, argument_as(call, 'w') ? 'w' : 'n');
    finish_event(&draft);
  }
  /* Where two entries allocate one member, callers may run them in either order. */
  const Object *former = place.object && !is_on_device(place.object->storage)
                             ? read_cell(thread, place, SCALAR_I64).object
                             : NULL;
  if (former && former->life && former->serial <= thread->machine->earlier_objects)
    object->life->is_rivalled = true;
  bool is_nowhere = !place.object && (!place.term || place.marks & MARK_UNSET);
  thread->machine->has_failed_allocation |=
      is_nowhere || (place.object && is_on_device(place.object->storage));
  if (!is_nowhere)
    store_scalar(thread, place, SCALAR_POINTER, address_in(object, 0));
}

void release_as(Call *call, Value pointer, Storage expected) {
  Thread *thread = call->thread;
  Object *object = pointer.object;
  bool is_host_affair = is_pageable(expected) &&
                        (!object || is_foreign(object) ||
                         (is_pageable(object->storage) && !(object->life && object->life->is_used_by_cuda)));
  Draft draft;
  if (thread->lane)
    return;
  if (!is_host_affair && begin_call_event(&draft, call, EVENT_RELEASE)) {
    draft.event->first = pointer_argument(&draft, call, 'p', pointer);
    draft.event->held = describe_pointer(&draft, pointer_held_at(call, 'p', pointer));
    add_amount(&draft, AMOUNT_VALUE, known(expected));
    finish_event(&draft);
  }
  if (argument_as(call, 's'))
    start_work(thread, stream_for(thread, value_as(call, 's')));
  else if (!is_pageable(expected))
    wait_for_stream(thread, NULL);
  bool fits = object && (is_pageable(expected)
                             ? is_pageable(object->storage)
                             : object->storage == expected ||
                                   (expected == STORAGE_DEVICE && object->storage == STORAGE_MANAGED));
  /* A buffer that came from elsewhere ends too. */
  if (object && is_foreign(object) && !is_pageable(expected) && !pointer.term && !pointer.number) {
    fits = true;
    life_of(thread->machine, object);
    PUSH(&thread->machine->host.arena, thread->machine->released, object);
  }
  if (fits && !pointer.term && !pointer.number)
    end_life(call, object);
}

static void release(Call *call) {
  release_as(call, value_as(call, 'p'), (Storage)call->row->variant);
}

static void register_target(Thread *thread, Object *object, void *unused) {
  Life *life = life_of(thread->machine, object);
  life->is_registered = life->is_used_by_cuda = object->is_kept = true;
}

static void register_memory(Call *call) {
  each_target(call->thread, value_as(call, 'p'), register_target, NULL);
}

static void map_memory(Call *call) {
  register_memory(call);
  set_output(call, 'o', SCALAR_POINTER, value_as(call, 'p'));
}

static void wait_for_all(Call *call) {
  wait_for_stream(call->thread, NULL);
}

const LibraryRow host_allocation_rows[] = {
    {"std:: ", "malloc _mm_malloc _aligned_malloc valloc", allocate_on_host, "n", STORAGE_MALLOC},
    {"std:: ", "calloc", allocate_on_host, "nc", STORAGE_MALLOC},
    {"std:: ", "aligned_alloc memalign", allocate_on_host, ".n", STORAGE_MALLOC},
    {"", "posix_memalign", allocate_on_host, "o.n", STORAGE_MALLOC},
    {"std:: ", "realloc", reallocate, "pn", STORAGE_MALLOC},
    {"", "(new)", allocate_on_host, "n", STORAGE_NEW},
    {"", "(new[])", allocate_on_host, "n", STORAGE_NEW_ARRAY},
    {"std:: ", "free", release, "p", STORAGE_MALLOC},
    {"", "(delete)", release, "p", STORAGE_NEW},
    {"", "(delete[])", release, "p", STORAGE_NEW_ARRAY},
    {0},
};

const LibraryRow cuda_allocation_rows[] = {
    {"", "cudaMalloc cuMemAlloc cudaMallocAsync cuMemAllocAsync cudaMallocFromPoolAsync", allocate_by_cuda,
     "on", STORAGE_DEVICE},
    {"", "cudaMallocManaged cuMemAllocManaged", allocate_by_cuda, "on", STORAGE_MANAGED},
    {"", "cudaMallocHost cudaHostAlloc cuMemAllocHost cuMemHostAlloc", allocate_by_cuda, "on",
     STORAGE_PINNED},
    {"", "cudaMallocPitch cuMemAllocPitch", allocate_by_cuda, "oPwc", STORAGE_DEVICE},
    {"", "cudaFree cuMemFree", release, "p", STORAGE_DEVICE},
    {"", "cudaFreeAsync cuMemFreeAsync", release, "ps", STORAGE_DEVICE},
    {"", "cudaFreeHost cuMemFreeHost", release, "p", STORAGE_PINNED},
    {"", "cudaHostRegister cuMemHostRegister", register_memory, "p", 0},
    {"", "cudaHostGetDevicePointer cuMemHostGetDevicePointer", map_memory, "op", 0},
    {"", "cudaHostUnregister cuMemHostUnregister", wait_for_all, "", 0},
    {0},
};
