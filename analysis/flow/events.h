/* What the interpreter saw, as plain data: the calls that move memory or launch kernels, and the accesses
 * that were amiss. Rules make findings of these, and know nothing of how the values were found. */
#pragma once
#include "analysis/code/code.h"

/* How a number came about. */
enum {
  MARK_LANE = 1 << 0,              /* it differs among the threads of a warp */
  MARK_THREAD = 1 << 1,            /* among those of a block */
  MARK_BLOCK = 1 << 2,             /* among blocks */
  MARK_LOADED = 1 << 3,            /* a kernel read it from a buffer */
  MARK_REWRITTEN = 1 << 4,         /* from one that the same launch writes */
  MARK_FORGOTTEN = 1 << 5,         /* in turns of a loop that were skipped */
  MARK_SIZE = 1 << 6,              /* a sizeof went into it */
  MARK_POINTER_SIZE = 1 << 7,      /* that of a pointer */
  MARK_CONTAINER_SIZE = 1 << 8,    /* that of a library's container */
  MARK_PITCH = 1 << 9,             /* the pitch that an allocation returned */
  MARK_WRAPPED = 1 << 10,          /* a sum or a product did not fit 32 bits */
  MARK_ROUNDED = 1 << 11,          /* a division left a remainder */
  MARK_SKEWED = 1 << 12,           /* an address steps on from one that is not a multiple of the step */
  MARK_ADDRESS = 1 << 13,          /* from a pointer's bits */
  MARK_UNWRITTEN = 1 << 14,        /* from memory that nothing wrote */
  MARK_ABSENT = 1 << 15,           /* from a lane that took no part in a shuffle */
  MARKS_INHERITED = (1 << 16) - 1, /* a result has these marks of its operands */
  MARK_LENGTH = 1 << 16,           /* it is a container's or an array's number of elements */
  MARK_UNSET = 1 << 17,            /* a variable that was never given a value */
  MARK_BOOLEAN = 1 << 18,
  MARK_FLOAT = 1 << 19,
  MARK_CHOICE = 1 << 20, /* one of two values, by a condition that is not known */
  MARKS_VARYING = MARK_LANE | MARK_THREAD | MARK_BLOCK,
  MARKS_OF_SIZE = MARK_SIZE | MARK_POINTER_SIZE | MARK_CONTAINER_SIZE,
  MARKS_OF_GARBAGE = MARK_UNWRITTEN | MARK_ABSENT,
};
typedef uint32_t Marks;

/* A place in a routine. A zeroed Site is nowhere. */
typedef struct {
  uint32_t routine; /* 1 + its place in the run's `routines` */
  Place place;
} Site;
typedef LIST(Site) Trace; /* innermost first, through each call and launch */

/* A number. One that rests on run-time sizes has a sample for each trial of them, and a fault counts only if
 * every sample shows it. All amounts of one event have the same trials. */
typedef struct {
  LIST(int64_t) samples; /* none if it is unknown; one if it is the same in all */
  Marks marks;
  uint32_t unit;     /* the bytes of the sizeof in it, or 0 */
  Site argument;     /* where it is written, past any wrappers that only hand it on */
  uint32_t wrappers; /* how many of those there are */
  Place in_call;     /* where it is written in the event's own call */
  Site cause;        /* where it was rounded, or wrapped */
  bool is_literal;
  bool is_given;     /* the call has this argument, and not as a default */
  bool is_copy_kind; /* its type is cudaMemcpyKind */
} Amount;

#define STORAGES(STORAGE)                                                                                    \
  STORAGE(UNKNOWN)                                                                                           \
  STORAGE(NULL)                                                                                              \
  STORAGE(UNSET) /* the pointer was never given a value */                                                   \
  STORAGE(LOCAL)                                                                                             \
  STORAGE(TEMPORARY)                                                                                         \
  STORAGE(GLOBAL) /* a host variable */                                                                      \
  STORAGE(STRING)                                                                                            \
  STORAGE(MALLOC)                                                                                            \
  STORAGE(NEW)                                                                                               \
  STORAGE(NEW_ARRAY)                                                                                         \
  STORAGE(VECTOR)                                                                                            \
  STORAGE(TEXT)     /* of a std::string */                                                                   \
  STORAGE(STAND_IN) /* what a symbol's name means in host code */                                            \
  STORAGE(PINNED)                                                                                            \
  STORAGE(MANAGED)                                                                                           \
  STORAGE(DEVICE)                                                                                            \
  STORAGE(DEVICE_VECTOR)                                                                                     \
  STORAGE(SYMBOL)                                                                                            \
  STORAGE(PRIVATE) /* a thread's local */                                                                    \
  STORAGE(SHARED)                                                                                            \
  STORAGE(DYNAMIC_SHARED)                                                                                    \
  STORAGE(STREAM)                                                                                            \
  STORAGE(EVENT)                                                                                             \
  STORAGE(CODE) /* a function, or a class's virtual ones */

