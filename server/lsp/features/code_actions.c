#include "analysis/edits/apply.h"
#include "analysis/ide/compiler_errors.h"
#include "analysis/ide/refactorings.h"
#include "analysis/source/lines.h"
#include "analysis/source/wording.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "server/lsp/edits.h"
#include "server/lsp/spelling.h"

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

typedef struct {
  Request *request;
  EditGuard guard;
  cJSON *actions;
} Menu;

static bool takes_literals(const Client *client) {
  return field(client->capabilities, "textDocument.codeAction.codeActionLiteralSupport") != NULL;
}

/* Then the files are checked again when the user chooses, which may be long after the menu opened. */
static bool resolves_edits(const Client *client) {
  return client_supports(client, "textDocument.codeAction.dataSupport") &&
         client_lists(client, "textDocument.codeAction.resolveSupport.properties", "edit");
}

/* An editor changes closed files out of the user's sight. */
static const char *title_of(Request *request, const Fix *fix) {
  enum { FILES_NAMED = 4 };
  Strings others = {0};
  EACH (edit, fix->edits)
    if (edit.span.path != request->path && !strstr(fix->title, path_name(edit.span.path)))
      strings_add(request->arena, &others, path_display(request->analysis->project->root, edit.span.path));
  return others.count ? arena_printf(request->arena, "%s (edits %s)", fix->title,
                                     some_of(request->arena, others, FILES_NAMED))
                      : fix->title;
}

/* Editors ask at every move of the cursor, so each reason is shown once. */
static void add_refusal(Menu *menu, const char *kind, const Fix *fix, const char *reason) {
  Request *request = menu->request;
  if (takes_literals(request->client) &&
      client_supports(request->client, "textDocument.codeAction.disabledSupport")) {
    cJSON *action = json_append_object(menu->actions);
    json_add_string(action, "title", title_of(request, fix));
    cJSON_AddStringToObject(action, "kind", kind);
    json_add_string(cJSON_AddObjectToObject(action, "disabled"), "reason", reason);
  } else if (request_is_first_to_say(request, reason)) {
    request_warn(request, arena_printf(request->arena, "\"%s\" is not offered: %s", fix->title, reason));
  }
}

/* Returns the action, or NULL if the client cannot take it as one. */
static cJSON *add_action(Menu *menu, const char *kind, const Fix *fix) {
  Request *request = menu->request;
  bool is_literal = takes_literals(request->client);
  if (!fix->edits.count || (!is_literal && !client_supports(request->client, "workspace.applyEdit")))
    return NULL;
  Error error = {0};
  cJSON *edit =
      request_may_edit(request, &menu->guard, fix, &error) ? lsp_workspace_edit(request->wire, fix) : NULL;
  if (error.message)
    add_refusal(menu, kind, fix, error.message);
  error_release(&error);
  if (!edit)
    return NULL;
  cJSON *action = json_append_object(menu->actions);
  json_add_string(action, "title", title_of(request, fix));
  if (!is_literal || resolves_edits(request->client))
    edit_add_expectations(request, &menu->guard, fix, edit);
  if (!is_literal) {
    cJSON_AddStringToObject(action, "command", "cudalens.applyEdit");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "arguments"), edit);
    return NULL;
  }
  cJSON_AddStringToObject(action, "kind", kind);
  cJSON_AddItemToObject(action, resolves_edits(request->client) ? "data" : "edit", edit);
  return action;
}

