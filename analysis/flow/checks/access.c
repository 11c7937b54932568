#include "analysis/flow/checks/access.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/checks/order.h"
#include "analysis/flow/checks/patterns.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/record.h"

enum { LARGEST_COPY_BY_PIECES = 256, DEEPEST_CHOICE = 4 };

static void report_access(Thread *thread, const MemoryAccess *access, uint32_t faults) {
  const Object *object = access->address.object;
  Draft draft;
  /* An index that is too large in one trial and negative in another may be right in between. */
  bool is_before_start = faults & FAULT_OUTSIDE && access->address.number < 0;
  if (!begin_event(&draft, thread, EVENT_ACCESS,
                   mix(faults * 2 + is_before_start,
                       object && object->storage != STORAGE_PRIVATE ? object->serial : 0)))
    return;
  Event *event = draft.event;
  event->first = describe_pointer(&draft, access->address);
  event->faults = faults;
  event->actor.writes = access->kind != READS;
  add_amount(&draft, AMOUNT_COUNT, known(access->size));
  if (thread->lane && is_same_value(thread->lane->looked_up, access->address))
    event->other = trace_of(thread->machine, thread->lane->lookup);
  if (faults & FAULT_MISALIGNED) {
    add_amount(&draft, AMOUNT_LIMIT, known(access->alignment));
    add_amount(&draft, AMOUNT_OFFSET, known(access->address.number));
    event->other = trace_of(thread->machine, object->widened);
  }
  if (faults & FAULT_WRONG_DEVICE)
    add_amount(&draft, AMOUNT_INDEX, known(thread->lane->launch->device));
  const Cause *cause = faults & FAULT_WRAPPED ? cause_of(thread->machine, access->address) : NULL;
  if (cause)
    add_amount(&draft, AMOUNT_VALUE, known(cause->number));
  if (object && object->life && faults & FAULT_WRONG_DEVICE)
    event->other =
        trace_of(thread->machine, object->storage == STORAGE_SYMBOL ? object->life->filled : object->born);
  finish_event(&draft);
  /* A launch makes its own arrays, whatever the host has forgotten. */
  if (object && (object->storage == STORAGE_PRIVATE || is_shared_memory(object->storage)))
    event->doubts &= ~(uint32_t)DOUBT_FORGOTTEN;
}

void check_index(Thread *thread, Value array, Value index, int64_t bound) {
  const Object *object = array.object;
  bool is_symbol = object && (object->storage == STORAGE_SYMBOL || object->storage == STORAGE_STAND_IN ||
                              (object->storage == STORAGE_MANAGED && object->global));
  Draft draft;
  if (!is_symbol || index.marks & (MARKS_VARYING | MARK_LOADED) ||
      (thread->lane && thread->lane->kind != STANDS_FOR_ALL) ||
      !begin_event(&draft, thread, EVENT_ACCESS, FAULT_INDEX))
    return;
  draft.event->first = describe_pointer(&draft, array);
  draft.event->faults = FAULT_INDEX;
  add_amount(&draft, AMOUNT_INDEX, index);
  add_amount(&draft, AMOUNT_LIMIT, known(bound));
  finish_event(&draft)->doubts = doubts_of(thread, NULL, bound);
}

static bool is_gone(Thread *thread, const Object *object) {
  return object->life && object->life->is_freed &&
         implies(reasoner_of(thread), thread->guard, object->life->freed_under);
}

static bool lies_outside(const MemoryAccess *access, Value size) {
  int64_t offset = access->address.number;
  return !access->address.term && (offset < 0 || (is_known(size) && offset > size.number - access->size));
}

static uint32_t faults_on_host(Thread *thread, const MemoryAccess *access) {
  const Object *object = access->address.object;
  bool is_initializer = thread->frames.items[0].context->routine->routine->kind == ROUTINE_INITIALIZER &&
                        object->storage == STORAGE_SYMBOL;
  if (object->storage == STORAGE_STAND_IN || (is_on_device(object->storage) && !is_initializer))
    return FAULT_WRONG_SIDE;
  return object->life && object->life->is_used_by_cuda && is_gone(thread, object) ? FAULT_FREED : 0;
}

static bool is_misaligned(const MemoryAccess *access) {
  const Object *object = access->address.object;
  int64_t needed = access->alignment;
  if (needed <= 1 || object->alignment <= 0)
    return false;
  /* Arrays of numbers are often read by the vector, and compilers do align those of a thread or a block. */
  bool is_judged = object->storage == STORAGE_SYMBOL || object->storage == STORAGE_MANAGED ||
                   describe_type(object->type).size == 1;
  if (object->alignment < needed)
    return is_judged;
  return (!access->address.term || access->address.marks & MARK_SKEWED) &&
         access->address.number % needed != 0;
}

