#include "analysis/project/guess.h"

#include "analysis/project/build_hints.h"
#include "analysis/project/include_graph.h"
#include "analysis/project/include_variables.h"
#include "base/file.h"
#include "base/strings.h"

/* Newer than nvcc's default, so that code for today's GPUs parses too. */
enum { GUESSED_ARCHITECTURE = 80 };

typedef struct Guesser {
  IncludeGraph *includes;
  BuildTexts *builds; /* NULL until a unit is guessed */
  Map guessed;        /* path -> Unit */
} Guesser;

static Guesser *guesser_of(Project *project) {
  if (!project->guesser) {
    project->guesser = NEW(&project->arena, Guesser);
    project->guesser->includes = include_graph_create(project);
  }
  return project->guesser;
}

IncludeGraph *include_graph_of(Project *project) {
  return guesser_of(project)->includes;
}

Paths project_unit_files(Arena *arena, Project *project, const Unit *unit) {
  Unit copy = *unit;
  copy.include_folders.capacity = copy.quote_folders.capacity = copy.last_folders.capacity = 0;
  return include_graph_resolve(include_graph_of(project), arena, &copy).files;
}

bool project_unit_may_read(Project *project, const Unit *unit, Path path) {
  Arena scratch = {0};
  Paths files = project_unit_files(&scratch, project, unit);
  bool reads = false;
  EACH (file, files)
    reads |= file == path;
  arena_release(&scratch);
  return reads;
}

void apply_settings(Project *project, Unit *unit) {
  Arena *arena = &project->arena;
  EACH (folder, project->settings.include)
    PUSH(arena, unit->include_folders, file_find(project->root, folder));
  add_folders_from_environment(arena, project->root, unit);
  EACH (macro, project->settings.define)
    PUSH(arena, unit->macros, arena_printf(arena, "-D%s", macro));
  if (project->settings.host_compiler)
    unit->host_compiler = project->settings.host_compiler;
}

static const Unit *nearest_built_unit(const Project *project, Path path, Language language) {
  const Unit *nearest = NULL;
  EACH (unit, project->units)
    if (!unit->is_guessed && unit->language == language &&
        (!nearest || path_distance(path, unit->path) < path_distance(path, nearest->path)))
      nearest = unit;
  return nearest;
}

/* A file that the database omits is most likely built as its neighbour is. */
static void imitate(Unit *unit, const Unit *model) {
  Path path = unit->path;
  *unit = *model;
  unit->path = path;
  unit->target = NULL;
  unit->target_folder = NULL;
  unit->is_module = false;
  /* With no room to spare, a push copies the list and leaves the model's alone. */
  unit->include_folders.capacity = 0;
  unit->quote_folders.capacity = 0;
}

/* Whatever cannot be known is set so that the most code is valid. */
static void guess_cuda_options(const Project *project, Unit *unit, BuildHints hints) {
  Choice rdc = project->settings.rdc;
  unit->language = LANGUAGE_CUDA;
  unit->rdc = rdc == CHOICE_UNSET ? hints.rdc : rdc == CHOICE_ON ? RDC_ON : RDC_OFF;
  unit->architecture = unit->architecture ? unit->architecture : GUESSED_ARCHITECTURE;
  unit->is_built_by_nvcc = true;
  unit->has_relaxed_constexpr = true;
  unit->has_extended_lambda = true;
}

static Unit *guess(Project *project, Arena *scratch, Path path, Reading *reading) {
  Guesser *guesser = guesser_of(project);
  if (!guesser->builds)
    guesser->builds = build_texts_read(project);
  BuildHints hints = build_hints_for(guesser->builds, path);
  Language language = !is_host_source(path)   ? LANGUAGE_CUDA
                      : ends_with(path, ".c") ? LANGUAGE_C
                                              : LANGUAGE_CXX;
  Unit *unit = NEW(&project->arena, Unit);
  *unit = (Unit){.path = path,
                 .language = language,
                 .host_compiler = HOST_GNU,
                 .standard = language == LANGUAGE_C ? NULL : hints.standard};
  const Unit *model = nearest_built_unit(project, path, language);
  if (model) {
    imitate(unit, model);
    hints.rdc = model->rdc == RDC_ON ? RDC_ON : RDC_UNKNOWN;
  } else {
    /* C++ has this defined anyway, and C builds mostly ask for it. */
    if (language == LANGUAGE_C)
      PUSH(&project->arena, unit->macros, "-D_GNU_SOURCE=");
    apply_settings(project, unit);
  }
  unit->is_guessed = true;
  unit->stands_alone = model || is_header(path);
  *reading = include_graph_resolve(guesser->includes, scratch, unit);
  if (language == LANGUAGE_CUDA ||
      (language == LANGUAGE_CXX && hints.may_be_cuda && reading->has_device_code))
    guess_cuda_options(project, unit, hints);
  return unit;
}

const Unit *project_guess_unit(Project *project, Path path) {
  Guesser *guesser = guesser_of(project);
  const Unit *unit = map_get(&guesser->guessed, POINTER_KEY(path));
  if (!unit) {
    Arena scratch = {0};
    unit = guess(project, &scratch, path, &(Reading){0});
    map_put(&project->arena, &guesser->guessed, POINTER_KEY(path), unit);
    arena_release(&scratch);
  }
  return unit;
}

static void note_reading(Arena *arena, Map *included, Reading reading) {
  for (uint32_t i = 1; i < reading.files.count; i++)
    map_add(arena, included, POINTER_KEY(reading.files.items[i]));
}

static bool has_cuda_files(const Project *project) {
  EACH (path, project->files)
    if (is_cuda_source(path) || is_cuda_header(path))
      return true;
  return false;
}

void guess_units(Project *project) {
  if (!has_cuda_files(project))
    return;
  IncludeGraph *includes = guesser_of(project)->includes;
  Arena scratch = {0};
  Map included = {0}, built = {0};
  Reading reading;
  Units guessed = {0};
  EACH (unit, project->units)
    map_add(&scratch, &built, POINTER_KEY(unit->path));
  bool guesses_host_units = project->units.count == 0;
  EACH (path, project->files)
    if (!is_header(path) && !is_included_source(includes, path)) {
      const Unit *unit = guess(project, &scratch, path, &reading);
      note_reading(&scratch, &included, reading);
      if (!map_get(&built, POINTER_KEY(path)) && (guesses_host_units || is_cuda_source(path)))
        PUSH(&scratch, guessed, unit);
    }
  EACH (path, project->files)
    if (is_header(path) && !map_get(&included, POINTER_KEY(path)) &&
        (is_cuda_header(path) || has_cuda_specifiers(includes, path))) {
      PUSH(&scratch, guessed, guess(project, &scratch, path, &reading));
      note_reading(&scratch, &included, reading);
    }
  EACH (unit, guessed)
    if (!is_header(unit->path) || !map_get(&included, POINTER_KEY(unit->path)))
      PUSH(&project->arena, project->units, unit);
  arena_release(&scratch);
}

void find_not_built(Project *project) {
  Arena scratch = {0};
  Map built = {0};
  EACH (unit, project->units)
    map_add(&scratch, &built, POINTER_KEY(unit->path));
  EACH (path, project->files)
    if (is_cuda_source(path) && !map_get(&built, POINTER_KEY(path)) &&
        !is_included_source(guesser_of(project)->includes, path))
      PUSH(&project->arena, project->not_built, path);
  arena_release(&scratch);
}
