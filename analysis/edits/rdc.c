#include "analysis/edits/rdc.h"

#include "analysis/edits/apply.h"
#include "analysis/edits/cmake.h"
#include "base/strings.h"

static CmakeOutcome enable_for(Check *check, Fix *fix, const Unit *unit) {
  /* A database with no target folders was not written by CMake. */
  if (!unit->target && !unit->is_guessed)
    return CMAKE_NO_TARGET;
  for (const char *folder = unit->path;
       !string_equal(folder, check->project->root) && path_inside(check->project->root, folder);) {
    folder = path_folder(&check->scratch, folder);
    Path path = check->sources->resolve(check->sources,
                                        path_intern(path_join(&check->scratch, folder, "CMakeLists.txt")));
    const Text *text = source_find(check->sources, path);
    CmakeOutcome outcome =
        text ? cmake_enable_rdc(check->arena, fix, path, text, unit->target, path_name(unit->path))
             : CMAKE_NO_TARGET;
    if (outcome != CMAKE_NO_TARGET)
      return outcome;
  }
  return CMAKE_NO_TARGET;
}

static bool has_rdc(const Check *check, const Unit *unit) {
  EACH (module, check->program->modules)
    if (module->unit == unit)
      return module->has_rdc;
  return unit->rdc == RDC_ON;
}

void fix_require_rdc(Check *check, Fix *fix, Units units) {
  Fix build = {0};
  Map done = {0};
  bool is_needed = false, is_whole = true;
  EACH (unit, units) {
    if (unit->language != LANGUAGE_CUDA || has_rdc(check, unit) ||
        !map_add(&check->scratch, &done, POINTER_KEY(unit->target_folder ? unit->target_folder : unit->path)))
      continue;
    Fix part = {0};
    is_needed = true;
    is_whole &= enable_for(check, &part, unit) == CMAKE_EDITED && fix_join(check->arena, &build, &part);
    EACH (module, check->program->modules)
      if (module->unit->language == LANGUAGE_CUDA && module->unit->target_folder == unit->target_folder)
        PUSH(check->arena, build.gets_rdc, module->unit->path);
  }
  if (!is_needed)
    return;
  fix->is_safe = false;
  fix->is_partial |= !is_whole;
  if (is_whole)
    fix_join(check->arena, fix, &build);
  fix->title = !fix->title ? "Turn on separate compilation in CMakeLists.txt"
                           : arena_printf(check->arena,
                                          is_whole ? "%s, and turn on separate compilation"
                                                   : "%s (the build must then use -rdc=true)",
                                          fix->title);
}

const char *rdc_advice(Check *check, const Unit *unit) {
  switch (enable_for(check, &(Fix){0}, unit)) {
  case CMAKE_EDITED:
    return "turn on CUDA_SEPARABLE_COMPILATION for its CMake target";
  case CMAKE_ALREADY_ON:
    return "CMakeLists.txt already sets CUDA_SEPARABLE_COMPILATION, so check that it is ON and run CMake "
           "again";
  default:
    return "compile and link with -rdc=true";
  }
}