static bool ignores_pitch(const Lane *lane, Value address) {
  const Life *life = address.object->life;
  if (is_number(life->pitch, 0) || address.term || address.marks & MARK_PITCH || lane->launch->spans_pitch)
    return false;
  Value width = in_trial(lane->launch, life->width), pitch = in_trial(lane->launch, life->pitch);
  return is_known(width) && is_known(pitch) && width.number < pitch.number &&
         address.number % pitch.number >= width.number;
}

static bool is_on_other_device(const Lane *lane, const MemoryAccess *access) {
  const Object *object = access->address.object;
  int device = lane->launch->device;
  if (device < 0)
    return false;
  if (object->storage == STORAGE_SYMBOL)
    return access->kind == READS && object->life->uploaded_on && !(object->life->uploaded_on >> device & 1);
  return object->storage == STORAGE_DEVICE && object->life->device >= 0 && object->life->device != device &&
         !lane->launch->has_peers;
}

static uint32_t faults_of_symbol(const MemoryAccess *access) {
  const Object *object = access->address.object;
  if (!object->global || object->global->space != SPACE_CONSTANT)
    return 0;
  return access->kind != READS ? FAULT_READ_ONLY : access->address.marks & MARK_LANE ? FAULT_SERIALISED : 0;
}

/* A tried shape says nothing of a buffer whose size shares no source with it, and an empty buffer is a
 * placeholder for another. */
static bool strays_by_trial(const Lane *lane, const Usage *usage) {
  const Launch *launch = lane->launch;
  const uint32_t *block = lane->block->index;
  if (!usage || !launch->trial->count || is_shared_memory(usage->object->storage))
    return false;
  /* What a loop's skipped turns came to is bound by more than a trial knows. */
  if (usage->object->size.marks & MARK_FORGOTTEN)
    return true;
  uint64_t atoms = atoms_in(&launch->machine->host.terms, usage->object->size),
           common = launch->shape_atoms & atoms;
  /* Where only a tiny size passed the tests, they were most often misread. */
  for (uint32_t i = 0; i < launch->trial->count && !launch->trial->is_small; i++)
    if (launch->trial->numbers[i] <= 1 && !(atom_bits(launch->trial->atoms[i]) & ~atoms))
      return true;
  bool is_related = !launch->shape_atoms || !(lane->number | block[0] | block[1] | block[2]);
  for (uint32_t i = 0; i < launch->trial->count; i++)
    is_related |= !(atom_bits(launch->trial->atoms[i]) & ~common);
  return !is_related || is_number(usage->size, 0);
}

static uint32_t faults_in_kernel(Lane *lane, const MemoryAccess *access) {
  Object *object = access->address.object;
  Launch *launch = lane->launch;
  Usage *usage = object->storage == STORAGE_PRIVATE ? NULL : usage_of(launch, object);
  bool is_outside = lies_outside(access, usage ? usage->size : object->size) && !is_foreign(object);
  uint32_t faults = is_misaligned(access) ? FAULT_MISALIGNED : 0;
  if (lane->kind == STANDS_FOR_ALL)
    return faults | faults_of_symbol(access) |
           (is_outside && object->storage == STORAGE_SYMBOL ? FAULT_OUTSIDE : 0);
  if ((usage && is_pageable(object->storage) && !usage->is_named &&
       !(object->life && object->life->is_registered)) ||
      object->storage == STORAGE_STAND_IN)
    return FAULT_WRONG_SIDE;
  if (!launch->is_captured && is_gone(&lane->thread, object))
    return FAULT_FREED;
  faults |= is_outside && !strays_by_trial(lane, usage) && !wraps_by_trial(lane, access->address)
                ? FAULT_OUTSIDE
                : 0;
  if (is_outside && usage && access->address.number + access->size > usage->reach)
    usage->reach = access->address.number + access->size;
  faults |= access->address.marks & MARK_WRAPPED && !launch->trial->count ? FAULT_WRAPPED : 0;
  if (object->life)
    faults |= (ignores_pitch(lane, access->address) ? FAULT_UNPITCHED : 0) |
              (is_on_other_device(lane, access) ? FAULT_WRONG_DEVICE : 0);
  launch->has_strayed |= is_outside && (object->storage == STORAGE_PRIVATE ||
                                        is_shared_memory(object->storage) || lane->kind == LIES_BEYOND);
  return faults;
}

