#include "analysis/flow/run/launch.h"
#include "analysis/flow/checks/footprints.h"
#include "analysis/flow/library/streams.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/run/calls.h"
#include "analysis/flow/run/sampling.h"
#include "analysis/flow/run/shapes.h"

enum {
  SURVEY_STEPS = 300000,

  LIGHT_STEPS = 150000,
  MOST_THOROUGH_AT_A_SPOT = 3,
  MOST_AT_A_SPOT = 40,
  MOST_SENT = 4,
  GUESSED_BLOCK = 64,
};

static const Trial no_trial;

/* What a launch touched, kept for the next that is given the same. */
typedef struct {
  Object *object;
  Footprint footprints[ACCESS_KINDS];
} Touched;

typedef struct {
  LIST(Touched) touched;
  uint32_t unknowns;
} Outcome;

static uint64_t thorough_steps(const Launch *launch) {
  return launch->machine->image->steps_for_a_launch;
}

static void keep_events(Launch *launch) {
  EACH (recorded, launch->log.list)
    add_to_log(&launch->machine->host.arena, &launch->machine->log, recorded);
  launch->machine->kernel_steps += launch->steps;
}

static void survey(Dispatch *dispatch) {
  Launch *launch = dispatch->launch;
  dispatch->budget = SURVEY_STEPS;
  launch->has_unknown_code |=
      !run_alone(dispatch, new_block(launch, (uint32_t[]){0, 0, 0}), STANDS_FOR_ALL, 0);
  keep_events(launch);
}

static void keep_if(Launch *launch, EventLog *log, bool (*is_kept)(const Launch *, const Recorded *)) {
  uint32_t kept = 0;
  EACH (recorded, log->list)
    if (is_kept(launch, &recorded))
      log->list.items[kept++] = recorded;
  log->list.count = kept;
}

static bool is_about_cooperation(const Event *event) {
  return event->kind == EVENT_RACE || event->kind == EVENT_ALIAS ||
         (event->kind == EVENT_GARBAGE && is_shared_memory(event->first->storage));
}

/* After a stray access or a barrier that some threads miss, the threads' values mean nothing. */
static bool has_own_cause(const Launch *launch, const Recorded *recorded) {

  return !is_about_cooperation(recorded->event) || !(launch->has_strayed || launch->has_diverged);
}

/* A fault inside one block does not rest on how two sizes compare, and needs no second trial. */
static bool needs_trial(const Event *event, const Trial *trial) {
  bool is_in_block =
      event->kind == EVENT_DIVERGENCE ||
      ((event->kind == EVENT_RACE || event->kind == EVENT_ALIAS) && is_shared_memory(event->first->storage));
  bool rests_on_sizes = event->kind == EVENT_ACCESS && event->faults & (FAULT_OUTSIDE | FAULT_MISALIGNED) &&
                        event->first->storage != STORAGE_DYNAMIC_SHARED;
  if (trial->changes_block)
    return event->kind != EVENT_PATTERN;
  return event->kind != EVENT_PATTERN && !is_in_block &&
         (event->kind != EVENT_ACCESS ||
          event->faults & (FAULT_OUTSIDE | FAULT_MISALIGNED | FAULT_UNPITCHED)) &&
         (rests_on_sizes || !trial->is_small);
}

static bool recurs(const Launch *launch, const Recorded *recorded) {
  return !needs_trial(recorded->event, launch->trial) || map_get(&launch->log.keys, recorded->key);
}

static void confirm(Dispatch *dispatch, Trials trials, bool is_thorough) {
  Launch *launch = dispatch->launch;
  EventLog first = launch->log;
  uint64_t steps = launch->steps;
  for (uint32_t i = 1; i < trials.count; i++) {
    bool is_needed = false;
    EACH (recorded, first.list)
      is_needed |= needs_trial(recorded.event, &trials.items[i]);
    if (!is_needed || !take_shape(dispatch, &trials.items[i]) ||
        (launch->trial->changes_block && threads_in_block(launch) < GUESSED_BLOCK))
      continue;
    dispatch->budget = steps < thorough_steps(launch) ? thorough_steps(launch) : LIGHT_STEPS;
    sample_grid(dispatch, is_thorough);
    steps += launch->steps;
    keep_if(launch, &first, recurs);
  }
  launch->log = first;
  launch->steps = steps;
}

