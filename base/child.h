/* Another program, run with no shell while the loop goes on. */
#pragma once
#include "base/buffer.h"
#include "base/codec.h"

#include <uv.h>

typedef struct Child Child;

typedef struct {
  int status; /* -1 if it could not be run or was killed */
  Buffer output, errors;
} ChildResult;

typedef void OnChildEnd(void *owner, const ChildResult *result);

typedef struct {
  const char *folder;
  const char *const *arguments;   /* ends in NULL */
  const char *const *environment; /* likewise; NULL for ours */
  Bytes input;                    /* borrowed until it has ended */
  bool has_own_group;             /* so that on Linux cancelling also ends the programs that it started */
  OnChildEnd *on_end;             /* from the loop, never from child_start */
  void *owner;
} ChildOptions;

Child *child_start(uv_loop_t *loop, ChildOptions options); /* it frees itself */
void child_cancel(Child *child, OnChildEnd *on_end);       /* ends it, and calls that in place of the first */
ChildResult child_run(ChildOptions options);               /* waits; the caller releases both buffers */

/* NULL if no folder of PATH has it. Relative folders do not count, since they may be the workspace. */
Path program_on_path(const char *name);
