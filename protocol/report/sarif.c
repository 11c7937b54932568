/* SARIF 2.1.0, as GitHub code scanning takes it. */
#include "analysis/edits/apply.h"
#include "protocol/lsp/uri.h"
#include "protocol/report/places.h"
#include "protocol/report/report.h"

#include <string.h>

static const char *level_of(Severity severity) {
  return severity == SEVERITY_HINT ? "note" : severity_name(severity);
}

static void add_text(cJSON *object, const char *key, const char *text) {
  json_add_string(cJSON_AddObjectToObject(object, key), "text", text);
}

/* In a message, braces make a placeholder and brackets a link. */
static const char *as_plain_message(Arena *arena, const char *text) {
  Buffer escaped = {0};
  for (; *text; text++) {
    if (strchr("{}[]\\", *text))
      buffer_putc(&escaped, strchr("{}", *text) ? *text : (char)'\\');
    buffer_putc(&escaped, *text);
  }
  return buffer_finish(&escaped, arena);
}

static void add_artifact(cJSON *object, const Report *report, Path path) {
  const char *inside = path_inside(report->repository, path);
  const char *uri = uri_from_path(report->arena, inside ? arena_printf(report->arena, "/%s", inside) : path);
  cJSON *artifact = cJSON_AddObjectToObject(object, "artifactLocation");
  json_add_string(artifact, "uri", inside ? uri + strlen("file:///") : uri);
  if (inside)
    json_add_string(artifact, "uriBaseId", "%SRCROOT%");
}

static void add_region(cJSON *object, const char *key, const Report *report, Span span) {
  Region region = report_region(report->sources, span, COLUMNS_CHARACTERS);
  cJSON *json = cJSON_AddObjectToObject(object, key);
  cJSON_AddNumberToObject(json, "startLine", region.line);
  cJSON_AddNumberToObject(json, "startColumn", region.column);
  cJSON_AddNumberToObject(json, "endLine", region.end_line);
  cJSON_AddNumberToObject(json, "endColumn", region.end_column);
}

static void add_place(cJSON *location, const Report *report, Span span) {
  cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
  add_artifact(physical, report, span.path);
  add_region(physical, "region", report, span);
}

static cJSON *append_location(cJSON *array, const Report *report, Span span) {
  cJSON *location = json_append_object(array);
  add_place(location, report, span);
  return location;
}

static void append_fix(cJSON *array, const Report *report, const Fix *fix) {
  cJSON *json = json_append_object(array), *changes = cJSON_AddArrayToObject(json, "artifactChanges");
  add_text(json, "description", as_plain_message(report->arena, fix->title));
  Paths paths = fix_paths(report->arena, fix);
  EACH (path, paths) {
    cJSON *change = json_append_object(changes),
          *replacements = cJSON_AddArrayToObject(change, "replacements");
    add_artifact(change, report, path);
    EACH (edit, fix->edits) {
      if (edit.span.path != path)
        continue;
      cJSON *replacement = json_append_object(replacements);
      add_region(replacement, "deletedRegion", report, edit.span);
      add_text(replacement, "insertedContent", edit.text);
    }
  }
}

static void append_step(cJSON *steps, const Report *report, Span span, const char *text) {
  cJSON *location = cJSON_AddObjectToObject(json_append_object(steps), "location");
  add_place(location, report, span);
  add_text(location, "message", as_plain_message(report->arena, text));
}

static void add_code_flow(cJSON *result, const Report *report, const Finding *finding) {
  cJSON *flow = json_append_object(cJSON_AddArrayToObject(result, "codeFlows"));
  cJSON *steps =
      cJSON_AddArrayToObject(json_append_object(cJSON_AddArrayToObject(flow, "threadFlows")), "locations");
  EACH (note, finding->notes)
    append_step(steps, report, note.span, note.message);
  append_step(steps, report, finding->span, finding->message);
}

static void append_result(cJSON *results, const Report *report, const Finding *finding,
                          const char *fingerprint) {
  cJSON *result = json_append_object(results);
  json_add_string(result, "ruleId", finding->rule->name);
  json_add_string(result, "level", level_of(finding->severity));
  append_location(cJSON_AddArrayToObject(result, "locations"), report, finding->span);
  /* GitHub shows a related location only if the message links to it. */
  Buffer message = {0};
  buffer_puts(&message, as_plain_message(report->arena, finding->message));
  cJSON *related = finding->notes.count ? cJSON_AddArrayToObject(result, "relatedLocations") : NULL;
  int id = 0;
  EACH (note, finding->notes) {
    const char *text = as_plain_message(report->arena, note.message);
    cJSON *location = append_location(related, report, note.span);
    cJSON_AddNumberToObject(location, "id", ++id);
    add_text(location, "message", text);
    buffer_printf(&message, "%s[%s](%d)", id == 1 ? ". See: " : "; ", text, id);
  }
  add_text(result, "message", buffer_finish(&message, report->arena));
  if (finding->has_witness && finding->notes.count)
    add_code_flow(result, report, finding);
  json_add_string(cJSON_AddObjectToObject(result, "partialFingerprints"), "cudalens/v1", fingerprint);
  cJSON *fixes = finding->fixes.count ? cJSON_AddArrayToObject(result, "fixes") : NULL;
  EACH_REF (fix, finding->fixes)
    if (fix_is_text(fix, report->sources))
      append_fix(fixes, report, fix);
}

static void append_rule(cJSON *rules, Arena *arena, const Rule *rule) {
  cJSON *json = json_append_object(rules), *help = cJSON_AddObjectToObject(json, "help");
  json_add_string(json, "id", rule->name);
  add_text(json, "shortDescription", rule->summary);
  add_text(json, "fullDescription",
           arena_printf(arena, "%s %.*s", rule->summary, (int)strcspn(rule->details, "\n"), rule->details));
  json_add_string(help, "text", rule->details);
  json_add_string(help, "markdown", rule_manual(arena, rule));
  json_add_string(cJSON_AddObjectToObject(json, "defaultConfiguration"), "level", level_of(rule->severity));
}

void render_sarif(Buffer *output, const Report *report) {
  cJSON *json = cJSON_CreateObject();
  json_add_string(
      json, "$schema",
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  json_add_string(json, "version", "2.1.0");
  cJSON *run = json_append_object(cJSON_AddArrayToObject(json, "runs"));
  cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
  json_add_string(driver, "name", "cudalens");
  json_add_string(driver, "version", CUDALENS_VERSION);
  json_add_string(run, "columnKind", "unicodeCodePoints");
  cJSON *rules = cJSON_AddArrayToObject(driver, "rules"), *results = cJSON_AddArrayToObject(run, "results");
  EACH (rule, all_rules)
    append_rule(rules, report->arena, rule);
  Strings fingerprints = report_fingerprints(report);
  for (uint32_t i = 0; i < report->findings.count; i++)
    append_result(results, report, report->findings.items[i], fingerprints.items[i]);
  json_finish(output, json);
}
