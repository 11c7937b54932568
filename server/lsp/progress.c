#include "server/lsp/progress.h"

#include "analysis/link/bank.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"

/* A keystroke's work gets no bar. */
enum { UNITS_WORTH_A_BAR = 8 };

static void send_bar(Server *server, const char *kind, Progress progress) {
  Arena scratch = {0};
  cJSON *params = cJSON_CreateObject(), *value = cJSON_AddObjectToObject(params, "value");
  cJSON_AddNumberToObject(params, "token", server->bar.id);
  cJSON_AddStringToObject(value, "kind", kind);
  if (*kind == 'b')
    cJSON_AddStringToObject(value, "title", "Indexing CUDA");
  if (progress.total)
    cJSON_AddStringToObject(value, "message",
                            arena_printf(&scratch, "%u/%u units", progress.done, progress.total));
  if (*kind != 'e')
    cJSON_AddNumberToObject(value, "percentage", server->bar.percentage);
  server_notify(server, "$/progress", params);
  arena_release(&scratch);
}

static void add_folder_status(cJSON *folders, const Folder *folder) {
  Wire wire = {.documents = &folder->server->documents};
  cJSON *item = json_append_object(folders), *incomplete = cJSON_AddArrayToObject(item, "incomplete");
  cJSON_AddItemToObject(item, "uri", lsp_uri(&wire, folder->root));
  if (folder_error(folder))
    json_add_string(item, "error", folder_error(folder));
  Arena scratch = {0};
  const Analysis *analysis = folder->workspace ? workspace_analysis(folder->workspace) : &(Analysis){0};
  IncompleteUnits units = analysis_incomplete(&scratch, analysis);
  EACH (unit, units) {
    cJSON *entry = json_append_object(incomplete);
    cJSON_AddItemToObject(entry, "uri", lsp_uri(&wire, unit.path));
    json_add_string(entry, "reason", unit.reason);
  }
  int64_t fullest = 0;
  EACH (program, analysis->programs) {
    Banks banks = program_banks(&scratch, program);
    EACH (bank, banks)
      fullest = bank.bytes > fullest ? bank.bytes : fullest;
  }
  json_add_size(item, "constantBytes", fullest);
  arena_release(&scratch);
}

static void send_status(Server *server, Progress progress) {
  cJSON *status = cJSON_CreateObject(), *folders = cJSON_AddArrayToObject(status, "folders");
  cJSON_AddNumberToObject(status, "done", progress.done);
  cJSON_AddNumberToObject(status, "total", progress.total);
  for (const Folder *folder = server->folders; folder && progress.done == progress.total;
       folder = folder->next)
    add_folder_status(folders, folder);
  Buffer text = {0};
  json_print(&text, status, false);
  Hash hash = hash_bytes(text.bytes, text.length);
  buffer_release(&text);
  if (hash != server->told_status)
    server_notify(server, "cudalens/status", status);
  else
    cJSON_Delete(status);
  server->told_status = hash;
}

void progress_report(Server *server) {
  Progress all = {0};
  for (const Folder *folder = server->folders; folder; folder = folder->next) {
    if (!folder->is_tried)
      return;
    Progress progress = folder->workspace ? workspace_progress(folder->workspace) : (Progress){0};
    all = (Progress){all.done + progress.done, all.total + progress.total};
  }
  bool is_done = all.done == all.total;
  for (const Folder *folder = server->folders; folder && is_done; folder = folder->next)
    is_done = !folder->workspace || workspace_is_done(folder->workspace);
  uint32_t percentage = is_done ? 100 : (uint32_t)(all.done * 99ULL / all.total);
  if (server->bar.stage == BAR_NONE && (server->bar.is_owed || all.total - all.done >= UNITS_WORTH_A_BAR)) {
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "token", server->last_id + 1);
    server->bar.stage = client_supports(&server->client, "window.workDoneProgress") ? BAR_ASKED : BAR_REFUSED;
    if (server->bar.stage == BAR_ASKED)
      server->bar.id = server_ask(server, "window/workDoneProgress/create", params);
    else
      cJSON_Delete(params);
    server->bar.percentage = percentage;
  }
  server->bar.is_owed = false;
  if (server->bar.stage == BAR_SHOWN && (is_done || percentage > server->bar.percentage)) {
    server->bar.percentage = percentage;
    send_bar(server, is_done ? "end" : "report", all);
  }
  if (is_done && server->bar.stage != BAR_ASKED)
    server->bar.stage = BAR_NONE;
  if (client_supports(&server->client, "experimental.cudalensStatus") &&
      (is_done ? server->is_status_old : server->bar.stage != BAR_NONE))
    send_status(server, all);
  server->is_status_old &= !is_done;
}

void progress_on_reply(Server *server, const Message *message) {
  if (server->stage != STAGE_RUNNING || server->bar.stage != BAR_ASKED || !cJSON_IsNumber(message->id) ||
      message->id->valueint != server->bar.id)
    return;
  server->bar.stage = field(message->json, "error") ? BAR_REFUSED : BAR_SHOWN;
  if (server->bar.stage == BAR_SHOWN)
    send_bar(server, "begin", (Progress){0});
}
