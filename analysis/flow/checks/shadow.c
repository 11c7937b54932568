#include "analysis/flow/checks/shadow.h"
#include "analysis/flow/checks/footprints.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/checks/patterns.h"
#include "analysis/flow/checks/races.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/record.h"

enum { WORD = 4, MOST_WORDS = 16 };

typedef struct {
  Value value;
  Term stored;        /* what the last store gave, whether or not its condition held */
  const Block *block; /* that stored it */
  Touch *touches;
  uint32_t epoch;
  uint16_t writer;
  uint8_t start, size; /* of the value, in this word; a size of 0 if it is a part of another */
  uint8_t written;     /* a bit for each byte */
  bool is_read;        /* since it was written */
  /* Two dynamic shared arrays have one address. */
  const Object *name, *displaced;
  Spot spot;
} Word;

/* All dynamic shared arrays are one memory. */
static Object *memory_of(Object *object) {
  return object->storage == STORAGE_DYNAMIC_SHARED && object->twin ? object->twin : object;
}

static Hash word_key(const Object *memory, Value address, int64_t offset) {
  return mix(memory->serial + address.term, (uint64_t)(offset >> 2));
}

static Map *words_of(Lane *lane, const Object *memory) {
  return is_shared_memory(memory->storage) ? &lane->block->shared_cells : &lane->launch->global_cells;
}

static Word *word_at(Lane *lane, Value address, int64_t offset) {
  const Object *memory = memory_of(address.object);
  Word *word = map_get(words_of(lane, memory), word_key(memory, address, offset));
  if (!word)
    map_put(&lane->thread.realm->arena, words_of(lane, memory), word_key(memory, address, offset),
            word = NEW(&lane->thread.realm->arena, Word));
  return word;
}

static uint8_t bytes_in_word(const MemoryAccess *access, int64_t offset) {
  int64_t start = offset & 3, left = access->address.number + access->size - offset;
  return (uint8_t)(((1 << (left < WORD - start ? left : WORD - start)) - 1) << start);
}

static uint32_t origin_of_word(Value address) {
  return make_origin(ORIGIN_CELL, word_key(memory_of(address.object), address, address.number) >> 8);
}

static bool is_followed(const Lane *lane, const Object *memory) {
  return lane->kind == RUNS_IN_BLOCK || (lane->kind == RUNS_ALONE && !is_shared_memory(memory->storage));
}

static void note_touch(Lane *lane, const MemoryAccess *access, Word *word, int64_t offset, Value value) {
  Thread *thread = &lane->thread;
  Usage *usage = memory_of(access->address.object)->usage;
  if (thread->blind || thread->is_lost || lane->launch->is_probing || usage->is_escaped ||
      lane->launch->has_fences ||
      (lane->launch->has_global_fences &&
       (!is_shared_memory(usage->object->storage) || access->manner == AS_VOLATILE)) ||
      access->address.marks & MARK_REWRITTEN || wraps_by_trial(lane, access->address))
    return;
  Touch touch = {
      .spot = spot_of(thread),
      .guard = thread->guard,
      .block = lane->block,
      .name = access->address.object,
      .value = access->kind == READS && word->block == lane->block ? word->stored : identity_of(value),
      .phase = thread->phase,
      .grid_phase = lane->grid_phase,
      .thread = (uint16_t)lane->number,
      .bytes = bytes_in_word(access, offset),
      .kind = (uint8_t)access->kind,
      .is_alone = lane->kind == RUNS_ALONE,
      .is_volatile = access->manner == AS_VOLATILE,
      .is_swap = access->manner == BY_SWAPPING,
      .has_loaded_index = access->address.term && access->address.marks & MARK_LOADED,
      .is_in_sweep = !access->address.term && access->address.marks & MARK_LANE && access->manner != BY_DATA,
      .is_anywhere = access->manner == BY_DATA,
      .reads_blocks_write = access->kind == READS && word->block == lane->block,
      .reads_own_write = word->block == lane->block && word->writer == lane->number};
  Value address = access->address;
  address.object = memory_of(address.object);
  check_for_races(lane, &word->touches, &touch, address, origin_of_word(access->address));
}

