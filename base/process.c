#include "base/process.h"

#include "base/file.h"

#include <sched.h>
#include <uv.h>

static void on_allocate(uv_handle_t *handle, size_t size, uv_buf_t *chunk) {
  static char bytes[64 * 1024];
  *chunk = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *chunk) {
  if (count < 0)
    uv_close((uv_handle_t *)stream, NULL);
  else
    buffer_append(stream->data, chunk->base, (size_t)count);
}

static void on_ended(uv_process_t *process, int64_t status, int signal_number) {
  *(int *)process->data = signal_number ? -1 : (int)status;
  uv_close((uv_handle_t *)process, NULL);
}

int process_run(const char *folder, const char *const *arguments, Buffer *output) {
  int status = -1;
  uv_loop_t loop;
  uv_pipe_t pipe;
  uv_process_t process;
  buffer_puts(output, "");
  if (uv_loop_init(&loop) < 0)
    return status;
  uv_pipe_init(&loop, &pipe, 0);
  uv_stdio_container_t streams[] = {{UV_IGNORE, {0}},
                                    {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&pipe}}};
  uv_process_options_t options = {.exit_cb = on_ended,
                                  .file = arguments[0],
                                  .args = (char **)arguments,
                                  .cwd = folder,
                                  .stdio_count = COUNT_OF(streams),
                                  .stdio = streams};
  if (uv_spawn(&loop, &process, &options) < 0) {
    uv_close((uv_handle_t *)&process, NULL);
    uv_close((uv_handle_t *)&pipe, NULL);
  } else {
    process.data = &status;
    pipe.data = output;
    uv_read_start((uv_stream_t *)&pipe, on_allocate, on_read);
  }
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return status;
}

int usable_processors(void) {
#if UV_VERSION_HEX >= 0x012C00
  return (int)uv_available_parallelism();
#else
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#endif
}

void process_lower_priority(int process) {
  Arena scratch = {0};
  /* On Linux each thread has a priority of its own. */
  FolderEntries threads = folder_list(&scratch, arena_printf(&scratch, "/proc/%d/task", process));
  EACH (thread, threads)
    uv_os_setpriority((uv_pid_t)strtol(thread.name, NULL, 10), UV_PRIORITY_BELOW_NORMAL);
  arena_release(&scratch);
}
