#include "protocol/report/places.h"

#include "protocol/report/report.h"

void json_add_place(cJSON *object, Sources *sources, Path root, Span span) {
  if (!span.path)
    return;
  Region region = report_region(sources, span, COLUMNS_CHARACTERS);
  json_add_string(object, "path", path_display(root, span.path));
  cJSON_AddNumberToObject(object, "line", region.line);
  cJSON_AddNumberToObject(object, "column", region.column);
}

void json_finish(Buffer *output, cJSON *json) {
  json_print(output, json, true);
  buffer_putc(output, '\n');
  cJSON_Delete(json);
}