/* With run-time sizes only a buffer's first byte means the same to every other trial. */
static Footprint lasting_footprint(const Launch *launch, const Usage *usage, const Footprint *footprint) {
  Arena *arena = &launch->machine->host.arena;
  bool is_whole = footprint->is_dense && !footprint->low && is_number(usage->size, footprint->high);
  Footprint lasting = {0};
  if (is_whole || (launch->trial->count && footprint_holds(footprint, 0)))
    footprint_add(arena, &lasting, footprint->spot, 0, is_whole ? ENDLESS : 1);
  return is_whole || launch->trial->count ? lasting : footprint_copy(arena, footprint);
}

static void note_outcome(const Launch *launch, Outcome *outcome) {
  EACH (usage, launch->usages) {
    Touched touched = {.object = usage->object};
    if (is_foreign(usage->object)) {
      outcome->unknowns |= UNKNOWN_SIZES;
    } else if (!is_shared_memory(usage->object->storage)) {
      outcome->unknowns |= is_known(usage->size) ? 0 : UNKNOWN_SIZES;
      for (int kind = 0; kind < ACCESS_KINDS; kind++)
        touched.footprints[kind] = lasting_footprint(launch, usage, &usage->footprints[kind]);
      PUSH(&launch->machine->host.arena, outcome->touched, touched);
    }
  }
}

static bool holds_for_any_block(const Launch *launch, const Recorded *recorded) {
  const Event *event = recorded->event;
  if (event->kind == EVENT_ACCESS)
    return event->faults & (FAULT_WRONG_SIDE | FAULT_FREED);
  /* A kernel that only stores one result may be meant for one thread. */
  if (event->kind == EVENT_RACE && event->actor.writes && event->rival.writes && !event->is_update &&
      !is_shared_memory(event->first->storage))
    return false;
  return (event->kind == EVENT_RACE || event->kind == EVENT_DIVERGENCE) && has_own_cause(launch, recorded) &&
         !launch->has_strayed;
}

static bool is_in_log(const Launch *launch, const Recorded *recorded) {
  return launch->has_strayed || map_get(&launch->log.keys, recorded->key);
}

/* With no block known, only what shows in two different ones counts. */
static void run_in_guessed_blocks(Dispatch *dispatch) {
  Launch *launch = dispatch->launch;
  EventLog first = {0};
  bool *reads = launch->reads_figure[THREAD_INDEX];
  launch->is_block_known = launch->is_shape_known = false;
  launch->trial = &no_trial;
  if (!reads[0] || reads[1] || reads[2])
    return;
  for (int64_t threads = GUESSED_BLOCK;
       threads == GUESSED_BLOCK || (first.list.count && threads <= INT64_C(4) * GUESSED_BLOCK);
       threads *= 4) {
    for (int axis = 0; axis < 3; axis++) {
      launch->block[axis] = known(axis ? 1 : threads);
      launch->grid[axis] = unknown_figure(GRID_EXTENT, (uint64_t)axis);
    }
    dispatch->budget = thorough_steps(launch) / 4;
    sample_grid(dispatch, true);
    launch->machine->kernel_steps += launch->steps;
    first = threads == GUESSED_BLOCK ? launch->log : first;
    keep_if(launch, &first, threads == GUESSED_BLOCK ? holds_for_any_block : is_in_log);
  }
  launch->log = first;
  launch->steps = 0;
  keep_events(launch);
}

static int64_t parameter_with_value(const Dispatch *dispatch, int64_t number, bool must_be_alone) {
  int64_t found = UNKNOWN;
  const Launch *launch = dispatch->launch;
  const Body *body = dispatch->kernel->code->body;
  for (uint32_t i = 0; i < body->parameters.count && i < dispatch->request->arguments.count; i++)
    if (scalar_is_integer(body->parameters.items[i].scalar) &&
        is_number(evaluate(&launch->machine->host.terms, launch->trial,
                           dispatch->request->arguments.items[i].value),
                  number)) {
      if (found != UNKNOWN)
        return must_be_alone ? UNKNOWN : found;
      found = i;
    }
  return found;
}

