#include "analysis/ide/hover.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "server/lsp/names_request.h"

#include <string.h>

enum { MOST_SIGNATURES = 30 };

typedef struct {
  Request *request;
  cJSON *signatures;
  uint32_t argument;
  int count, active; /* the first that has that many parameters; -1 until there is one */
  Map seen;
} Help;

/* The parts between `opener` and the bracket that closes it. */
static Spans parameters_in(Arena *arena, const char *label, const char *opener) {
  Spans parameters = {0};
  const char *start = opener + strspn(opener, "(<");
  int depth = 0;
  for (const char *at = start; *at && depth >= 0; at++) {
    depth += (strchr("(<[", *at) != NULL) - (strchr(")>]", *at) != NULL);
    if (((!depth && *at == ',') || depth < 0) && at > start) {
      PUSH(arena, parameters, (Span){.begin = (uint32_t)(start - label), .end = (uint32_t)(at - label)});
      start = at + 1 + (at[1] == ' ');
    }
  }
  return parameters;
}

static void add_signature(Help *help, const char *label, const char *opener) {
  Request *request = help->request;
  if (!opener || help->count == MOST_SIGNATURES || !map_add(request->arena, &help->seen, hash_string(opener)))
    return;
  const Text *text = text_create(request->arena, label, strlen(label));
  bool takes_offsets = client_supports(
      request->client,
      "textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport");
  Spans parameters = parameters_in(request->arena, label, opener);
  cJSON *signature = json_append_object(help->signatures),
        *list = cJSON_AddArrayToObject(signature, "parameters");
  json_add_string(signature, "label", label);
  EACH (span, parameters) {
    int offsets[] = {(int)text_position(text, span.begin, COLUMNS_UTF16).column,
                     (int)text_position(text, span.end, COLUMNS_UTF16).column};
    cJSON_AddItemToObject(json_append_object(list), "label",
                          takes_offsets
                              ? cJSON_CreateIntArray(offsets, 2)
                              : json_string(text_slice(request->arena, text, span.begin, span.end)));
  }
  if (help->active < 0 && help->argument < parameters.count)
    help->active = help->count;
  help->count++;
}

/* With `name` NULL, the candidates that clang found, which have none. */
static void add_functions(Help *help, Entities entities, const char *name) {
  Arena *arena = help->request->arena;
  EACH_REF (entity, entities)
    if (entity_is_function(entity) && string_equal(entity->name, name ? name : "")) {
      const char *label = name ? entity_detail(arena, entity) : entity->detail;
      const char *head = name ? strstr(label, arena_printf(arena, "%s(", name)) : label;
      add_signature(help, label, head ? strchr(head, '(') : NULL);
    }
}

static Help start(Request *request, const Completion *completion) {
  return (Help){request, cJSON_CreateArray(), completion->around.argument, .active = -1};
}

static cJSON *finish(Help *help) {
  cJSON *result = cJSON_CreateObject();
  cJSON_AddItemToObject(result, "signatures", help->signatures);
  cJSON_AddNumberToObject(result, "activeSignature", help->active < 0 ? 0 : help->active);
  cJSON_AddNumberToObject(result, "activeParameter", help->argument);
  if (!help->count)
    cJSON_Delete(result);
  return help->count ? result : NULL;
}

static cJSON *with_candidates(Request *request, Bytes result) {
  Completion completion = completion_at(request);
  Help help = start(request, &completion);
  add_functions(&help, entities_decode(request->arena, result), NULL);
  return finish(&help);
}

static cJSON *signature_help(Request *request);

static cJSON *with_catalog(Request *request, Bytes result) {
  catalog_store(request, result);
  return signature_help(request);
}

static cJSON *signature_help(Request *request) {
  Completion completion = completion_at(request);
  const Surroundings *around = &completion.around;
  const char *name = around->callee ? token_text(request->arena, *around->callee) : NULL;
  if (!name || is_word_in(name, "if for while switch return sizeof"))
    return NULL;
  if (!around->is_in_launch && !catalog_find(request, &completion.library))
    return request_ask_worker(request, (WorkerQuestion){catalog_amend, with_catalog});
  Help help = start(request, &completion);
  bool is_member = around->callee > around->before.items &&
                   (token_is(around->callee[-1], ".") || token_is(around->callee[-1], "->") ||
                    token_is(around->callee[-1], "::"));
  if (around->is_in_launch) {
    const char *label =
        arena_printf(request->arena,
                     "%s<<<dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0>>>", name);
    add_signature(&help, label, strchr(label, '<'));
  } else if (!is_member || (around->callee + 1 < around->before.items + around->before.count &&
                            token_is(around->callee[1], "<"))) {
    add_functions(&help, completion.own, name);
    add_functions(&help, completion.library, name);
  }
  cJSON *result = finish(&help);
  return result ? result : request_ask_worker(request, (WorkerQuestion){cursor_amend, with_candidates});
}

const Feature feature_signature_help = {
    .methods = {{"textDocument/signatureHelp", signature_help, ABOUT_POSITION, NEEDS_TEXT}},
    .capabilities = "{\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\", \"<\"], "
                    "\"retriggerCharacters\": [\")\", \">\"]}}",
    .yields_to_companion = true,
};
