#include "analysis/project/include_variables.h"

#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

#include <uv.h>

static void add_folders(Arena *arena, Path root, const char *variable, Unit *unit, Paths *folders) {
  const char *value = getenv(variable);
  Strings names = strings_split(arena, value ? value : "", LIST_SEPARATOR);
  EACH (name, names) {
    PUSH(arena, *folders, file_find(root, name));
    unit_note_flag(arena, unit, "-I", LAST(*folders), (Provenance){variable, 0});
  }
}

void add_folders_from_environment(Arena *arena, Path root, Unit *unit) {
  add_folders(arena, root, "CPATH", unit, &unit->include_folders);
  add_folders(arena, root, unit->language == LANGUAGE_C ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH", unit,
              &unit->system_folders);
}

void unset_include_variables(void) {
  uv_os_unsetenv("CPATH");
  uv_os_unsetenv("C_INCLUDE_PATH");
  uv_os_unsetenv("CPLUS_INCLUDE_PATH");
}
