/* Decides when a file's diagnostics go out. A unit that waits to be parsed is in no program, so publishing at
 * every turn would make findings flicker. */
#include "analysis/ide/compiler_errors.h"
#include "protocol/json.h"
#include "server/lsp/server.h"

enum { SWEEP_MILLISECONDS = 2000 };

typedef struct {
  Path path;
  const Folder *folder;
  Hash shown; /* of the list; 0 for an empty one */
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
  return !published->has_version || published->version != document->version;
}

/* Takes over `list`. */
static void send_list(Server *server, const Folder *folder, Path path, cJSON *list) {
  Published *published = published_for(server, path);
  const Document *document = document_at(&server->documents, path);
  Buffer text = {0};
  json_print(&text, list, false);
  Hash shown = list->child ? hash_bytes(text.bytes, text.length) : 0;
  buffer_release(&text);
  if (shown == published->shown && !(document && is_owed(server, document))) {
    cJSON_Delete(list);
    return;
  }
  *published = (Published){path, folder, shown, document ? document->version : 0, document != NULL};
  cJSON *params = cJSON_CreateObject();
  cJSON_AddItemToObject(params, "uri", lsp_uri(&(Wire){.documents = &server->documents}, path));
  if (document && client_supports(&server->client, "textDocument.publishDiagnostics.versionSupport"))
    cJSON_AddNumberToObject(params, "version", document->version);
  cJSON_AddItemToObject(params, "diagnostics", list);
  server_notify(server, "textDocument/publishDiagnostics", params);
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
  arena_release(&scratch);
}

static void publish_folder(Folder *folder) {
  Server *server = folder->server;
  Progress progress = workspace_progress(folder->workspace);
  uint32_t pending = progress.total - progress.done;
  if (pending && pending <= UNITS_WORTH_WAITING_FOR && folder->was_indexed)
    return;
  for (const Document *document = server->documents.first; document; document = document->next)
    if ((!pending || is_owed(server, document)) && folder_of(server, document->path) == folder &&
        workspace_is_settled(folder->workspace, document->path))
      publish_file(folder, document->path);
  uint64_t now = uv_now(uv_default_loop());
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
  for (const Document *document = server->documents.first; document; document = document->next) {
    const Folder *folder = is_owed(server, document) ? folder_of(server, document->path) : NULL;
    if (is_owed(server, document) && (!folder || (folder->is_tried && !folder->workspace)))
      send_list(server, NULL, document->path, cJSON_CreateArray());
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