/* An event is about the first thread that strays, but what would mend it rests on them all. */
static void measure_strays(const Dispatch *dispatch) {
  Launch *launch = dispatch->launch;
  Arena *arena = &launch->machine->host.arena;
  EACH (recorded, launch->log.list)
    EACH (usage, launch->usages) {
      Event *event = recorded.event;
      if (!(event->faults & FAULT_OUTSIDE) || event->first->object != usage->object->serial)
        continue;
      event->amounts[AMOUNT_REACH] = NEW(arena, Amount);
      PUSH(arena, event->amounts[AMOUNT_REACH]->samples, usage->reach);
      bool is_dynamic = usage->object->storage == STORAGE_DYNAMIC_SHARED;
      Value bytes = is_dynamic ? known(usage->reach) : usage->size;
      int64_t element = event->first->element.size,
              position = element && is_known(bytes)
                             ? parameter_with_value(dispatch, bytes.number / element, is_dynamic)
                             : UNKNOWN;
      if (position == UNKNOWN)
        continue;
      event->name = site_in(launch->machine, dispatch->kernel,
                            dispatch->kernel->code->body->parameters.items[position].place);
      event->amounts[AMOUNT_INDEX] = NEW(arena, Amount);
      PUSH(arena, event->amounts[AMOUNT_INDEX]->samples, position);
    }
}

static Outcome run_real_threads(Dispatch *dispatch, Thread *host, bool is_thorough) {
  Launch *launch = dispatch->launch;
  Outcome outcome = {0};
  Trials trials = choose_trials(dispatch, host);
  if (!trials.count || !take_shape(dispatch, trials.items)) {
    if (is_thorough && !trials.count)
      run_in_guessed_blocks(dispatch);
    outcome.unknowns = trials.count ? 0 : UNKNOWN_SHAPE;
    return outcome;
  }
  dispatch->budget = is_thorough ? thorough_steps(launch) : LIGHT_STEPS;
  outcome.unknowns =
      (sample_grid(dispatch, is_thorough) ? 0 : UNKNOWN_END) | (launch->is_shape_known ? 0 : UNKNOWN_SHAPE);
  keep_if(launch, &launch->log, has_own_cause);
  measure_strays(dispatch);
  note_outcome(launch, &outcome);
  if (is_thorough && !outcome.unknowns && !trials.items->count)
    probe_tail(dispatch, host);
  confirm(dispatch, trials, is_thorough);
  keep_events(launch);
  return outcome;
}

static Hash key_of_request(const Dispatch *dispatch) {
  const LaunchRequest *request = dispatch->request;
  const Launch *launch = dispatch->launch;
  Hash key = mix(mix(spot_key(launch->spot), POINTER_KEY(dispatch->kernel)),
                 identity_of(request->shared_bytes) + (uint64_t)launch->device);
  for (int axis = 0; axis < 3; axis++)
    key = mix(key, identity_of(request->grid[axis]) * 3 + identity_of(request->block[axis]));
  EACH (argument, request->arguments) {
    const Object *object = argument.value.object;
    bool is_struct = object && object->storage == STORAGE_TEMPORARY;
    key = mix(key, is_struct || argument.value.marks & MARK_FLOAT ? 0 : identity_of(argument.value));
    for (uint32_t i = 0; is_struct && i < object->cells.count; i++)
      key = mix(key,
                object->cells.items[i].kind == CELL_SCALAR ? identity_of(object->cells.items[i].value) : 0);
  }
  EACH (usage, launch->usages)
    if (usage->object->life)
      key = mix(key, usage->object->serial * 2 + usage->object->life->is_freed);
  return key;
}

static const Outcome *find_outcome(Dispatch *dispatch, Thread *host) {
  static const Outcome not_run = {.unknowns = UNKNOWN_ALL};
  Machine *machine = host->machine;
  Map *launches = &machine->state->launches;
  Hash key = key_of_request(dispatch), place = mix(spot_key(spot_of(host)), 0);
  Outcome *outcome = map_get(launches, key);
  uint32_t *count = map_get(launches, place);
  if (!count)
    map_put(&machine->host.arena, launches, place, count = NEW(&machine->host.arena, uint32_t));
  if (outcome || host->blind || ++*count > MOST_AT_A_SPOT ||
      machine->kernel_steps > 2 * machine->most_kernel_steps)
    return outcome ? outcome : &not_run;
  Hash call = mix(call_key(top_frame(host)->context->routine, top_frame(host)->at), dispatch->kernel->hash);
  /* A block of one warp hides the races of a larger one. */
  const Value *block = dispatch->request->block;
  call += is_known(block[0]) && block[0].number <= WARP_SIZE && is_number(block[1], 1);
  bool is_repeat = map_get(&machine->visits, call) || was_visited_earlier(machine, call);
  bool is_thorough = !is_repeat || (*count <= MOST_THOROUGH_AT_A_SPOT &&
                                    machine->kernel_steps < machine->most_kernel_steps / 4);
  note_visit(machine, call);
  map_put(&machine->host.arena, launches, key, outcome = NEW(&machine->host.arena, Outcome));
  *outcome = run_real_threads(dispatch, host, is_thorough);
  return outcome;
}