#define STORAGE_ENUMERATOR(name) STORAGE_##name,
typedef enum { STORAGES(STORAGE_ENUMERATOR) STORAGE_COUNT } Storage;

static inline bool is_pageable(Storage storage) {
  return storage >= STORAGE_LOCAL && storage <= STORAGE_TEXT;
}

static inline bool is_on_device(Storage storage) {
  return storage >= STORAGE_DEVICE && storage <= STORAGE_SYMBOL;
}

static inline bool is_shared_memory(Storage storage) {
  return storage == STORAGE_SHARED || storage == STORAGE_DYNAMIC_SHARED;
}

/* What a pointer points to, or what a buffer holds, with any arrays taken off. */
typedef struct {
  const char *name; /* "" if it is not known */
  Id id;            /* of a struct */
  int64_t size;
  Scalar scalar; /* see CodeType */
  bool is_record;
} Element;

/* An address, and the object that it lies in at that moment. */
typedef struct {
  Storage storage;
  uint32_t object;              /* equal for one object throughout a run */
  const char *name;             /* of a variable or a literal; else "" */
  Id variable;                  /* of a global, in the unit of `born` */
  Site born;                    /* its declaration, or the call that allocates it */
  Site holder;                  /* the pointer that the allocation sets */
  Site freed;                   /* nowhere unless it is surely gone */
  Site sent;                    /* the copy that took its address to the device */
  const char *maker, *releaser; /* the names of those calls */
  Amount size, offset, pitch, width;
  Element pointee, element;
  int64_t extent;               /* see Argument */
  int64_t alignment, row_bytes; /* `row_bytes` is of an array of arrays */
  int device;
  Site argument; /* as in Amount */
  uint32_t wrappers;
  Place in_call;
  bool is_literal;   /* the argument is a constant */
  bool is_reference; /* the argument names the object, and is no pointer to it */
  bool is_mapped;    /* it is registered with CUDA, or may be */
  bool is_blamed;    /* an earlier call on it failed */
} Pointer;

#define EVENT_KINDS(KIND)                                                                                    \
  KIND(ALLOCATE) /* of `second`, whose address goes to `first` */                                            \
  KIND(RELEASE)  /* of `first`, as the storage AMOUNT_VALUE; `held` is the pointer there, if there is one */ \
  KIND(COPY)     /* to `first` from `second`; `held` likewise, for whichever is the address of a pointer */  \
  KIND(SET)                                                                                                  \
  KIND(UPLOAD)   /* to the symbol `first` */                                                                 \
  KIND(DOWNLOAD) /* from the symbol `second` */                                                              \
  KIND(QUERY)    /* the address or the size of the symbol `second` */                                        \
  KIND(HANDLE)   /* the stream or the event `first` is used after its end */                                 \
  KIND(LAUNCH)                                                                                               \
  KIND(SENT)       /* host memory in a launch's arguments, or a stand-in in what is copied to `second` */    \
  KIND(ACCESS)     /* of `first`, with `faults` */                                                           \
  KIND(GARBAGE)    /* a value that was read at `other`, from `first`, is used */                             \
  KIND(TAIL)       /* the grid leaves `first` unprocessed, from its offset on */                             \
  KIND(CONFLICT)   /* on `first`, with work at `other` that may still run */                                 \
  KIND(RACE)       /* on `first`, with the access at `other` */                                              \
  KIND(ALIAS)      /* what `first` held is overwritten through `second`, at `other` */                       \
  KIND(DIVERGENCE) /* the second thread skips this barrier, and goes on to `other` */                        \
  KIND(MASK)       /* of a warp's intrinsic */                                                               \
  KIND(PATTERN)    /* how a warp's addresses in `first` are spread */                                        \
  KIND(BUFFER)     /* the life of `first`, for hovers; `other` has the names that pointed to it */

#define EVENT_ENUMERATOR(name) EVENT_##name,
typedef enum { EVENT_KINDS(EVENT_ENUMERATOR) EVENT_KIND_COUNT } EventKind;

enum {
  FAULT_OUTSIDE = 1 << 0, /* of the object */
  FAULT_INDEX = 1 << 1,   /* AMOUNT_INDEX lies outside a symbol's array of AMOUNT_LIMIT elements */
  FAULT_NOWHERE = 1 << 2, /* null, or never set */
  FAULT_FREED = 1 << 3,
  FAULT_WRONG_SIDE = 1 << 4, /* host code in device memory, or the reverse */
  FAULT_MISALIGNED = 1 << 5, /* it needs AMOUNT_LIMIT */
  FAULT_WRAPPED = 1 << 6,
  FAULT_UNPITCHED = 1 << 7,    /* past the first row of a pitched buffer, by other means than its pitch */
  FAULT_WRONG_DEVICE = 1 << 8, /* it runs on AMOUNT_INDEX */
  FAULT_READ_ONLY = 1 << 9,
  FAULT_SERIALISED = 1 << 10, /* a warp reads different constants */
};

