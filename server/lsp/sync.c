#include "server/lsp/sync.h"

#include "base/file.h"
#include "base/strings.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/uri.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/folders.h"
#include "server/lsp/requests.h"

static int version_in(const cJSON *params) {
  const cJSON *version = field(params, "textDocument.version");
  return cJSON_IsNumber(version) ? version->valueint : 0;
}

/* It may still be open under another name. */
static void forget_path(Server *server, Path path) {
  const Document *twin = document_at(&server->documents, path);
  requests_outdate(server, path);
  if (twin)
    folders_show_document(server, twin, true);
  else
    folders_forget_document(server, path);
}

static void close_document(Server *server, Document *document) {
  Path path = document->path;
  documents_close(&server->documents, document);
  forget_path(server, path);
}

static bool open_document(Server *server, Arena *arena, const cJSON *params, Error *error) {
  const char *uri = field_string(params, "textDocument.uri"),
             *text = field_string(params, "textDocument.text");
  const char *spelling = uri_to_path(arena, uri);
  if (!uri || !text)
    return fail(error, "it needs textDocument.uri and textDocument.text as strings");
  Document *same = document_named(&server->documents, uri);
  if (same)
    close_document(server, same);
  if (spelling) {
    const Document *document =
        documents_open(&server->documents, uri, file_resolve(spelling), text, version_in(params));
    folders_show_document(server, document, true);
    folders_load(server);
  }
  return true;
}

static bool change_document(Server *server, Document *document, const cJSON *params, Error *error) {
  if (!documents_edit(&server->documents, document, field(params, "contentChanges"), version_in(params),
                      server->client.unit, error))
    return false;
  requests_outdate(server, document->path);
  folders_show_document(server, document, false);
  return true;
}

void sync_follow_links(Server *server) {
  Arena scratch = {0};
  for (Document *document = server->documents.first; document; document = document->next) {
    Path before = document->path;
    document->path = file_resolve(uri_to_path(&scratch, document->uri));
    if (document->path == before)
      continue;
    diagnostics_clear(server, before);
    forget_path(server, before);
    folders_show_document(server, document_at(&server->documents, document->path), true);
    folders_load(server);
  }
  arena_release(&scratch);
}

/* Saving changes no text of ours, but nvcc can read it only now. */
static void notice_disk(Server *server) {
  folders_poll(server);
  for (Folder *folder = server->folders; folder; folder = folder->next)
    folder->has_news |= folder->costs != NULL;
}

void handle_sync(Server *server, const Message *message) {
  Arena scratch = {0};
  Error error = {0};
  const char *method = message->method, *uri = field_string(message->params, "textDocument.uri");
  Document *document = uri ? document_named(&server->documents, uri) : NULL;

  if (string_equal(method, "textDocument/didOpen"))
    open_document(server, &scratch, message->params, &error);
  else if (string_equal(method, "textDocument/didChange") && document)
    change_document(server, document, message->params, &error);
  else if (string_equal(method, "textDocument/didChange") && (!uri || uri_to_path(&scratch, uri)))
    fail(&error, "it names no open document");
  else if (string_equal(method, "textDocument/didClose") && document)
    close_document(server, document);
  else if (is_word_in(method, "textDocument/didSave workspace/didChangeWatchedFiles"))
    notice_disk(server);
  else if (string_equal(method, "$/cancelRequest") && field(message->params, "id"))
    requests_cancel(server, field(message->params, "id"));

  if (error.message)
    server_show(server, SHOW_WARNING, arena_printf(&scratch, "%s was ignored: %s", method, error.message));
  error_release(&error);
  arena_release(&scratch);
}