static void escape_arguments(Thread *host, const LaunchRequest *request) {
  EACH (argument, request->arguments)
    escape(host, argument.value, false);
  forget_symbols(host);
}

static void leave_effects(Thread *host, Launch *launch) {
  EACH (usage, launch->usages)
    usage->object->usage = NULL;
  EACH (usage, launch->usages) {
    Object *object = usage->object;
    if (object->life)
      object->life->is_used_by_cuda = true;
    if (!usage->may_write || is_shared_memory(object->storage))
      continue;
    if (usage->is_escaped || usage->may_store_pointers)
      escape(host, address_in(object, 0), false);
    else
      forget_numbers(host, object);
    if (object->life) {
      object->life->written = launch->spot;
      object->life->uploaded_on = UINT32_MAX;
    }
  }
}

typedef struct {
  const Argument *argument;
  int count;
} Sending;

static void record_sent(Thread *host, Object *object, void *data) {
  Sending *sending = data;
  Draft draft;
  if (object->storage < STORAGE_STAND_IN || object->storage > STORAGE_MANAGED ||
      ++sending->count > MOST_SENT || !begin_event(&draft, host, EVENT_SENT, object->serial))
    return;
  draft.event->first = describe_pointer(&draft, address_in(object, 0));
  draft.event->first->argument = argument_site(host, sending->argument, &draft.event->first->wrappers, NULL);

  if (!sending->argument->is_record)
    draft.event->first->pointee =
        describe_type(&body_of(top_frame(host))->types.items[sending->argument->type]);
  draft.event->launch = site_of(host->machine, spot_of(host));
  finish_event(&draft);
}

static void record_launch(Thread *host, const Dispatch *dispatch, uint32_t unknowns) {
  const LaunchRequest *request = dispatch->request;
  const HostState *state = host->machine->state;
  Hash key = mix(identity_of(request->shared_bytes), identity_of(request->kernel));
  Draft draft;
  EACH (argument, request->arguments)
    if (argument.argument && argument.argument->is_record && argument.value.object)
      each_held_target(host, argument.value, known(argument.argument->extent), record_sent,
                       &(Sending){argument.argument, 0});
    else if (argument.argument)
      each_target(host, argument.value, record_sent, &(Sending){argument.argument, 0});
  for (int axis = 0; axis < 3; axis++)
    key = mix(key, identity_of(request->grid[axis]) * 3 + identity_of(request->block[axis]));
  if (!begin_event(&draft, host, EVENT_LAUNCH, mix(key, unknowns)))
    return;
  Amount *written[3] = {NULL, NULL, add_amount(&draft, AMOUNT_COUNT, request->shared_bytes)};
  for (int axis = 2; axis >= 0; axis--) {
    written[0] = add_amount(&draft, (AmountKind)(AMOUNT_GRID_X + axis), request->grid[axis]);
    written[1] = add_amount(&draft, (AmountKind)(AMOUNT_BLOCK_X + axis), request->block[axis]);
  }
  for (int i = 0; i < 3; i++)
    if (request->written[i]) {
      written[i]->argument =
          argument_site(host, request->written[i], &written[i]->wrappers, &written[i]->is_literal);
      written[i]->is_given = request->written[i]->place.end != 0;
    }
  const Value *allowed = map_get(&state->allowed_shared, POINTER_KEY(request->kernel.object));
  if (dispatch->kernel) {
    draft.event->kernel = site_in(host->machine, dispatch->kernel, (Place){0});
    draft.event->callee = dispatch->kernel->routine->name;
    add_amount(&draft, AMOUNT_LIMIT, known(dispatch->kernel->routine->max_threads));
    add_amount(&draft, AMOUNT_STATIC_SHARED, known(dispatch->launch->static_shared_bytes));
    bool may_be_allowed = state->has_lost_attributes ||
                          (!host->machine->starts_at_main &&
                           (host->machine->image->sets_attributes || !host->machine->image->is_whole));
    add_amount(&draft, AMOUNT_ALLOWED,
               allowed          ? *allowed
               : may_be_allowed ? opaque(1, MARK_FLOAT)
                                : known(0));
  }
  draft.event->first = describe_pointer(&draft, request->stream);
  draft.event->unknowns = unknowns;
  finish_event(&draft);
}

