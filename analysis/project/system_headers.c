#include "analysis/project/system_headers.h"

#include "analysis/project/windows_tools.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/process.h"

static uint32_t newest_gcc_in(const char *include_folder) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, path_join(&scratch, include_folder, "c++"));
  uint32_t newest = 0;
  EACH (entry, entries) {
    uint32_t version = (uint32_t)strtoul(entry.name, NULL, 10);
    if (version > newest &&
        file_exists(arena_printf(&scratch, "%s/c++/%s/cmath", include_folder, entry.name)))
      newest = version;
  }
  arena_release(&scratch);
  return newest;
}

Path bundled_headers(void) {
  static Path chosen;
  static bool has_chosen;
  if (!has_chosen) {
    Path own = own_file("standard/include");
    chosen = newest_gcc_in(own) > (IS_WINDOWS ? 0 : newest_gcc_in("/usr/include")) ? own : NULL;
    has_chosen = true;
  }
  return chosen;
}

Paths installed_include_folders(void) {
  static Arena arena;
  static Paths folders;
  if (!folders.count) {
    if (bundled_headers())
      PUSH(&arena, folders, bundled_headers());
    static Path usual[] = {"/usr/local/include", "/usr/include/" MULTIARCH, "/usr/include"};
    Paths system = IS_WINDOWS ? microsoft_include_folders(&arena) : (Paths){usual, COUNT_OF(usual), 0};
    EACH (folder, system)
      PUSH(&arena, folders, folder);
  }
  return (Paths){folders.items, folders.count, 0};
}

uint32_t installed_gcc_version(void) {
  uint32_t newest = newest_gcc_in(bundled_headers() ? bundled_headers() : "/usr/include");
  return newest ? newest : 12;
}