void go_on_after_barrier(Lane *lane, Spot spot) {
  Thread *thread = &lane->thread;
  Block *block = lane->block;
  Spot barrier = block->suspect.spot;
  bool has_left = block->suspect.guard ? !extends(thread->guard, block->suspect.guard)
                                       : thread->loops.count < block->suspect.loops;
  Draft draft;
  if (!barrier.context || lane->number != block->suspect.skipper || !has_left)
    return;
  block->suspect.spot.context = NULL;
  block->is_unsure = lane->launch->has_diverged = true;
  if (!begin_event_at(&draft, thread, barrier, EVENT_DIVERGENCE, 0))
    return;
  draft.event->other = trace_of(thread->machine, spot);
  draft.event->actor =
      actor_of_touch(lane->launch, &(Touch){.block = block, .thread = (uint16_t)block->suspect.thread});
  draft.event->rival = actor_of(thread, false);
  draft.event->is_in_loop = !block->suspect.guard;
  finish_event(&draft);
}

static void note_beyond(Lane *lane, Value address, const Usage *usage) {
  Launch *launch = lane->launch;
  bool is_covered = false;
  for (int kind = 0; kind < ACCESS_KINDS; kind++)
    is_covered |= footprint_holds(&usage->footprints[kind], address.number);
  if (address.marks & MARK_BLOCK && !launch->beyond.offset && !launch->beyond.object) {
    launch->beyond.object =
        is_covered || lane->thread.guard != lane->thread.base_guard ? NULL : address.object;
    launch->beyond.offset = address.number;
  }
}

static Usage *note_use(Lane *lane, const MemoryAccess *access) {
  Thread *thread = &lane->thread;
  Value address = access->address;
  Usage *usage = usage_of(lane->launch, memory_of(address.object));
  bool is_shared = is_shared_memory(address.object->storage);
  if (lane->kind == STANDS_FOR_ALL || thread->blind)
    return usage;
  if (is_shared) {
    lane->last_shared = spot_of(thread);
    go_on_after_barrier(lane, spot_of(thread));
  } else if (!address.term && lane->kind == LIES_BEYOND) {
    note_beyond(lane, address, usage);
  } else if (!address.term && thread->guard == thread->base_guard && !thread->is_lost &&
             access->manner != AS_VOLATILE) {
    footprint_add(&thread->realm->arena, &usage->footprints[access->kind], spot_of(thread), address.number,
                  address.number + access->size);
  }
  if (lane->block->keeps_patterns && access->kind != UPDATES_ATOMICALLY)
    note_pattern(lane, address, access->size);
  return usage;
}

static Value as_read(Value value, Value address, Marks marks) {
  /* Whichever thread stored it, all that read one word get one value. */
  value.marks =
      (value.marks & ~(Marks)(MARKS_VARYING | MARK_UNSET)) | (address.marks & MARKS_VARYING) | marks;
  return value;
}

static Value as_given(Lane *lane, Value address, Scalar scalar) {
  Value value = read_cell(&lane->thread, address, scalar);
  value = address.object->cells.count ? in_trial(lane->launch, value)
                                      : evaluate(terms_of(&lane->thread), lane->launch->trial, value);
  if (value.object && is_pageable(value.object->storage) && address.object->life)
    life_of(lane->thread.machine, value.object)->sent = address.object->life->filled;
  return as_read(value, address, value.term || address.marks & MARKS_VARYING ? MARK_LOADED : 0);
}

