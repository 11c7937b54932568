#include "protocol/report/doctor.h"

#include "analysis/ide/coverage.h"
#include "analysis/ide/summary.h"
#include "analysis/project/system_headers.h"
#include "analysis/source/wording.h"
#include "base/strings.h"
#include "protocol/report/terminal.h"

enum { NAMES_SHOWN = 6, PLACES_SHOWN = 3, FLAG_ROWS_SHOWN = 30 };

static const char *const rdc_names[] = {"off", "on", "unknown"};

static const char *toolkit_version(Arena *arena, const Toolkit *toolkit) {
  return arena_printf(arena, "%u.%u", toolkit->version / 1000, toolkit->version % 1000 / 10);
}

static Strings header_folders(void) {
  Paths folders = installed_include_folders();
  return (Strings){folders.items, folders.count, 0};
}

static Strings unit_names(Arena *arena, Path root, const Program *program) {
  Strings names = {0};
  EACH (module, program->modules)
    PUSH(arena, names, path_display(root, module->unit->path));
  return names;
}

static void put_row(Buffer *text, Arena *arena, const char *heading, const char *value) {
  buffer_printf(text, "%-11s%s\n", heading, terminal_line(arena, value));
}

static const char *units_text(Arena *arena, const Analysis *analysis) {
  uint32_t cuda = 0, host = 0, guessed = 0, described = 0, by_rdc[COUNT_OF(rdc_names)] = {0};
  EACH (parsed, analysis->units) {
    if (parsed->unit->variant_of)
      continue;
    host += parsed->unit->language != LANGUAGE_CUDA;
    cuda += parsed->unit->language == LANGUAGE_CUDA;
    by_rdc[parsed->unit->rdc] += parsed->unit->language == LANGUAGE_CUDA;
    described += parsed->unit->described_at.source != NULL;
    guessed += parsed->unit->is_guessed && !parsed->unit->described_at.source;
  }
  return arena_printf(arena,
                      "%u CUDA and %u host, %u from build files and %u guessed; rdc is on in %u, off in %u, "
                      "and not known in %u",
                      cuda, host, described, guessed, by_rdc[RDC_ON], by_rdc[RDC_OFF], by_rdc[RDC_UNKNOWN]);
}

static const char *provenance_text(Arena *arena, Path root, Provenance from) {
  const char *source = path_display(root, from.source ? from.source : "the default");
  return from.line ? arena_printf(arena, "%s:%u", source, from.line) : source;
}

/* One row for each place that options come from. */
static void put_flags(Buffer *text, Arena *arena, Checkup checkup, Path subject) {
  typedef struct {
    const char *place;
    Strings flags;
    Map units;
  } Row;
  LIST(Row *) rows = {0};
  Map by_place = {0}, seen = {0};
  Path root = checkup.analysis->project->root;
  const char *inside = arena_printf(arena, "%s/", root);
  EACH (parsed, checkup.analysis->units) {
    Words flags = !parsed->unit->variant_of && (!subject || path_inside(subject, parsed->unit->path))
                      ? parsed->unit->flags
                      : (Words){0};
    EACH (flag, flags) {
      const char *place = provenance_text(arena, root, flag.from);
      Row *row = map_get(&by_place, hash_string(place));
      if (!row) {
        map_put(arena, &by_place, hash_string(place), row = NEW(arena, Row));
        row->place = place;
        PUSH(arena, rows, row);
      }
      if (map_add(arena, &seen, hash_combine(POINTER_KEY(row), hash_string(flag.text))))
        PUSH(arena, row->flags, replace_all(arena, replace_all(arena, flag.text, inside, ""), root, "."));
      map_add(arena, &row->units, POINTER_KEY(parsed));
    }
  }
  uint32_t shown = subject || rows.count < FLAG_ROWS_SHOWN ? rows.count : FLAG_ROWS_SHOWN;
  for (uint32_t i = 0; i < shown; i++) {
    const Row *row = rows.items[i];
    put_row(text, arena, i ? "" : "flags",
            arena_printf(arena, "%s, for %s: %s", row->place,
                         count_text(arena, row->units.count, "unit", "units"),
                         some_of(arena, row->flags, subject ? row->flags.count : FLAG_ROWS_SHOWN)));
  }
  if (shown < rows.count)
    put_row(text, arena, "",
            arena_printf(arena, "and %u more places; 'cudalens doctor PATH' lists all for a file or a folder",
                         rows.count - shown));
}

