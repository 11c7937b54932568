#include "protocol/report/baseline.h"
#include "protocol/report/places.h"
#include "protocol/report/report.h"

static void add_diagnostic(cJSON *item, const Report *report, const Finding *finding) {
  Region region = report_region(report->sources, finding->span, COLUMNS_CHARACTERS);
  json_add_string(item, "rule", finding->rule->name);
  json_add_string(item, "severity", severity_name(finding->severity));
  json_add_string(item, "message", finding->message);
  json_add_string(item, "symbol", finding->symbol);
  json_add_place(item, report->sources, report->root, finding->span);
  cJSON_AddNumberToObject(item, "endLine", region.end_line);
  cJSON_AddNumberToObject(item, "endColumn", region.end_column);
  json_add_string(item, "context", finding_context(report->arena, report->sources, finding));
  cJSON *related = cJSON_AddArrayToObject(item, "related"), *fixes = cJSON_AddArrayToObject(item, "fixes");
  EACH (note, finding->notes) {
    cJSON *place = json_append_object(related);
    json_add_place(place, report->sources, report->root, note.span);
    json_add_string(place, "message", note.message);
  }
  EACH (fix, finding->fixes) {
    cJSON *offer = json_append_object(fixes);
    json_add_string(offer, "title", fix.title);
    cJSON_AddBoolToObject(offer, "safe", fix.is_safe);
  }
}

void render_json(Buffer *output, const Report *report) {
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "version", 1);
  cJSON *diagnostics = cJSON_AddArrayToObject(json, "diagnostics"),
        *units = cJSON_AddObjectToObject(json, "units");
  EACH (finding, report->findings)
    add_diagnostic(json_append_object(diagnostics), report, finding);
  cJSON_AddNumberToObject(units, "analysed", report->analysed);
  cJSON *incomplete = cJSON_AddArrayToObject(units, "incomplete");
  EACH (unit, report->incomplete) {
    cJSON *item = json_append_object(incomplete);
    json_add_string(item, "path", path_display(report->root, unit.path));
    json_add_string(item, "reason", unit.reason);
  }
  cJSON *not_built = report->not_built.count ? cJSON_AddArrayToObject(units, "notBuilt") : NULL;
  EACH (path, report->not_built)
    cJSON_AddItemToArray(not_built, json_string(path_display(report->root, path)));
  json_finish(output, json);
}
