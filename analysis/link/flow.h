/* A program as the interpreter takes it, and the interpreter's events put back in the program's text. */
#pragma once
#include "analysis/flow/runs.h"
#include "analysis/link/program.h"

/* They outlast the edits that change no code. */
typedef struct {
  Runs runs;
  Events *events;  /* by run */
  uint64_t serial; /* never 0, and never the same for two */
} DecodedRuns;

const DecodedRuns *flow_decode(Arena *arena, Bytes encoded);

/* Whoever has the interpreter run. */
typedef struct FlowSource {
  /* The runs for the group as it is now. With none yet, it gives NULL and they have been asked for.
   * `failure` is set if there will be none. All is borrowed until the next update. */
  const DecodedRuns *(*find)(struct FlowSource *source, const Group *group, const char **failure);
} FlowSource;

Hash flow_key(const Group *group, bool is_indexed); /* 0 if there is nothing to run */
FlowInput flow_input(Arena *arena, const Group *group, bool is_indexed);

typedef struct {
  const Module *module;
  const Routine *routine;
} RoutineIn;

/* An event, with the routines that its sites count in. */
typedef struct {
  const Event *event;
  const RoutineIn *routines;
  uint32_t routine_count;
} Witness;
typedef LIST(Witness) Witnesses;

typedef struct Flow {
  Witnesses witnesses[EVENT_KIND_COUNT];
  Map transfers; /* a module -> the Witnesses of the copies that it calls, then of what it sends */
  uint32_t runs, spent_runs, unstarted;
  uint64_t serial;          /* of the DecodedRuns, or 0 */
  LIST(RoutineIn) routines; /* of one run after another */
} Flow;

/* `previous` is of the same program before an edit. It and `decoded` may be NULL. */
Flow *flow_open(Arena *arena, const Program *program, const DecodedRuns *decoded, const Flow *previous);

RoutineIn site_routine(Witness witness, Site site); /* zeroed for nowhere */
Span site_span(Witness witness, Site site);
Span step_span(Witness witness, Trace trace, uint32_t depth); /* the outermost, if it is not so deep */
Span event_span(Witness witness);
/* The global that the pointer lies in, or NULL. */
VariableIn pointer_variable(Witness witness, const Pointer *pointer);
/* The workspace's struct of that id, as the unit at the site sees it on the host; else NULL. */
const Type *element_type(Witness witness, Site site, Element element);
