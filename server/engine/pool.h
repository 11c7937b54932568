/* Worker processes and the queue of tasks for them. A worker that dies costs the task that it held.
 * When every worker does background work, one more is started for what the user waits on, and the others
 * are lowered in priority. Those never get such work again. */
#pragma once
#include "analysis/project/job.h"

#include <uv.h>

typedef struct Pool Pool;
typedef enum {
  PRIORITY_INTERACTIVE,
  PRIORITY_OPEN_FILE,
  PRIORITY_EARLY,
  PRIORITY_BACKGROUND,
  PRIORITY_IDLE,
  PRIORITY_COUNT
} Priority;

/* A worker takes the tasks of one crew only. */
typedef enum {
  CREW_COMMON,
  CREW_KEPT_FILE, /* one worker, which keeps a parsed file between its tasks */
  CREW_OPEN_FLOW, /* an edit often ends these, which must not cost it a parser that is warmed up */
  CREW_COUNT
} Crew;

/* Embed it in its owner, who keeps it alive until `finish` is called or it is cancelled. */
typedef struct Task {
  /* Called when a worker is free, so that the job holds the newest text. */
  void (*prepare)(struct Task *task, Arena *arena, Job *job);
  /* `failure` is NULL if there is a result. Both are borrowed. */
  void (*finish)(struct Task *task, Bytes result, const char *failure);
  /* Tasks with one gate need one precompiled header: the others wait while the first builds it. 0 for none.
   */
  Hash gate;
  Crew crew;
  void (*on_slow)(struct Task *task); /* may be NULL; see REPLY_SLOW */
  bool has_crashed_precompiling;      /* set before `finish`: the failure is none of the unit's doing */
  bool is_unprepared;                 /* likewise: see REPLY_UNPREPARED */
                                      /* Private. */
  struct Task *next, *previous;
  Priority priority;
} Task;

Pool *pool_create(uv_loop_t *loop, int workers);
void pool_close(Pool *pool); /* cancel all tasks first, and run the loop afterwards */

/* Never calls back before it returns. The task must not be queued or running. */
void pool_submit(Pool *pool, Task *task, Priority priority);
/* `finish` will not be called, and a worker that is slow to be done with it is ended. Harmless on an idle
 * task.
 */
void pool_cancel(Pool *pool, Task *task);
/* For a running task. False if its worker has been lowered, so that it is better started again. */
bool pool_promote(Pool *pool, Task *task, Priority priority);
/* Starts no background task for a moment, since the next keystroke would outdate it. */
void pool_hold_background(Pool *pool);
Hash job_gate(const Job *job); /* see Task */
