#include "analysis/flow/machine/memory.h"

/* Beyond that, what an object holds is data. */
enum { MOST_CELLS = 2048, MOST_COPIED_CELLS = 512, DEEPEST_CHOICE = 8, MOST_ALTERNATIVES = 3 };

/* An input's run of bytes says so in the origin of its seed. */
enum { FROM_OUTSIDE = 1 };

static Arena *arena_for(Thread *thread, const Object *object) {
  return object->storage == STORAGE_PRIVATE ? &thread->realm->arena : &thread->machine->host.arena;
}

static bool is_in_reach(Value address) {
  return !address.term && address.number > -ENDLESS / 2 && address.number < ENDLESS / 2;
}

static void visit_targets(Thread *thread, Value pointer, VisitObject *visit, void *data, int depth) {
  Value condition, a, b;
  if (pointer.object) {
    visit(thread, pointer.object, data);
  } else if (depth < DEEPEST_CHOICE && pointer_depth(terms_of(thread), pointer) &&
             choice_arms(terms_of(thread), pointer, &condition, &a, &b)) {
    visit_targets(thread, a, visit, data, depth + 1);
    visit_targets(thread, b, visit, data, depth + 1);
  }
}

void each_target(Thread *thread, Value pointer, VisitObject *visit, void *data) {
  visit_targets(thread, pointer, visit, data, 0);
}

void each_held_target(Thread *thread, Value address, Value size, VisitObject *visit, void *data) {
  Object *object = address.object;
  bool is_placed = is_in_reach(address);
  int64_t end = is_placed && is_known(size) && size.number >= 0 && size.number < ENDLESS
                    ? address.number + size.number
                    : ENDLESS;
  for (uint32_t i = is_placed ? first_cell_after(object, address.number) : 0;
       i < object->cells.count && object->cells.items[i].offset < end; i++)
    if (object->cells.items[i].kind == CELL_SCALAR)
      each_target(thread, object->cells.items[i].value, visit, data);
}

Value in_trial(Launch *launch, Value value) {
  if (!value.term || !launch->trial->count)
    return value;
  Hash key = mix(identity_of(value), POINTER_KEY(launch->trial) + value.marks);
  Value *tried = map_get(&launch->tried, key);
  if (!tried) {
    map_put(&launch->realm.arena, &launch->tried, key, tried = NEW(&launch->realm.arena, Value));
    *tried = evaluate(&launch->machine->host.terms, launch->trial, value);
  }
  return *tried;
}

Usage *usage_of(Launch *launch, Object *object) {
  if (!object->usage) {
    object->usage = NEW(&launch->realm.arena, Usage);
    *object->usage = (Usage){.object = object,
                             .size = evaluate(&launch->machine->host.terms, launch->trial, object->size)};
    PUSH(&launch->realm.arena, launch->usages, object->usage);
  }
  return object->usage;
}

Cell unknown_contents(Thread *thread, bool is_input) {
  Value seed = opaque(mix(++terms_of(thread)->count, thread->lane ? 2 : 3),
                      thread->lane ? MARK_THREAD | MARK_BLOCK : 0);
  seed.origin = is_input ? FROM_OUTSIDE : 0;
  return (Cell){.kind = CELL_UNKNOWN, .value = seed};
}

