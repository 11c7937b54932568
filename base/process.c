#include "base/process.h"

#include "base/child.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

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

int process_run(const char *folder, const char *const *arguments, Buffer *output, Buffer *complaints) {
  int status = -1;
  uv_loop_t loop;
  uv_pipe_t pipes[2];
  uv_process_t process;
  Buffer *buffers[] = {output, complaints};
  uv_stdio_container_t streams[] = {{UV_IGNORE, {0}}, {UV_IGNORE, {0}}, {UV_IGNORE, {0}}};
  size_t count = complaints ? 2 : 1;
  for (size_t i = 0; i < count; i++)
    buffer_puts(buffers[i], "");
  if (uv_loop_init(&loop) < 0)
    return status;
  for (size_t i = 0; i < count; i++) {
    uv_pipe_init(&loop, &pipes[i], 0);
    pipes[i].data = buffers[i];
    streams[i + 1] = (uv_stdio_container_t){UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&pipes[i]}};
  }
  /* Windows would look in `folder` first, which may be the workspace. */
  const char *program =
      IS_WINDOWS && !path_is_absolute(arguments[0]) ? program_on_path(arguments[0]) : arguments[0];
  uv_process_options_t options = {.exit_cb = on_ended,
                                  .file = program ? program : "",
                                  .flags = UV_PROCESS_WINDOWS_HIDE,
                                  .args = (char **)arguments,
                                  .cwd = folder,
                                  .stdio_count = COUNT_OF(streams),
                                  .stdio = streams};
  process.data = &status;
  bool has_started = uv_spawn(&loop, &process, &options) == 0;
  if (!has_started)
    uv_close((uv_handle_t *)&process, NULL);
  for (size_t i = 0; i < count; i++)
    if (has_started)
      uv_read_start((uv_stream_t *)&pipes[i], on_allocate, on_read);
    else
      uv_close((uv_handle_t *)&pipes[i], NULL);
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

Path own_file(const char *name) {
  enum { LONGEST_PATH = 4096 };
  char program[LONGEST_PATH] = "";
  uv_exepath(program, &(size_t){sizeof program});
  Arena scratch = {0};
  const char *way = starts_with(path_name(program), "cudalens-worker") ? ".." : "../../lib/cudalens";
  Path path = file_resolve(path_join(&scratch, path_join(&scratch, program, way), name));
  arena_release(&scratch);
  return path;
}
