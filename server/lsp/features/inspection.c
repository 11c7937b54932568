/* Our own requests, for the editors' panels: see docs/protocol.md. */
#include "analysis/ide/subject.h"
#include "protocol/json.h"
#include "protocol/report/doctor.h"
#include "protocol/report/memory.h"
#include "server/engine/installation.h"
#include "server/lsp/feature.h"

static cJSON *layout(Request *request) {
  Mention mention = mention_at(request->arena, request->analysis, request->path, request->offset);
  NamedLayout found =
      mention.entity ? layout_named_by(request->arena, request->analysis, mention) : (NamedLayout){0};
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
  cJSON_AddItemToArray(reports, json_string(doctor_text(request->arena, checkup)));
  return reports;
}

const Feature feature_inspection = {.methods = {{"cudalens/layout", layout, ABOUT_POSITION, NEEDS_FACTS},
                                                {"cudalens/doctor", doctor, ABOUT_WORKSPACE, NEEDS_INDEX}}};
