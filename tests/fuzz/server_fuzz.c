/* A whole session: framing, dispatch and the handlers. Each line is framed, unless the input starts with a C.
 */
#include "base/buffer.h"
#include "base/strings.h"
#include "protocol/lsp/framing.h"
#include "server/lsp/serve.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* A session must not wander over the disk. */
static bool names_only_absent_files(const char *text) {
  for (const char *at = text; (at = strcasestr(at, "file:")); at++)
    if (!starts_with(at, "file:///cudalens-fuzz"))
      return false;
  return !strstr(text, "..") && !strstr(text, "%2") && !strstr(text, "\\u006") && !strstr(text, "\\u002") &&
         !strstr(text, "\\u003") && !strstr(text, "\\u004");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  const char *text = arena_strndup(&arena, (const char *)data, size);
  bool is_allowed = strlen(text) == size && names_only_absent_files(text);
  Buffer stream = {0};
  Strings lines = *text == 'C' ? (Strings){0} : strings_split(&arena, text, "\n");
  EACH (line, lines)
    frame_write(&stream, line, strlen(line));
  buffer_puts(&stream, *text == 'C' ? text : "");
  int input = memfd_create("session", 0);
  if (is_allowed && input >= 0 && pwrite(input, stream.bytes, stream.length, 0) >= 0 &&
      dup2(input, STDIN_FILENO) >= 0 && freopen("/dev/null", "w", stdout))
    serve(&(ServeOptions){.overrides = &(Settings){.cuda_path = "none", .compile_commands = "none"},
                          .workers = 1});
  if (input >= 0)
    close(input);
  buffer_release(&stream);
  arena_release(&arena);
  return is_allowed ? 0 : -1;
}