static void escape_object(Thread *thread, Object *object, void *is_kept) {
  if (object->storage >= STORAGE_STREAM || object->storage == STORAGE_STRING)
    return;
  object->is_kept = true;
  if (thread->lane && object->storage != STORAGE_PRIVATE) {
    Usage *usage = usage_of(thread->lane->launch, object);
    bool is_new = !usage->is_escaped;
    usage->is_escaped = usage->may_write = usage->is_written = usage->is_loosely_written = true;
    usage->epoch++;
    if (is_new)
      each_held_target(thread, address_in(object, 0), known(ENDLESS), escape_object, is_kept);
    return;
  }
  if (object->twin)
    escape_object(thread, object->twin, is_kept);
  object->is_written = true;
  object->is_escaped |= is_kept != NULL;
  if (object->is_const)
    return;
  /* It is emptied first, which ends a circle of pointers. */
  __typeof__(object->cells) held = object->cells;
  object->cells = (__typeof__(held)){0};
  object->rest = unknown_contents(thread, false);
  /* Buffers may have been made to suit what it held, which it most likely still holds. */
  object->rest.value.marks |=
      !thread->lane && thread->machine->has_cuda_buffers && !is_on_device(object->storage) ? MARK_FORGOTTEN
                                                                                           : 0;
  thread->widenings += held.count && object->born_blind < thread->blind;
  EACH_REF (cell, held)
    if (cell->kind == CELL_SCALAR)
      each_target(thread, cell->value, escape_object, is_kept);
}

void escape(Thread *thread, Value pointer, bool is_kept) {
  each_target(thread, pointer, escape_object, is_kept ? thread : NULL);
}

void escape_held(Thread *thread, Value address, Value size) {
  if (address.object)
    each_held_target(thread, address, size, escape_object, NULL);
  else
    escape(thread, address, false);
}

void forget_exposed(Thread *thread) {
  Machine *machine = thread->machine;
  while (machine->exposed.count) {
    Object *object = machine->exposed.items[--machine->exposed.count];
    object->is_listed = false;
    escape_object(thread, object, thread);
  }
}

void forget_globals(Thread *thread, bool internal_too) {
  Machine *machine = thread->machine;
  machine->has_lost_externals = true;
  machine->has_lost_globals |= internal_too;
  EACH (object, machine->variables)
    if (internal_too || object->global->is_external)
      escape_object(thread, object, NULL);
}

void forget_symbols(Thread *thread) {
  Machine *machine = thread->machine;
  machine->has_lost_symbols = true;
  EACH (object, machine->variables)
    if (object->life) {
      escape_object(thread, object, NULL);
      object->life->uploaded_on = UINT32_MAX;
    }
}

static void expose(Thread *thread, Object *object) {
  if (object->is_escaped && !object->is_listed && !thread->lane) {
    object->is_listed = true;
    PUSH(&thread->machine->host.arena, thread->machine->exposed, object);
  }
}

Value reinterpret(Value value, Scalar scalar) {
  if (value.object || value.marks & (MARK_UNSET | MARK_CHOICE))
    return value;
  if (is_number(value, 0) || scalar_is_float(scalar) == !!(value.marks & MARK_FLOAT)) {
    value.number = value.term ? value.number : scalar_wrap(scalar, value.number);
    value.marks = scalar_is_float(scalar) ? value.marks | MARK_FLOAT : value.marks & ~(Marks)MARK_FLOAT;
    return value;
  }
  return inheriting(opaque(value.term && !value.number ? value.term : mix(identity_of(value), scalar),
                           scalar_is_float(scalar) ? MARK_FLOAT : 0),
                    value, value);
}

static Value read_from(Thread *thread, Cell cell, Value address, Scalar scalar) {
  int64_t size = scalar_size(scalar);
  bool is_covered = address.term || address.number + size <= cell.offset + cell.size;
  if (cell.kind == CELL_SCALAR && cell.offset == address.number && cell.size == size)
    return reinterpret(cell.value, scalar);
  if (cell.kind == CELL_SCALAR && cell.offset == address.number && !address.term && size == 4 &&
      cell.size == 8 && scalar_is_integer(scalar) && cell.value.marks & MARK_PITCH)
    return cell.value; /* cudaMallocPitch(&rows, (size_t *)&int_pitch, ...) */
  if (cell.kind == CELL_ZEROS && is_covered)
    return (Value){.marks = scalar_is_float(scalar) ? MARK_FLOAT : 0};
  Value seed = cell.value;
  uint64_t place =
      address.term + (uint64_t)address.number + (cell.kind == CELL_SCALAR ? 0 : (uint64_t)seed.number);
  Term term = mix(mix(cell.kind == CELL_SCALAR ? identity_of(seed) : seed.term, place), (uint64_t)size);
  /* What a caller's object holds may be anything. */
  bool is_input = cell.kind == CELL_UNKNOWN && seed.origin == FROM_OUTSIDE && scalar_is_integer(scalar);
  Value value = scalar_is_float(scalar) ? opaque(term, MARK_FLOAT) : atom(terms_of(thread), term, is_input);
  value.marks |=
      (seed.marks & (MARKS_VARYING | MARKS_OF_GARBAGE | MARK_FORGOTTEN | MARK_LOADED | MARK_REWRITTEN)) |
      (address.marks & MARKS_VARYING) | (cell.kind == CELL_UNSET && is_covered ? MARK_UNSET : 0) |
      (scalar == SCALAR_BOOL ? MARK_BOOLEAN : 0);
  value.origin = seed.marks & MARKS_OF_GARBAGE ? seed.origin : 0;
  return value;
}

