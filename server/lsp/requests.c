#include "server/lsp/requests.h"

#include "base/file.h"
#include "base/strings.h"
#include "protocol/json.h"
#include "protocol/lsp/fields.h"
#include "protocol/lsp/uri.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/loading.h"
#include "server/lsp/methods.h"
#include "server/lsp/waiter.h"

/* False if the params lack the place that the method is about. */
static bool read_place(Request *request, Subject about, const Text *text) {
  const cJSON *params = request->params;
  ColumnUnit unit = request->client->unit;
  Position position;
  request->text = text;
  request->range = (Span){.path = request->path, .end = text->length};
  bool has_range = field_range(params, "range", text, unit, &request->range.begin, &request->range.end);
  bool has_position = field_position(params, "position", &position) ||
                      field_position(params, "item.selectionRange.start", &position);
  request->offset = has_position ? text_offset(text, position, unit) : request->range.begin;
  return about == ABOUT_POSITION ? has_position : has_range || !field(params, "range");
}

static bool is_ready(Waiter *waiter, Folder *folder) {
  Needs needs = waiter->polls ? NEEDS_INDEX : waiter->route.method->needs;
  Path path = waiter->request.path;
  if (!folder->workspace || (needs == NEEDS_TEXT && (!path || workspace_facts(folder->workspace, path))))
    return true;
  Progress progress = workspace_progress(folder->workspace);
  if (needs == NEEDS_INDEX)
    return workspace_is_done(folder->workspace);
  if (progress.done == progress.total)
    return true;
  return !path || workspace_is_settled(folder->workspace, path);
}

static cJSON *ask_folder(Waiter *waiter, Folder *folder) {
  if (!folder || !folder->workspace ||
      (waiter->route.feature->yields_to_companion && folder_is_companion(folder)))
    return NULL;
  waiter_aim(waiter, folder);
  if (waiter->request.path)
    read_place(&waiter->request, waiter->route.method->about, wire_text(&waiter->wire, waiter->request.path));
  return waiter->route.method->handle(&waiter->request);
}

static cJSON *ask_every_folder(Waiter *waiter) {
  cJSON *joined = NULL;
  for (Folder *folder = waiter->server->folders; folder && (!joined || cJSON_IsArray(joined));
       folder = folder->next) {
    cJSON *result = map_get(&waiter->edited, POINTER_KEY(folder->root)) ? NULL : ask_folder(waiter, folder);
    while (joined && result && result->child)
      cJSON_AddItemToArray(joined, cJSON_DetachItemViaPointer(result, result->child));
    if (joined)
      cJSON_Delete(result);
    else
      joined = result;
  }
  return joined;
}

static bool are_folders_ready(Waiter *waiter) {
  Folder *owner = waiter->request.path ? folder_of(waiter->server, waiter->request.path) : NULL;
  for (Folder *folder = waiter->server->folders; folder; folder = folder->next)
    if ((!waiter->request.path || folder == owner) && !is_ready(waiter, folder))
      return false;
  return true;
}

static bool is_ready_after_poll(Waiter *waiter) {
  waiter->polls++;
  folders_poll(waiter->server);
  diagnostics_publish(waiter->server);
  return are_folders_ready(waiter);
}

static void answer_if_ready(Waiter *waiter) {
  bool polls_first = waiter->route.method->needs == NEEDS_INDEX && waiter->polls < MOST_POLLS;
  if (!are_folders_ready(waiter) || (polls_first && !is_ready_after_poll(waiter)))
    return;
  for (;;) {
    Path path = waiter->request.path;
    cJSON *result = waiter->route.method->about == ABOUT_WORKSPACE
                        ? ask_every_folder(waiter)
                        : ask_folder(waiter, path ? folder_of(waiter->server, path) : NULL);
    if (!waiter->is_outdated) {
      if (waiter->is_postponed)
        waiter->is_postponed = false;
      else if (!waiter->question.answer)
        waiter_finish(waiter, result);
      return;
    }
    cJSON_Delete(result);
    waiter->is_outdated = false;
    waiter->code = 0;
    if (!is_ready_after_poll(waiter))
      return;
  }
}

static void read_subject(Waiter *waiter, const char *method) {
  Request *request = &waiter->request;
  const char *uri = field_string(request->params, "textDocument.uri");
  uri = uri ? uri : field_string(request->params, "item.uri");
  uri = uri ? uri : field_string(request->params, "uri");
  const char *spelling = uri_to_path(request->arena, uri);
  Subject about = waiter->route.method->about;
  if (about == ABOUT_WORKSPACE)
    return;
  if (!uri || !read_place(request, about, text_create(request->arena, "", 0)))
    request_fail(request, RPC_INVALID_PARAMS, "%s needs textDocument.uri%s", method,
                 about == ABOUT_POSITION ? " and a position" : ", and a valid range if any");
  const Document *document = uri ? document_named(&waiter->server->documents, uri) : NULL;
  request->path = document ? document->path : spelling ? file_resolve(spelling) : NULL;
}

void requests_accept(Server *server, const Message *message) {
  bool is_command = string_equal(message->method, "workspace/executeCommand");
  const char *name = is_command ? field_string(message->params, "command") : message->method;
  Waiter *waiter = checked_calloc(sizeof *waiter), **link = &server->waiters;
  *waiter = (Waiter){
      .server = server,
      .id = cJSON_Duplicate(message->id, true),
      .params = cJSON_Duplicate(is_command ? cJSON_GetArrayItem(field_array(message->params, "arguments"), 0)
                                           : message->params,
                                true),
      .route = is_command ? find_command(name) : find_method(name)};
  waiter->request = (Request){
      .arena = &waiter->arena, .params = waiter->params, .client = &server->client, .wire = &waiter->wire};
  while (*link)
    link = &(*link)->next;
  *link = waiter;
  if (waiter->route.method)
    read_subject(waiter, name);
  else
    request_fail(&waiter->request, is_command ? RPC_INVALID_PARAMS : RPC_METHOD_NOT_FOUND, "unknown %s '%s'",
                 is_command ? "command" : "method", name ? name : "");
  if (!waiter->route.method || waiter->code) {
    waiter_finish(waiter, NULL);
    return;
  }
  folders_load(server);
  answer_if_ready(waiter);
}

void requests_answer_ready(Server *server) {
  for (Waiter *waiter = server->waiters, *next; waiter; waiter = next) {
    next = waiter->next;
    if (!waiter->question.answer)
      answer_if_ready(waiter);
  }
}

void requests_cancel(Server *server, const cJSON *id) {
  for (Waiter *waiter = server->waiters, *next; waiter; waiter = next) {
    next = waiter->next;
    if (!id || cJSON_Compare(id, waiter->id, true))
      waiter_finish(waiter, request_fail(&waiter->request, RPC_REQUEST_CANCELLED, "cancelled"));
  }
}

void requests_cancel_in(Server *server, const Folder *folder) {
  for (Waiter *waiter = server->waiters, *next; waiter; waiter = next) {
    next = waiter->next;
    if (waiter->folder == folder)
      waiter_finish(waiter,
                    request_fail(&waiter->request, RPC_CONTENT_MODIFIED, "the workspace folder was closed"));
  }
}

void requests_outdate(Server *server, Path edited_file) {
  for (Waiter *waiter = server->waiters, *next; waiter; waiter = next) {
    next = waiter->next;
    if (waiter->request.path == edited_file && !waiter->question.answer)
      waiter_finish(waiter, request_fail(&waiter->request, RPC_CONTENT_MODIFIED, "the document changed"));
  }
}
