#include "server/engine/installation.h"

#include "analysis/project/windows_tools.h"
#include "base/file.h"
#include "base/libraries.h"
#include "base/platform.h"
#include "base/process.h"
#include "base/sealed.h"
#include "base/strings.h"

#include <inttypes.h>

Path worker_program(void) {
  return own_file("cudalens-worker" PROGRAM_SUFFIX);
}

/* Windows looks for a program's libraries in its current folder, and then on PATH. */
Path worker_folder(void) {
  Path libclang = IS_WINDOWS ? windows_libclang_folder(own_file("../..")) : NULL;
  return libclang ? libclang : IS_WINDOWS ? own_file(".") : "/";
}

Path resource_folder(void) {
  return own_file("include");
}

Path default_cache_folder(void) {
  Arena scratch = {0};
  const char *caches = user_cache_folder(&scratch);
  Path folder = caches ? file_resolve(path_join(&scratch, caches, "cudalens")) : NULL;
  arena_release(&scratch);
  return folder;
}

/* The lines of print_identity; none if the worker does not start. */
static Strings ask_worker(Arena *arena) {
  Buffer output = {0};
  int status = process_run(worker_folder(), (const char *const[]){worker_program(), NULL}, &output, NULL);
  const char *text = buffer_finish(&output, arena);
  return status ? (Strings){0} : strings_split(arena, text, "\n");
}

const char *libclang_version(Arena *arena) {
  Strings lines = ask_worker(arena);
  return lines.count ? lines.items[0]
                     : arena_printf(arena, "unknown, since %s does not start", worker_program());
}

enum { IDENTITY_LINE = 1, FIRST_LIBRARY_LINE = 2 };

static const char *stamps_of(Arena *arena, Strings lines) {
  Hash stamps = 0;
  for (uint32_t i = FIRST_LIBRARY_LINE; i < lines.count; i++)
    stamps = hash_combine(stamps, file_info(lines.items[i]).stamp);
  return arena_printf(arena, "%016" PRIx64, stamps);
}

Hash libclang_build(Path cache_folder) {
  Arena scratch = {0};
  Buffer kept = {0};
  Hash search = hash_combine(library_search_state(), hash_string(worker_folder()));
  const char *path = arena_printf(&scratch, "%s/%016" PRIx64 ".libclang", cache_folder,
                                  hash_combine(file_info(worker_program()).stamp, search));
  /* The worker's lines, with the libraries' stamps in place of the version. */
  Strings lines = sealed_read(path, &kept)
                      ? strings_split(&scratch, arena_strndup(&scratch, kept.bytes, kept.length), "\n")
                      : (Strings){0};
  buffer_release(&kept);
  if (!lines.count || !string_equal(lines.items[0], stamps_of(&scratch, lines))) {
    lines = ask_worker(&scratch);
    if (lines.count) {
      lines.items[0] = stamps_of(&scratch, lines);
      buffer_puts(&kept, strings_join(&scratch, lines, "\n"));
      sealed_write(path, &kept);
    }
  }
  Hash build = lines.count > IDENTITY_LINE ? hash_string(lines.items[IDENTITY_LINE]) : 0;
  buffer_release(&kept);
  arena_release(&scratch);
  return build;
}
