#include "protocol/lsp/shapes.h"

#include "analysis/edits/apply.h"
#include "protocol/json.h"

const Text *wire_text(const Wire *wire, Path path) {
  if (path && path == wire->pinned_path)
    return wire->pinned_text;
  const Document *document = document_at(wire->documents, path);
  return document ? document->text : source_text(wire->sources, path);
}

Position wire_position(const Wire *wire, Path path, uint32_t offset) {
  return text_position(wire_text(wire, path), offset, wire->client->unit);
}

cJSON *lsp_uri(const Wire *wire, Path path) {
  Arena scratch = {0};
  cJSON *uri = json_string(documents_uri(&scratch, wire->documents, path));
  arena_release(&scratch);
  return uri;
}

cJSON *lsp_position(const Wire *wire, Path path, uint32_t offset) {
  Position position = wire_position(wire, path, offset);
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "line", position.line);
  cJSON_AddNumberToObject(json, "character", position.column);
  return json;
}

cJSON *lsp_range(const Wire *wire, Span span) {
  cJSON *range = cJSON_CreateObject();
  cJSON_AddItemToObject(range, "start", lsp_position(wire, span.path, span.begin));
  cJSON_AddItemToObject(range, "end", lsp_position(wire, span.path, span.end));
  return range;
}

cJSON *lsp_location(const Wire *wire, Span span) {
  cJSON *location = cJSON_CreateObject();
  cJSON_AddItemToObject(location, "uri", lsp_uri(wire, span.path));
  cJSON_AddItemToObject(location, "range", lsp_range(wire, span));
  return location;
}

cJSON *lsp_text_edit(const Wire *wire, Span span, const char *text) {
  cJSON *edit = cJSON_CreateObject();
  cJSON_AddItemToObject(edit, "range", lsp_range(wire, span));
  json_add_string(edit, "newText", text);
  return edit;
}

/* These two add a file's entry, and return its array of edits. */
static cJSON *add_plain_entry(const Wire *wire, cJSON *changes, Path path) {
  cJSON *uri = lsp_uri(wire, path), *edits = cJSON_AddArrayToObject(changes, uri->valuestring);
  cJSON_Delete(uri);
  return edits;
}

static cJSON *add_versioned_entry(const Wire *wire, cJSON *changes, Path path, bool is_created) {
  if (is_created) {
    cJSON *creation = json_append_object(changes);
    cJSON_AddStringToObject(creation, "kind", "create");
    cJSON_AddItemToObject(creation, "uri", lsp_uri(wire, path));
  }
  const Document *document = document_at(wire->documents, path);
  cJSON *entry = json_append_object(changes), *name = cJSON_AddObjectToObject(entry, "textDocument");
  cJSON_AddItemToObject(name, "uri", lsp_uri(wire, path));
  cJSON_AddItemToObject(name, "version",
                        document ? cJSON_CreateNumber(document->version) : cJSON_CreateNull());
  return cJSON_AddArrayToObject(entry, "edits");
}

cJSON *lsp_workspace_edit(const Wire *wire, const Fix *fix) {
  bool creates_file = false, is_unsure = false;
  EACH (edit, fix->edits) {
    creates_file |= edit.creates_file;
    is_unsure |= edit.is_unsure;
  }
  /* Neovim can create files, though it does not announce documentChanges. */
  if (creates_file && !client_lists(wire->client, "workspace.workspaceEdit.resourceOperations", "create"))
    return NULL;
  bool is_versioned =
      creates_file || is_unsure || client_supports(wire->client, "workspace.workspaceEdit.documentChanges");
  cJSON *json = cJSON_CreateObject();
  cJSON *changes = is_versioned ? cJSON_AddArrayToObject(json, "documentChanges")
                                : cJSON_AddObjectToObject(json, "changes");
  if (is_unsure)
    cJSON_AddItemToObject(
        json, "changeAnnotations",
        cJSON_Parse(
            "{\"unsure\": {\"label\": \"In code that was not compiled\", \"needsConfirmation\": true, "
            "\"description\": \"matched by name alone\"}}"));
  Arena scratch = {0};
  Paths paths = fix_paths(&scratch, fix);
  EACH (path, paths) {
    cJSON *edits = NULL;
    EACH (edit, fix->edits) {
      if (edit.span.path != path)
        continue;
      if (!edits)
        edits = is_versioned ? add_versioned_entry(wire, changes, path, edit.creates_file)
                             : add_plain_entry(wire, changes, path);
      cJSON *item = lsp_text_edit(wire, edit.span, edit.text);
      cJSON_AddItemToArray(edits, item);
      if (edit.is_unsure)
        cJSON_AddStringToObject(item, "annotationId", "unsure");
    }
  }
  arena_release(&scratch);
  return json;
}

cJSON *lsp_diagnostic(const Wire *wire, const Finding *finding) {
  static const int severities[] = {[SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_HINT] = 4};
  cJSON *json = cJSON_CreateObject();
  cJSON_AddItemToObject(json, "range", lsp_range(wire, finding->span));
  cJSON_AddNumberToObject(json, "severity", severities[finding->severity]);
  cJSON_AddStringToObject(json, "source", "cudalens");
  cJSON_AddStringToObject(json, "code", finding->rule->name);
  json_add_string(json, "message", finding->message);
  if (finding->notes.count &&
      client_supports(wire->client, "textDocument.publishDiagnostics.relatedInformation")) {
    cJSON *related = cJSON_AddArrayToObject(json, "relatedInformation");
    EACH (note, finding->notes) {
      cJSON *item = json_append_object(related);
      cJSON_AddItemToObject(item, "location", lsp_location(wire, note.span));
      json_add_string(item, "message", note.message);
    }
  }
  return json;
}
