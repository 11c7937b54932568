#include "server/engine/installation.h"

#include "base/file.h"
#include "base/process.h"

#include <string.h>
#include <uv.h>

enum { LONGEST_PATH = 4096 };

static Path join(const char *folder, const char *rest) {
  Arena scratch = {0};
  Path path = file_resolve(path_join(&scratch, folder, rest));
  arena_release(&scratch);
  return path;
}

static Path beside_program(const char *rest) {
  char program[LONGEST_PATH] = "";
  size_t size = sizeof program;
  uv_exepath(program, &size);
  return join(program, rest);
}

Path worker_program(void) {
  return beside_program("../../lib/cudalens/cudalens-worker");
}

Path resource_folder(void) {
  return beside_program("../../lib/cudalens/include");
}

Path default_cache_folder(void) {
  const char *cache = getenv("XDG_CACHE_HOME");
  if (cache && *cache == '/')
    return join(cache, "cudalens");
  char home[LONGEST_PATH];
  size_t size = sizeof home;
  return uv_os_homedir(home, &size) == 0 ? join(home, ".cache/cudalens") : NULL;
}

const char *libclang_version(Arena *arena) {
  Buffer output = {0};
  int status = process_run("/", (const char *const[]){worker_program(), NULL}, &output);
  const char *version = arena_strndup(arena, output.bytes, strcspn(output.bytes, "\n"));
  buffer_release(&output);
  return status ? arena_printf(arena, "unknown, since %s does not start", worker_program()) : version;
}
