#include "server/lsp/edits.h"

#include "analysis/edits/apply.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/lsp/uri.h"

#include <inttypes.h>

#define EXPECTATIONS "cudalensExpects"

EditGuard request_guard(Request *request) {
  return (EditGuard){.arena = request->arena, .workspace = request->workspace, .carrier = CARRIED_BY_EDITOR};
}

bool request_may_edit(Request *request, EditGuard *guard, const Fix *fix, Error *error) {
  EditVerdict verdict = guard_edit(guard, fix, error);
  if (verdict == EDIT_IS_OUTDATED)
    request_again(request);
  return verdict == EDIT_IS_SOUND;
}

cJSON *request_edit(Request *request, EditGuard *guard, const Fix *fix, Error *error) {
  if (!request_may_edit(request, guard, fix, error))
    return NULL;
  cJSON *edit = lsp_workspace_edit(request->wire, fix);
  if (!edit)
    fail(error, "this editor cannot create files");
  return edit;
}

static const char *fingerprint_text(EditGuard *guard, const char *path) {
  return arena_printf(guard->arena, "%016" PRIx64, guard_fingerprint(guard, path));
}

void edit_add_expectations(Request *request, EditGuard *guard, const Fix *fix, cJSON *edit) {
  cJSON *expectations = cJSON_AddObjectToObject(edit, EXPECTATIONS);
  Paths paths = fix_paths(request->arena, fix);
  EACH (path, paths)
    json_add_string(expectations, documents_uri(request->arena, request->wire->documents, path),
                    fingerprint_text(guard, path));
}

cJSON *edit_redeem(Request *request, const cJSON *edit) {
  EditGuard guard = request_guard(request);
  const cJSON *expectations = field(edit, EXPECTATIONS), *expected;
  cJSON_ArrayForEach (expected, expectations) {
    const char *path = uri_to_path(request->arena, expected->string);
    if (!path || !string_equal(cJSON_GetStringValue(expected), fingerprint_text(&guard, path)))
      return request_fail(request, RPC_REQUEST_FAILED,
                          "%s has changed since this edit was offered; ask for it again",
                          path ? path : "a file");
  }
  cJSON *copy = cJSON_Duplicate(edit, true);
  cJSON_DeleteItemFromObjectCaseSensitive(copy, EXPECTATIONS);
  return copy;
}