static void put_coverage(Buffer *text, Arena *arena, const Analysis *analysis) {
  Coverage coverage = flow_coverage(arena, analysis);
  put_row(text, arena, "flow",
          arena_printf(arena, "%s, of which %u spent their budget",
                       count_text(arena, coverage.runs, "run", "runs"), coverage.spent_runs));
  if (coverage.launches.count)
    put_row(text, arena, "launches",
            arena_printf(arena, "at %u of %u, %s", coverage.by_state[LAUNCH_KNOWN], coverage.launches.count,
                         launch_state_text(LAUNCH_KNOWN)));
  for (LaunchState state = LAUNCH_KNOWN + 1; state < LAUNCH_STATE_COUNT; state++) {
    Strings places = {0};
    EACH (launch, coverage.launches)
      if (launch->state == state)
        PUSH(arena, places, span_label(arena, analysis->sources, analysis->project->root, launch->span));
    if (places.count)
      put_row(text, arena, "",
              arena_printf(arena, "at %u, %s: %s", places.count, launch_state_text(state),
                           some_of(arena, places, PLACES_SHOWN)));
  }
}

const char *doctor_text(Arena *arena, Checkup checkup, Path subject) {
  const Analysis *analysis = checkup.analysis;
  const Project *project = analysis->project;
  Buffer text = {0};
  put_row(&text, arena, "cudalens", CUDALENS_VERSION);
  put_row(&text, arena, "libclang", checkup.libclang);
  put_row(&text, arena, "toolkit",
          project->toolkit.root
              ? arena_printf(arena, "CUDA %s in %s", toolkit_version(arena, &project->toolkit),
                             project->toolkit.root)
              : "none, so the embedded header stands in; name one with --cuda-path");
  put_row(&text, arena, "headers", strings_join(arena, header_folders(), ", "));
  put_row(&text, arena, "workspace", project->root);
  put_row(&text, arena, "database",
          project->database ? path_display(project->root, project->database)
                            : "none, so options come from the build files, or are guessed");
  put_row(&text, arena, "cache", checkup.cache_folder ? checkup.cache_folder : "none");
  put_row(&text, arena, "units", units_text(arena, analysis));
  put_flags(&text, arena, checkup, subject);
  EACH (assumption, project->assumptions)
    put_row(&text, arena, "assumed", assumption);
  EACH (program, analysis->programs)
    put_row(&text, arena, program == analysis->programs.items[0] ? "programs" : "",
            arena_printf(arena, "%s: %s", program_title(arena, program),
                         some_of(arena, unit_names(arena, project->root, program), NAMES_SHOWN)));
  put_coverage(&text, arena, analysis);
  IncompleteUnits incomplete = analysis_incomplete(arena, analysis);
  EACH (unit, incomplete)
    put_row(&text, arena, "incomplete",
            arena_printf(arena, "%s: %s", path_display(project->root, unit.path), unit.reason));
  EACH (path, project->not_built)
    put_row(&text, arena, "not built", path_display(project->root, path));
  EACH (warning, project->warnings)
    put_row(&text, arena, "warning", warning);
  return buffer_finish(&text, arena);
}

static void add_strings(cJSON *object, const char *key, Strings strings) {
  cJSON *array = cJSON_AddArrayToObject(object, key);
  EACH (string, strings)
    cJSON_AddItemToArray(array, json_string(string));
}

static void add_provenance(cJSON *object, Path root, Provenance from) {
  json_add_string(object, "source", from.source ? path_display(root, from.source) : NULL);
  cJSON_AddItemToObject(object, "line", from.line ? cJSON_CreateNumber(from.line) : cJSON_CreateNull());
}

