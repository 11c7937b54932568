#include "analysis/project/windows_tools.h"

#include "analysis/project/patterns.h"
#include "base/file.h"
#include "base/strings.h"

enum { OLDEST_LIBCLANG = 19 };

/* By the numbers in their names, so that v13.0 comes before v9.2. */
static int newest_first(const void *a, const void *b) {
  char *one = (char *)path_name(*(const Path *)a), *other = (char *)path_name(*(const Path *)b);
  int order = 0;
  while (!order && (*one || *other)) {
    unsigned long first = strtoul(one + strcspn(one, "0123456789"), &one, 10);
    unsigned long second = strtoul(other + strcspn(other, "0123456789"), &other, 10);
    order = ORDER(second, first);
  }
  return order;
}

static void add_installed(Arena *arena, const char *variable, const char *pattern, Paths *found) {
  const char *start = getenv(variable);
  if (start && path_is_absolute(start))
    add_folders_matching(arena, start, pattern, found);
}

static Paths in_program_files(Arena *arena, const char *pattern) {
  Paths found = {0};
  add_installed(arena, "ProgramFiles", pattern, &found);
  add_installed(arena, "ProgramFiles(x86)", pattern, &found);
  SORT(found, newest_first);
  return found;
}

static Paths in_visual_studios(Arena *arena, const char *pattern) {
  Paths found = in_program_files(arena, arena_printf(arena, "Microsoft Visual Studio/*/*/%s", pattern));
  add_installed(arena, "VSINSTALLDIR", pattern, &found);
  SORT(found, newest_first);
  return found;
}

Paths windows_toolkits(Arena *arena) {
  return in_program_files(arena, "NVIDIA GPU Computing Toolkit/CUDA/v*");
}

Paths microsoft_include_folders(Arena *arena) {
  Paths folders = {0};
  Strings named = strings_split(arena, getenv("INCLUDE") ? getenv("INCLUDE") : "", ";");
  EACH (folder, named)
    if (path_is_absolute(folder))
      paths_add(arena, &folders, file_resolve(folder));
  if (folders.count)
    return folders;
  Paths compilers = in_visual_studios(arena, "VC/Tools/MSVC/*");
  Paths kits = in_program_files(arena, "Windows Kits/10/Include/10.*");
  if (compilers.count)
    add_folders_matching(arena, compilers.items[0], "include", &folders);
  if (!kits.count)
    return folders;
  Strings parts = strings_split(arena, "ucrt um shared", " ");
  EACH (part, parts)
    add_folders_matching(arena, kits.items[0], part, &folders);
  return folders;
}

Path windows_libclang_folder(Path own_prefix) {
  Arena scratch = {0};
  Path found = file_exists(path_join(&scratch, own_prefix, "bin/libclang.dll"))
                   ? file_resolve(path_join(&scratch, own_prefix, "bin"))
                   : NULL;
  /* The folder of clang's own headers tells its version. */
  Paths versions = found ? (Paths){0} : in_visual_studios(&scratch, "VC/Tools/Llvm/x64/lib/clang/*");
  add_installed(&scratch, "ProgramFiles", "LLVM/lib/clang/*", &versions);
  SORT(versions, newest_first);
  EACH (version, versions)
    if (!found && strtoul(path_name(version), NULL, 10) >= OLDEST_LIBCLANG &&
        file_exists(path_join(&scratch, version, "../../../bin/libclang.dll")))
      found = file_resolve(path_join(&scratch, version, "../../../bin"));
  arena_release(&scratch);
  return found;
}
