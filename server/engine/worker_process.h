/* One cudalens-worker and the pipes to it. */
#pragma once
#include "analysis/project/job.h"

#include <uv.h>

typedef struct WorkerProcess WorkerProcess;

typedef struct {
  ReplyStatus status;
  Bytes result;
  const char *failure; /* set with REPLY_FAILED */
  bool has_ended;      /* call worker_process_end */
  bool has_crashed;    /* it ended, and neither at a limit nor because it was killed */
} Reply;

/* Called from the loop with each notice, answer or failure. All is borrowed. */
typedef void OnReply(void *owner, Reply reply);

WorkerProcess *worker_process_start(uv_loop_t *loop, OnReply *on_reply, void *owner);
void worker_process_send(WorkerProcess *worker, Job *job); /* one at a time */
void worker_process_end(WorkerProcess *worker);            /* no more calls come; it frees itself */
void worker_process_lower_priority(WorkerProcess *worker); /* for good */
