#include "base/child.h"

#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

struct Child {
  ChildOptions options;
  uv_process_t process;
  uv_pipe_t input, output, errors;
  uv_write_t writing;
  ChildResult result;
  int open_handles;
  char chunk[16 << 10];
};

static void on_closed(uv_handle_t *handle) {
  Child *child = handle->data;
  if (--child->open_handles)
    return;
  child->options.on_end(child->options.owner, &child->result);
  buffer_release(&child->result.output);
  buffer_release(&child->result.errors);
  free(child);
}

static void close_handle(void *handle) {
  if (!uv_is_closing(handle))
    uv_close(handle, on_closed);
}

static void on_allocate(uv_handle_t *handle, size_t size, uv_buf_t *chunk) {
  Child *child = handle->data;
  *chunk = uv_buf_init(child->chunk, sizeof child->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *chunk) {
  Child *child = stream->data;
  if (count < 0)
    close_handle(stream);
  else
    buffer_append(stream == (uv_stream_t *)&child->output ? &child->result.output : &child->result.errors,
                  chunk->base, (size_t)count);
}

static void on_written(uv_write_t *writing, int status) {
  close_handle(writing->handle);
}

static void on_ended(uv_process_t *process, int64_t status, int signal_number) {
  Child *child = process->data;
  child->result.status = signal_number ? -1 : (int)status;
  close_handle(process);
}

Child *child_start(uv_loop_t *loop, ChildOptions options) {
  Child *child = checked_calloc(sizeof *child);
  uv_pipe_t *pipes[] = {&child->input, &child->output, &child->errors};
  uv_stdio_container_t streams[COUNT_OF(pipes)];
  options.has_own_group &= !IS_WINDOWS;
  child->options = options;
  child->result.status = -1;
  child->open_handles = 1 + COUNT_OF(pipes);
  buffer_puts(&child->result.output, "");
  buffer_puts(&child->result.errors, "");
  for (size_t i = 0; i < COUNT_OF(pipes); i++) {
    uv_pipe_init(loop, pipes[i], 0);
    pipes[i]->data = child;
    streams[i] = (uv_stdio_container_t){UV_CREATE_PIPE | (i ? UV_WRITABLE_PIPE : UV_READABLE_PIPE),
                                        {(uv_stream_t *)pipes[i]}};
  }
  int failure = uv_spawn(
      loop, &child->process,
      &(uv_process_options_t){.exit_cb = on_ended,
                              .file = options.arguments[0],
                              .args = (char **)options.arguments,
                              .env = (char **)options.environment,
                              .cwd = options.folder,
                              .flags = options.has_own_group ? UV_PROCESS_DETACHED : UV_PROCESS_WINDOWS_HIDE,
                              .stdio_count = COUNT_OF(streams),
                              .stdio = streams});
  child->process.data = child;
  uv_buf_t input = uv_buf_init((char *)options.input.bytes, (unsigned)options.input.length);
  if (failure || !input.len || uv_write(&child->writing, (uv_stream_t *)&child->input, &input, 1, on_written))
    close_handle(&child->input);
  for (size_t i = 1; i < COUNT_OF(pipes); i++)
    if (failure || uv_read_start((uv_stream_t *)pipes[i], on_allocate, on_read))
      close_handle(pipes[i]);
  if (failure) {
    buffer_puts(&child->result.errors, uv_strerror(failure));
    close_handle(&child->process);
  }
  return child;
}

void child_cancel(Child *child, OnChildEnd *on_end) {
  child->options.on_end = on_end;
  if (!uv_is_closing((uv_handle_t *)&child->process))
    uv_kill(child->options.has_own_group ? -child->process.pid : child->process.pid, SIGKILL);
}

static void keep_result(void *owner, const ChildResult *result) {
  ChildResult *kept = owner;
  kept->status = result->status;
  buffer_append(&kept->output, result->output.bytes, result->output.length);
  buffer_append(&kept->errors, result->errors.bytes, result->errors.length);
}

ChildResult child_run(ChildOptions options) {
  ChildResult result = {.status = -1};
  uv_loop_t loop;
  buffer_puts(&result.output, "");
  buffer_puts(&result.errors, "");
  if (uv_loop_init(&loop) < 0)
    return result;
  options.on_end = keep_result;
  options.owner = &result;
  child_start(&loop, options);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return result;
}

Path program_on_path(const char *name) {
  Arena scratch = {0};
  const char *variable = getenv("PATH");
  Strings folders = strings_split(&scratch, variable ? variable : "", LIST_SEPARATOR);
  name = arena_printf(&scratch, "%s" PROGRAM_SUFFIX, name);
  Path found = NULL;
  EACH (folder, folders)
    if (!found && path_is_absolute(folder) && file_exists(path_join(&scratch, folder, name)))
      found = file_resolve(path_join(&scratch, folder, name));
  arena_release(&scratch);
  return found;
}