static void add_units(cJSON *json, Arena *arena, const Analysis *analysis) {
  static const char *const languages[] = {"cuda", "c++", "c"};
  IncompleteUnits incomplete = analysis_incomplete(arena, analysis);
  Map reasons = {0};
  EACH (unit, incomplete)
    map_put(arena, &reasons, POINTER_KEY(unit.path), unit.reason);
  cJSON *units = cJSON_AddArrayToObject(json, "units");
  EACH (parsed, analysis->units) {
    const Unit *unit = parsed->unit;
    if (unit->variant_of)
      continue;
    cJSON *item = json_append_object(units);
    json_add_string(item, "path", path_display(analysis->project->root, unit->path));
    json_add_string(item, "language", languages[unit->language]);
    json_add_string(item, "rdc", rdc_names[unit->rdc]);
    json_add_string(item, "target", unit->target);
    cJSON_AddBoolToObject(item, "guessed", unit->is_guessed);
    json_add_string(item, "configuration", unit->configuration);
    add_provenance(cJSON_AddObjectToObject(item, "describedAt"), analysis->project->root, unit->described_at);
    cJSON *flags = cJSON_AddArrayToObject(item, "flags");
    EACH (flag, unit->flags) {
      cJSON *entry = json_append_object(flags);
      json_add_string(entry, "flag", flag.text);
      add_provenance(entry, analysis->project->root, flag.from);
    }
    json_add_string(item, "incomplete", map_get(&reasons, POINTER_KEY(unit->path)));
  }
}

static void add_coverage(cJSON *json, Arena *arena, const Analysis *analysis) {
  Coverage coverage = flow_coverage(arena, analysis);
  cJSON_AddNumberToObject(json, "runs", coverage.runs);
  cJSON_AddNumberToObject(json, "spentRuns", coverage.spent_runs);
  cJSON *launches = cJSON_AddArrayToObject(json, "launches");
  EACH (launch, coverage.launches) {
    cJSON *item = json_append_object(launches);
    json_add_string(item, "path", path_display(analysis->project->root, launch->span.path));
    cJSON_AddNumberToObject(item, "line", span_line(analysis->sources, launch->span));
    json_add_string(item, "unknown", launch->state == LAUNCH_KNOWN ? NULL : launch_state_text(launch->state));
  }
}

cJSON *doctor_json(Arena *arena, Checkup checkup) {
  const Project *project = checkup.analysis->project;
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "version", 1);
  json_add_string(json, "cudalens", CUDALENS_VERSION);
  json_add_string(json, "libclang", checkup.libclang);
  cJSON *toolkit = cJSON_AddObjectToObject(json, "toolkit");
  json_add_string(toolkit, "path", project->toolkit.root);
  json_add_string(toolkit, "version",
                  project->toolkit.root ? toolkit_version(arena, &project->toolkit) : NULL);
  add_strings(json, "headers", header_folders());
  json_add_string(json, "workspace", project->root);
  json_add_string(json, "database",
                  project->database ? path_display(project->root, project->database) : NULL);
  json_add_string(json, "cache", checkup.cache_folder);
  add_units(json, arena, checkup.analysis);
  cJSON *programs = cJSON_AddArrayToObject(json, "programs"),
        *not_built = cJSON_AddArrayToObject(json, "notBuilt");
  EACH (program, checkup.analysis->programs) {
    cJSON *item = json_append_object(programs);
    json_add_string(item, "name", program->name);
    json_add_string(item, "kind", program->has_main ? "program" : "library");
    add_strings(item, "units", unit_names(arena, project->root, program));
  }
  EACH (path, project->not_built)
    cJSON_AddItemToArray(not_built, json_string(path_display(project->root, path)));
  add_coverage(cJSON_AddObjectToObject(json, "flow"), arena, checkup.analysis);
  add_strings(json, "assumptions", project->assumptions);
  add_strings(json, "warnings", project->warnings);
  return json;
}
