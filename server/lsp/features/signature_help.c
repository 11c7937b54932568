#include "analysis/ide/origin.h"
#include "analysis/ide/signatures.h"
#include "analysis/source/lexer.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "server/lsp/names_request.h"

static void add_parameter(Request *request, cJSON *list, const Text *label, Span span,
                          Documentation documentation) {
  bool takes_offsets = client_supports(
      request->client,
      "textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport");
  const char *text = text_slice(request->arena, label, span.begin, span.end);
  int offsets[] = {(int)text_position(label, span.begin, COLUMNS_UTF16).column,
                   (int)text_position(label, span.end, COLUMNS_UTF16).column};
  cJSON *parameter = json_append_object(list);
  cJSON_AddItemToObject(parameter, "label",
                        takes_offsets ? cJSON_CreateIntArray(offsets, 2) : json_string(text));
  Tokens words = lex_code(request->arena, text, 0, (uint32_t)strcspn(text, "=["));
  EACH (note, documentation.parameters)
    if (words.count && token_is(LAST(words), note.name) && !field(parameter, "documentation"))
      json_add_string(parameter, "documentation", note.text);
}

static void add_signature(Request *request, cJSON *list, Signature signature) {
  Arena *arena = request->arena;
  Overload overload = signature.overload;
  Documentation documentation = signature.entity
                                    ? entity_documentation(arena, workspace_project(request->workspace),
                                                           request->sources, signature.entity)
                                    : (Documentation){"", "", {0}};
  cJSON *item = json_append_object(list), *parameters = cJSON_AddArrayToObject(item, "parameters");
  json_add_string(item, "label", overload.label);
  const Text *label = text_create(arena, overload.label, strlen(overload.label));
  EACH (span, overload.parameters)
    add_parameter(request, parameters, label, span, documentation);
  documentation.parameters.count = 0;
  if (*documentation_text(arena, documentation))
    json_add_string(item, "documentation", documentation_text(arena, documentation));
}

static cJSON *help_with(Request *request, Signatures signatures) {
  if (!signatures.list.count)
    return NULL;
  cJSON *result = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(result, "signatures");
  EACH (signature, signatures.list)
    add_signature(request, list, signature);
  cJSON_AddNumberToObject(result, "activeSignature", signatures.active);
  cJSON_AddNumberToObject(result, "activeParameter",
                          signatures.list.items[signatures.active].overload.current);
  return result;
}

static cJSON *with_candidates(Request *request, Bytes result) {
  Completion completion = completion_at(request);
  catalog_find(request, &completion.library);
  Overloads overloads = candidates_decode(request->arena, result).overloads;
  return help_with(request, overloads.count
                                ? signatures_from_clang(request->arena, &completion, overloads)
                                : signatures_by_name(request->arena, request->sources, &completion));
}

static cJSON *signature_help(Request *request);

static cJSON *with_catalog(Request *request, Bytes result) {
  catalog_store(request, result);
  return signature_help(request);
}

static cJSON *signature_help(Request *request) {
  Completion completion = completion_at(request);
  if (completion.around.callee && !completion.around.is_in_launch &&
      !catalog_find(request, &completion.library))
    return request_ask_worker(request, (WorkerQuestion){catalog_amend, with_catalog});
  Signatures signatures = signatures_by_name(request->arena, request->sources, &completion);
  return signatures.needs_clang ? request_ask_worker(request, (WorkerQuestion){cursor_amend, with_candidates})
                                : help_with(request, signatures);
}

const Feature feature_signature_help = {
    .methods = {{"textDocument/signatureHelp", signature_help, ABOUT_POSITION, NEEDS_TEXT}},
    .capabilities = "{\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\", \"<\", \"{\"], "
                    "\"retriggerCharacters\": [\")\", \">\", \"}\"]}}",
    .yields_to_companion = true,
};
