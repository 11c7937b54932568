/* GitLab's Code Quality report. */
#include "protocol/report/places.h"
#include "protocol/report/report.h"

void render_gitlab(Buffer *output, const Report *report) {
  static const char *const severities[] = {
      [SEVERITY_HINT] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
  cJSON *json = cJSON_CreateArray();
  Strings fingerprints = report_fingerprints(report);
  for (uint32_t i = 0; i < report->findings.count; i++) {
    const Finding *finding = report->findings.items[i];
    cJSON *item = json_append_object(json);
    json_add_string(item, "description", finding->message);
    json_add_string(item, "check_name", finding->rule->name);
    json_add_string(item, "fingerprint", fingerprints.items[i]);
    json_add_string(item, "severity", severities[finding->severity]);
    cJSON *location = cJSON_AddObjectToObject(item, "location");
    json_add_string(location, "path", repository_path(report, finding->span.path));
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(location, "lines"), "begin",
                            span_line(report->sources, finding->span));
  }
  json_finish(output, json);
}