#define AMOUNTS(AMOUNT)                                                                                      \
  AMOUNT(COUNT)  /* bytes: in all, or of a row; a launch's dynamic shared ones */                            \
  AMOUNT(OFFSET) /* into a symbol */                                                                         \
  AMOUNT(DIRECTION)                                                                                          \
  AMOUNT(VALUE) /* that a memset fills with; a mask; a pattern's figure */                                   \
  AMOUNT(ROWS)                                                                                               \
  AMOUNT(FIRST_PITCH)                                                                                        \
  AMOUNT(SECOND_PITCH)                                                                                       \
  AMOUNT(INDEX)                                                                                              \
  AMOUNT(LIMIT)   /* of a launch: its kernel's __launch_bounds__ */                                          \
  AMOUNT(ALLOWED) /* of a launch: the dynamic shared bytes that the program asked for */                     \
  AMOUNT(REACH)   /* of an access outside: how many bytes the threads that ran would need */                 \
  AMOUNT(STATIC_SHARED)                                                                                      \
  AMOUNT(GRID_X) AMOUNT(GRID_Y) AMOUNT(GRID_Z) AMOUNT(BLOCK_X) AMOUNT(BLOCK_Y) AMOUNT(BLOCK_Z)

#define AMOUNT_ENUMERATOR(name) AMOUNT_##name,
typedef enum { AMOUNTS(AMOUNT_ENUMERATOR) AMOUNT_KIND_COUNT } AmountKind;

/* The values of cudaMemcpyKind. */
enum { HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, DEFAULT_DIRECTION };

/* The conditions on the way that were not known. */
enum {
  DOUBT_FLAG = 1 << 0,      /* any at all, since the launch in a kernel */
  DOUBT_VARYING = 1 << 1,   /* one that differs among threads */
  DOUBT_BOUND = 1 << 2,     /* one that compares a size with a number */
  DOUBT_ADDRESS = 1 << 3,   /* one on a pointer's bits, or on a typeid */
  DOUBT_FORGOTTEN = 1 << 4, /* one on a flag or a mode that the run has let go of */
  DOUBT_REFUTED = 1 << 5,   /* one that has since turned out false; such an event is not kept */
  DOUBTS_OF_RANGE =
      DOUBT_VARYING | DOUBT_BOUND | DOUBT_ADDRESS | DOUBT_FORGOTTEN, /* those that may keep an index inside */
};

/* What was not known at a launch. */
enum {
  UNKNOWN_KERNEL = 1 << 0,
  UNKNOWN_SHAPE = 1 << 1,
  UNKNOWN_SIZES = 1 << 2, /* of a buffer that it uses */
  UNKNOWN_END = 1 << 3,   /* its threads took more steps than they may */
  UNKNOWN_ALL = 1 << 4,   /* no steps were left to start them */
};

/* One side of an access: a thread, a stream's work, or the host. */
typedef struct {
  uint32_t thread[3], block[3];
  bool is_thread, is_host, writes, is_atomic;
  Site stream; /* where it was made; nowhere for the default one */
} Actor;

typedef struct {
  Site name;
  int64_t number;
} Assumption;

typedef struct {
  EventKind kind;
  Trace trace, other;
  Trace forks;         /* of a race: the branches at which a block's threads can part */
  Site name;           /* of the callee; for an access outside, of a parameter that is the number of elements,
                        * whose position is AMOUNT_INDEX */
  Site launch, kernel; /* around a thread's event: the launch, if there is one, and the kernel's name */
  const char *callee;  /* a library function, or the kernel */
  Pointer *first, *second, *held;     /* never NULL */
  Amount *amounts[AMOUNT_KIND_COUNT]; /* likewise */
  Actor actor, rival;
  LIST(Assumption) assumptions; /* the first trial's sizes */
  uint32_t faults, doubts, unknowns;
  bool is_in_loop, is_before_main;
  bool cooperates;      /* the kernel has barriers, shuffles or shared memory */
  bool is_within_warp;  /* of a race */
  bool is_update;       /* of a race, or of garbage: the element is read and written back */
  bool is_across_turns; /* of a race: the later access is in a loop's next turn */
} Event;
typedef LIST(Event *) Events;

Event *event_create(Arena *arena, EventKind kind); /* with nothing known */
void codec_events(Codec *codec, Events *events);

Element pointer_element(const Pointer *pointer); /* as the pointer has it, or else as the buffer does */
bool amount_is_known(const Amount *amount);
bool amount_is(const Amount *amount, int64_t number);    /* in every trial */
int64_t amount_at(const Amount *amount, uint32_t trial); /* it must be known */
uint32_t event_trials(const Event *event);
