#include "server/engine/worker_process.h"

#include "base/platform.h"
#include "server/engine/installation.h"
#include "server/engine/limits.h"

#include <inttypes.h>
#include <string.h>

struct WorkerProcess {
  OnReply *on_reply; /* NULL once the owner has let go */
  void *owner;
  uv_process_t process;
  uv_pipe_t input, output;
  uv_timer_t deadline;
  Buffer reply;
  int spawn_status, open_handles;
  bool is_late, is_closing;
};

typedef struct {
  uv_write_t write;
  Buffer bytes;
} Sending;

static void on_handle_closed(uv_handle_t *handle) {
  WorkerProcess *worker = handle->data;
  if (--worker->open_handles)
    return;
  buffer_release(&worker->reply);
  free(worker);
}

/* True if it is a crash. */
static bool describe_end(Buffer *reason, const WorkerProcess *worker, int64_t status, int signal_number) {
  if (worker->spawn_status < 0)
    buffer_printf(reason, "cannot start %s: %s", worker_program(), uv_strerror(worker->spawn_status));
  else if (worker->is_late)
    buffer_printf(reason, "parsing took longer than the limit of %" PRIu64 " s", parse_seconds());
  else if (signal_number == SIGKILL || signal_number == SIGTERM)
    buffer_puts(reason, "the parser was killed");
  else if (status == EXIT_OUT_OF_MEMORY)
    buffer_printf(reason, "parsing took more memory than the limit of %" PRIu64 " MiB", parse_megabytes());
  else if (status == EXIT_BLOCKED)
    buffer_puts(reason, "the parser waited for a file that never ends, such as an included FIFO");
  if (reason->length)
    return false;
  if (crash_name(status, signal_number))
    buffer_printf(reason, "the parser crashed (%s)", crash_name(status, signal_number));
  else if (IS_WINDOWS && lacked_a_library(status))
    buffer_puts(reason, "the parser found no libclang.dll of version 19 or later; install LLVM, or Visual "
                        "Studio's Clang tools");
  else
    buffer_printf(reason, "the parser stopped with status %" PRId64 "%s", status,
                  lacked_a_library(status) ? ": is libclang installed?" : "");
  return true;
}

static void on_ended(uv_process_t *process, int64_t status, int signal_number) {
  WorkerProcess *worker = process->data;
  worker->is_closing = true;
  uv_close((uv_handle_t *)&worker->process, on_handle_closed);
  uv_close((uv_handle_t *)&worker->input, on_handle_closed);
  uv_close((uv_handle_t *)&worker->output, on_handle_closed);
  uv_close((uv_handle_t *)&worker->deadline, on_handle_closed);
  Buffer reason = {0};
  bool has_crashed = describe_end(&reason, worker, status, signal_number);
  if (worker->on_reply)
    worker->on_reply(worker->owner, (Reply){REPLY_FAILED, {0}, reason.bytes, true, has_crashed});
  buffer_release(&reason);
}

static void on_deadline(uv_timer_t *timer) {
  WorkerProcess *worker = timer->data;
  worker->is_late = true;
  if (worker->spawn_status < 0)
    on_ended(&worker->process, 0, 0);
  else
    uv_process_kill(&worker->process, SIGKILL);
}

static void on_allocate(uv_handle_t *handle, size_t size, uv_buf_t *chunk) {
  static char bytes[64 * 1024];
  *chunk = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *chunk) {
  WorkerProcess *worker = stream->data;
  uint32_t length;
  if (count <= 0 || !worker->on_reply)
    return;
  buffer_append(&worker->reply, chunk->base, (size_t)count);
  while (worker->on_reply && worker->reply.length > sizeof length) {
    memcpy(&length, worker->reply.bytes, sizeof length);
    if (worker->reply.length < sizeof length + length)
      return;
    const char *message = worker->reply.bytes + sizeof length;
    Reply reply = {.status = (ReplyStatus)*message, .result = {message + 1, length - 1}};
    reply.failure = reply.status == REPLY_FAILED ? message + 1 : NULL;
    if (reply.status <= REPLY_FAILED)
      uv_timer_stop(&worker->deadline);
    worker->on_reply(worker->owner, reply);
    buffer_consume(&worker->reply, sizeof length + length);
  }
  if (!worker->reply.length)
    buffer_release(&worker->reply);
}

WorkerProcess *worker_process_start(uv_loop_t *loop, OnReply *on_reply, void *owner) {
  WorkerProcess *worker = checked_calloc(sizeof *worker);
  *worker = (WorkerProcess){.on_reply = on_reply, .owner = owner, .open_handles = 4};
  uv_pipe_init(loop, &worker->input, 0);
  uv_pipe_init(loop, &worker->output, 0);
  uv_timer_init(loop, &worker->deadline);
  uv_stdio_container_t streams[] = {{UV_CREATE_PIPE | UV_READABLE_PIPE, {(uv_stream_t *)&worker->input}},
                                    {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&worker->output}},
                                    {getenv("CUDALENS_TRACE") ? UV_INHERIT_FD : UV_IGNORE, {.fd = 2}}};
  Arena scratch = {0};
  char *arguments[] = {(char *)worker_program(), arena_printf(&scratch, "%" PRIu64, parse_megabytes()), NULL};
  uv_process_options_t options = {.exit_cb = on_ended,
                                  .file = arguments[0],
                                  .args = arguments,
                                  .cwd = worker_folder(),
                                  .flags = UV_PROCESS_WINDOWS_HIDE,
                                  .stdio_count = COUNT_OF(streams),
                                  .stdio = streams};
  worker->spawn_status = uv_spawn(loop, &worker->process, &options);
  arena_release(&scratch);
  worker->process.data = worker->input.data = worker->output.data = worker->deadline.data = worker;
  if (worker->spawn_status < 0)
    uv_timer_start(&worker->deadline, on_deadline, 0, 0);
  else
    uv_read_start((uv_stream_t *)&worker->output, on_allocate, on_read);
  return worker;
}

static void on_sent(uv_write_t *write, int status) {
  buffer_release(&((Sending *)write)->bytes);
  free(write);
}

void worker_process_send(WorkerProcess *worker, Job *job) {
  if (worker->spawn_status < 0)
    return;
  Sending *sending = checked_calloc(sizeof *sending);
  uint32_t length = 0;
  buffer_append(&sending->bytes, &length, sizeof length);
  Codec codec = codec_encoder(&sending->bytes, NULL);
  codec_job(&codec, job);
  codec_finish(&codec);
  length = (uint32_t)(sending->bytes.length - sizeof length);
  memcpy(sending->bytes.bytes, &length, sizeof length);
  uv_buf_t bytes = uv_buf_init(sending->bytes.bytes, (unsigned)sending->bytes.length);
  if (uv_write(&sending->write, (uv_stream_t *)&worker->input, &bytes, 1, on_sent) < 0)
    on_sent(&sending->write, 0);
  uv_timer_start(&worker->deadline, on_deadline, parse_seconds() * 1000, 0);
}

void worker_process_end(WorkerProcess *worker) {
  worker->on_reply = NULL;
  if (!worker->is_closing && worker->spawn_status >= 0)
    uv_process_kill(&worker->process, SIGKILL);
}

void worker_process_lower_priority(WorkerProcess *worker) {
  process_lower_priority(worker->process.pid);
}
