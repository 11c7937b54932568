/* One call of a library's function, as the row that models it sees it. */
#pragma once
#include "analysis/flow/machine/record.h"

typedef struct Call Call;

/* A row of the table. `scopes` and `names` are lists of words, and a name may end in `*`.
 * `roles` has a letter for each argument, whose meaning the row's file gives; `.` has none. */
typedef struct LibraryRow {
  const char *scopes, *names;
  void (*run)(Call *call);
  const char *roles;
  int variant;
} LibraryRow;

/* A file's rows. They end with a zeroed one. */
typedef struct {
  const LibraryRow *rows;
  bool is_cuda; /* these are calls of CUDA's host interface */
} Chapter;

struct Call {
  Thread *thread;
  const Body *body;
  const Callee *callee;
  const LibraryRow *row;
  Value *values;
  Value slot;    /* where a struct is returned */
  Scalar scalar; /* of the result */
  Value result;  /* 0, which is success, unless the row sets it */
  bool ends_path;
  Linked *sequel; /* a routine that the library goes on to call, with `sequel_values` */
  Value sequel_values[2];
};

typedef struct {
  Value value;
  const Argument *argument; /* NULL if it came in an array */
} KernelArgument;

/* What a thread that stands AT_LAUNCH asks for. */
typedef struct {
  Value kernel, grid[3], block[3], shared_bytes, stream;
  LIST(KernelArgument) arguments;
  const Argument *written[3]; /* the grid, the block and the shared bytes; each may be NULL */
} LaunchRequest;

/* What CUDA's runtime remembers. */
typedef struct HostState {
  int device;                /* or UNKNOWN; see current_device */
  const Guard *device_guard; /* under which it was chosen */
  bool has_peers;
  bool has_lost_attributes;
  Map allowed_shared; /* a kernel -> the Value that it may have */
  Map launches;       /* what earlier ones did; see run/launch.c */
  LaunchRequest request;
} HostState;

int current_device(const Thread *thread); /* or UNKNOWN */

const Argument *argument_as(const Call *call, char role); /* NULL if it has none */
Value value_as(const Call *call, char role);              /* 0 if it has none */
const CodeType *argument_type(const Call *call, uint32_t position);
Value number_at(Call *call, uint32_t position); /* read, if it is passed by reference */
void give_unknown(Call *call, bool is_input);
void give_pointer(Call *call, Value pointer); /* itself, or in a struct that only wraps it */
Value arithmetic(Call *call, Operation operation, Value a, Value b);
void set_output(Call *call, char role, Scalar scalar, Value value); /* through a pointer that may be null */

bool begin_call_event(Draft *draft, Call *call, EventKind kind); /* one for each set of arguments */
Pointer *pointer_argument(Draft *draft, Call *call, char role, Value value);
void amount_argument(Draft *draft, Call *call, AmountKind kind, char role);
