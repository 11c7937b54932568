#include "analysis/flow/machine/record.h"
#include "analysis/flow/machine/memory.h"

enum { MOST_AT_A_SPOT = 6 };

EventLog *log_of(Thread *thread) {
  return thread->lane ? &thread->lane->launch->log : &thread->machine->log;
}

void add_to_log(Arena *arena, EventLog *log, Recorded recorded) {
  if (map_add(arena, &log->keys, recorded.key))
    PUSH(arena, log->list, recorded);
}

void cut_log(Thread *thread, uint32_t count) {
  EventLog *log = log_of(thread);
  while (log->list.count > count)
    map_put(&thread->machine->host.arena, &log->keys, log->list.items[--log->list.count].key, NULL);
}

Trace trace_of(Machine *machine, Spot spot) {
  Trace trace = {0};
  for (; spot.context; spot = spot.context->caller)
    if (spot.context->routine->routine->kind != ROUTINE_IMPLICIT || !trace.count)
      PUSH(&machine->host.arena, trace, site_of(machine, spot));
  return trace;
}

Actor actor_of(const Thread *thread, bool writes) {
  const Lane *lane = thread->lane;
  Actor actor = {.is_thread = lane && lane->kind != STANDS_FOR_ALL, .is_host = !lane, .writes = writes};
  for (int axis = 0; axis < 3 && actor.is_thread; axis++) {
    actor.thread[axis] = lane->index[axis];
    actor.block[axis] = lane->block->index[axis];
  }
  return actor;
}

static bool compares_size(const Terms *terms, const Guard *test, int64_t least, int depth) {
  bool is_negated;
  const Definition *definition = condition_definition(terms, test->test, &is_negated);
  if (definition && definition->kind >= DEFINED_AND)
    return depth > 4 || compares_size(terms, &(Guard){.test = definition->a}, least, depth + 1) ||
           compares_size(terms, &(Guard){.test = definition->b}, least, depth + 1);
  if (!definition || !definition->range.term)
    return false;
  Value number = is_known(definition->a) ? definition->a : definition->b;
  /* mode == 2 may say how many there are, too, but only where the fault is about so few. */
  bool is_equality = definition->range.low == definition->range.high;
  return is_known(number) && (number.number >= least || number.number <= -least) &&
         (!is_equality || least < INT32_MAX) && !(number.marks & MARKS_VARYING);
}

/* Real threads have all their sizes, so of the host's tests only those on a trial's can bound them. */
static bool may_bound(const Thread *thread, const Trial *trial, const Guard *test) {
  if (!thread->lane || thread->lane->kind == STANDS_FOR_ALL || !thread->base_guard ||
      test->depth > thread->base_guard->depth)
    return true;
  for (uint32_t i = 0; trial && i < trial->count; i++)
    if (!(atom_bits(trial->atoms[i]) & ~atoms_in(terms_of(thread), test->test)))
      return true;
  return false;
}

uint32_t doubts_of(const Thread *thread, const Trial *trial, int64_t least_bound) {
  uint32_t doubts = 0;
  for (const Guard *test = thread->guard; test; test = test->outer) {
    bool is_inner = !thread->base_guard || test->depth > thread->base_guard->depth;
    Truth truth = decide(reasoner_of(thread), test->outer, test->test);
    Value tried = truth == IS_TRUE ? known(1) : evaluate(terms_of(thread), trial, test->test);
    doubts |= truth == IS_FALSE || (is_inner && thread->lane && is_number(tried, 0)) ? DOUBT_REFUTED : 0;
    if (is_known(tried))
      continue;
    bool is_forgotten_mode = test->test.marks & MARK_FORGOTTEN && !(test->test.marks & MARKS_VARYING) &&
                             test->range.low == test->range.high;
    /* It may be the test that chose the pointer, made again on a value that we did not follow. */
    is_forgotten_mode |= thread->chosen_arms && test->depth + thread->chosen_arms <= thread->guard->depth &&
                         !(test->test.marks & MARKS_VARYING);
    doubts |= (is_inner ? DOUBT_FLAG : 0) | (test->test.marks & MARKS_VARYING ? DOUBT_VARYING : 0) |
              (test->test.marks & MARK_ADDRESS ? DOUBT_ADDRESS : 0) |
              (is_forgotten_mode ? DOUBT_FORGOTTEN : 0);
    doubts |= may_bound(thread, trial, test) && compares_size(terms_of(thread), test, least_bound, 0)
                  ? DOUBT_BOUND
                  : 0;
  }
  return doubts;
}

