#include "analysis/ide/deduced.h"
#include "analysis/ide/hints.h"
#include "protocol/json.h"
#include "server/lsp/feature.h"

static cJSON *inlay_hints(Request *request) {
  enum { KIND_TYPE = 1, KIND_PARAMETER };
  Hints hints = hints_in(request->arena, request->analysis, request->range);
  Hints deduced =
      request->is_companion ? (Hints){0} : deduced_hints(request->arena, request->analysis, request->range);
  EACH (hint, deduced)
    PUSH(request->arena, hints, hint);
  cJSON *list = cJSON_CreateArray();
  EACH (hint, hints) {
    cJSON *item = json_append_object(list);
    cJSON_AddItemToObject(item, "position", lsp_position(request->wire, request->path, hint.offset));
    json_add_string(item, "label", hint.label);
    cJSON_AddNumberToObject(item, "kind", hint.names_argument ? KIND_PARAMETER : KIND_TYPE);
    if (*hint.label != ':')
      cJSON_AddTrueToObject(item, hint.names_argument ? "paddingRight" : "paddingLeft");
  }
  return list;
}

const Feature feature_inlay_hints = {
    .methods = {{"textDocument/inlayHint", inlay_hints, ABOUT_DOCUMENT, NEEDS_FACTS}},
    .capabilities = "{\"inlayHintProvider\": true}"};