static bool is_placeholder(const LaunchRequest *request) {
  bool has_null = false;
  EACH (given, request->arguments) {
    if (!given.argument || (given.argument->is_address && !(given.argument->value & CONSTANT_OPERAND)))
      return false;
    has_null |= is_number(given.value, 0);
  }
  return has_null;
}

static void open_launch(Launch *launch, Thread *host, const LaunchRequest *request) {
  Machine *machine = host->machine;
  *launch = (Launch){.machine = machine,
                     .spot = host->frames.count ? spot_of(host) : (Spot){0},
                     .guard = host->guard,
                     .shared_bytes = request->shared_bytes,
                     .trial = &no_trial,
                     .is_placeholder = is_placeholder(request),
                     .device = current_device(host),
                     .has_peers = machine->state->has_peers,
                     .is_captured = is_capturing(host)};
  launch->realm.terms =
      (Terms){.arena = &launch->realm.arena, .outer = &machine->host.terms, .lookups = &machine->lookups};
  machine->host.terms.count++;
  for (int axis = 0; axis < 3; axis++) {
    launch->grid[axis] = request->grid[axis];
    launch->block[axis] = request->block[axis];
  }
  EACH (argument, request->arguments)
    launch->spans_pitch |= argument.value.marks & MARK_PITCH && argument.value.marks & MARK_SIZE;
}

void run_launch(Thread *host) {
  LaunchRequest request = host->machine->state->request;
  const Object *code = request.kernel.object;
  Launch launch;
  open_launch(&launch, host, &request);
  Dispatch dispatch = {&launch, code && code->storage == STORAGE_CODE ? code->detail : NULL, &request, 0};
  const Outcome *outcome = &(Outcome){.unknowns = dispatch.kernel ? UNKNOWN_ALL : UNKNOWN_KERNEL};
  /* An argument that clang could not read has no type, and must not be tried as a number. */
  for (uint32_t i = 0;
       dispatch.kernel && i < request.arguments.count && i < dispatch.kernel->code->body->parameters.count;
       i++)
    if (dispatch.kernel->code->body->parameters.items[i].scalar == SCALAR_POINTER)
      request.arguments.items[i].value = as_pointer(host, request.arguments.items[i].value);
  launch.has_unknown_code =
      !dispatch.kernel || host->machine->kernel_steps > 3 * host->machine->most_kernel_steps;
  if (!launch.has_unknown_code) {
    survey(&dispatch);
    outcome = find_outcome(&dispatch, host);
  }
  leave_effects(host, &launch);
  record_launch(host, &dispatch, outcome->unknowns);
  if (launch.has_unknown_code)
    escape_arguments(host, &request);
  check_handle(host, request.stream);
  Stream *stream = stream_for(host, request.stream);
  start_work(host, stream);
  /* A kernel with fences may talk to the host, or to another kernel, while it runs. */
  EACH_REF (touched, outcome->touched)
    for (int kind = 0; kind < ACCESS_KINDS && !launch.has_fences && !launch.has_global_fences; kind++)
      work_touches(host, stream, touched->object, &touched->footprints[kind], (AccessKind)kind);
  arena_release(&launch.realm.arena);
  finish_call(host, known(0));
}

void run_without_launch(Thread *host, Linked *routine) {
  LaunchRequest request = {.shared_bytes = opaque(1, 0)};
  Launch launch;
  for (uint64_t axis = 0; axis < 3; axis++) {
    request.grid[axis] = unknown_figure(GRID_EXTENT, axis);
    request.block[axis] = unknown_figure(BLOCK_EXTENT, axis);
  }
  EACH_REF (parameter, routine->code->body->parameters)
    PUSH(&host->realm->arena, request.arguments,
         (KernelArgument){unknown_value(host, parameter->scalar ? parameter->scalar : SCALAR_POINTER, false),
                          NULL});
  open_launch(&launch, host, &request);
  Dispatch dispatch = {&launch, routine, &request, 0};
  survey(&dispatch);
  if (routine->routine->kind == ROUTINE_KERNEL)
    run_in_guessed_blocks(&dispatch);
  leave_effects(host, &launch);
  arena_release(&launch.realm.arena);
}
