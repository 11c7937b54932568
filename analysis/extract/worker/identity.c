#include "analysis/extract/worker/identity.h"

#include "analysis/extract/libclang/cursors.h"
#include "base/libraries.h"

#include <inttypes.h>
#include <stdio.h>

static LoadedLibraries clang_libraries(Arena *arena) {
  LoadedLibraries libraries = loaded_libraries(arena, "libclang"), llvm = loaded_libraries(arena, "libLLVM");
  EACH (library, llvm)
    PUSH(arena, libraries, library);
  return libraries;
}

Hash libclang_identity(void) {
  static Hash identity;
  if (identity)
    return identity;
  Arena scratch = {0};
  LoadedLibraries libraries = clang_libraries(&scratch);
  identity = hash_string(take_string(&scratch, clang_getClangVersion()));
  EACH (library, libraries)
    identity = hash_combine(identity, library.build);
  arena_release(&scratch);
  return identity;
}

void print_identity(void) {
  Arena scratch = {0};
  LoadedLibraries libraries = clang_libraries(&scratch);
  printf("%s\n%016" PRIx64 "\n", take_string(&scratch, clang_getClangVersion()), libclang_identity());
  EACH (library, libraries)
    puts(library.path);
  arena_release(&scratch);
}
