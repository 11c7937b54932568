#include "server/lsp/lifecycle.h"

#include "analysis/project/json_file.h"
#include "base/file.h"
#include "base/strings.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/uri.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/folders.h"
#include "server/lsp/methods.h"
#include "server/lsp/progress.h"
#include "server/lsp/requests.h"

/* Long enough for the didOpen that follows `initialized`, so that its file is parsed first. */
enum { LOAD_DELAY_MILLISECONDS = 15 };

void server_catch_up(Server *server) {
  if (server->stage != STAGE_RUNNING)
    return;
  folders_follow_edits(server);
  diagnostics_publish(server);
  requests_answer_ready(server);
  progress_report(server);
}

void server_leave(Server *server) {
  if (server->stage == STAGE_GONE)
    return;
  server->status = server->stage != STAGE_SHUT_DOWN;
  requests_cancel(server, NULL);
  server->stage = STAGE_GONE;
  while (server->folders)
    folder_remove(server, server->folders->root);
  pool_close(server->pool);
  uv_close((uv_handle_t *)&server->loader, NULL);
  uv_close((uv_handle_t *)&server->poller, NULL);
  transport_close(&server->transport);
}

static void on_load_due(uv_timer_t *loader) {
  folders_load(loader->data);
  server_catch_up(loader->data);
}

/* Clients send the settings bare, or under our name. */
static bool read_settings(Server *server, const cJSON *json) {
  Arena arena = {0};
  Settings settings = {0};
  Strings warnings = {0};
  Error error = {0};
  json = field(json, "cudalens") ? field(json, "cudalens") : json;
  bool is_read = !cJSON_IsObject(json) || settings_read(&arena, &settings, json, "the editor's settings",
                                                        rule_names(&arena), &warnings, &error);
  EACH (warning, warnings)
    server_show(server, SHOW_WARNING, warning);
  if (!is_read)
    server_show(server, SHOW_ERROR, error.message);
  if (is_read || server->stage == STAGE_NEW) {
    arena_release(&server->settings_arena);
    server->settings = (Settings){0};
    settings_override(&server->settings_arena, &server->settings, is_read ? &settings : &(Settings){0});
    settings_override(&server->settings_arena, &server->settings, server->overrides);
  }
  server->settings_error = arena_strdup(&server->settings_arena, error.message);
  server->is_status_old = true;
  for (Folder *folder = server->folders; folder; folder = folder->next)
    folder->has_news = true;
  error_release(&error);
  arena_release(&arena);
  return is_read;
}

static void change_folder(Server *server, const char *uri, bool is_added) {
  Arena scratch = {0};
  const char *spelling = uri_to_path(&scratch, uri);
  if (spelling && is_added) {
    documents_add_alias(&server->documents, spelling);
    folder_add(server, file_resolve(spelling), false);
  } else if (spelling) {
    folder_remove(server, file_resolve(spelling));
  }
  arena_release(&scratch);
}

static void change_folders(Server *server, const cJSON *folders, bool is_added) {
  const cJSON *folder;
  cJSON_ArrayForEach (folder, folders)
    change_folder(server, field_string(folder, "uri"), is_added);
}

/* Capabilities are fixed before the workspace is loaded. */
static bool starts_as_companion(const Server *server) {
  if (server->settings.companion != CHOICE_UNSET || !server->folders)
    return server->settings.companion == CHOICE_ON;
  Arena scratch = {0};
  cJSON *file = json_file_read(path_join(&scratch, server->folders->root, SETTINGS_FILE), NULL, NULL);
  bool is_companion = field_is_true(file, "companion");
  cJSON_Delete(file);
  arena_release(&scratch);
  return is_companion;
}

static cJSON *initialize(Server *server, const cJSON *params) {
  server->client = client_create(field(params, "capabilities"));
  server->parent = cJSON_IsNumber(field(params, "processId")) ? field(params, "processId")->valueint : 0;
  /* A client in a container names a process that we cannot see. */
  server->parent = server->parent > 0 && uv_kill(server->parent, 0) != UV_ESRCH ? server->parent : 0;
  read_settings(server, field(params, "initializationOptions"));
  change_folders(server, field_array(params, "workspaceFolders"), true);
  if (!server->folders)
    change_folder(server, field_string(params, "rootUri"), true);
  server->stage = STAGE_STARTING;

  cJSON *result = cJSON_Parse(
      "{\"serverInfo\": {\"name\": \"cudalens\", \"version\": \"" CUDALENS_VERSION "\"}, \"capabilities\": {"
      "\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": {}},"
      "\"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}}");
  cJSON *capabilities = cJSON_GetObjectItemCaseSensitive(result, "capabilities");
  cJSON_AddStringToObject(capabilities, "positionEncoding", server->client.encoding);
  advertise_features(capabilities, &server->client, starts_as_companion(server));
  return result;
}

static bool handle_request(Server *server, const Message *message) {
  if (string_equal(message->method, "initialize")) {
    if (server->stage != STAGE_NEW)
      server_refuse(server, message->id, RPC_INVALID_REQUEST, "initialize was sent twice");
    else if (!cJSON_IsObject(message->params))
      server_refuse(server, message->id, RPC_INVALID_PARAMS, "initialize needs an object as its params");
    else
      transport_send(&server->transport, rpc_result(message->id, initialize(server, message->params)));
    return true;
  }
  if (!string_equal(message->method, "shutdown") || server->stage == STAGE_NEW ||
      server->stage == STAGE_SHUT_DOWN)
    return false;
  server_catch_up(server);
  requests_cancel(server, NULL);
  uv_timer_stop(&server->loader);
  server->stage = STAGE_SHUT_DOWN;
  transport_send(&server->transport, rpc_result(message->id, NULL));
  return true;
}

bool handle_lifecycle(Server *server, const Message *message) {
  const char *method = message->method;
  if (message->kind == MESSAGE_REQUEST)
    return handle_request(server, message);
  if (string_equal(method, "exit")) {
    server_leave(server);
    return true;
  }
  if (server->stage == STAGE_NEW || server->stage == STAGE_SHUT_DOWN)
    return false;
  server->stage = STAGE_RUNNING;
  if (string_equal(method, "workspace/didChangeWorkspaceFolders")) {
    change_folders(server, field_array(message->params, "event.removed"), false);
    change_folders(server, field_array(message->params, "event.added"), true);
    for (const Document *document = server->documents.first; document; document = document->next)
      folders_show_document(server, document, true);
  } else if (string_equal(method, "workspace/didChangeConfiguration")) {
    /* Some clients send every server's settings, and some an empty hint that something changed. */
    const cJSON *ours = field(message->params, "settings.cudalens");
    if (cJSON_IsObject(ours) && read_settings(server, ours))
      folders_reconfigure(server);
  } else if (string_equal(method, "initialized")) {
    server->bar.is_owed = true;
  } else {
    return false;
  }
  uv_timer_start(&server->loader, on_load_due, LOAD_DELAY_MILLISECONDS, 0);
  return true;
}
