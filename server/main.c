#include "base/file.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "server/engine/installation.h"
#include "server/engine/workspace.h"

#include <stdio.h>

static void add_place(cJSON *object, const Analysis *analysis, Span span) {
  Position position =
      text_position(source_text(analysis->sources, span.path), span.begin, COLUMNS_CHARACTERS);
  json_add_string(object, "path", path_display(analysis->project->root, span.path));
  cJSON_AddNumberToObject(object, "line", position.line + 1);
  cJSON_AddNumberToObject(object, "column", position.column + 1);
}

static int print_report(const Analysis *analysis) {
  int status = 0;
  cJSON *report = cJSON_CreateObject(), *diagnostics = cJSON_AddArrayToObject(report, "diagnostics");
  EACH (finding, analysis->findings) {
    cJSON *item = json_append_object(diagnostics), *related = cJSON_AddArrayToObject(item, "related");
    json_add_string(item, "rule", finding->rule->name);
    json_add_string(item, "severity", severity_name(finding->severity));
    json_add_string(item, "message", finding->message);
    add_place(item, analysis, finding->span);
    EACH (note, finding->notes)
      add_place(json_append_object(related), analysis, note.span);
    status |= finding->severity > SEVERITY_HINT;
  }
  cJSON *units = cJSON_AddObjectToObject(report, "units"),
        *incomplete = cJSON_AddArrayToObject(units, "incomplete");
  cJSON_AddNumberToObject(units, "analysed", analysis->units.count);
  EACH (unit, analysis->incomplete) {
    cJSON *item = json_append_object(incomplete);
    json_add_string(item, "path", path_display(analysis->project->root, unit.path));
    json_add_string(item, "reason", unit.reason);
  }
  Buffer output = {0};
  json_print(&output, report, true);
  puts(output.bytes);
  buffer_release(&output);
  cJSON_Delete(report);
  return status;
}

int main(int count, char **arguments) {
  signal(SIGPIPE, SIG_IGN);
  Settings settings = {0};
  for (int i = 1; i + 1 < count; i++) {
    if (string_equal(arguments[i], "--host-compiler"))
      settings.host_compiler = string_equal(arguments[i + 1], "msvc") ? HOST_MSVC : HOST_GNU;
    if (string_equal(arguments[i], "--cuda-path"))
      settings.cuda_path = arguments[i + 1];
  }
  Error error = {0};
  Path here = file_resolve(".");
  Pool *pool = pool_create(uv_default_loop(), (int)uv_available_parallelism());
  WorkspaceOptions options = {
      .root = project_find_root(here, here), .overrides = &settings, .cache_folder = default_cache_folder()};
  Workspace *workspace = workspace_open(uv_default_loop(), pool, options, &error);
  int status = 2;
  if (workspace) {
    workspace_wait(workspace);
    status = print_report(workspace_analysis(workspace));
  } else {
    fprintf(stderr, "cudalens: %s\n", error.message);
  }
  workspace_close(workspace);
  pool_close(pool);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  return status;
}
