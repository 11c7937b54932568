#include "analysis/ide/missing.h"

#include "analysis/edits/setting.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

enum { MOST_NAMED = 3 };

static const Rule incomplete_unit = {.name = "incomplete-unit"};

Finding *incomplete_unit_finding(Arena *arena, Path path, const char *message) {
  Finding *finding = NEW(arena, Finding);
  *finding = (Finding){
      .rule = &incomplete_unit, .severity = SEVERITY_WARNING, .span = {.path = path}, .message = message};
  return finding;
}

/* The place itself, or the #include that leads to it; else the file's start. */
static Span seen_from(const Facts *facts, Span place, Path shown) {
  for (uint32_t steps = 0; place.path && place.path != shown && steps < facts->files.count; steps++)
    place = facts_file(facts, place.path) ? facts_file(facts, place.path)->included_at : (Span){0};
  return place.path == shown ? place : (Span){.path = shown};
}

static void offer(Arena *arena, const Analysis *analysis, Finding *finding, const char *key,
                  const char *value, const char *rest_to_do) {
  Fix fix = add_to_setting(arena, analysis->sources, analysis->project->root, key, value);
  fix.title = arena_printf(arena, "Add \"%s\" to \"%s\" in " SETTINGS_FILE "%s", value, key, rest_to_do);
  fix.is_partial = *rest_to_do != '\0';
  if (fix.edits.count)
    PUSH(arena, finding->fixes, fix);
}

static void offer_folders(Arena *arena, const Analysis *analysis, Finding *finding, const char *header) {
  const Project *project = analysis->project;
  const char *tail = arena_printf(arena, "/%s", header);
  Paths holders = {0};
  EACH (path, project->files)
    if (ends_with(path, tail))
      PUSH(arena, holders, path);
  for (uint32_t offered = 0; offered < MOST_NAMED && holders.count; offered++) {
    Path *nearest = holders.items;
    EACH_REF (path, holders)
      if (path_distance(finding->span.path, *path) < path_distance(finding->span.path, *nearest))
        nearest = path;
    const char *folder = arena_strndup(arena, *nearest, strlen(*nearest) - strlen(tail));
    offer(arena, analysis, finding, "include",
          string_equal(folder, project->root) ? "." : path_display(project->root, folder), "");
    *nearest = holders.items[--holders.count];
  }
  if (!finding->fixes.count)
    offer(arena, analysis, finding, "include", arena_printf(arena, "/folder/that/holds/%s", header),
          ", and then put the real folder there");
}

static Finding *missing_headers(Arena *arena, const Analysis *analysis, const Facts *facts, Path shown) {
  const Problem *first = NULL;
  Strings names = {0};
  EACH_REF (problem, facts->problems)
    if (problem->missing_include) {
      first = first ? first : problem;
      strings_add(arena, &names, arena_printf(arena, "'%s'", problem->missing_include));
    }
  if (!first)
    return NULL;
  bool is_one = names.count == 1;
  Finding *finding = incomplete_unit_finding(
      arena, shown,
      arena_printf(arena,
                   "%s %s not found, so the statements that use %s are not checked; add %s to \"include\" "
                   "in " SETTINGS_FILE "%s",
                   some_of(arena, names, MOST_NAMED), is_one ? "was" : "were", is_one ? "it" : "them",
                   is_one ? "its folder" : "their folders",
                   analysis->project->toolkit.root ? "" : ", or name the CUDA Toolkit in \"cudaPath\""));
  finding->span = seen_from(facts, first->span, shown);
  offer_folders(arena, analysis, finding, first->missing_include);
  return finding;
}

Finding *what_is_missing(Arena *arena, const Analysis *analysis, const Facts *facts, const Excuses *excuses,
                         Path shown) {
  Finding *finding = missing_headers(arena, analysis, facts, shown);
  UnknownMacro macro = unknown_macro(excuses);
  if (finding || !macro.name)
    return finding;
  finding = incomplete_unit_finding(
      arena, shown,
      arena_printf(arena,
                   "'%s' is not defined, so the statements that use it are not checked; if the build defines "
                   "it, add it to \"define\" in " SETTINGS_FILE,
                   macro.name));
  finding->span = seen_from(facts, macro.span, shown);
  offer(arena, analysis, finding, "define",
        arena_printf(arena, "%s=%s", macro.name, macro.is_specifier ? "" : "1"),
        macro.is_specifier ? "" : ", and then give it its real value");
  return finding;
}