static bool is_blank(const Lane *lane, const Object *memory, const Usage *usage, const Word *word,
                     uint8_t bytes) {
  const Launch *launch = lane->launch;
  if (usage->is_escaped || launch->has_unknown_code)
    return false;
  if (is_shared_memory(memory->storage))
    return lane->kind == RUNS_IN_BLOCK &&
           (!usage->may_write || (!usage->has_real_value && !lane->block->is_unsure) ||
            (word && !(word->written & bytes) && !usage->is_loosely_written && launch->is_block_known &&
             !lane->block->is_unsure && !launch->has_fences));
  /* Another thread, or another block, may write it first. */
  bool may_be_written =
      usage->may_write && (launch->has_fences || launch->has_global_fences ||
                           (launch->cooperates && (lane->kind != RUNS_IN_BLOCK || lane->grid_phase)));
  return memory->storage == STORAGE_DEVICE && !memory->is_written && !usage->is_written && !may_be_written &&
         !launch->is_captured && lane->kind != STANDS_FOR_ALL;
}

static void report_alias(Lane *lane, const MemoryAccess *access, const Word *word) {
  Draft draft;
  if (!begin_event(&draft, &lane->thread, EVENT_ALIAS, 0))
    return;
  draft.event->first = describe_pointer(&draft, access->address);
  draft.event->second = describe_pointer(&draft, address_in((Object *)word->name, access->address.number));
  draft.event->other = trace_of(lane->thread.machine, word->spot);
  finish_event(&draft);
}

static bool holds_value(const Lane *lane, const Word *word, const MemoryAccess *access, const Usage *usage) {
  return word && word->block == lane->block && word->epoch == usage->epoch && word->size == access->size &&
         word->start == (access->address.number & 3);
}

Value shadow_load(Lane *lane, const MemoryAccess *access, Scalar scalar) {
  Thread *thread = &lane->thread;
  Value address = access->address;
  Object *memory = memory_of(address.object);
  Usage *usage = note_use(lane, access);
  bool is_shared = is_shared_memory(memory->storage);
  Word *word = usage->may_write && is_followed(lane, memory) ? word_at(lane, address, address.number) : NULL;
  Value value;
  if (holds_value(lane, word, access, usage)) {
    value = as_read(usage->is_raced && !word->value.term ? opaque(identity_of(word->value), 0)
                                                         : reinterpret(settled(thread, word->value), scalar),
                    address, MARK_REWRITTEN | MARK_LOADED | MARK_BLOCK);
  } else if (!is_shared && ((!usage->may_write && lane->kind != STANDS_FOR_ALL) ||
                            (scalar == SCALAR_POINTER && !usage->may_store_pointers) ||
                            (memory->global && memory->global->space == SPACE_CONSTANT))) {
    value = as_given(lane, address, scalar);
  } else {
    Term place = mix(mix(memory->serial + address.term, (uint64_t)address.number),
                     mix(usage->epoch, is_shared ? lane->block->serial : 0));
    value = opaque(word && word->written ? mix(place, identity_of(word->value)) : place,
                   scalar_is_float(scalar) ? MARK_FLOAT
                   : scalar == SCALAR_BOOL ? MARK_BOOLEAN
                                           : 0);
    value = as_read(value, address,
                    MARK_LOADED | (usage->may_write ? MARK_REWRITTEN : 0) | (is_shared ? MARK_BLOCK : 0));
    value = scalar == SCALAR_POINTER ? as_pointer(thread, value) : value;
  }
  if (!value.object && !(value.marks & MARK_UNWRITTEN) &&
      is_blank(lane, memory, usage, address.term ? NULL : word, bytes_in_word(access, address.number)))
    value = unwritten_value(thread, address, value, access->kind == UPDATES_ATOMICALLY);
  if (value.marks & MARK_UNWRITTEN && is_shared && usage->garbage && !usage->has_real_value)
    value.origin = usage->garbage;
  if (!word)
    return value;
  if (word->displaced == address.object && !thread->blind)
    report_alias(lane, access, word);
  word->is_read = true;
  for (int64_t offset = address.number; offset < address.number + access->size && access->kind == READS;
       offset = (offset | 3) + 1)
    note_touch(lane, access, offset == address.number ? word : word_at(lane, address, offset), offset, value);
  value.origin = value.marks & MARKS_OF_GARBAGE ? value.origin : origin_of_word(address);
  return value;
}

