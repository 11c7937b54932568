#include "analysis/project/guess.h"

#include "analysis/project/build_hints.h"
#include "analysis/project/described.h"
#include "analysis/project/foreign_folders.h"
#include "analysis/project/include_graph.h"
#include "analysis/project/include_variables.h"
#include "analysis/project/torch.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

/* Newer than nvcc's default, so that code for today's GPUs parses too. */
enum { GUESSED_ARCHITECTURE = 80 };

typedef struct Guesser {
  IncludeGraph *includes;
  BuildTexts *builds; /* NULL until a unit is guessed */
  Units models;       /* those that build files describe, as they do */
  Map guessed;        /* path -> Unit */
} Guesser;

static Guesser *guesser_of(Project *project) {
  if (!project->guesser)
    project->guesser = NEW(&project->arena, Guesser);
  return project->guesser;
}

IncludeGraph *include_graph_of(Project *project) {
  Guesser *guesser = guesser_of(project);
  return guesser->includes ? guesser->includes : (guesser->includes = include_graph_create(project));
}

static const BuildTexts *build_texts_of(Project *project) {
  Guesser *guesser = guesser_of(project);
  return guesser->builds ? guesser->builds : (guesser->builds = build_texts_read(project));
}

Paths project_unit_files(Arena *arena, Project *project, const Unit *unit) {
  Unit copy = *unit;
  unit_detach(&copy);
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
  Provenance settings = {"the settings", 0};
  EACH (folder, project->settings.include) {
    PUSH(arena, unit->include_folders, file_find(project->root, folder));
    unit_note_flag(arena, unit, "-I", LAST(unit->include_folders), settings);
  }
  add_folders_from_environment(arena, project->root, unit);
  EACH (macro, project->settings.define) {
    unit_note_flag(arena, unit, "-D", macro, settings);
    PUSH(arena, unit->macros, LAST(unit->flags).text);
  }
  if (project->settings.host_compiler)
    unit->host_compiler = project->settings.host_compiler;
}

/* A file that the build omits is most likely built as its neighbour is. In a tree of many programs, that is
 * so only for a neighbour whose build file lies above the file. */
static const Unit *nearest_built_unit(Project *project, Arena *scratch, Path path, Language language) {
  const Unit *nearest = NULL;
  Units units = guesser_of(project)->models.count ? guesser_of(project)->models : project->units;
  EACH (unit, units)
    if (unit->language == language && (!unit->is_guessed || unit->described_at.source) &&
        (!nearest || path_distance(path, unit->path) < path_distance(path, nearest->path)) &&
        (!unit->is_guessed || path_inside(path_folder(scratch, unit->described_at.source), path)))
      nearest = unit;
  return nearest;
}

static void imitate(Project *project, Unit *unit, const Unit *model) {
  Path path = unit->path;
  *unit = *model;
  unit->path = path;
  unit->target = unit->configuration = unit->target_folder = unit->object = NULL;
  unit->described_at = (Provenance){0};
  unit->is_module = false;
  unit->may_lack_macros = true;
  unit_detach(unit);
  unit->quote_folders = (Paths){0};
  EACH (folder, model->quote_folders)
    PUSH(&project->arena, unit->quote_folders, folder);
}

/* Whatever cannot be known is set so that the most code is valid. A package may bring the last two. */
static void guess_cuda_options(Project *project, Unit *unit) {
  Choice rdc = project->settings.rdc;
  if (rdc) {
    unit->rdc = rdc == CHOICE_ON ? RDC_ON : RDC_OFF;
    unit_note_flag(&project->arena, unit, "-rdc=", rdc == CHOICE_ON ? "true" : "false",
                   (Provenance){"the settings", 0});
  }
  if (!unit->architectures.count) {
    PUSH(&project->arena, unit->architectures, (Architecture){GUESSED_ARCHITECTURE, 0});
    unit->are_architectures_open = true;
    unit_note_flag(&project->arena, unit, "-arch=", "sm_80", (Provenance){"guessed", 0});
  }
  unit->has_relaxed_constexpr = true;
  unit->has_extended_lambda = true;
}

/* The build may be written for an older toolkit, whose headers asked for less than ours do. */
static void suit_libraries(Project *project, Unit *unit, IncludedFiles reading) {
  suit_torch(project, unit);
  const char *year = after_prefix(unit_standard(unit), "c++");
  bool is_too_old =
      year && (is_word_in(year, "98 03 0x") || (reading.needs_cxx17 && is_word_in(year, "11 1y 14")));
  if (!is_too_old)
    return;
  unit->standard = reading.needs_cxx17 ? "c++17" : "c++11";
  unit_note_flag(&project->arena, unit, "-std=", unit->standard,
                 (Provenance){"the least that the toolkit's headers take", 0});
}

static IncludedFiles complete_described(Project *project, Arena *scratch, Unit *unit) {
  apply_settings(project, unit);
  Unit *model = NEW(&project->arena, Unit);
  *model = *unit;
  PUSH(&project->arena, guesser_of(project)->models, model);
  IncludedFiles reading = include_graph_resolve(include_graph_of(project), scratch, unit);
  suit_libraries(project, unit, reading);
  if (unit->language == LANGUAGE_CUDA)
    guess_cuda_options(project, unit);
  return reading;
}