/* A word that was stored by the byte rests on each of them. */
static Cell cell_around(const Object *object, int64_t offset, int64_t size) {
  Cell whole = cell_at(object, offset);
  for (Cell next = whole; next.offset + next.size < offset + size;) {
    next = cell_at(object, next.offset + next.size);
    if (next.kind != CELL_SCALAR)
      continue;
    Value seed = opaque(mix(identity_of(whole.value), identity_of(next.value)), 0);
    whole = (Cell){offset, size, inheriting(seed, whole.value, next.value), CELL_UNKNOWN};
    whole.value.origin = whole.value.marks & MARKS_OF_GARBAGE ? whole.value.origin : 0;
  }
  return whole;
}

static Value read_raw(Thread *thread, Value address, Scalar scalar) {
  Object *object = address.object;
  if (is_in_reach(address)) {
    Cell cell = cell_around(object, address.number, scalar_size(scalar));
    Value value = read_from(thread, cell, address, scalar);
    /* A trial may have a number for a member of a kernel's argument that the host has only read. */
    return thread->lane && cell.kind == CELL_UNKNOWN && object->storage == STORAGE_PRIVATE
               ? in_trial(thread->lane->launch, value)
               : value;
  }
  if (!object->cells.count)
    return read_from(thread, object->rest, address, scalar);
  if (scalar_size(scalar) == 8 && !scalar_is_float(scalar))
    escape_held(thread, address, known(ENDLESS));
  Term contents = object->rest.value.term;
  for (uint32_t i = 0; i < object->cells.count && i < 64; i++)
    contents = mix(contents, identity_of(object->cells.items[i].value));
  return read_from(
      thread,
      (Cell){.kind = CELL_UNKNOWN,
             .value = opaque(contents, object->storage == STORAGE_PRIVATE ? MARK_THREAD | MARK_BLOCK : 0)},
      address, scalar);
}

Value read_cell(Thread *thread, Value address, Scalar scalar) {
  Value value = settled(thread, read_raw(thread, address, scalar));
  if (is_foreign(address.object))
    expose(thread, address.object);
  return scalar == SCALAR_POINTER ? as_pointer(thread, value) : value;
}

static void count_target(Thread *thread, Object *object, void *count) {
  *(int *)count += is_foreign(object) || object->born_blind >= thread->blind ? MOST_ALTERNATIVES : 1;
}

static bool covers(Thread *thread, Value old, Value value, int depth) {
  Value condition, a, b;
  if (depth < DEEPEST_CHOICE && !value.object && choice_arms(terms_of(thread), value, &condition, &a, &b))
    return is_same_value(old, value) ||
           (covers(thread, old, a, depth + 1) && covers(thread, old, b, depth + 1));
  if (depth < DEEPEST_CHOICE && !old.object && choice_arms(terms_of(thread), old, &condition, &a, &b))
    return covers(thread, a, value, depth + 1) || covers(thread, b, value, depth + 1);
  return is_same_value(old, value) ||
         (old.object && old.object == value.object && old.marks & MARK_FORGOTTEN && old.term);
}