static void note_pointer_target(Thread *thread, Object *object, void *usage) {
  ((Usage *)usage)->may_store_pointers = true;
  object->is_kept = true;
  /* Whoever reads it back gets a pointer that is not known. */
  if (thread->lane->kind == STANDS_FOR_ALL)
    escape(thread, address_in(object, 0), false);
}

static void put_word(Lane *lane, const MemoryAccess *access, Word *word, int64_t offset, Value value) {
  Thread *thread = &lane->thread;
  const Usage *usage = memory_of(access->address.object)->usage;
  const Object *name = access->address.object;
  bool is_first = offset == access->address.number;
  word->stored = identity_of(value);
  if (is_first && thread->guard != thread->base_guard && word->written)
    value = holds_value(lane, word, access, usage)
                ? choose(terms_of(thread), guard_since(terms_of(thread), thread->guard, thread->base_guard),
                         value, word->value)
                : unknown_value(thread, SCALAR_I64, false);
  if (word->name != name && word->written)
    word->displaced = word->is_read || word->displaced == name ? NULL : word->name;
  word->value = thread->blind ? unknown_value(thread, SCALAR_I64, false) : value;
  word->block = lane->block;
  word->epoch = usage->epoch;
  word->writer = (uint16_t)lane->number;
  word->start = (uint8_t)(offset & 3);
  word->size = is_first && !thread->blind && access->size < UINT8_MAX ? (uint8_t)access->size : 0;
  word->written |= bytes_in_word(access, offset);
  word->is_read = false;
  word->name = name;
  word->spot = spot_of(thread);
}

/* Whichever bin of a histogram the data picks, a sweep over the bins meets it. So the first stands for it. */
static void note_any_bin(Lane *lane, const MemoryAccess *access, Value value) {
  MemoryAccess first = *access;
  first.address.term = 0;
  first.manner = BY_DATA;
  if (first.address.number >= 0)
    note_touch(lane, &first, word_at(lane, first.address, first.address.number), first.address.number, value);
}

void shadow_store(Lane *lane, const MemoryAccess *access, Value value) {
  Value address = access->address;
  Object *memory = memory_of(address.object);
  Usage *usage = note_use(lane, access);
  if (lane->kind == LIES_BEYOND)
    return;
  if (!is_shared_memory(memory->storage)) {
    use_value(&lane->thread, value, memory);
    for (const Guard *test = lane->thread.guard; test != lane->thread.base_guard && test; test = test->outer)
      use_value(&lane->thread, test->test, NULL);
  }
  each_target(&lane->thread, value, note_pointer_target, usage);
  usage->may_write = usage->is_written = true;
  if (value.marks & MARK_UNWRITTEN)
    usage->garbage = usage->garbage ? usage->garbage : value.origin;
  else if (access->kind != UPDATES_ATOMICALLY || !usage->garbage)
    usage->has_real_value = true;
  if (address.term || access->size > (int64_t)MOST_WORDS * WORD) {
    usage->is_loosely_written = true;
    usage->epoch++;
  }
  if (address.term && address.marks & MARK_LOADED && access->kind == UPDATES_ATOMICALLY &&
      is_shared_memory(memory->storage) && is_followed(lane, memory))
    note_any_bin(lane, access, value);
  if (!is_followed(lane, memory) || (address.term && lane->thread.blind) ||
      access->size > (int64_t)MOST_WORDS * WORD)
    return;
  for (int64_t offset = address.number; offset < address.number + access->size; offset = (offset | 3) + 1) {
    Word *word = word_at(lane, address, offset);
    note_touch(lane, access, word, offset, value);
    put_word(lane, access, word, offset, value);
  }
}

int64_t stored_size_at(Lane *lane, Value address) {
  Object *memory = memory_of(address.object);
  const Word *word = map_get(words_of(lane, memory), word_key(memory, address, address.number));
  Cell cell = address.term ? (Cell){.kind = CELL_UNKNOWN} : cell_at(memory, address.number);
  if (word && word->written)
    return word->start == (address.number & 3) ? word->size : 0;
  return cell.kind == CELL_SCALAR && cell.offset == address.number ? cell.size : 0;
}
