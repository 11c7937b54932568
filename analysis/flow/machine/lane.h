/* A kernel's thread, the block that it runs in and the launch that holds them. */
#pragma once
#include "analysis/flow/machine/machine.h"

enum { WARP_SIZE = 32, MOST_THREADS = 1024 };

/* The bytes that some threads touched, in order. */
typedef struct {
  int64_t begin, end;
} Stretch;

typedef struct {
  LIST(Stretch) stretches;
  int64_t low, high, bytes;
  Spot spot;     /* of the first access */
  bool is_dense; /* all threads together touch everything from `low` to `high` */
} Footprint;

typedef enum { READS, WRITES, UPDATES_ATOMICALLY, ACCESS_KINDS } AccessKind;

/* What one launch does with an object that its threads share. */
typedef struct Usage {
  Object *object;
  bool may_write, may_store_pointers; /* as the thread that stands for all found */
  bool is_escaped;
  bool is_named; /* device code names this host variable, which is another matter than a pointer to it */
  /* Of one run of the launch. */
  Value size;
  bool is_written, is_loosely_written; /* the latter at a place that is not known */
  bool is_raced;
  bool has_real_value; /* something was stored that does not rest on unwritten memory */
  uint32_t garbage;    /* else the origin of the first that does */
  int64_t reach;       /* the end of the furthest access */
  uint32_t epoch;      /* of the values in its cells */
  Footprint footprints[ACCESS_KINDS];
} Usage;

typedef enum {
  STANDS_FOR_ALL, /* its indices are unknown, so it goes wherever any thread can */
  RUNS_ALONE,     /* it passes barriers, and shared memory is unknown to it */
  RUNS_IN_BLOCK,
  LIES_BEYOND, /* the grid: it shows what a larger one would have done */
} LaneKind;

typedef struct {
  Machine *machine;
  Realm realm;
  Context *context;
  Spot spot; /* nowhere if the kernel is run with no launch */
  const Guard *guard;
  Value grid[3], block[3], shared_bytes;
  const Trial *trial; /* with no atoms, if all is known */
  LIST(Usage *) usages;
  Trace forks;
  Map fork_spots;
  Map selectors; /* the terms that it compares with a number, as it would a mode */
  Map shared_objects;
  Map tried; /* see in_trial */
  int64_t static_shared_bytes;
  int device;
  bool cooperates; /* it has barriers, shuffles or shared memory */
  bool has_unknown_code, has_peers;
  bool has_fences;        /* or locks, which may order any accesses */
  bool has_global_fences; /* those are there for other blocks */

  bool reads_figure[4][3];
  bool is_block_known, is_shape_known;
  uint64_t shape_atoms; /* see atoms_in */
  bool is_placeholder;  /* all its pointers are written as null */
  bool spans_pitch;     /* a count that it is given takes in the padding */
  bool is_captured;     /* into a graph, so it runs at some other time */
  /* Of the current run. */
  EventLog log;
  Map global_cells, patterns;
  LIST(struct Pattern *) pattern_list;
  uint64_t steps;
  bool is_probing; /* single threads, which are not compared with others */
  bool has_diverged;
  bool has_strayed; /* out of a shared or a local array */
  struct {
    Object *object;
    int64_t offset;
  } beyond; /* the first new element that a thread beyond the grid would touch */
} Launch;

/* A barrier that not all threads pass alike. It is a fault once the one that skips it goes on. */
typedef struct {
  Spot spot;
  const Guard *guard;
  uint32_t loops, thread, skipper;
} Suspect;

typedef struct {
  Launch *launch;
  uint32_t index[3];
  uint32_t serial;
  Map shared_cells;
  uint32_t phases;
  Spot last_barrier;
  bool is_unsure; /* its threads parted on a condition that is not known */
  bool keeps_patterns;
  Suspect suspect;
} Block;

typedef enum { SYNC_BARRIER, SYNC_COUNT, SYNC_ALL, SYNC_ANY, SYNC_PERHAPS, SYNC_GRID } BarrierKind;
typedef enum {
  WARP_SYNC,
  WARP_SHUFFLE,
  WARP_UP,
  WARP_DOWN,
  WARP_XOR,
  WARP_BALLOT,
  WARP_ALL,
  WARP_ANY,
  WARP_ACTIVE,
  WARP_REDUCE,
  WARP_MATCH
} WarpOperation;

/* What a thread waits at. */
typedef struct {
  int kind; /* a BarrierKind or a WarpOperation */
  Value value, mask, lane, width;
  const char *name;
  Value storage; /* that a library's collective goes on to read */
} Wait;

typedef struct Lane {
  Thread thread;
  Launch *launch;
  Block *block;
  LaneKind kind;
  uint32_t number, index[3];
  Value figures[4][3]; /* by ThreadFigure and axis */
  uint32_t grid_phase;
  uint64_t skipped_barriers;
  Spot last_shared; /* access */
  Spot last_index;
  /* The last address that a callee worked out and returned, as an accessor does. */
  Spot lookup;
  Value looked_up;
  Wait wait;
} Lane;

/* Several tried sizes can multiply to more than the program is ever given. */
static inline bool wraps_by_trial(const Lane *lane, Value address) {
  return address.marks & MARK_WRAPPED && lane->launch->trial->count;
}
