#include "server/lsp/waiter.h"

#include "protocol/json.h"
#include "server/lsp/loading.h"

void waiter_finish(Waiter *waiter, cJSON *result) {
  Server *server = waiter->server;
  Waiter **link = &server->waiters;
  while (*link != waiter)
    link = &(*link)->next;
  *link = waiter->next;
  pool_cancel(server->pool, &waiter->task);
  if (waiter->code) {
    cJSON_Delete(result);
    server_refuse(server, waiter->id, waiter->code, waiter->problem);
  } else {
    transport_send(&server->transport, rpc_result(waiter->id, result));
  }
  cJSON_Delete(waiter->id);
  cJSON_Delete(waiter->params);
  buffer_release(&waiter->encoded_job);
  arena_release(&waiter->arena);
  free(waiter);
}

cJSON *request_fail(Request *request, RpcCode code, const char *format, ...) {
  Waiter *waiter = (Waiter *)request;
  va_list arguments;
  va_start(arguments, format);
  waiter->code = code;
  waiter->problem = arena_vprintf(&waiter->arena, format, arguments);
  va_end(arguments);
  return NULL;
}

void request_again(Request *request) {
  Waiter *waiter = (Waiter *)request;
  waiter->is_outdated = waiter->polls < MOST_POLLS;
}

cJSON *request_postpone(Request *request) {
  ((Waiter *)request)->is_postponed = true;
  return NULL;
}

void request_allow_nvcc(Request *request) {
  Folder *folder = ((Waiter *)request)->folder;
  folder_allow_nvcc(folder);
  request->costs = folder->costs;
}

void request_warn(Request *request, const char *message) {
  if (!((Waiter *)request)->is_outdated)
    server_show(((Waiter *)request)->server, SHOW_WARNING, message);
}

bool request_is_first_to_say(Request *request, const char *message) {
  Waiter *waiter = (Waiter *)request;
  return !waiter->is_outdated && map_add(&waiter->server->arena, &waiter->server->said, hash_string(message));
}

void request_apply_edit(Request *request, const char *label, cJSON *edit) {
  Waiter *waiter = (Waiter *)request;
  if (waiter->is_outdated) {
    cJSON_Delete(edit);
    return;
  }
  map_add(&waiter->arena, &waiter->edited, POINTER_KEY(waiter->folder->root));
  cJSON *params = cJSON_CreateObject();
  json_add_string(params, "label", label);
  cJSON_AddItemToObject(params, "edit", edit);
  server_ask(waiter->server, "workspace/applyEdit", params);
}

void waiter_aim(Waiter *waiter, Folder *folder) {
  Request *request = &waiter->request;
  Wire pinned = waiter->wire;
  waiter->folder = folder;
  waiter->wire = folder_wire(folder);
  waiter->wire.pinned_path = pinned.pinned_path;
  waiter->wire.pinned_text = pinned.pinned_text;
  request->workspace = folder->workspace;
  request->costs = folder->costs;
  request->sources = waiter->wire.sources;
  request->is_companion = folder_is_companion(folder);
  request->analysis =
      waiter->route.method->needs == NEEDS_TEXT ? NULL : workspace_analysis(folder->workspace);
}

static Waiter *waiter_of(Task *task) {
  return (Waiter *)((char *)task - offsetof(Waiter, task));
}

static void prepare_question(Task *task, Arena *arena, Job *job) {
  Buffer encoded = waiter_of(task)->encoded_job;
  Codec codec = codec_decoder(arena, encoded.bytes, encoded.length, NULL);
  codec_job(&codec, job);
  codec_finish(&codec);
}

static void on_worker_answer(Task *task, Bytes result, const char *failure) {
  Waiter *waiter = waiter_of(task);
  WorkerQuestion question = waiter->question;
  waiter->question = (WorkerQuestion){0};
  waiter_aim(waiter, waiter->folder);
  cJSON *answer = question.answer(&waiter->request, failure ? (Bytes){0} : result);
  if (!waiter->question.answer)
    waiter_finish(waiter, answer);
}

cJSON *request_ask_worker(Request *request, WorkerQuestion question) {
  Waiter *waiter = (Waiter *)request;
  Job job;
  if (!workspace_prepare_job(request->workspace, request->path, request->arena, &job))
    return question.answer(request, (Bytes){0});
  question.amend(request, request->arena, &job);
  buffer_release(&waiter->encoded_job);
  Codec codec = codec_encoder(&waiter->encoded_job, NULL);
  codec_job(&codec, &job);
  codec_finish(&codec);
  waiter->wire.pinned_path = request->path;
  waiter->wire.pinned_text = request->text =
      text_create(request->arena, request->text->bytes, request->text->length);
  waiter->question = question;
  waiter->task = (Task){.prepare = prepare_question,
                        .finish = on_worker_answer,
                        .gate = job_gate(&job),
                        .crew = job.kind == JOB_COMPLETE ? CREW_KEPT_FILE : CREW_COMMON};
  pool_submit(waiter->server->pool, &waiter->task, PRIORITY_INTERACTIVE);
  return NULL;
}
