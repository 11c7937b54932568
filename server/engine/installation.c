#include "server/engine/installation.h"

#include "base/file.h"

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
