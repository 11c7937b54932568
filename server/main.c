#include "base/platform.h"
#include "server/cli/commands.h"
#include "server/engine/installation.h"
#include "server/lsp/serve.h"

static int run(Arena *arena, const Options *options, Buffer *output, Error *error) {
  static CommandRunner *const runners[] = {[COMMAND_CHECK] = run_check,     [COMMAND_SYMBOLS] = run_symbols,
                                           [COMMAND_KERNELS] = run_kernels, [COMMAND_LAYOUT] = run_layout,
                                           [COMMAND_EXPLAIN] = run_explain, [COMMAND_DOCTOR] = run_doctor,
                                           [COMMAND_DUMP] = run_dump};
  if (options->wants_help) {
    buffer_puts(output, help_text(arena, options->command));
    return STATUS_CLEAN;
  }
  if (options->wants_version) {
    buffer_printf(output, "cudalens %s\nlibclang: %s\n", CUDALENS_VERSION, libclang_version(arena));
    return STATUS_CLEAN;
  }
  if (options->command == COMMAND_SERVE)
    return serve(&(ServeOptions){&options->settings, options->workers, options->cache_folder});
  Session session = {.arena = arena, .options = options};
  int status = runners[options->command](&session, output, error);
  session_close(&session);
  return status;
}

int main(int count, char **arguments) {
  platform_start();
  Arena arena = {0};
  Options options;
  Buffer output = {0};
  Error error = {0};
  int status = options_parse(&arena, count, arguments, &options, &error)
                   ? run(&arena, &options, &output, &error)
                   : STATUS_FAILED;
  if (!error.message && !flush_output(&output, &error))
    status = STATUS_FAILED;
  if (error.message)
    say(&arena, "cudalens: %s", error.message);
  error_release(&error);
  buffer_release(&output);
  arena_release(&arena);
  return status;
}
