#include "analysis/ide/hover.h"
#include "analysis/ide/members.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/kinds.h"
#include "server/lsp/names_request.h"

#include "analysis/ide/insertion.h"
#include "analysis/ide/origin.h"
#include "analysis/ide/vocabulary.h"
#include "server/lsp/directive_completion.h"
#include <string.h>

/* The later items get their documentation when the editor shows them. */
enum { MOST_ITEMS = 150, DOCUMENTED_ITEMS = 10, FORMAT_SNIPPET = 2 };

static void add_documentation(Request *request, cJSON *item, const Entity *entity) {
  const char *text =
      entity->kind == ENTITY_KEYWORD
          ? keyword_meaning(entity->name)
          : documentation_text(request->arena,
                               entity_documentation(request->arena, workspace_project(request->workspace),
                                                    request->sources, entity));
  if (text && *text)
    json_add_string(item, "documentation", text);
}

static void add_key(cJSON *item, const Entity *entity) {
  cJSON *data = cJSON_AddObjectToObject(item, "data");
  json_add_string(data, "path", entity->declaration.path);
  cJSON_AddNumberToObject(data, "offset", entity->declaration.begin);
  cJSON_AddNumberToObject(data, "kind", entity->kind);
  cJSON_AddBoolToObject(data, "isLibrary", entity->is_library);
}

static cJSON *resolve(Request *request) {
  const cJSON *params = request->params, *offset = field(params, "data.offset"),
              *kind = field(params, "data.kind");
  const char *path = field_string(params, "data.path"), *name = field_string(params, "label"),
             *detail = field_string(params, "detail");
  cJSON *item = cJSON_Duplicate(params, true);
  if (!path || !name || !cJSON_IsNumber(offset) || !cJSON_IsNumber(kind) || field(params, "documentation"))
    return item;
  uint32_t begin = (uint32_t)offset->valueint;
  add_documentation(request, item,
                    &(Entity){.kind = (EntityKind)kind->valueint,
                              .name = name,
                              .scope = "",
                              .detail = detail ? detail : "",
                              .declaration = {.path = file_resolve(path), .begin = begin, .end = begin},
                              .is_library = field_is_true(params, "data.isLibrary")});
  return item;
}

static void add_item(Request *request, cJSON *items, const Completion *completion, Suggestion suggestion,
                     uint32_t place) {
  const Entity *entity = suggestion.entity;
  bool takes_snippets =
      client_supports(request->client, "textDocument.completion.completionItem.snippetSupport");
  const char *text = insertion_for(request->arena, request->sources, completion, suggestion, takes_snippets);
  cJSON *item = json_append_object(items);
  json_add_string(item, "label", entity->name);
  cJSON_AddNumberToObject(item, "kind", lsp_completion_kind(entity));
  if (entity->kind != ENTITY_KEYWORD)
    json_add_string(item, "detail", entity->id ? entity_detail(request->arena, entity) : entity->detail);
  cJSON_AddStringToObject(item, "sortText", arena_printf(request->arena, "%03u", place));
  Span word = {.path = request->path, .begin = completion->around.word_begin, .end = request->offset};
  cJSON_AddItemToObject(item, "textEdit", lsp_text_edit(request->wire, word, text));
  if (takes_snippets && !string_equal(text, entity->name))
    cJSON_AddNumberToObject(item, "insertTextFormat", FORMAT_SNIPPET);
  if (place < DOCUMENTED_ITEMS)
    add_documentation(request, item, entity);
  else if (entity->declaration.path)
    add_key(item, entity);
}

static cJSON *list_of(Request *request, const Completion *completion, Suggestions suggestions) {
  cJSON *list = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(list, "items");
  cJSON_AddBoolToObject(list, "isIncomplete",
                        suggestions.count > MOST_ITEMS || !completion->around.follows_member_access);
  for (uint32_t i = 0; i < suggestions.count && i < MOST_ITEMS; i++)
    add_item(request, items, completion, suggestions.items[i], i);
  return list;
}

static cJSON *with_members(Request *request, Bytes result) {
  Completion completion = completion_at(request);
  completion.library = candidates_decode(request->arena, result).names;
  return list_of(request, &completion, suggest_members(request->arena, &completion));
}

static cJSON *complete(Request *request);

static cJSON *with_catalog(Request *request, Bytes result) {
  catalog_store(request, result);
  return complete(request);
}

static cJSON *complete(Request *request) {
  enum { BY_CHARACTER = 2 };
  Completion completion = completion_at(request);
  const cJSON *trigger = field(request->params, "context.triggerKind");
  cJSON *directives = complete_directive(request, &completion.around);
  if (directives)
    return directives;
  /* The same characters trigger where they are only operators. */
  if (!completion.around.is_in_code ||
      (cJSON_GetNumberValue(trigger) == BY_CHARACTER && !completion.around.follows_member_access))
    return NULL;
  completion.library =
      known_members(request->arena, workspace_facts(request->workspace, request->path), &completion);
  if (completion.library.count)
    return list_of(request, &completion, suggest_members(request->arena, &completion));
  if (completion.around.follows_member_access)
    return request_ask_worker(request, (WorkerQuestion){cursor_amend, with_members});
  if (!catalog_find(request, &completion.library))
    return request_ask_worker(request, (WorkerQuestion){catalog_amend, with_catalog});
  return list_of(request, &completion, suggest_names(request->arena, &completion));
}

const Feature feature_completion = {
    .methods = {{"textDocument/completion", complete, ABOUT_POSITION, NEEDS_TEXT},
                {"completionItem/resolve", resolve, ABOUT_WORKSPACE, NEEDS_TEXT}},
    .capabilities = "{\"completionProvider\": {\"triggerCharacters\": [\".\", \">\", \":\", \"#\", \"<\", "
                    "\"\\\"\", \"/\"], \"resolveProvider\": true}}",
    .yields_to_companion = true,
};