bool begin_event_at(Draft *draft, Thread *thread, Spot spot, EventKind kind, Hash key) {
  Machine *machine = thread->machine;
  EventLog *log = log_of(thread);
  Hash place = mix(spot_key(spot), kind);
  key = mix(place, key);
  /* The turn that stands for skipped ones mixes their buffers, and the first turns have been judged. */
  bool is_mixed = thread->blind && !thread->lane && kind >= EVENT_RELEASE && kind <= EVENT_SET;
  if (thread->is_lost || is_mixed || map_get(&log->keys, key))
    return false;
  uint32_t *count = map_get(&log->keys, place);
  if (!count)
    map_put(&machine->host.arena, &log->keys, place, count = NEW(&machine->host.arena, uint32_t));
  /* The last turn of a loop is where a batch overflows. */
  bool is_last_turn = thread->loops.count && LAST(thread->loops).stage == TURN_LAST;
  if (++*count > (is_last_turn ? 4 : 3) * MOST_AT_A_SPOT)
    return false;
  Event *event = event_create(&machine->host.arena, kind);
  *draft = (Draft){thread, event, key, {0}};
  event->trace = trace_of(machine, spot);
  event->actor = actor_of(thread, false);
  event->is_in_loop = thread->loops.count > 0;
  event->is_before_main = machine->is_before_main;
  const Instruction *instruction = instruction_at(spot);
  if (instruction->opcode == OP_CALL) {
    const Callee *callee = &spot.context->routine->code->body->callees.items[instruction->index];
    event->callee = callee->name;
    event->name = site_in(machine, spot.context->routine, callee->name_place);
  }
  if (thread->lane) {
    const Launch *launch = thread->lane->launch;
    event->cooperates = launch->cooperates;
    event->launch = site_of(machine, launch->spot);
    event->kernel = site_in(machine, launch->context->routine, (Place){0});
    for (int axis = 0; axis < 3 && launch->is_shape_known; axis++) {
      add_amount(draft, (AmountKind)(AMOUNT_GRID_X + axis), launch->grid[axis]);
      add_amount(draft, (AmountKind)(AMOUNT_BLOCK_X + axis), launch->block[axis]);
    }
  }
  return true;
}

bool begin_event(Draft *draft, Thread *thread, EventKind kind, Hash key) {
  return begin_event_at(draft, thread, spot_of(thread), kind, key);
}

static void open_amount(Draft *draft, Amount *amount, Value value) {
  Thread *thread = draft->thread;
  value.object = NULL;
  value = value.term ? settle_fully(reasoner_of(thread), thread->guard, value) : value;
  const Cause *cause = cause_of(thread->machine, value);
  amount->marks = value.marks;
  amount->unit = origin_kind(value) == ORIGIN_UNIT ? value.origin & ORIGIN_PAYLOAD : 0;
  amount->cause = cause ? site_of(thread->machine, cause->spot) : (Site){0};
  PUSH(&thread->machine->host.arena, draft->amounts, (OpenAmount){amount, value});
}

Amount *add_amount(Draft *draft, AmountKind kind, Value value) {
  Amount *amount = draft->event->amounts[kind] = NEW(&draft->thread->machine->host.arena, Amount);
  open_amount(draft, amount, value);
  return amount;
}

static bool is_library_array(const CodeType *type) {
  return type->is_library && type->element && type->count > 1 &&
         type->size / type->count == element_of(type)->size;
}

Element describe_type(const CodeType *type) {
  while (type && (type->is_array || is_library_array(type)))
    type = element_of(type);
  return type && type->size > 0 ? (Element){type->name, type->id, type->size, type->scalar, type->is_record}
                                : (Element){.name = ""};
}

static void describe_life(Draft *draft, const Object *object, Pointer *pointer) {
  Thread *thread = draft->thread;
  Machine *machine = thread->machine;
  const Life *life = object->life;
  pointer->maker = life->maker;
  pointer->holder = life->holder;
  pointer->size.argument = life->size_argument;
  pointer->size.wrappers = life->size_wrappers;
  pointer->sent = site_of(machine, life->sent);
  pointer->device = life->device;
  pointer->is_mapped |= life->is_registered;
  if (life->is_freed && implies(reasoner_of(thread), thread->guard, life->freed_under)) {
    pointer->freed = site_of(machine, life->freed);
    pointer->releaser = life->releaser;
  }
  if (!is_number(life->pitch, 0)) {
    open_amount(draft, &pointer->pitch, life->pitch);
    open_amount(draft, &pointer->width, life->width);
  }
}

