#include "analysis/link/flow.h"
#include "base/strings.h"

static FlowUnit describe_unit(const ParsedUnit *parsed) {
  const Unit *unit = parsed->unit;
  FlowUnit described = {.key = parsed->key, .code = parsed->facts->code, .has_rdc = unit->rdc != RDC_OFF};
  EACH (macro, unit->macros)
    described.has_stream_for_each_thread |= starts_with(macro, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
  return described;
}

static bool is_whole(const Group *group, bool is_indexed) {
  bool is_whole = is_indexed;
  EACH (parsed, group->units)
    is_whole &= !parsed->unit->stands_alone;
  return is_whole;
}

Hash flow_key(const Group *group, bool is_indexed) {
  Hash key = is_whole(group, is_indexed);
  bool has_code = false;
  EACH (parsed, group->units) {
    if (parsed->is_stale || !parsed->facts)
      return 0;
    has_code |= parsed->facts->code.routines.count > 0;
    key = hash_combine(hash_combine(key, parsed->key), parsed->facts->code.hash);
  }
  return has_code ? key | 1 : 0;
}

FlowInput flow_input(Arena *arena, const Group *group, bool is_indexed) {
  FlowInput input = {.is_whole = is_whole(group, is_indexed)};
  EACH (parsed, group->units)
    PUSH(arena, input.units, describe_unit(parsed));
  return input;
}

typedef struct {
  const Module *module;
  Map routines; /* by routine_hash, once one is asked for */
} IndexedModule;

static RoutineIn find_routine(Arena *scratch, Map *modules, RoutineName name, RoutineIn before) {
  IndexedModule *indexed = map_get(modules, name.unit);
  if (!indexed)
    return (RoutineIn){0};
  if (before.module && before.module->version == indexed->module->version)
    return (RoutineIn){indexed->module, before.routine};
  const UnitCode *code = &indexed->module->facts->code;
  if (!indexed->routines.count)
    EACH_REF (routine, code->routines)
      map_put(scratch, &indexed->routines, routine_hash(routine, code->bodies.items[routine->body].hash),
              routine);
  const Routine *routine = map_get(&indexed->routines, name.hash);
  return (RoutineIn){routine ? indexed->module : NULL, routine};
}

const DecodedRuns *flow_decode(Arena *arena, Bytes encoded) {
  static uint64_t last_serial;
  DecodedRuns *decoded = NEW(arena, DecodedRuns);
  decoded->serial = ++last_serial;
  runs_decode(arena, encoded, &decoded->runs);
  decoded->events = NEW_ARRAY(arena, Events, decoded->runs.list.count);
  for (uint32_t i = 0; i < decoded->runs.list.count; i++)
    decoded->events[i] = run_events(arena, &decoded->runs.list.items[i]);
  return decoded;
}

static void file_transfers(Arena *arena, Flow *flow, EventKind kind) {
  EACH (witness, flow->witnesses[kind]) {
    uint64_t key = POINTER_KEY(site_routine(witness, witness.event->name).module);
    Witnesses *transfers = map_get(&flow->transfers, key);
    if (!transfers)
      map_put(arena, &flow->transfers, key, transfers = NEW(arena, Witnesses));
    PUSH(arena, *transfers, witness);
  }
}

static void place_routines(Arena *arena, Flow *flow, const Program *program, const DecodedRuns *decoded,
                           const Flow *same) {
  Arena scratch = {0};
  Map modules = {0};
  EACH (module, program->modules) {
    IndexedModule *indexed = NEW(&scratch, IndexedModule);
    indexed->module = module;
    map_put(&scratch, &modules, module->key, indexed);
  }
  EACH_REF (run, decoded->runs.list)
    if (decoded->events[run - decoded->runs.list.items].count)
      EACH (name, run->routines) {
        RoutineIn before = same ? same->routines.items[flow->routines.count] : (RoutineIn){0};
        PUSH(arena, flow->routines, find_routine(&scratch, &modules, name, before));
      }
  arena_release(&scratch);
}

static void list_witnesses(Arena *arena, Flow *flow, const DecodedRuns *decoded) {
  uint32_t first = 0;
  EACH_REF (run, decoded->runs.list) {
    Events events = decoded->events[run - decoded->runs.list.items];
    EACH (event, events) {
      Witness witness = {event, flow->routines.items + first, run->routines.count};
      if (event_span(witness).path)
        PUSH(arena, flow->witnesses[event->kind], witness);
    }
    first += events.count ? run->routines.count : 0;
  }
}

static void take_witnesses(Arena *arena, Flow *flow, const Flow *same) {
  for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
    EACH (witness, same->witnesses[kind]) {
      witness.routines = flow->routines.items + (witness.routines - same->routines.items);
      PUSH(arena, flow->witnesses[kind], witness);
    }
}

Flow *flow_open(Arena *arena, const Program *program, const DecodedRuns *decoded, const Flow *previous) {
  Flow *flow = NEW(arena, Flow);
  if (!decoded)
    return flow;
  const Flow *same = previous && previous->serial == decoded->serial ? previous : NULL;
  flow->serial = decoded->serial;
  flow->runs = decoded->runs.list.count;
  flow->unstarted = decoded->runs.unstarted;
  EACH_REF (run, decoded->runs.list)
    flow->spent_runs += run->is_spent;
  place_routines(arena, flow, program, decoded, same);
  if (same)
    take_witnesses(arena, flow, same);
  else
    list_witnesses(arena, flow, decoded);
  file_transfers(arena, flow, EVENT_COPY);
  file_transfers(arena, flow, EVENT_SENT);
  return flow;
}

RoutineIn site_routine(Witness witness, Site site) {
  return site.routine && site.routine <= witness.routine_count ? witness.routines[site.routine - 1]
                                                               : (RoutineIn){0};
}

Span site_span(Witness witness, Site site) {
  const Routine *routine = site_routine(witness, site).routine;
  if (!routine || !routine->anchor.path)
    return (Span){0};
  Span anchor = routine->anchor;
  if (!site.place.begin && !site.place.end)
    return anchor;
  return (Span){anchor.path, anchor.begin + (uint32_t)site.place.begin,
                anchor.begin + (uint32_t)site.place.end, site.place.in_macro};
}

Span step_span(Witness witness, Trace trace, uint32_t depth) {
  return trace.count ? site_span(witness, trace.items[depth < trace.count ? depth : trace.count - 1])
                     : (Span){0};
}

Span event_span(Witness witness) {
  return step_span(witness, witness.event->trace, 0);
}

VariableIn pointer_variable(Witness witness, const Pointer *pointer) {
  const Module *module = pointer->variable ? site_routine(witness, pointer->born).module : NULL;
  if (module)
    EACH (variable, module->facts->variables)
      if (variable->id == pointer->variable)
        return (VariableIn){module, variable};
  return (VariableIn){0};
}

const Type *element_type(Witness witness, Site site, Element element) {
  const Module *module = element.id ? site_routine(witness, site).module : NULL;
  return module ? facts_type(module->facts, element.id, SIDE_HOST) : NULL;
}
