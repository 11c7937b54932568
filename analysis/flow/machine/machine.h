/* The state of one run: its threads, their frames, and what lasts beyond them. */
#pragma once
#include "analysis/flow/machine/image.h"
#include "analysis/flow/values/trials.h"

typedef struct Machine Machine;

struct Context {
  Linked *routine;
  Spot caller;
  uint32_t depth, serial;
  Context *first_child, *sibling;
};

/* Where values and objects are made: the host has one, and each launch its own. */
typedef struct {
  Arena arena;
  Terms terms;
  Map foreign; /* an unknown pointer's term -> the object that stands for its target */
  Value *spare_registers[16];
  Object *spare_objects;
} Realm;

/* How many barriers of the block, and of the warp, lie behind a path. */
typedef struct {
  uint32_t block, warp;
} Phase;

/* A path that waits at a label for the others to get there. */
typedef struct {
  uint32_t at, count;
  const Guard *guard;
  Value *registers;
  Phase phase;
} WaitingPath;

typedef enum { TURNS_REAL, TURNS_BLIND, TURN_LAST } LoopStage;

typedef struct {
  uint32_t start, end, turn;
  LoopStage stage;
  const Guard *guard; /* at its start, and later at that of its blind turn */
  uint64_t steps;     /* these four are the thread's counts at its start */
  uint32_t growth, cuda_calls, syncs;
  int64_t gaps[3]; /* by which the last turns passed its test */
  uint32_t gap_count;
  uint32_t barriers; /* at the start of the turn */
  uint32_t barriers_in_last_turn;
  struct Summary *summary; /* see loops.c */
  Value test_gap;          /* what the blind turn's test compared */
  uint8_t test;            /* and how, to stay in the loop; 0 if it has not */
} Loop;

typedef struct {
  Context *context;
  const Instruction *instructions;
  Value *registers;
  uint32_t at;
  uint32_t nearest;              /* the first label that a path waits at, or UINT32_MAX */
  uint32_t paths, loops, locals; /* where its own begin in the thread's lists */
  const Guard *guard;            /* at its start */
  uint64_t steps, unknowns;      /* the counts at its start */
  bool is_aside;                 /* a deleter, which gives its caller nothing */
} Frame;

typedef enum { RUNNING, ENDED, AT_LAUNCH, AT_BARRIER, AT_WARP_OPERATION, OUT_OF_STEPS } ThreadState;

typedef struct {
  Object *object;
  const Instruction *made_by;
} LocalSlot;

typedef struct {
  Machine *machine;
  Realm *realm;
  struct Lane *lane; /* NULL on the host */
  ThreadState state;
  LIST(Frame) frames;
  LIST(WaitingPath) paths;
  LIST(Loop) loops;
  LIST(LocalSlot) locals;
  const Guard *guard;
  Spot origin;             /* the launch that started it */
  const Guard *base_guard; /* in a kernel, that of the launch */
  Phase phase;
  /* Above 0 it runs one turn that stands for many, so a store only widens what a cell may hold. */
  uint32_t blind;
  uint32_t chosen_arms; /* its innermost tests that only pick one of the pointers that an access may use */
  uint32_t widenings, growth, cuda_calls, syncs, barriers; /* counts that tell what a loop does */
  uint32_t summaries, sync_summaries;                      /* of loops, and of those with barriers */
  uint32_t unsolved;                                       /* loops whose barriers went uncounted */
  uint64_t steps, next_review;
  uint64_t reasoning, limit; /* see steps_spent */
  bool is_lost;              /* it ran code that was not understood, so nothing more is said of it */
} Thread;

/* What a value's origin refers to. */
typedef struct {
  Spot spot;
  Value address; /* of garbage: where it was read */
  Actor actor;
  int64_t number, divisor; /* what was divided, or what a product came to */
} Cause;

typedef struct {
  Event *event;
  Hash key;
} Recorded;

typedef struct {
  LIST(Recorded) list;
  Map keys;
} EventLog;