Pointer *describe_pointer(Draft *draft, Value address) {
  Thread *thread = draft->thread;
  Machine *machine = thread->machine;
  Pointer *pointer = NEW(&machine->host.arena, Pointer);
  address = settled(thread, address);
  const Object *object = address.object;
  *pointer = (Pointer){.name = "", .maker = "", .releaser = "", .pointee.name = "", .element.name = ""};
  if (!object) {
    enum { FIRST_PAGES = 1 << 26 };
    bool is_null = !address.term && address.number >= 0 && address.number < FIRST_PAGES;
    pointer->storage = address.marks & MARK_UNSET ? STORAGE_UNSET : is_null ? STORAGE_NULL : STORAGE_UNKNOWN;
    pointer->is_blamed = machine->has_failed_allocation;
    return pointer;
  }
  pointer->storage = object->storage;
  pointer->object = object->serial;
  pointer->name = object->name;
  pointer->variable = object->global ? object->global->id : 0;
  pointer->born = object->declared.routine ? object->declared : site_of(machine, object->born);
  pointer->element = describe_type(object->type);
  pointer->alignment = object->alignment;
  pointer->is_blamed = object->is_blamed;
  pointer->row_bytes = object->type && object->type->is_array && element_of(object->type)->is_array
                           ? element_of(object->type)->size
                           : 0;
  /* Code that we did not run may have registered it. */
  bool is_exposed =
      object->is_escaped || (object->global && (!machine->starts_at_main || machine->has_lost_globals));
  pointer->is_mapped =
      (is_exposed && (machine->image->registers_memory || !machine->image->is_whole)) ||
      (machine->image->replaces_new && object->storage >= STORAGE_NEW && object->storage <= STORAGE_TEXT);
  if (!is_foreign(object))
    open_amount(draft, &pointer->size, object->size);
  open_amount(draft, &pointer->offset, address);
  if (object->life)
    describe_life(draft, object, pointer);
  return pointer;
}

static void note_assumptions(Draft *draft, const Trial *trial) {
  Machine *machine = draft->thread->machine;
  for (uint32_t i = 0; trial && i < trial->count; i++) {
    const Definition *definition = definition_of(&machine->host.terms, trial->atoms[i]);
    PUSH(&machine->host.arena, draft->event->assumptions,
         (Assumption){definition ? definition->name : (Site){0}, trial->numbers[i]});
  }
}

static void sample(Draft *draft, OpenAmount open, Trials trials) {
  Arena *arena = &draft->thread->machine->host.arena;
  for (uint32_t i = 0; i < (open.value.term ? trials.count : 1); i++) {
    Value value =
        open.value.term ? evaluate(terms_of(draft->thread), &trials.items[i], open.value) : open.value;
    if (value.term) {
      open.amount->samples.count = 0;
      return;
    }
    PUSH(arena, open.amount->samples, value.number);
  }
  /* One that no trial could vary still rests on its size, which a second sample says. */
  if (open.value.term && !draft->thread->lane && open.amount->samples.count == 1)
    PUSH(arena, open.amount->samples, open.amount->samples.items[0]);
}

Event *finish_event(Draft *draft) {
  Thread *thread = draft->thread;
  Arena *arena = &thread->machine->host.arena;
  Trials trials = {0};
  TrialValues values = {0};
  EACH (open, draft->amounts)
    if (open.value.term && !thread->lane)
      PUSH(arena, values, (TrialValue){open.value, 0, INT64_C(1) << 40, false});
  if (values.count)
    trials = make_trials(arena, reasoner_of(thread), thread->guard, values, true);
  else if (thread->lane && thread->lane->launch->trial)
    trials = (Trials){(Trial *)thread->lane->launch->trial, 1, 0};
  EACH (open, draft->amounts)
    sample(draft, open, trials);
  note_assumptions(draft, trials.items);
  draft->event->doubts = doubts_of(thread, trials.items, 2);
  if (!(draft->event->doubts & DOUBT_REFUTED))
    add_to_log(arena, log_of(thread), (Recorded){draft->event, draft->key});
  return draft->event;
}

Site argument_site(Thread *thread, const Argument *argument, uint32_t *wrappers, bool *is_literal) {
  Context *context = top_frame(thread)->context;
  *wrappers = 0;
  while (argument->parameter && context->caller.context &&
         instruction_at(context->caller)->opcode == OP_CALL) {
    const Callee *callee =
        &context->caller.context->routine->code->body->callees.items[instruction_at(context->caller)->index];
    if ((callee->kind != CALLS_ROUTINE && callee->kind != CALLS_VIRTUAL) ||
        argument->parameter > callee->arguments.count ||
        !callee->arguments.items[argument->parameter - 1].place.end)
      break;
    argument = &callee->arguments.items[argument->parameter - 1];
    context = context->caller.context;
    ++*wrappers;
  }
  const Body *body = context->routine->code->body;
  if (is_literal)
    *is_literal = argument->value & CONSTANT_OPERAND &&
                  body->constants.items[argument->value & ~CONSTANT_OPERAND].kind == CONSTANT_LITERAL;
  return argument->place.end ? site_in(thread->machine, context->routine, argument->place) : (Site){0};
}
