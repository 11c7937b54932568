/* A program's routines, linked as its units would be. */
#pragma once
#include "analysis/flow/runs.h"
#include "analysis/flow/values/value.h"

typedef struct Linked Linked;
typedef struct LinkedUnit LinkedUnit;

/* A body with what running it needs beside. Units that lowered a function alike share one. */
typedef struct {
  const Body *body;
  Value *constants;
  const struct LibraryRow **rows; /* by callee; filled by whoever knows the library */
  Map loops;                      /* a LOOP's place -> the registers that it sets */
} Runnable;

typedef struct {
  Linked *routine;
  uint32_t round; /* of the Image, in which it was looked up */
} Target;

struct Linked {
  const Routine *routine;
  const LinkedUnit *unit;
  Runnable *code;
  Hash hash, key;     /* `key` names it within the program */
  Hash outline;       /* of all that a run can learn of it; see image_outline */
  Target *targets[2]; /* by side and callee, as they are looked up */
  bool calls_cuda;    /* it or a callee does, or launches */
  bool matters;       /* likewise, or names a symbol */
  bool allocates;     /* by CUDA, itself or in a callee */
  bool names_symbols;
  bool has_callers;
  /* Of the run that is going on. */
  uint32_t run, number; /* `number` is that of its sites */
  Object **objects[2];  /* by side and global */
  bool is_slow;
};

struct LinkedUnit {
  const FlowUnit *source;
  Map routines; /* see key_for */
};

/* Where a run's lookups are written down. */
typedef struct {
  Arena *arena, scratch;
  Run *run;
  Map asked;
  LIST(Linked *) found;
} Watch;

typedef struct {
  Arena *arena;
  LIST(Linked *) routines;
  Map units; /* by key */
  Map externals;
  Map changing; /* the host globals that some routine does more with than read */
  uint64_t steps_for_a_launch;
  Watch *watch;
  uint32_t round; /* each watch starts another */
  bool is_whole, has_main;
  bool registers_memory, sets_attributes, replaces_new; /* somewhere */
} Image;

void image_link(Image *image, Arena *arena, const FlowInput *input); /* a malformed body is left out */
/* Whether a variable that is not const has the number that its initializer gives it for good. */
bool image_keeps_number(const Image *image, const Linked *initializer);
Linked *image_find(const Image *image, const LinkedUnit *unit, Id id, Sides side); /* NULL if none has it */
Linked *image_target(const Image *image, Linked *caller, uint32_t callee, Sides side);

/* A run is kept while its lookups give what they gave. So beside its entries and the initializers that come
 * before `main`, it must get every routine from image_find or image_target. */
Hash image_outline(Image *image); /* of what holds for the whole program; also gives each routine its own */
void image_watch(Image *image, Watch *watch); /* NULL ends it */
bool image_finds_the_same(const Image *image, const Run *run);
