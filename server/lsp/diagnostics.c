#include "server/lsp/diagnostics.h"

#include "analysis/ide/compiler_errors.h"
#include "analysis/ide/missing.h"
#include "protocol/json.h"
#include "protocol/lsp/uri.h"

enum { SWEEP_MILLISECONDS = 2000 };
/* After that, one slow unit no longer holds back the others' diagnostics. */
enum { WAIT_MILLISECONDS = 3000 };

typedef struct {
  Path path;
  const Folder *folder;
  const char *uri; /* the name under which it went out */
  Hash shown;      /* of the list; 0 for an empty one */
  int version;
  bool has_version;
} Published;

static Published *published_for(Server *server, Path path) {
  Published *published = map_get(&server->published, POINTER_KEY(path));
  if (!published) {
    map_put(&server->arena, &server->published, POINTER_KEY(path),
            published = NEW(&server->arena, Published));
    published->path = path;
  }
  return published;
}

static bool is_owed(Server *server, const Document *document) {
  const Published *published = published_for(server, document->path);
  return document == document_at(&server->documents, document->path) &&
         (!published->has_version || published->version != document->version ||
          !uri_equal(published->uri, document->uri));
}

static void notify(Server *server, const char *uri, const Document *document, cJSON *list) {
  cJSON *params = cJSON_CreateObject();
  json_add_string(params, "uri", uri);
  if (document && client_supports(&server->client, "textDocument.publishDiagnostics.versionSupport"))
    cJSON_AddNumberToObject(params, "version", document->version);
  cJSON_AddItemToObject(params, "diagnostics", list);
  server_notify(server, "textDocument/publishDiagnostics", params);
}

void diagnostics_clear(Server *server, Path path) {
  Published *published = published_for(server, path);
  if (published->shown)
    notify(server, published->uri, NULL, cJSON_CreateArray());
  *published = (Published){.path = path};
}

/* Takes over `list`. A file with two names has it under the one that the user last worked in. */
static void send_list(Server *server, const Folder *folder, Path path, cJSON *list) {
  Arena scratch = {0};
  Published *published = published_for(server, path);
  const Document *document = document_at(&server->documents, path);
  const char *uri = documents_uri(&scratch, &server->documents, path);
  if (!published->uri || !uri_equal(published->uri, uri)) {
    diagnostics_clear(server, path);
    published->uri = arena_strdup(&server->arena, uri);
  }
  Buffer text = {0};
  json_print(&text, list, false);
  Hash shown = list->child ? hash_bytes(text.bytes, text.length) : 0;
  buffer_release(&text);
  if (shown != published->shown || (document && is_owed(server, document))) {
    *published =
        (Published){path, folder, published->uri, shown, document ? document->version : 0, document != NULL};
    notify(server, uri, document, list);
  } else {
    cJSON_Delete(list);
  }
  arena_release(&scratch);
}

/* Every editor shows diagnostics, whether or not it has a place for our status. */
static void add_load_error(cJSON *list, const Folder *folder, Path path) {
  const char *error = folder ? folder_error(folder) : NULL;
  const Document *document = error ? document_at(&folder->server->documents, path) : NULL;
  if (!document || !is_cuda_file(path))
    return;
  Arena scratch = {0};
  Wire wire = {.client = &folder->server->client, .documents = &folder->server->documents};
  const char *message = arena_printf(
      &scratch, "%s: %s",
      folder->workspace ? "the last settings that loaded are in use" : "this file was not analysed", error);
  cJSON_AddItemToArray(list, lsp_diagnostic(&wire, incomplete_unit_finding(&scratch, path, message)));
  arena_release(&scratch);
}

static void publish_file(Folder *folder, Path path) {
  Arena scratch = {0};
  Wire wire = folder_wire(folder);
  const Analysis *analysis = workspace_analysis(folder->workspace);
  cJSON *list = cJSON_CreateArray();
  EACH (finding, analysis->findings)
    if (finding->span.path == path)
      cJSON_AddItemToArray(list, lsp_diagnostic(&wire, finding));
  Findings errors = document_at(wire.documents, path)
                        ? compiler_errors(&scratch, analysis, path, folder_is_companion(folder))
                        : (Findings){0};
  EACH (error, errors)
    cJSON_AddItemToArray(list, lsp_diagnostic(&wire, error));
  Costs *costs = document_at(wire.documents, path) ? folder->costs : NULL;
  Findings spills = spill_findings(&scratch, analysis, costs_in_file(&scratch, costs, path));
  EACH (spill, spills)
    if (spill->span.path == path)
      cJSON_AddItemToArray(list, lsp_diagnostic(&wire, spill));
  add_load_error(list, folder, path);
  send_list(folder->server, folder, path, list);
  arena_release(&scratch);
}