Value widen(Thread *thread, Value old, Value value) {
  int old_targets = 0, targets = 0;
  each_target(thread, old, count_target, &old_targets);
  each_target(thread, value, count_target, &targets);
  if (old_targets || targets ? covers(thread, old, value, 0) : is_same_value(old, value))
    return old;
  thread->widenings += !(old.marks & MARK_FORGOTTEN) || old_targets % MOST_ALTERNATIVES;
  Value wide = fresh_atom(terms_of(thread), false);
  wide.marks = MARK_FORGOTTEN | ((old.marks | value.marks) & (MARKS_VARYING | MARK_LOADED | MARK_REWRITTEN |
                                                              MARKS_OF_SIZE | MARK_PITCH | MARK_FLOAT));
  if (old.object && old.object == value.object) {
    wide.object = old.object;
  } else if (old_targets && targets && old_targets + targets <= MOST_ALTERNATIVES) {
    /* Buffers that are swapped at each turn stay known as a pair. */
    wide.marks |= MARK_BOOLEAN;
    wide = choose(terms_of(thread), wide, old, value);
  } else {
    escape(thread, old, false);
    escape(thread, value, false);
  }
  return wide;
}

static void lose_place(Thread *thread, Object *object) {
  bool was_const = object->is_const;
  object->is_const = false;
  escape_object(thread, object, NULL);
  object->is_const = was_const;
}

static Scalar scalar_for(int64_t size, Value value) {
  if (value.marks & MARK_FLOAT)
    return size == 4 ? SCALAR_F32 : SCALAR_F64;
  return size == 1   ? SCALAR_I8
         : size == 2 ? SCALAR_I16
         : size == 4 ? SCALAR_I32
         : size == 8 ? SCALAR_I64
                     : SCALAR_WIDE;
}

void write_cell(Thread *thread, Value address, int64_t size, Value value) {
  Object *object = address.object;
  object->is_written = true;
  if (!is_in_reach(address) || (object->cells.count > MOST_CELLS && !value.object)) {
    escape(thread, value, false);
    if (value.object || object->cells.count > MOST_CELLS || object->storage == STORAGE_PRIVATE)
      lose_place(thread, object);
    else
      forget_numbers(thread, object);
    return;
  }
  Cell old = cell_at(object, address.number);
  bool is_weak = object->born_blind < thread->blind,
       is_guarded = thread->guard != object->born_under && thread->guard;
  if (is_weak || is_guarded) {
    Value before = old.kind == CELL_SCALAR && old.offset == address.number && old.size == size
                       ? old.value
                       : read_from(thread, old, address, scalar_for(size, value));
    before.marks |= old.kind == CELL_UNKNOWN && is_weak ? MARK_FORGOTTEN : 0;
    value = is_weak ? widen(thread, before, value)
                    : choose(terms_of(thread),
                             guard_since(terms_of(thread), thread->guard, object->born_under), value, before);
  }
  if (object->is_library_held)
    escape(thread, value, true);
  if (value.object) {
    value.object->is_kept = true;
    thread->growth +=
        old.kind != CELL_SCALAR && !is_foreign(value.object) && object->storage > STORAGE_TEMPORARY;
  }
  expose(thread, object);
  put_cell(arena_for(thread, object), object, (Cell){address.number, size, value, CELL_SCALAR});
}

static void count_any_target(Thread *thread, Object *object, void *count) {
  ++*(int *)count;
}

void forget_numbers(Thread *thread, Object *object) {
  uint32_t kept = 0;
  EACH (cell, object->cells) {
    int targets = 0;
    if (cell.kind == CELL_SCALAR)
      each_target(thread, cell.value, count_any_target, &targets);
    if (targets)
      object->cells.items[kept++] = cell;
    else
      thread->widenings += !cell.value.term && object->born_blind < thread->blind;
  }
  thread->widenings += object->rest.kind == CELL_ZEROS && object->born_blind < thread->blind;
  object->cells.count = kept;
  object->rest = unknown_contents(thread, false);
  object->is_written = true;
}

