/* Our own requests, for the editors' panels: see docs/protocol.md. */
#include "analysis/ide/subject.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/report/doctor.h"
#include "protocol/report/memory.h"
#include "server/engine/installation.h"
#include "server/lsp/feature.h"

#include <limits.h>

static NamedLayout layout_at(Request *request) {
  Mention mention = mention_at(request->arena, request->analysis, request->path, request->offset);
  return mention.entity ? layout_named_by(request->arena, request->analysis, mention) : (NamedLayout){0};
}

/* Of those with that name, the one that is declared nearest to the position. */
static NamedLayout layout_called(Request *request, const char *name) {
  NamedLayouts layouts = layouts_named(request->arena, request->analysis, name);
  NamedLayout nearest = {0};
  int64_t least = INT64_MAX;
  EACH (each, layouts) {
    int64_t distance =
        each.span.path == request->path
            ? llabs((int64_t)each.span.begin - request->offset)
            : (int64_t)UINT32_MAX + (each.span.path ? path_distance(each.span.path, request->path) : INT_MAX);
    if (string_equal(each.name, name) && distance < least) {
      nearest = each;
      least = distance;
    }
  }
  return nearest;
}

static cJSON *layout(Request *request) {
  const char *name = field_string(request->params, "name");
  NamedLayout found = name ? layout_called(request, name) : layout_at(request);
  if (!found.layouts.count)
    return NULL;
  cJSON *json = layout_json(request->arena, request->analysis, &found);
  cJSON_AddItemToObject(json, "root", lsp_uri(request->wire, request->analysis->project->root));
  json_add_string(json, "text", layout_text(request->arena, request->analysis, &found));
  return json;
}

static cJSON *doctor(Request *request) {
  cJSON *reports = cJSON_CreateArray();
  Checkup checkup = {request->analysis, libclang_version(request->arena),
                     workspace_cache_folder(request->workspace)};
  cJSON_AddItemToArray(reports, json_string(doctor_text(request->arena, checkup, NULL)));
  return reports;
}

const Feature feature_inspection = {.methods = {{"cudalens/layout", layout, ABOUT_POSITION, NEEDS_FACTS},
                                                {"cudalens/doctor", doctor, ABOUT_WORKSPACE, NEEDS_INDEX}}};