/* Whether it goes ahead. */
static bool check_access(Thread *thread, const MemoryAccess *access) {
  Object *object = access->address.object;
  bool stands_for_all = thread->lane && thread->lane->kind == STANDS_FOR_ALL;
  use_value(thread, access->address, NULL);
  if (!object) {
    if ((access->address.marks & MARK_UNSET || !access->address.term) && thread->lane && !stands_for_all &&
        !thread->lane->launch->is_placeholder)
      report_access(thread, access, FAULT_NOWHERE);
    return false;
  }
  if (object->storage >= STORAGE_STREAM)
    return false;
  uint32_t faults = thread->lane ? faults_in_kernel(thread->lane, access) : faults_on_host(thread, access);
  if (faults)
    report_access(thread, access, faults);
  if (faults & (FAULT_WRONG_SIDE | FAULT_FREED | FAULT_OUTSIDE)) {
    /* What was meant to be written counts as written, so that one fault gives one finding. */
    object->is_written |= access->kind != READS && !thread->lane;
    return false;
  }
  if (!thread->lane)
    host_touches(thread, access->address, known(access->size), access->kind);
  return is_foreign(object) || !lies_outside(access, object->size) || thread->lane;
}

static bool is_plain(const Thread *thread, const MemoryAccess *access) {
  const Object *object = access->address.object;
  return object && !access->address.term && (uint64_t)access->address.number < (uint64_t)object->plain_size &&
         access->address.number + access->size <= object->plain_size &&
         (object->storage == STORAGE_PRIVATE
              ? access->alignment <= object->alignment && !(access->address.number & (access->alignment - 1))
              : !thread->lane);
}

static bool is_shared_by_threads(const Thread *thread, const Object *object) {
  return thread->lane && object->storage != STORAGE_PRIVATE;
}

/* An access through a choice of pointers is one through each, under its condition. */
static bool split(Thread *thread, Value address, Value *condition, Value arms[2], int depth) {
  return !address.object && depth < DEEPEST_CHOICE &&
         choice_arms(terms_of(thread), address, condition, &arms[0], &arms[1]);
}

/* Threads that stray to one place read one value. */
static Value stray_value(Thread *thread, Value address, Scalar scalar) {
  if (!thread->lane || !address.object)
    return unknown_value(thread, scalar, false);
  Value value = opaque(identity_of(address), (address.marks & MARKS_VARYING) | MARK_LOADED |
                                                 (scalar_is_float(scalar) ? MARK_FLOAT : 0));
  return scalar == SCALAR_POINTER ? as_pointer(thread, value) : value;
}

static Value load_within(Thread *thread, MemoryAccess access, Scalar scalar, int depth) {
  Value condition, arms[2];
  access.address = settled(thread, access.address);
  if (split(thread, access.address, &condition, arms, depth)) {
    const Guard *guard = thread->guard;
    thread->chosen_arms++;
    for (int i = 0; i < 2; i++) {
      thread->guard = guard_with(terms_of(thread), guard, i ? negated(condition) : condition);
      access.address = arms[i];
      arms[i] = is_known(arms[i]) ? opaque(1, MARK_UNSET) : load_within(thread, access, scalar, depth + 1);
    }
    thread->chosen_arms--;
    thread->guard = guard;
    return choose(terms_of(thread), condition, arms[0], arms[1]);
  }
  access.address = as_pointer(thread, access.address);
  if (!check_access(thread, &access))
    return stray_value(thread, access.address, scalar);
  if (is_shared_by_threads(thread, access.address.object))
    return shadow_load(thread->lane, &access, scalar);
  return read_cell(thread, access.address, scalar);
}

Value load_from(Thread *thread, MemoryAccess access, Scalar scalar) {
  Value value = is_plain(thread, &access) ? read_cell(thread, access.address, scalar)
                                          : load_within(thread, access, scalar, 0);
  /* A host loop that reads what was downloaded is most often cut short, so there the read counts as the use.
   */
  if (!thread->lane && value.marks & MARKS_OF_GARBAGE) {
    use_value(thread, value, NULL);
    value.marks &= ~(Marks)MARKS_OF_GARBAGE;
  }
  return value;
}

static void store_within(Thread *thread, MemoryAccess access, Value value, int depth) {
  Value condition, arms[2];
  access.address = settled(thread, access.address);
  if (split(thread, access.address, &condition, arms, depth)) {
    const Guard *guard = thread->guard;
    thread->chosen_arms++;
    for (int i = 0; i < 2; i++) {
      thread->guard = guard_with(terms_of(thread), guard, i ? negated(condition) : condition);
      access.address = arms[i];
      if (!is_known(arms[i]))
        store_within(thread, access, value, depth + 1);
    }
    thread->chosen_arms--;
    thread->guard = guard;
    return;
  }
  access.address = as_pointer(thread, access.address);
  if (!check_access(thread, &access)) {
    escape(thread, access.address.object ? known(0) : access.address, false);
    escape(thread, value, true);
  } else if (is_shared_by_threads(thread, access.address.object)) {
    shadow_store(thread->lane, &access, value);
  } else {
    write_cell(thread, access.address, access.size, value);
  }
}

