#include "analysis/project/torch.h"

#include "base/strings.h"

static Path find_torch(Arena *arena, const Unit *unit) {
  const Paths lists[] = {unit->include_folders, unit->system_folders, unit->last_folders};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    EACH (folder, lists[i])
      if (string_equal(path_name(folder), "include") && file_exists(path_join(arena, folder, "ATen/ATen.h")))
        return folder;
  return NULL;
}

void suit_torch(Project *project, Unit *unit) {
  Arena scratch = {0};
  Buffer text = {0};
  Path folder = unit->language == LANGUAGE_C ? NULL : find_torch(&scratch, unit);
  if (folder && file_read(path_join(&scratch, folder, "ATen/ATen.h"), &text, NULL)) {
    const char *least = strstr(text.bytes, "__cplusplus < 202002L") ? "c++20" : "c++17";
    if (strcmp(unit_standard(unit), least) < 0) {
      unit->standard = least;
      unit_note_flag(&project->arena, unit, "-std=", least, (Provenance){"the least that PyTorch takes", 0});
    }
    /* A build of PyTorch for the CPU has every CUDA header but this one. */
    if (!file_exists(path_join(&scratch, folder, "c10/cuda/impl/cuda_cmake_macros.h"))) {
      unit_note_flag(&project->arena, unit, "-D", "C10_CUDA_NO_CMAKE_CONFIGURE_FILE",
                     (Provenance){"PyTorch was built without CUDA", 0});
      PUSH(&project->arena, unit->macros, LAST(unit->flags).text);
    }
  }
  buffer_release(&text);
  arena_release(&scratch);
}
