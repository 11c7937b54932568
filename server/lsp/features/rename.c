#include "analysis/ide/rename.h"

#include "analysis/ide/lookup.h"
#include "protocol/lsp/fields.h"
#include "server/lsp/edits.h"

static cJSON *refuse(Request *request, Error *error) {
  request_fail(request, RPC_REQUEST_FAILED, "%s", error->message);
  error_release(error);
  return NULL;
}

static cJSON *prepare(Request *request) {
  Error error = {0};
  Mention asked = mention_or_guess_at(request->arena, request->analysis, request->path, request->offset);
  if (!asked.entity)
    return NULL;
  return rename_is_possible(request->analysis, asked, &error) ? lsp_range(request->wire, asked.span)
                                                              : refuse(request, &error);
}

static cJSON *rename_all(Request *request) {
  Error error = {0};
  Fix fix = {0};
  const char *new_name = field_string(request->params, "newName");
  if (!new_name)
    return request_fail(request, RPC_INVALID_PARAMS, "textDocument/rename needs newName");
  Mention asked = mention_or_guess_at(request->arena, request->analysis, request->path, request->offset);
  EditGuard guard = request_guard(request);
  bool can_confirm =
      cJSON_IsObject(field(request->client->capabilities, "workspace.workspaceEdit.changeAnnotationSupport"));
  cJSON *edit = rename_entity(request->arena, request->analysis, asked, new_name, can_confirm, &fix, &error)
                    ? request_edit(request, &guard, &fix, &error)
                    : NULL;
  return edit ? edit : refuse(request, &error);
}

static void advertise(cJSON *capabilities, const Client *client) {
  bool prepares = client_supports(client, "textDocument.rename.prepareSupport");
  cJSON_AddItemToObject(capabilities, "renameProvider",
                        cJSON_Parse(prepares ? "{\"prepareProvider\": true}" : "true"));
}

const Feature feature_rename = {
    .methods = {{"textDocument/prepareRename", prepare, ABOUT_POSITION, NEEDS_FACTS},
                {"textDocument/rename", rename_all, ABOUT_POSITION, NEEDS_INDEX}},
    .advertise = advertise,
    .yields_to_companion = true,
};