static void publish_findings(Folder *folder, bool clears_others) {
  Server *server = folder->server;
  const Analysis *analysis = workspace_analysis(folder->workspace);
  Arena scratch = {0};
  Paths paths = {0};
  Map seen = {0};
  EACH (finding, analysis->findings)
    if (map_add(&scratch, &seen, POINTER_KEY(finding->span.path)))
      PUSH(&scratch, paths, finding->span.path);
  MAP_EACH (entry, &server->published) {
    const Published *published = entry->value;
    if (clears_others && published->folder == folder && published->shown &&
        map_add(&scratch, &seen, entry->key))
      PUSH(&scratch, paths, published->path);
  }
  EACH (path, paths)
    if (folder_of(server, path) == folder && workspace_is_settled(folder->workspace, path))
      publish_file(folder, path);
  arena_release(&scratch);
}

static void refresh_decorations(Server *server) {
  static const char *const kinds[] = {"codeLens", "inlayHint", "semanticTokens"};
  Arena scratch = {0};
  for (size_t i = 0; server->documents.first && i < COUNT_OF(kinds); i++)
    if (client_supports(&server->client, arena_printf(&scratch, "workspace.%s.refreshSupport", kinds[i])))
      server_ask(server, arena_printf(&scratch, "workspace/%s/refresh", kinds[i]), NULL);
  if (client_supports(&server->client, "experimental.cudalensStatus"))
    server_notify(server, "cudalens/analysed", cJSON_CreateObject());
  arena_release(&scratch);
}

static void publish_folder(Folder *folder) {
  Server *server = folder->server;
  Progress progress = workspace_progress(folder->workspace);
  uint32_t pending = progress.total - progress.done;
  uint64_t now = uv_now(uv_default_loop());
  bool is_flow_near = workspace_flow_is_near(folder->workspace);
  folder->pending_since = !pending && !is_flow_near ? 0 : folder->pending_since ? folder->pending_since : now;
  if ((is_flow_near || (pending && pending <= UNITS_WORTH_WAITING_FOR && folder->was_indexed)) &&
      now < folder->pending_since + WAIT_MILLISECONDS)
    return;
  for (const Document *document = server->documents.first; document; document = document->next)
    if ((!pending || is_owed(server, document)) && folder_of(server, document->path) == folder &&
        workspace_is_settled(folder->workspace, document->path))
      publish_file(folder, document->path);
  folder->next_sweep = folder->next_sweep ? folder->next_sweep : now + SWEEP_MILLISECONDS;
  if (!pending || (!folder->was_indexed && now >= folder->next_sweep)) {
    publish_findings(folder, !pending);
    folder->next_sweep = now + SWEEP_MILLISECONDS + progress.total * 2ULL;
  }
  if (!pending) {
    folder->has_news = false;
    folder->was_indexed = server->is_status_old = true;
    refresh_decorations(server);
  }
}

void diagnostics_publish(Server *server) {
  for (Folder *folder = server->folders; folder; folder = folder->next)
    if (folder->workspace && folder->has_news)
      publish_folder(folder);
  bool has_unloaded = false;
  for (const Folder *folder = server->folders; folder; folder = folder->next)
    has_unloaded |= !folder->workspace;
  for (const Document *document = server->documents.first; document; document = document->next) {
    const Folder *folder =
        has_unloaded || is_owed(server, document) ? folder_of(server, document->path) : NULL;
    if (folder ? folder->is_tried && !folder->workspace : is_owed(server, document)) {
      cJSON *list = cJSON_CreateArray();
      add_load_error(list, folder, document->path);
      send_list(server, folder, document->path, list);
    }
  }
}

void diagnostics_owe(Server *server, Path path) {
  published_for(server, path)->has_version = false;
}

void diagnostics_withdraw(Server *server, const Folder *folder) {
  MAP_EACH (entry, &server->published) {
    Published *published = entry->value;
    if (published->folder == folder) {
      send_list(server, NULL, published->path, cJSON_CreateArray());
      published->folder = NULL;
    }
  }
}
