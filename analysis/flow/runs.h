/* What goes into the interpreter for one program, and what comes out. Both cross a pipe, and the result is
 * cached. */
#pragma once
#include "analysis/facts/routine.h"
#include "analysis/flow/events.h"

typedef struct {
  Hash key; /* the same wherever the workspace lies */
  UnitCode code;
  bool has_rdc, has_stream_for_each_thread;
} FlowUnit;

typedef struct {
  LIST(FlowUnit) units;
  bool is_whole;  /* no unit is missing */
  Bytes previous; /* an encoded Runs, of which those that still hold are kept */
} FlowInput;

typedef struct {
  Hash unit;
  Id id;
  Hash hash; /* see routine_hash */
} RoutineName;

/* Whether an earlier run had been to a call, where that made a difference. */
typedef struct {
  Hash call;
  bool was_visited;
} Reliance;

/* A routine that a run asked for, whether or not the program had it. */
typedef struct {
  Hash unit; /* that asked; 0 for the external ones alone */
  Id id;
  Sides side;
} RoutineLookup;

/* The interpreter's way from one entry: `main`, or a function that nothing else reached. */
typedef struct {
  Hash key;                   /* of the entries, and of what holds for the whole program */
  LIST(RoutineName) routines; /* all that it ran, the entry first */
  LIST(RoutineLookup) lookups;
  Hash found; /* of what those gave */
  LIST(Reliance) reliances;
  LIST(Hash) visited;
  Bytes events; /* encoded */
  uint64_t steps;
  bool is_spent; /* it was cut short by its budget */
} Run;

typedef struct {
  LIST(Run) list;
  uint32_t unstarted; /* entries for which no budget was left */
  uint32_t kept;      /* of `list`, those that were not run again; not encoded */
} Runs;

void codec_flow_input(Codec *codec, FlowInput *input);
void codec_runs(Codec *codec, Runs *runs);
bool runs_decode(Arena *arena, Bytes encoded, Runs *runs); /* false if it is malformed */
Events run_events(Arena *arena, const Run *run);           /* likewise empty */
