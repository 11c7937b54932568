/* reviewdog's diagnostic format. */
#include "analysis/edits/apply.h"
#include "protocol/report/places.h"
#include "protocol/report/report.h"

/* Its columns count the file's bytes, so a BOM counts too. */
static void add_position(cJSON *range, const char *key, const Text *text, uint32_t offset) {
  uint32_t line = text_line_of(text, offset);
  cJSON *position = cJSON_AddObjectToObject(range, key);
  cJSON_AddNumberToObject(position, "line", line + 1);
  cJSON_AddNumberToObject(position, "column", offset - (line ? text_line_start(text, line) : 0) + 1);
}

static void add_range(cJSON *object, const Report *report, Span span) {
  cJSON *range = cJSON_AddObjectToObject(object, "range");
  add_position(range, "start", source_text(report->sources, span.path), span.begin);
  add_position(range, "end", source_text(report->sources, span.path), span.end);
}

static void add_location(cJSON *object, const Report *report, Span span, const char *message) {
  json_add_string(object, "message", message);
  cJSON *location = cJSON_AddObjectToObject(object, "location");
  json_add_string(location, "path", repository_path(report, span.path));
  add_range(location, report, span);
}

/* A suggestion has no path, and each is accepted alone. So a fix becomes one, over all that it changes. */
static void add_suggestion(cJSON *item, const Report *report, const Finding *finding) {
  const Fix *fix = preferred_fix(finding, true);
  Path path = finding->span.path;
  if (!fix || fix_paths(report->arena, fix).count != 1 || fix->edits.items[0].span.path != path ||
      !fix_is_text(fix, report->sources))
    return;
  Span whole = fix->edits.items[0].span;
  EACH (edit, fix->edits) {
    whole.begin = edit.span.begin < whole.begin ? edit.span.begin : whole.begin;
    whole.end = edit.span.end > whole.end ? edit.span.end : whole.end;
  }
  const Text *text = source_text(report->sources, path);
  Bytes mended = fix_apply(report->arena, fix, path, text);
  cJSON *suggestion = json_append_object(cJSON_AddArrayToObject(item, "suggestions"));
  add_range(suggestion, report, whole);
  json_add_string(suggestion, "text",
                  arena_strndup(report->arena, mended.bytes + whole.begin,
                                mended.length - whole.begin - (text->length - whole.end)));
}

void render_rdjson(Buffer *output, const Report *report) {
  static const char *const severities[] = {
      [SEVERITY_HINT] = "INFO", [SEVERITY_WARNING] = "WARNING", [SEVERITY_ERROR] = "ERROR"};
  cJSON *json = cJSON_CreateObject();
  json_add_string(cJSON_AddObjectToObject(json, "source"), "name", "cudalens");
  cJSON *diagnostics = cJSON_AddArrayToObject(json, "diagnostics");
  EACH (finding, report->findings) {
    cJSON *item = json_append_object(diagnostics);
    add_location(item, report, finding->span, finding->message);
    json_add_string(item, "severity", severities[finding->severity]);
    json_add_string(cJSON_AddObjectToObject(item, "code"), "value", finding->rule->name);
    add_suggestion(item, report, finding);
    cJSON *related = cJSON_AddArrayToObject(item, "related_locations");
    EACH (note, finding->notes)
      add_location(json_append_object(related), report, note.span, note.message);
  }
  json_finish(output, json);
}
