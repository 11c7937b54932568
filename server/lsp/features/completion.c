#include "analysis/ide/hover.h"
#include "analysis/ide/members.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/kinds.h"
#include "server/lsp/names_request.h"

#include <string.h>

enum { MOST_ITEMS = 150, FORMAT_SNIPPET = 2 };

static const char *launch_text(Request *request, const Entity *kernel, bool takes_snippets) {
  if (!takes_snippets)
    return arena_printf(request->arena, "%s<<<grid, block>>>()", kernel->name);
  return arena_printf(request->arena, "%s<<<${1:grid}, ${2:block}>>>($0)",
                      strings_join(request->arena, strings_split(request->arena, kernel->name, "$"), "\\$"));
}

static void add_item(Request *request, cJSON *items, const Completion *completion, const Entity *entity,
                     uint32_t place) {
  const Surroundings *around = &completion->around;
  const char *next = request->text->bytes + around->word_end;
  bool is_launch =
      entity->kind == ENTITY_KERNEL && around->function && !around->callee && *next != '<' && *next != '(';
  bool is_snippet =
      is_launch && client_supports(request->client, "textDocument.completion.completionItem.snippetSupport");
  cJSON *item = json_append_object(items);
  json_add_string(item, "label", entity->name);
  cJSON_AddNumberToObject(item, "kind", lsp_completion_kind(entity));
  if (entity->kind != ENTITY_KEYWORD)
    json_add_string(item, "detail", entity->id ? entity_detail(request->arena, entity) : entity->detail);
  cJSON_AddStringToObject(item, "sortText", arena_printf(request->arena, "%03u", place));
  Span word = {.path = request->path, .begin = around->word_begin, .end = request->offset};
  cJSON_AddItemToObject(item, "textEdit",
                        lsp_text_edit(request->wire, word,
                                      is_launch ? launch_text(request, entity, is_snippet) : entity->name));
  if (is_snippet)
    cJSON_AddNumberToObject(item, "insertTextFormat", FORMAT_SNIPPET);
}

static cJSON *list_of(Request *request, const Completion *completion, Suggestions suggestions) {
  cJSON *list = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(list, "items");
  cJSON_AddBoolToObject(list, "isIncomplete",
                        suggestions.count > MOST_ITEMS || !completion->around.follows_member_access);
  for (uint32_t i = 0; i < suggestions.count && i < MOST_ITEMS; i++)
    add_item(request, items, completion, suggestions.items[i].entity, i);
  return list;
}

static cJSON *with_members(Request *request, Bytes result) {
  Completion completion = completion_at(request);
  completion.library = entities_decode(request->arena, result);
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
  /* A `>` or a `:` that is no part of `->` or `::` also triggers. */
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
    .methods = {{"textDocument/completion", complete, ABOUT_POSITION, NEEDS_TEXT}},
    .capabilities = "{\"completionProvider\": {\"triggerCharacters\": [\".\", \">\", \":\"]}}",
    .yields_to_companion = true,
};