void store_to(Thread *thread, MemoryAccess access, Value value) {
  if (is_plain(thread, &access))
    write_cell(thread, access.address, access.size, value);
  else
    store_within(thread, access, value, 0);
}

Value load_scalar(Thread *thread, Value address, Scalar scalar) {
  return load_from(thread, (MemoryAccess){address, scalar_size(scalar), 1, READS, PLAINLY}, scalar);
}

void store_scalar(Thread *thread, Value address, Scalar scalar, Value value) {
  store_to(thread, (MemoryAccess){address, scalar_size(scalar), 1, WRITES, PLAINLY}, value);
}

/* What a thread copies to or from memory that others see goes scalar by scalar. */
static void copy_by_pieces(Lane *lane, MemoryAccess to, MemoryAccess from, bool can_write) {
  Thread *thread = &lane->thread;
  bool is_source_shared = from.address.object->storage != STORAGE_PRIVATE;
  bool was_keeping = lane->block->keeps_patterns;
  int64_t size = from.size;
  note_pattern(lane, from.address, size);
  if (can_write)
    note_pattern(lane, to.address, size);
  lane->block->keeps_patterns = false;
  for (int64_t done = 0, piece; done < size; done += piece) {
    Value source = plus(from.address, done), destination = plus(to.address, done);
    Cell cell = is_source_shared || source.term ? (Cell){.kind = CELL_UNKNOWN}
                                                : cell_at(source.object, source.number);
    piece = is_source_shared                                           ? stored_size_at(lane, source)
            : cell.kind == CELL_SCALAR && cell.offset == source.number ? cell.size
                                                                       : 0;
    piece = piece && piece <= size - done ? piece : size - done >= 4 ? 4 : 1;
    Scalar scalar = piece == 8   ? SCALAR_I64
                    : piece == 4 ? SCALAR_I32
                    : piece == 2 ? SCALAR_I16
                    : piece == 1 ? SCALAR_I8
                                 : SCALAR_WIDE;

    Value value = is_source_shared
                      ? shadow_load(lane, &(MemoryAccess){source, piece, 1, READS, PLAINLY}, scalar)
                  : cell.kind == CELL_SCALAR && cell.size == piece ? cell.value
                                                                   : read_cell(thread, source, scalar);
    value.marks &= ~(Marks)MARK_UNSET;
    if (can_write && to.address.object->storage == STORAGE_PRIVATE)
      write_cell(thread, destination, piece, value);
    else if (can_write)
      shadow_store(lane, &(MemoryAccess){destination, piece, 1, WRITES, PLAINLY}, value);
  }
  lane->block->keeps_patterns = was_keeping;
}

static bool is_as_given(Lane *lane, const Object *object) {
  const Usage *usage = object->usage;
  return object->storage == STORAGE_PRIVATE || (!is_shared_memory(object->storage) && object->cells.count &&
                                                usage && !usage->may_write && !lane->launch->trial->count);
}

void copy_between(Thread *thread, Value destination, Value source, int64_t size, int64_t alignment) {
  MemoryAccess to = {as_pointer(thread, settled(thread, destination)), size, alignment, WRITES, PLAINLY};
  MemoryAccess from = {as_pointer(thread, settled(thread, source)), size, alignment, READS, PLAINLY};
  bool can_read = is_plain(thread, &from) || check_access(thread, &from),
       can_write = is_plain(thread, &to) || check_access(thread, &to);
  Lane *lane = thread->lane;
  if (!to.address.object)
    escape(thread, to.address, false);
  if (can_read && can_write &&
      (!lane || (to.address.object->storage == STORAGE_PRIVATE && is_as_given(lane, from.address.object)))) {
    copy_bytes(thread, to.address, from.address, known(size));
  } else if (can_read && lane && size <= LARGEST_COPY_BY_PIECES) {
    copy_by_pieces(lane, to, from, can_write);
  } else {
    escape_held(thread, from.address, known(size));
    if (can_write && is_shared_by_threads(thread, to.address.object))
      shadow_store(lane, &to, unknown_value(thread, SCALAR_WIDE, false));
    else if (can_write)
      forget_bytes(thread, to.address, known(size), false);
  }
}

bool touch_on_host(Thread *thread, Value address, Value size, AccessKind kind) {
  address = settled(thread, address);
  if (!address.object || is_number(size, 0))
    return true;
  uint32_t faults = faults_on_host(thread, &(MemoryAccess){.address = address});
  if (faults)
    report_access(thread, &(MemoryAccess){address, is_known(size) ? size.number : 1, 1, kind, PLAINLY},
                  faults);
  else
    host_touches(thread, address, size, kind);
  if (kind == READS && !address.term)
    use_value(thread, cell_at(address.object, address.number).value, NULL);
  return !faults;
}