static bool is_exact(Thread *thread, const Object *object) {
  return object->born_blind >= thread->blind &&
         (!thread->guard || extends(object->born_under, thread->guard));
}

void fill_bytes(Thread *thread, Value address, Value size, Cell contents) {
  Object *object = address.object;
  if (!object || !is_in_reach(address)) {
    escape(thread, address, false);
    return;
  }
  bool is_sized = is_known(size) && size.number >= 0 && size.number < ENDLESS / 2;
  bool is_whole = !address.number && is_same_value(size, object->size);
  if (is_number(size, 0))
    return;
  object->is_written = true;
  /* A small struct that is cleared under a condition keeps what it had otherwise. */
  if (!is_exact(thread, object) && contents.kind == CELL_ZEROS && is_sized && size.number <= 256) {
    for (int64_t done = 0; done < size.number;) {
      Cell old = cell_at(object, address.number + done);
      int64_t piece = old.kind == CELL_SCALAR && old.offset == address.number + done ? old.size
                      : size.number - done >= 4                                      ? 4
                                                                                     : 1;
      write_cell(thread, plus(address, done), piece, known(0));
      done += piece;
    }
    return;
  }
  if (!is_exact(thread, object) || (!is_sized && !is_whole)) {
    Cell first = cell_at(object, address.number);
    thread->widenings += object->born_blind < thread->blind && !first.value.term;
    escape_held(thread, address, size);
    contents = contents.kind >= CELL_UNKNOWN && !(contents.value.marks & MARKS_OF_GARBAGE)
                   ? contents
                   : unknown_contents(thread, false);
  }
  contents.offset = address.number;
  contents.size = is_sized ? size.number : ENDLESS - address.number;
  expose(thread, object);
  if (is_whole) {
    object->cells.count = 0;
    object->rest = contents;
  } else {
    put_cell(arena_for(thread, object), object, contents);
  }
}

void forget_bytes(Thread *thread, Value address, Value size, bool is_input) {
  escape_held(thread, address, size);
  fill_bytes(thread, address, size, unknown_contents(thread, is_input));
}

void copy_bytes(Thread *thread, Value destination, Value source, Value size) {
  bool is_placed = destination.object && source.object && is_in_reach(destination) && is_in_reach(source) &&
                   is_known(size) && size.number >= 0 && size.number < ENDLESS / 2;
  if (!is_placed || first_cell_after(source.object, source.number + size.number) -
                            first_cell_after(source.object, source.number) >
                        MOST_COPIED_CELLS) {
    escape_held(thread, source, size);
    fill_bytes(thread, destination, size, unknown_contents(thread, false));
    return;
  }
  /* The two may overlap. */
  Cell few[16];
  LIST(Cell) pieces = {few, 0, COUNT_OF(few)};
  for (int64_t done = 0; done < size.number;) {
    Cell cell = cell_at(source.object, source.number + done);
    int64_t length = cell.offset + cell.size - (source.number + done);
    length = length < size.number - done ? length : size.number - done;
    if (cell.kind == CELL_SCALAR && length != cell.size)
      cell = is_number(cell.value, 0) ? (Cell){.kind = CELL_ZEROS} : unknown_contents(thread, false);
    if (cell.kind != CELL_SCALAR) {
      cell.value = plus(cell.value, source.number - destination.number);
      cell.value.marks |= source.marks & MARKS_VARYING;
    }
    cell.offset = done;
    cell.size = length;
    PUSH(&thread->realm->arena, pieces, cell);
    done += length;
  }
  EACH (piece, pieces)
    if (piece.kind == CELL_SCALAR)
      write_cell(thread, plus(destination, piece.offset), piece.size, piece.value);
    else
      fill_bytes(thread, plus(destination, piece.offset), known(piece.size), piece);
}