struct Machine {
  Image *image;
  Realm host;
  Assumptions assumptions;
  Run *run;
  Arena *run_arena; /* that the run's lists are in */
  uint32_t run_number;
  Map *visited; /* the calls that earlier runs have been to */
  Map visits;   /* and this one */
  Map entries;  /* a routine -> its context, where nothing calls it */
  Map globals;
  LIST(Object *) variables; /* the host's globals that can change */
  LIST(Object *) exposed;   /* escaped objects that hold something known */
  LIST(Object *) buffers;
  bool has_cuda_buffers;
  LIST(Object *) released; /* buffers that came from elsewhere */
  LIST(Cause) causes;
  Map cause_numbers;
  EventLog log;
  struct Order *order;     /* of streams */
  struct HostState *state; /* of the runtime */
  uint32_t objects, contexts, initializer_depth;
  uint32_t earlier_objects; /* the count when the current entry began */
  uint64_t lookups;         /* that no thread has been charged for yet */
  uint64_t kernel_steps, most_kernel_steps;
  Map remainders; /* the divisions whose rest the host works out */
  bool has_failed_allocation;
  bool starts_at_main, is_before_main;
  bool has_lost_globals, has_lost_externals,
      has_lost_symbols; /* so those that were not touched yet are unknown too */
};

static inline Frame *top_frame(const Thread *thread) {
  return &thread->frames.items[thread->frames.count - 1];
}

static inline Spot spot_of(const Thread *thread) {
  return (Spot){top_frame(thread)->context, top_frame(thread)->at};
}

static inline const Instruction *instruction_at(Spot spot) {
  return &spot.context->routine->code->body->instructions.items[spot.at];
}

static inline const Body *body_of(const Frame *frame) {
  return frame->context->routine->code->body;
}

static inline Value read_operand(const Frame *frame, Operand operand) {
  return operand & CONSTANT_OPERAND ? frame->context->routine->code->constants[operand & ~CONSTANT_OPERAND]
                                    : frame->registers[operand];
}

static inline Terms *terms_of(const Thread *thread) {
  return &thread->realm->terms;
}

static inline Reasoner reasoner_of(const Thread *thread) {
  return (Reasoner){terms_of(thread), &thread->machine->assumptions};
}

static inline Sides side_of(const Thread *thread) {
  return thread->lane ? SIDE_DEVICE : SIDE_HOST;
}

static inline Value settled(const Thread *thread, Value value) {
  return value.marks & MARK_CHOICE ? settle(reasoner_of(thread), thread->guard, value) : value;
}

static inline Hash spot_key(Spot spot) {
  return mix(spot.context ? spot.context->serial : 0, spot.at);
}

uint64_t steps_spent(Thread *thread);                /* with its reasoning, as steps that take as long */
Value *take_registers(Realm *realm, uint32_t count); /* not cleared */
void give_back_registers(Realm *realm, Value *registers, uint32_t count);
Object *new_object_of(Thread *thread, Storage storage, Value size, CellKind contents);
Life *life_of(Machine *machine, Object *object);
Value unknown_value(Thread *thread, Scalar scalar, bool is_input);
Value as_pointer(Thread *thread, Value value); /* an unknown one gets an object to point to */

Context *enter_context(Machine *machine, Spot caller, Linked *routine);
uint32_t note_routine(Machine *machine, Linked *routine); /* the run rests on it; gives its sites' number */
Site site_in(Machine *machine, Linked *routine, Place place);
Site site_of(Machine *machine, Spot spot);
int compare_spots(Spot a, Spot b); /* by the order of the text, within one kernel */

Hash call_key(const Linked *routine, uint32_t at);
Hash entry_key(const Linked *routine); /* a visit that says that it was entered */
void note_visit(Machine *machine, Hash call);
bool was_visited_earlier(Machine *machine, Hash call);
uint32_t add_cause(Thread *thread, OriginKind kind, Hash key, Cause cause); /* gives an origin */
Cause *cause_of(Machine *machine, Value value);                             /* or NULL */
void forget_releases(Machine *machine); /* of buffers that came from elsewhere */
