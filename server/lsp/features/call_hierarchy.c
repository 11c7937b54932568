/* Who calls a function, and what it calls. A launch is a call. */
#include "analysis/ide/hover.h"
#include "analysis/ide/subject.h"
#include "protocol/json.h"
#include "protocol/lsp/kinds.h"
#include "server/lsp/feature.h"

/* Its definition if the workspace has one, else its first declaration. */
static Mention home_of(Request *request, Mention function) {
  if (function.roles & ROLE_DEFINITION)
    return function;
  Mentions all = function.entity->is_library
                     ? (Mentions){0}
                     : linked_mentions_of(request->arena, request->analysis, function);
  EACH (mention, all)
    if (mention.roles & ROLE_DEFINITION)
      return mention;
  function.span = function.extent = function.entity->declaration;
  return function;
}

static cJSON *item_for(Request *request, Mention home) {
  cJSON *item = cJSON_CreateObject();
  json_add_string(item, "name", home.entity->name);
  cJSON_AddNumberToObject(item, "kind", lsp_symbol_kind(home.entity));
  json_add_string(item, "detail", entity_detail(request->arena, home.entity));
  cJSON_AddItemToObject(item, "uri", lsp_uri(request->wire, home.span.path));
  cJSON_AddItemToObject(item, "range", lsp_range(request->wire, home.extent));
  cJSON_AddItemToObject(item, "selectionRange", lsp_range(request->wire, home.span));
  return item;
}

static Mention function_asked(Request *request) {
  Mention asked = mention_at(request->arena, request->analysis, request->path, request->offset);
  return asked.entity && entity_is_function(asked.entity) && asked.entity->declaration.path ? asked
                                                                                            : (Mention){0};
}

static cJSON *prepare(Request *request) {
  Mention asked = function_asked(request);
  cJSON *items = asked.entity ? cJSON_CreateArray() : NULL;
  if (items)
    cJSON_AddItemToArray(items, item_for(request, home_of(request, asked)));
  return items;
}

typedef struct {
  cJSON *list;
  const char *key;
  Map ranges;
} Calls;

static void add_call(Request *request, Calls *calls, Mention other, Hash identity, Span site) {
  cJSON *ranges = map_get(&calls->ranges, identity);
  if (!ranges) {
    cJSON *call = json_append_object(calls->list);
    cJSON_AddItemToObject(call, calls->key, item_for(request, home_of(request, other)));
    map_put(request->arena, &calls->ranges, identity, ranges = cJSON_AddArrayToObject(call, "fromRanges"));
  }
  cJSON_AddItemToArray(ranges, lsp_range(request->wire, site));
}

static cJSON *incoming(Request *request) {
  Mention asked = function_asked(request);
  Mentions all = asked.entity ? linked_mentions_of(request->arena, request->analysis, asked) : (Mentions){0},
           neighbours = {0};
  Calls calls = {.list = cJSON_CreateArray(), .key = "from"};
  EACH (mention, all) {
    if (!(mention.roles & ROLE_CALL))
      continue;
    if (!neighbours.count || neighbours.items[0].span.path != mention.span.path)
      neighbours = mentions_in(request->arena, request->analysis, mention.span.path);
    Mention caller = function_around(neighbours, mention.span);
    if (caller.entity)
      add_call(request, &calls, caller, span_key(caller.span), mention.span);
  }
  return calls.list;
}

static cJSON *outgoing(Request *request) {
  Mention asked = function_asked(request);
  Mentions all = asked.entity ? mentions_in(request->arena, request->analysis, request->path) : (Mentions){0};
  Calls calls = {.list = cJSON_CreateArray(), .key = "to"};
  EACH (mention, all)
    if (mention.roles & ROLE_CALL && span_contains(asked.extent, mention.span) &&
        mention.entity->declaration.path)
      add_call(request, &calls, mention, mention.entity->id, mention.span);
  return calls.list;
}

const Feature feature_call_hierarchy = {
    .methods = {{"textDocument/prepareCallHierarchy", prepare, ABOUT_POSITION, NEEDS_FACTS},
                {"callHierarchy/incomingCalls", incoming, ABOUT_POSITION, NEEDS_INDEX},
                {"callHierarchy/outgoingCalls", outgoing, ABOUT_POSITION, NEEDS_FACTS}},
    .capabilities = "{\"callHierarchyProvider\": true}",
    .yields_to_companion = true,
};
