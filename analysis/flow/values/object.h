/* One variable or allocation. Only what was stored in it is kept, so a gigabyte costs nothing. */
#pragma once
#include "analysis/flow/values/value.h"

typedef enum {
  CELL_SCALAR,
  CELL_UNSET, /* this one and the rest are runs of bytes */
  CELL_ZEROS,
  CELL_UNKNOWN,    /* the value's term seeds what is read, and its number is added to the offset for that */
  CELL_PROPERTIES, /* a struct that CUDA filled; see library/devices.c */
} CellKind;

typedef struct {
  int64_t offset, size;
  Value value;
  CellKind kind;
} Cell;

#define ENDLESS (INT64_C(1) << 60)

/* What only buffers, symbols and handles have. */
typedef struct {
  const char *maker, *releaser;
  Site holder, size_argument;
  uint32_t size_wrappers;
  Value pitch, width;
  Spot freed, written, filled, sent; /* `filled` is the last copy into it; see Pointer for `sent` */
  const Guard *freed_under;
  int device;
  uint32_t uploaded_on; /* of a symbol: a bit for each device */
  Trace names;
  bool is_freed, is_registered;
  bool is_used_by_cuda;
  bool is_rivalled;    /* another entry allocated the same variable */
  bool has_loose_size; /* a vector may have more room than elements */
} Life;

struct Object {
  LIST(Cell) cells; /* in order; what lies between them is `rest` */
  Cell rest;
  Value size;
  int64_t plain_size; /* below it an access by its own side needs no check; else 0 */
  Storage storage;
  uint32_t serial;
  const char *name;
  const CodeType *type; /* of a variable, or of a buffer's elements; may be NULL */
  const Global *global;
  int64_t alignment;
  Spot born, widened; /* the latter is the last cast to a type that needs more alignment */
  Site declared;
  const Guard *born_under;
  uint32_t born_blind; /* see Thread.blind */
  Life *life;          /* may be NULL */
  Object *twin;        /* a stand-in's symbol; the base of a class */
  const Callee *class; /* whose virtual functions it stands for */
  void *detail;        /* a stream, an event or a function, as its storage says */
  struct Usage *usage; /* by the launch that is running */
  Object *next_spare;
  bool is_written;      /* or may be */
  bool is_escaped;      /* unknown code may hold its address */
  bool is_listed;       /* among the machine's `exposed` */
  bool is_kept;         /* its address may outlive its frame */
  bool is_library_held; /* a library's container gave its address, and may give it again */
  bool is_const, is_blamed, is_host_code;
};

static inline bool is_foreign(const Object *object) {
  return object->storage == STORAGE_UNKNOWN;
}

/* Of a local whose scope has ended. */
static inline bool is_spare(const Object *object) {
  return !object->is_kept && !object->life && !object->usage && !object->is_listed;
}

/* The cell that holds the byte, or else `rest`, cut to the gap that the byte lies in. */
Cell cell_at(const Object *object, int64_t offset);
/* The place of the first cell that ends after `offset`. */
uint32_t first_cell_after(const Object *object, int64_t offset);
/* Replaces whatever it overlaps. What remains of a scalar that it cuts is unknown. */
void put_cell(Arena *arena, Object *object, Cell cell);
