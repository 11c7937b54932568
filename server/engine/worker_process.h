/* One cudalens-worker and the pipes to it. */
#pragma once
#include "analysis/project/job.h"

#include <uv.h>

typedef struct WorkerProcess WorkerProcess;

/* Called from the loop with each answer, or with a failure. Once `has_ended`, call worker_process_end. */
typedef void OnReply(void *owner, Bytes result, const char *failure, bool has_ended);

WorkerProcess *worker_process_start(uv_loop_t *loop, OnReply *on_reply, void *owner);
void worker_process_send(WorkerProcess *worker, Job *job); /* one at a time */
void worker_process_end(WorkerProcess *worker);            /* no more calls come; it frees itself */
void worker_process_lower_priority(WorkerProcess *worker); /* for good */