static void add_quick_fix(Menu *menu, const Finding *finding, const Fix *fix) {
  Request *request = menu->request;
  cJSON *action = add_action(menu, "quickfix", fix);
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

/* With no path, those of the whole workspace. One that is refused does not hold back the rest. */
static Fix safe_fixes(Request *request, EditGuard *guard, Path path, Strings *refusals) {
  Fix whole = {.title = "Apply all safe cudalens fixes"};
  EACH (finding, request->analysis->findings) {
    const Fix *fix = !path || finding->span.path == path ? preferred_fix(finding, false) : NULL;
    Error error = {0};
    if (fix && request_may_edit(request, guard, fix, &error))
      fix_join(request->arena, &whole, fix);
    if (error.message)
      strings_add(request->arena, refusals, arena_strdup(request->arena, error.message));
    error_release(&error);
  }
  return whole;
}

static const char *left_out(Request *request, Strings refusals) {
  return arena_printf(request->arena, "some fixes are left out: %s%s", refusals.items[0],
                      refusals.count > 1 ? arena_printf(request->arena, " (and %u more)", refusals.count - 1)
                                         : "");
}

static cJSON *menu_with(Request *request, Findings errors) {
  Arena *arena = request->arena;
  Menu *menu = &(Menu){request, request_guard(request), cJSON_CreateArray()};
  Map titles = {0};
  Findings here = {0};
  EACH (finding, request->analysis->findings)
    if (is_at(request, finding->span) && is_wanted(request, "quickfix"))
      PUSH(arena, here, finding);
  Findings spills =
      spill_findings(arena, request->analysis, costs_in_file(arena, request->costs, request->path));
  EACH (spill, spills)
    if (is_at(request, spill->span) && is_wanted(request, "quickfix"))
      PUSH(arena, here, spill);
  EACH (error, errors)
    if (error->fixes.count || error->severity != SEVERITY_ERROR)
      PUSH(arena, here, error);
  EACH (finding, here)
    EACH_REF (fix, finding->fixes)
      if (map_add(arena, &titles, hash_combine(hash_string(fix->title), span_key(fix->edits.items[0].span))))
        add_quick_fix(menu, finding, fix);
  Fixes refactorings =
      is_wanted(request, "refactor.rewrite")
          ? refactorings_at(arena, request->analysis,
                            mention_at(arena, request->analysis, request->path, request->offset))
          : (Fixes){0};
  EACH_REF (fix, refactorings)
    if (map_add(arena, &titles, hash_combine(hash_string(fix->title), span_key(fix->edits.items[0].span))))
      add_action(menu, "refactor.rewrite", fix);
  EACH (finding, here) {
    Fix fix = ignore_here(arena, request->sources, finding);
    if (map_add(arena, &titles, hash_string(fix.title)))
      add_quick_fix(menu, finding, &fix);
  }
  Strings refusals = {0};
  Fix whole =
      is_wanted(request, FIX_ALL) ? safe_fixes(request, &menu->guard, request->path, &refusals) : (Fix){0};
  if (refusals.count && request_is_first_to_say(request, left_out(request, refusals)))
    request_warn(request, left_out(request, refusals));
  add_action(menu, FIX_ALL, &whole);
  return menu->actions;
}

static Findings errors_here(Request *request) {
  Findings all = is_wanted(request, "quickfix") ? compiler_errors(request->arena, request->analysis,
                                                                  request->path, request->is_companion)
                                                : (Findings){0};
  Findings here = {0};
  EACH (error, all)
    if (is_at(request, error->span))
      PUSH(request->arena, here, error);
  return here;
}

static void ask_for_members(Request *request, Arena *arena, Job *job) {
  Request there = *request;
  there.offset = misspelling_among(request, errors_here(request)).name.begin;
  cursor_amend(&there, arena, job);
}

static cJSON *with_names(Request *request, Entities names) {
  if (text_key(request->text) != text_key(source_text(request->sources, request->path)))
    return request_fail(request, RPC_CONTENT_MODIFIED, "the document changed");
  Findings errors = errors_here(request);
  Misspelling misspelling = misspelling_among(request, errors);
  misspelling.completion.library = names;
  if (misspelling.error)
    add_spelling_fix(request, misspelling);
  return menu_with(request, errors);
}

static cJSON *with_members(Request *request, Bytes result) {
  return with_names(request, candidates_decode(request->arena, result).names);
}

static cJSON *with_catalog(Request *request, Bytes result) {
  Entities names = {0};
  catalog_store(request, result);
  catalog_find(request, &names);
  return with_names(request, names);
}

static cJSON *code_actions(Request *request) {
  Findings errors = errors_here(request);
  Misspelling misspelling = misspelling_among(request, errors);
  Entities names;
  if (!misspelling.error)
    return menu_with(request, errors);
  if (misspelling.completion.around.follows_member_access)
    return request_ask_worker(request, (WorkerQuestion){ask_for_members, with_members});
  return catalog_find(request, &names)
             ? with_names(request, names)
             : request_ask_worker(request, (WorkerQuestion){catalog_amend, with_catalog});
}

static cJSON *resolve(Request *request) {
  const cJSON *data = field(request->params, "data");
  cJSON *edit = cJSON_IsObject(data) ? edit_redeem(request, data) : NULL;
  cJSON *action = edit || !cJSON_IsObject(data) ? cJSON_Duplicate(request->params, true) : NULL;
  if (edit)
    cJSON_AddItemToObject(action, "edit", edit);
  return action;
}

static bool takes_edits(Request *request) {
  bool does = client_supports(request->client, "workspace.applyEdit");
  if (!does)
    request_fail(
        request, RPC_REQUEST_FAILED,
        "this editor does not announce workspace.applyEdit; use the code actions, or 'cudalens check --fix'");
  return does;
}

static cJSON *fix_workspace(Request *request) {
  if (!takes_edits(request))
    return NULL;
  EditGuard guard = request_guard(request);
  Strings refusals = {0};
  Error error = {0};
  Fix whole = safe_fixes(request, &guard, NULL, &refusals);
  cJSON *edit = whole.edits.count ? request_edit(request, &guard, &whole, &error) : NULL;
  if (error.message)
    PUSH(request->arena, refusals, error.message);
  if (refusals.count)
    request_warn(request, left_out(request, refusals));
  if (edit)
    request_apply_edit(request, whole.title, edit);
  error_release(&error);
  return NULL;
}

static cJSON *apply_edit(Request *request) {
  if (!cJSON_IsObject(request->params))
    return request_fail(request, RPC_INVALID_PARAMS, "cudalens.applyEdit needs a workspace edit");
  cJSON *edit = takes_edits(request) ? edit_redeem(request, request->params) : NULL;
  if (edit)
    request_apply_edit(request, "cudalens", edit);
  return cJSON_CreateNull();
}

static void advertise(cJSON *capabilities, const Client *client) {
  cJSON *provider =
      takes_literals(client)
          ? cJSON_Parse("{\"codeActionKinds\": [\"quickfix\", \"refactor.rewrite\", \"" FIX_ALL "\"]}")
          : cJSON_CreateTrue();
  if (takes_literals(client) && resolves_edits(client))
    cJSON_AddTrueToObject(provider, "resolveProvider");
  cJSON_AddItemToObject(capabilities, "codeActionProvider", provider);
}

const Feature feature_code_actions = {
    .methods = {{"textDocument/codeAction", code_actions, ABOUT_DOCUMENT, NEEDS_FACTS},
                {"codeAction/resolve", resolve, ABOUT_WORKSPACE, NEEDS_TEXT}},
    .commands = {{"cudalens.applySafeFixes", fix_workspace, ABOUT_WORKSPACE, NEEDS_INDEX},
                 {"cudalens.applyEdit", apply_edit, ABOUT_WORKSPACE, NEEDS_TEXT}},
    .advertise = advertise,
};
