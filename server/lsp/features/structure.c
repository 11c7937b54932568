/* Folds, selections, links, and the step between a header and its source. */
#include "analysis/ide/structure.h"

#include "analysis/ide/relatives.h"
#include "protocol/json.h"
#include "server/lsp/feature.h"

static cJSON *folding_ranges(Request *request) {
  Folds folds = folds_in(request->arena, request->text);
  cJSON *list = cJSON_CreateArray();
  EACH (fold, folds) {
    cJSON *item = json_append_object(list);
    cJSON_AddNumberToObject(item, "startLine", fold.first_line);
    cJSON_AddNumberToObject(item, "endLine", fold.last_line);
    if (fold.kind != FOLD_BLOCK)
      cJSON_AddStringToObject(item, "kind", fold.kind == FOLD_COMMENT ? "comment" : "imports");
  }
  return list;
}

static cJSON *selection_at(Request *request, uint32_t offset) {
  Spans spans = spans_around(request->arena, request->text, offset);
  enum { DEEPEST = 200 };
  cJSON *inner = NULL;
  if (!spans.count)
    PUSH(request->arena, spans, (Span){.begin = offset, .end = offset});
  for (uint32_t i = spans.count > DEEPEST ? spans.count - DEEPEST : 0; i < spans.count; i++) {
    cJSON *parent = inner;
    inner = cJSON_CreateObject();
    spans.items[i].path = request->path;
    cJSON_AddItemToObject(inner, "range", lsp_range(request->wire, spans.items[i]));
    if (parent)
      cJSON_AddItemToObject(inner, "parent", parent);
  }
  return inner;
}

static cJSON *selection_ranges(Request *request) {
  const cJSON *positions = field_array(request->params, "positions"), *item;
  cJSON *list = cJSON_CreateArray();
  cJSON_ArrayForEach (item, positions) {
    Position position;
    if (!read_position(item, &position)) {
      cJSON_Delete(list);
      return request_fail(request, RPC_INVALID_PARAMS, "textDocument/selectionRange needs valid positions");
    }
    cJSON_AddItemToArray(list,
                         selection_at(request, text_offset(request->text, position, request->client->unit)));
  }
  return list;
}

static cJSON *links(Request *request) {
  Mentions mentions = mentions_in(request->arena, request->analysis, request->path);
  cJSON *list = cJSON_CreateArray();
  EACH (mention, mentions)
    if (mention.entity->kind == ENTITY_FILE) {
      cJSON *link = json_append_object(list);
      cJSON_AddItemToObject(link, "range", lsp_range(request->wire, mention.span));
      cJSON_AddItemToObject(link, "target", lsp_uri(request->wire, mention.entity->declaration.path));
    }
  return list;
}

static cJSON *counterpart(Request *request) {
  Path other = counterpart_of(request->arena, request->analysis, request->path);
  return other ? lsp_uri(request->wire, other) : NULL;
}

const Feature feature_structure = {
    .methods = {{"textDocument/foldingRange", folding_ranges, ABOUT_DOCUMENT, NEEDS_TEXT},
                {"textDocument/selectionRange", selection_ranges, ABOUT_DOCUMENT, NEEDS_TEXT},
                {"textDocument/documentLink", links, ABOUT_DOCUMENT, NEEDS_FACTS},
                {"textDocument/switchSourceHeader", counterpart, ABOUT_DOCUMENT, NEEDS_FACTS}},
    .capabilities =
        "{\"foldingRangeProvider\": true, \"selectionRangeProvider\": true, \"documentLinkProvider\": {}}",
    .yields_to_companion = true,
};
