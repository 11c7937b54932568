#include "analysis/project/described.h"

#include "analysis/project/build/reader.h"
#include "analysis/project/build/survey.h"
#include "analysis/project/command.h"
#include "analysis/project/linking.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  Project *project;
  Arena scratch;
  Steps steps;               /* of all builds */
  LIST(const Build *) homes; /* each one's build */
  Map objects, doubted;
  bool mentions_rdc;
} Description;

static void gather(Description *description, Builds builds) {
  EACH_REF (build, builds)
    EACH (step, build->steps) {
      PUSH(&description->scratch, description->steps, step);
      PUSH(&description->scratch, description->homes, build);
    }
  for (uint32_t i = 0; i < description->steps.count; i++)
    if (description->homes.items[i]->doubts_links || description->homes.items[i]->doubts_rdc)
      map_add(&description->scratch, &description->doubted, POINTER_KEY(&description->steps.items[i]));
}

static void finish(Description *description) {
  add_images(description->project, &description->scratch, description->steps, &description->objects,
             &description->doubted);
  arena_release(&description->scratch);
}

/* A value that is untold can be made up only if it is a string's. */
static Words told_words(Arena *arena, Words command, bool *lacks_macros) {
  Words told = {0};
  EACH_REF (word, command) {
    const char *quote = strchr(word->text, '"'), *untold = strchr(word->text, *UNTOLD);
    bool is_kept = !untold || (quote && quote < untold) || word == command.items;
    *lacks_macros |= !is_kept && (starts_with(word->text, "-D") || !strchr(word->text, '/'));
    /* An empty word still is the value of the option before it. */
    PUSH(arena, told, (Word){is_kept ? replace_all(arena, word->text, UNTOLD, "unknown") : "", word->from});
  }
  return told;
}

static void keep_generated(Project *project, const Build *build) {
  EACH (file, build->generated)
    if (!file_exists(file.path))
      PUSH(&project->arena, project->generated,
           (GeneratedFile){file.path, arena_strdup(&project->arena, file.text)});
}

static Unit *unit_for(Description *description, const Step *step, const Build *build) {
  Project *project = description->project;
  if (!step->source || !project_has_file(project, step->source) || project_excludes(project, step->source) ||
      !project_contains(project, step->source))
    return NULL;
  Unit *unit = NEW(&project->arena, Unit);
  *unit = (Unit){.path = step->source, .is_guessed = true, .described_at = step->from};
  Words command = told_words(&description->scratch, step->command, &unit->may_lack_macros);
  if (!command_read(&project->arena, command, step->folder, unit, NULL))
    return NULL;
  if (unit->rdc == RDC_OFF && unit->language == LANGUAGE_CUDA &&
      ((step->has_gaps && description->mentions_rdc) || build->doubts_rdc))
    unit->rdc = RDC_UNKNOWN;
  unit->object = path_intern(step->output);
  unit->build_file = build->files.items[0];
  unit->target = arena_strdup(&project->arena, step->target);
  return unit;
}

NewUnits describe_units(Project *project, bool mentions_rdc) {
  Description description = {.project = project, .mentions_rdc = mentions_rdc};
  Arena *scratch = &description.scratch;
  Builds builds = read_builds(project, scratch);
  gather(&description, builds);
  EACH_REF (build, builds) {
    keep_generated(project, build);
    EACH (choice, build->switches)
      PUSH(&project->arena, project->assumptions,
           arena_printf(&project->arena, "%s is read with %s, which builds more of its CUDA code",
                        path_display(project->root, build->files.items[0]), choice));
  }
  NewUnits units = {0};
  Map distinct = {0};
  for (uint32_t i = 0; i < description.steps.count; i++) {
    const Step *step = &description.steps.items[i];
    Unit *unit = step->kind == STEP_COMPILE ? unit_for(&description, step, description.homes.items[i]) : NULL;
    Hash key = unit ? hash_combine(unit_hash(unit, NULL), unit->is_module) : 0;
    if (unit && !map_get(&distinct, key)) {
      map_put(scratch, &distinct, key, unit);
      PUSH(&project->arena, units, unit);
    }
    if (unit)
      map_put(scratch, &description.objects, POINTER_KEY(step), map_get(&distinct, key));
  }
  finish(&description);
  return units;
}

/* The database may come from another configuration than the default. Then the text's links are not sure. */
static void match_by_source(Description *description) {
  Project *project = description->project;
  Map by_source = {0}, matched = {0};
  bool agrees = true;
  EACH (unit, project->units)
    map_put(&description->scratch, &by_source, POINTER_KEY(unit->path),
            map_get(&by_source, POINTER_KEY(unit->path)) ? (const void *)project : unit);
  EACH_REF (step, description->steps) {
    const Unit *unit = step->source ? map_get(&by_source, POINTER_KEY(step->source)) : NULL;
    Unit told = {.path = step->source};
    if (!unit || (const void *)unit == project ||
        !command_read(&description->scratch, step->command, step->folder, &told, NULL))
      continue;
    agrees &= told.rdc == unit->rdc;
    map_add(&description->scratch, &matched, POINTER_KEY(unit));
    map_put(&description->scratch, &description->objects, POINTER_KEY(step), unit);
  }
  EACH_REF (step, description->steps)
    if (!agrees || matched.count < project->units.count)
      map_add(&description->scratch, &description->doubted, POINTER_KEY(step));
}

void describe_links(Project *project) {
  Description description = {.project = project};
  Build generated = read_generated_links(project, &description.scratch);
  bool is_from_cmake = false;
  EACH (unit, project->units) {
    is_from_cmake |= unit->target_folder != NULL;
    if (unit->object && generated.steps.count)
      map_put(&description.scratch, &description.objects, hash_string(unit->object), unit);
  }
  gather(&description, generated.steps.count || is_from_cmake ? (Builds){&generated, 1, 0}
                                                              : read_builds(project, &description.scratch));
  if (!generated.steps.count)
    match_by_source(&description);
  finish(&description);
  add_marked_libraries(project);
}
