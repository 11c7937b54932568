/* The shared libraries that this process has loaded. */
#pragma once
#include "base/hash.h"
#include "base/list.h"

typedef struct {
  const char *path; /* as the loader spelled it */
  Hash build;       /* of its build id, or else of its contents */
} LoadedLibrary;
typedef LIST(LoadedLibrary) LoadedLibraries;

LoadedLibraries loaded_libraries(Arena *arena, const char *name_prefix);

/* Changes whenever a program that is started now might be given other libraries than before, short of a
 * change to those libraries' own files. */
Hash library_search_state(void);
