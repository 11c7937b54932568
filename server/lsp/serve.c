#include "server/lsp/serve.h"

#include "server/lsp/lifecycle.h"
#include "server/lsp/loading.h"
#include "server/lsp/names_request.h"
#include "server/lsp/progress.h"
#include "server/lsp/requests.h"
#include "server/lsp/sync.h"

#include <errno.h>

enum { POLL_MILLISECONDS = 500, POLL_IDLE_SHARE = 50 };

static void dispatch(Server *server, const Message *message) {
  bool is_request = message->kind == MESSAGE_REQUEST;
  if (message->kind == MESSAGE_INVALID) {
    server_refuse(server, message->id, message->code, message->problem);
  } else if (message->kind == MESSAGE_RESPONSE) {
    progress_on_reply(server, message);
  } else if (handle_lifecycle(server, message)) {
    return;
  } else if (server->stage == STAGE_NEW || server->stage == STAGE_SHUT_DOWN) {
    if (is_request && server->stage == STAGE_NEW)
      server_refuse(server, message->id, RPC_NOT_INITIALIZED, "the first request must be initialize");
    else if (is_request)
      server_refuse(server, message->id, RPC_INVALID_REQUEST, "the server has been shut down");
  } else if (is_request) {
    server->stage = STAGE_RUNNING;
    sync_follow_links(server);
    requests_accept(server, message);
  } else {
    handle_sync(server, message);
  }
}

static void on_frame(void *server, Frame frame) {
  Message message = frame.body ? rpc_parse(frame.body, frame.length)
                               : (Message){.code = RPC_PARSE_ERROR, .problem = frame.problem};
  dispatch(server, &message);
  cJSON_Delete(message.json);
}

static void on_drained(void *server) {
  server_catch_up(server);
}

static void on_end(void *server) {
  server_leave(server);
}

/* Many clients watch no files, so the disk is looked at: the more there is, the less often. */
static void on_poll(uv_timer_t *poller) {
  Server *server = poller->data;
  if (server->parent > 0 && uv_kill(server->parent, 0) == UV_ESRCH) {
    server_leave(server);
    return;
  }
  uint64_t start = uv_hrtime();
  if (server->stage == STAGE_RUNNING) {
    sync_follow_links(server);
    folders_poll(server);
  }
  uint64_t pause = (uv_hrtime() - start) / 1000000 * POLL_IDLE_SHARE;
  uint64_t shortest = POLL_MILLISECONDS, longest = 10 * shortest;
  server_catch_up(server);
  uv_timer_start(poller, on_poll, pause < shortest ? shortest : pause > longest ? longest : pause, 0);
}

int serve(const ServeOptions *options) {
  uv_loop_t *loop = uv_default_loop();
  Server *server = checked_calloc(sizeof *server);
  server->overrides = options->overrides;
  server->on_news = server_catch_up;
  server->cache = cache_open(options->cache_folder);
  server->pool = pool_create(loop, options->workers);
  server->transport.on_frame = on_frame;
  server->transport.on_drained = on_drained;
  server->transport.on_end = on_end;
  server->transport.owner = server->loader.data = server->poller.data = server;
  uv_timer_init(loop, &server->loader);
  uv_timer_init(loop, &server->poller);
  uv_timer_start(&server->poller, on_poll, POLL_MILLISECONDS, 0);
  transport_open(&server->transport);
  uv_run(loop, UV_RUN_DEFAULT);

  int status = server->status;
  catalog_release();
  cache_close(&server->cache);
  documents_release(&server->documents);
  client_release(&server->client);
  arena_release(&server->settings_arena);
  arena_release(&server->arena);
  free(server);
  return status;
}
