#include "analysis/edits/apply.h"
#include "analysis/ide/refactorings.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "server/lsp/feature.h"

#define FIX_ALL "source.fixAll.cudalens"

static bool is_wanted(const Request *request, const char *kind) {
  const cJSON *only = field_array(request->params, "context.only"), *wanted;
  cJSON_ArrayForEach (wanted, only) {
    const char *rest = cJSON_IsString(wanted) ? after_prefix(kind, wanted->valuestring) : NULL;
    if (rest && (!*rest || *rest == '.' || rest == kind))
      return true;
  }
  return !only && !starts_with(kind, "source");
}

/* Returns the action, or NULL if the client cannot take it as one. */
static cJSON *add_action(Request *request, cJSON *actions, const char *kind, const Fix *fix) {
  cJSON *edit = fix->edits.count ? lsp_workspace_edit(request->wire, fix) : NULL;
  if (!edit)
    return NULL;
  cJSON *action = json_append_object(actions);
  json_add_string(action, "title", fix->title);
  if (!field(request->client->capabilities, "textDocument.codeAction.codeActionLiteralSupport")) {
    cJSON_AddStringToObject(action, "command", "cudalens.applyEdit");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "arguments"), edit);
    return NULL;
  }
  cJSON_AddStringToObject(action, "kind", kind);
  cJSON_AddItemToObject(action, "edit", edit);
  return action;
}

static void add_quick_fix(Request *request, cJSON *actions, const Finding *finding, const Fix *fix) {
  cJSON *action = add_action(request, actions, "quickfix", fix);
  if (!action)
    return;
  cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"), lsp_diagnostic(request->wire, finding));
  if (fix == preferred_fix(finding, true) &&
      client_supports(request->client, "textDocument.codeAction.isPreferredSupport"))
    cJSON_AddTrueToObject(action, "isPreferred");
}

/* Anywhere on the finding's lines, since editors put the cursor at a line's start. */
static bool is_at(const Request *request, Span span) {
  return span.path == request->path &&
         text_line_of(request->text, span.begin) <= text_line_of(request->text, request->range.end) &&
         text_line_of(request->text, request->range.begin) <= text_line_of(request->text, span.end);
}

/* With no path, those of the whole workspace. */
static Fix safe_fixes(Request *request, Path path) {
  Fix whole = {.title = "Apply all safe cudalens fixes"};
  EACH (finding, request->analysis->findings) {
    const Fix *fix = !path || finding->span.path == path ? preferred_fix(finding, false) : NULL;
    if (fix)
      fix_join(request->arena, &whole, fix);
  }
  return whole;
}

static cJSON *code_actions(Request *request) {
  Arena *arena = request->arena;
  cJSON *actions = cJSON_CreateArray();
  Map titles = {0};
  Findings here = {0};
  EACH (finding, request->analysis->findings)
    if (is_at(request, finding->span) && is_wanted(request, "quickfix"))
      PUSH(arena, here, finding);
  EACH (finding, here)
    EACH_REF (fix, finding->fixes)
      if (map_add(arena, &titles, hash_combine(hash_string(fix->title), span_key(fix->edits.items[0].span))))
        add_quick_fix(request, actions, finding, fix);
  Fixes refactorings =
      is_wanted(request, "refactor.rewrite")
          ? refactorings_at(arena, request->analysis,
                            mention_at(arena, request->analysis, request->path, request->offset))
          : (Fixes){0};
  EACH_REF (fix, refactorings)
    if (map_add(arena, &titles, hash_combine(hash_string(fix->title), span_key(fix->edits.items[0].span))))
      add_action(request, actions, "refactor.rewrite", fix);
  EACH (finding, here) {
    Fix fix = ignore_here(arena, request->sources, finding);
    if (map_add(arena, &titles, hash_string(fix.title)))
      add_quick_fix(request, actions, finding, &fix);
  }
  Fix whole = is_wanted(request, FIX_ALL) ? safe_fixes(request, request->path) : (Fix){0};
  add_action(request, actions, FIX_ALL, &whole);
  return actions;
}

static cJSON *fix_workspace(Request *request) {
  Fix whole = safe_fixes(request, NULL);
  cJSON *edit = whole.edits.count ? lsp_workspace_edit(request->wire, &whole) : NULL;
  if (edit)
    request_apply_edit(request, whole.title, edit);
  return NULL;
}

static cJSON *apply_edit(Request *request) {
  if (!cJSON_IsObject(request->params))
    return request_fail(request, RPC_INVALID_PARAMS, "cudalens.applyEdit needs a workspace edit");
  request_apply_edit(request, "cudalens", cJSON_Duplicate(request->params, true));
  return cJSON_CreateNull();
}

static void advertise(cJSON *capabilities, const Client *client) {
  bool takes_kinds = field(client->capabilities, "textDocument.codeAction.codeActionLiteralSupport") != NULL;
  cJSON_AddItemToObject(
      capabilities, "codeActionProvider",
      cJSON_Parse(takes_kinds ? "{\"codeActionKinds\": [\"quickfix\", \"refactor.rewrite\", \"" FIX_ALL "\"]}"
                              : "true"));
}

const Feature feature_code_actions = {
    .methods = {{"textDocument/codeAction", code_actions, ABOUT_DOCUMENT, NEEDS_FACTS}},
    .commands = {{"cudalens.applySafeFixes", fix_workspace, ABOUT_WORKSPACE, NEEDS_INDEX},
                 {"cudalens.applyEdit", apply_edit, ABOUT_WORKSPACE, NEEDS_TEXT}},
    .advertise = advertise,
};
