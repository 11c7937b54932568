/* A file's outline, and the search for a name in the workspace. */
#include "analysis/ide/hover.h"
#include "analysis/ide/matching.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/kinds.h"
#include "server/lsp/feature.h"

#include <string.h>

enum { MOST_RESULTS = 500 };

static bool is_listed(const Mention *mention) {
  return mention->roles & ROLE_DECLARATION && !entity_is_local(mention->entity) &&
         !mention->entity->is_library;
}

static cJSON *add_symbol(cJSON *list, const Entity *entity) {
  cJSON *item = json_append_object(list);
  json_add_string(item, "name", entity->name);
  cJSON_AddNumberToObject(item, "kind", lsp_symbol_kind(entity));
  return item;
}

static void add_flat_symbol(Request *request, cJSON *list, const Mention *mention) {
  cJSON *item = add_symbol(list, mention->entity);
  json_add_string(item, "containerName", mention->entity->scope);
  cJSON_AddItemToObject(item, "location", lsp_location(request->wire, mention->span));
}

static cJSON *outline(Request *request) {
  typedef struct {
    Span extent;
    cJSON *children;
  } Holder;
  bool is_nested =
      client_supports(request->client, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
  Mentions mentions = mentions_in(request->arena, request->analysis, request->path);
  cJSON *symbols = cJSON_CreateArray();
  LIST(Holder) holders = {0};
  Map seen = {0};
  EACH_REF (mention, mentions) {
    const Entity *entity = mention->entity;
    if (!is_listed(mention) ||
        !map_add(request->arena, &seen, hash_combine(mention->span.begin, hash_string(entity->name))))
      continue;
    if (!is_nested) {
      add_flat_symbol(request, symbols, mention);
      continue;
    }
    while (holders.count && !span_contains(LAST(holders).extent, mention->extent))
      holders.count--;
    cJSON *item = add_symbol(holders.count ? LAST(holders).children : symbols, entity);
    if (entity->kind <= ENTITY_KERNEL)
      json_add_string(item, "detail", entity_detail(request->arena, entity));
    cJSON_AddItemToObject(item, "range", lsp_range(request->wire, mention->extent));
    cJSON_AddItemToObject(item, "selectionRange", lsp_range(request->wire, mention->span));
    if (entity->kind == ENTITY_STRUCT || entity->kind == ENTITY_ENUM || entity->kind == ENTITY_NAMESPACE)
      PUSH(request->arena, holders, (Holder){mention->extent, cJSON_AddArrayToObject(item, "children")});
  }
  return symbols;
}

typedef struct {
  Mention mention;
  Match match;
} Result;

static int best_first(const void *left, const void *right) {
  const Result *a = left, *b = right;
  int order = ORDER(b->match, a->match);
  return order ? order : span_compare(a->mention.span, b->mention.span);
}

static cJSON *search(Request *request) {
  const char *query = field_string(request->params, "query");
  if (!query)
    return request_fail(request, RPC_INVALID_PARAMS, "workspace/symbol needs a query");
  Arena *arena = request->arena;
  FilesInUnits readings = files_in_units(arena, request->analysis, NULL);
  LIST(Result) results = {0};
  Map defined = {0}, seen = {0};
  EACH (reading, readings) {
    Mentions mentions = mentions_as_read(arena, request->analysis, reading);
    EACH_REF (mention, mentions) {
      Match match = is_listed(mention)
                        ? match_name(strchr(query, ':') ? entity_qualified_name(arena, mention->entity)
                                                        : mention->entity->name,
                                     query)
                        : MATCH_NONE;
      if (match &&
          map_add(arena, &seen, hash_combine(span_key(mention->span), hash_string(mention->entity->name))))
        PUSH(arena, results, (Result){*mention, match});
      if (match && mention->roles & ROLE_DEFINITION)
        map_add(arena, &defined, mention->entity->id);
    }
  }
  SORT(results, best_first);
  cJSON *symbols = cJSON_CreateArray();
  int count = 0;
  EACH_REF (result, results)
    if ((result->mention.roles & ROLE_DEFINITION || map_add(arena, &defined, result->mention.entity->id)) &&
        count++ < MOST_RESULTS)
      add_flat_symbol(request, symbols, &result->mention);
  return symbols;
}

const Feature feature_outline = {
    .methods = {{"textDocument/documentSymbol", outline, ABOUT_DOCUMENT, NEEDS_FACTS},
                {"workspace/symbol", search, ABOUT_WORKSPACE, NEEDS_FACTS}},
    .capabilities = "{\"documentSymbolProvider\": true, \"workspaceSymbolProvider\": true}",
    .yields_to_companion = true,
};