static Unit *guess(Project *project, Arena *scratch, Path path, IncludedFiles *reading) {
  BuildHints hints = build_hints_for(build_texts_of(project), path);
  Language language = !is_host_source(path)   ? LANGUAGE_CUDA
                      : ends_with(path, ".c") ? LANGUAGE_C
                                              : LANGUAGE_CXX;
  Unit *unit = NEW(&project->arena, Unit);
  *unit = (Unit){.path = path,
                 .language = language,
                 .host_compiler = IS_WINDOWS ? HOST_MSVC : HOST_GNU,
                 .may_lack_macros = hints.is_built};
  const Unit *model = nearest_built_unit(project, scratch, path, language);
  if (model) {
    imitate(project, unit, model);
    hints.rdc = model->rdc == RDC_ON ? RDC_ON : model->is_guessed ? hints.rdc : RDC_UNKNOWN;
  } else {
    /* C++ has this defined anyway, and C builds mostly ask for it. */
    if (language == LANGUAGE_C)
      PUSH(&project->arena, unit->macros, "-D_GNU_SOURCE=");
    apply_settings(project, unit);
  }
  unit->standard = hints.standard && language != LANGUAGE_C && !(model && !model->is_guessed)
                       ? hints.standard
                       : unit->standard;
  unit->is_guessed = true;
  unit->stands_alone = (model && !model->is_guessed) || is_header(path);
  *reading = include_graph_resolve(include_graph_of(project), scratch, unit);
  suit_libraries(project, unit, *reading);
  if (language == LANGUAGE_CUDA ||
      (language == LANGUAGE_CXX && hints.may_be_cuda && reading->has_device_code)) {
    unit->language = LANGUAGE_CUDA;
    unit->is_built_by_nvcc |= !model || model->language != LANGUAGE_CUDA;
    unit->rdc = hints.rdc;
    guess_cuda_options(project, unit);
  }
  return unit;
}

const Unit *project_guess_unit(Project *project, Path path) {
  Guesser *guesser = guesser_of(project);
  const Unit *unit = map_get(&guesser->guessed, POINTER_KEY(path));
  if (!unit) {
    Arena scratch = {0};
    unit = guess(project, &scratch, path, &(IncludedFiles){0});
    map_put(&project->arena, &guesser->guessed, POINTER_KEY(path), unit);
    arena_release(&scratch);
  }
  return unit;
}

static void note_reading(Arena *arena, Map *included, IncludedFiles reading) {
  for (uint32_t i = 1; i < reading.files.count; i++)
    map_add(arena, included, POINTER_KEY(reading.files.items[i]));
}

static bool has_cuda_files(const Project *project) {
  EACH (path, project->files)
    if (is_cuda_source(path) || is_cuda_header(path))
      return true;
  return false;
}

/* What the build's files say of the workspace. */
typedef struct {
  Map read_by_cuda;
  bool lists_host_units;
} Described;

/* A host file that the build leaves out, and that has nothing in common with the CUDA code. */
static bool is_bystander(Project *project, const Described *build, const Unit *unit, IncludedFiles reading) {
  if (!build->lists_host_units || unit->language == LANGUAGE_CUDA || reading.speaks_of_cuda ||
      source_has_main(include_graph_of(project), unit->path))
    return false;
  EACH (path, reading.files)
    if (map_get(&build->read_by_cuda, POINTER_KEY(path)))
      return false;
  return true;
}

void guess_units(Project *project) {
  if (!has_cuda_files(project))
    return;
  NewUnits described = describe_units(project, build_texts_mention_rdc(build_texts_of(project)));
  IncludeGraph *includes = include_graph_of(project);
  Arena scratch = {0};
  Map included = {0}, built = {0};
  IncludedFiles reading;
  Units guessed = {0};
  EACH (unit, project->units)
    map_add(&scratch, &built, POINTER_KEY(unit->path));
  bool guesses_host_units = project->units.count == 0;
  Map is_described = {0};
  Described build = {0};
  EACH (unit, described) {
    reading = complete_described(project, &scratch, unit);
    note_reading(&scratch, &included, reading);
    if (unit->language == LANGUAGE_CUDA)
      note_reading(&scratch, &build.read_by_cuda, reading);
    build.lists_host_units |= unit->language != LANGUAGE_CUDA;
    map_add(&scratch, &is_described, POINTER_KEY(unit->path));
    if (!map_get(&built, POINTER_KEY(unit->path)))
      PUSH(&scratch, guessed, unit);
  }
  EACH (path, project->files)
    if (!is_header(path) && !map_get(&is_described, POINTER_KEY(path)) &&
        !is_in_bundled_library(project, path) && !is_included_source(includes, path)) {
      const Unit *unit = guess(project, &scratch, path, &reading);
      note_reading(&scratch, &included, reading);
      if (!map_get(&built, POINTER_KEY(path)) && (guesses_host_units || is_cuda_source(path)) &&
          !is_bystander(project, &build, unit, reading))
        PUSH(&scratch, guessed, unit);
    }
  EACH (path, project->files)
    if (is_header(path) && !map_get(&included, POINTER_KEY(path)) && !is_in_bundled_library(project, path) &&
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
        !is_included_source(include_graph_of(project), path))
      PUSH(&project->arena, project->not_built, path);
  arena_release(&scratch);
}
