#include "server/engine/pool.h"

#include "server/engine/installation.h"

#include <string.h>

typedef struct Worker {
  Pool *pool;
  struct Worker *next;
  uv_process_t process;
  uv_pipe_t input, output;
  uv_write_t write;
  Buffer request, reply;
  Task *task; /* NULL if it is idle, or its task was cancelled */
  bool is_busy;
  int open_handles;
} Worker;

struct Pool {
  uv_loop_t *loop;
  uv_idle_t dispatcher;
  Worker *workers;
  int worker_count, worker_limit;
  Task *queues[PRIORITY_COUNT];
};

static void on_dispatch(uv_idle_t *dispatcher);

static void on_handle_closed(uv_handle_t *handle) {
  Worker *worker = handle->data;
  if (--worker->open_handles)
    return;
  buffer_release(&worker->request);
  buffer_release(&worker->reply);
  free(worker);
}

static void finish_task(Worker *worker, Bytes result, const char *failure) {
  Task *task = worker->task;
  worker->task = NULL;
  worker->is_busy = false;
  uv_idle_start(&worker->pool->dispatcher, on_dispatch);
  if (task)
    task->finish(task, result, failure);
}

static void retire(Worker *worker, const char *failure) {
  Pool *pool = worker->pool;
  uv_close((uv_handle_t *)&worker->process, on_handle_closed);
  uv_close((uv_handle_t *)&worker->input, on_handle_closed);
  uv_close((uv_handle_t *)&worker->output, on_handle_closed);
  if (!pool)
    return;
  Worker **link = &pool->workers;
  while (*link != worker)
    link = &(*link)->next;
  *link = worker->next;
  pool->worker_count--;
  finish_task(worker, (Bytes){0}, failure);
}

static void on_exit_of_worker(uv_process_t *process, int64_t status, int signal_number) {
  retire(process->data, "the parser crashed");
}

static void on_allocate(uv_handle_t *handle, size_t size, uv_buf_t *chunk) {
  static char bytes[64 * 1024];
  *chunk = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *chunk) {
  Worker *worker = stream->data;
  uint32_t length;
  if (count <= 0 || !worker->pool)
    return;
  buffer_append(&worker->reply, chunk->base, (size_t)count);
  if (worker->reply.length <= sizeof length)
    return;
  memcpy(&length, worker->reply.bytes, sizeof length);
  if (worker->reply.length < sizeof length + length)
    return;
  const char *message = worker->reply.bytes + sizeof length;
  finish_task(worker, (Bytes){message + 1, length - 1}, *message == REPLY_DONE ? NULL : message + 1);
  buffer_release(&worker->reply);
}

static void start(Worker *worker, Task *task) {
  Arena scratch = {0};
  Job job = {0};
  uint32_t length = 0;
  task->prepare(task, &scratch, &job);
  buffer_release(&worker->request);
  buffer_append(&worker->request, &length, sizeof length);
  Codec codec = codec_encoder(&worker->request, NULL);
  codec_job(&codec, &job);
  codec_finish(&codec);
  arena_release(&scratch);
  length = (uint32_t)(worker->request.length - sizeof length);
  memcpy(worker->request.bytes, &length, sizeof length);
  worker->task = task;
  worker->is_busy = true;
  uv_buf_t bytes = uv_buf_init(worker->request.bytes, (unsigned)worker->request.length);
  uv_write(&worker->write, (uv_stream_t *)&worker->input, &bytes, 1, NULL);
}

static void spawn_for(Pool *pool, Task *task) {
  Worker *worker = checked_calloc(sizeof *worker);
  *worker = (Worker){.pool = pool, .next = pool->workers, .task = task, .open_handles = 3};
  pool->workers = worker;
  pool->worker_count++;
  uv_pipe_init(pool->loop, &worker->input, 0);
  uv_pipe_init(pool->loop, &worker->output, 0);
  uv_stdio_container_t streams[] = {{UV_CREATE_PIPE | UV_READABLE_PIPE, {(uv_stream_t *)&worker->input}},
                                    {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&worker->output}},
                                    {UV_INHERIT_FD, {.fd = 2}}};
  char *arguments[] = {(char *)worker_program(), NULL};
  uv_process_options_t options = {.exit_cb = on_exit_of_worker,
                                  .file = arguments[0],
                                  .args = arguments,
                                  .stdio_count = COUNT_OF(streams),
                                  .stdio = streams};
  int status = uv_spawn(pool->loop, &worker->process, &options);
  worker->process.data = worker->input.data = worker->output.data = worker;
  if (status < 0) {
    retire(worker, "cannot start cudalens-worker");
    return;
  }
  uv_read_start((uv_stream_t *)&worker->output, on_allocate, on_read);
  start(worker, task);
}

static void on_dispatch(uv_idle_t *dispatcher) {
  Pool *pool = dispatcher->data;
  uv_idle_stop(dispatcher);
  for (int priority = 0; priority < PRIORITY_COUNT; priority++)
    while (pool->queues[priority]) {
      Worker *worker = pool->workers;
      while (worker && worker->is_busy)
        worker = worker->next;
      if (!worker && pool->worker_count >= pool->worker_limit)
        return;
      Task *task = pool->queues[priority];
      pool->queues[priority] = task->next;
      if (worker)
        start(worker, task);
      else
        spawn_for(pool, task);
    }
}

Pool *pool_create(uv_loop_t *loop, int workers) {
  Pool *pool = checked_calloc(sizeof *pool);
  *pool = (Pool){.loop = loop, .worker_limit = workers};
  uv_idle_init(loop, &pool->dispatcher);
  pool->dispatcher.data = pool;
  return pool;
}

static void on_pool_closed(uv_handle_t *dispatcher) {
  free(dispatcher->data);
}

void pool_close(Pool *pool) {
  for (Worker *worker = pool->workers; worker; worker = worker->next) {
    worker->pool = NULL;
    uv_process_kill(&worker->process, SIGKILL);
  }
  uv_close((uv_handle_t *)&pool->dispatcher, on_pool_closed);
}

void pool_submit(Pool *pool, Task *task, Priority priority) {
  Task **link = &pool->queues[priority];
  while (*link)
    link = &(*link)->next;
  task->next = NULL;
  *link = task;
  uv_idle_start(&pool->dispatcher, on_dispatch);
}

void pool_cancel(Pool *pool, Task *task) {
  for (int priority = 0; priority < PRIORITY_COUNT; priority++)
    for (Task **link = &pool->queues[priority]; *link; link = &(*link)->next)
      if (*link == task) {
        *link = task->next;
        return;
      }
  for (Worker *worker = pool->workers; worker; worker = worker->next)
    if (worker->task == task)
      worker->task = NULL;
}
