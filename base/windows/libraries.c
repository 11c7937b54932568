#include "base/libraries.h"

#include "base/file.h"
#include "base/strings.h"

#include <windows.h>

#include <psapi.h>

/* The linker's stamp and checksum, and the size of every section. */
static Hash build_of(HMODULE module) {
  IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)((char *)module + ((IMAGE_DOS_HEADER *)module)->e_lfanew);
  return hash_combine(hash_combine(headers->FileHeader.TimeDateStamp, headers->OptionalHeader.CheckSum),
                      hash_bytes(IMAGE_FIRST_SECTION(headers),
                                 headers->FileHeader.NumberOfSections * sizeof(IMAGE_SECTION_HEADER)));
}

LoadedLibraries loaded_libraries(Arena *arena, const char *name_prefix) {
  enum { MOST_MODULES = 512, LONGEST_PATH = 4096 };
  HMODULE modules[MOST_MODULES];
  DWORD size = 0;
  LoadedLibraries found = {0};
  EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size);
  for (size_t i = 0; i < size / sizeof(HMODULE) && i < MOST_MODULES; i++) {
    char path[LONGEST_PATH] = "";
    GetModuleFileNameA(modules[i], path, sizeof path);
    if (strncasecmp(path_name(path), name_prefix, strlen(name_prefix)) == 0)
      PUSH(arena, found, (LoadedLibrary){arena_strdup(arena, path), build_of(modules[i])});
  }
  return found;
}

Hash library_search_state(void) {
  return hash_string(getenv("PATH") ? getenv("PATH") : "");
}
