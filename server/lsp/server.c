#include "server/lsp/server.h"

#include "protocol/json.h"

void server_notify(Server *server, const char *method, cJSON *params) {
  transport_send(&server->transport, rpc_notification(method, params));
}

int server_ask(Server *server, const char *method, cJSON *params) {
  transport_send(&server->transport, rpc_request(++server->last_id, method, params));
  return server->last_id;
}

void server_show(Server *server, int type, const char *message) {
  Arena scratch = {0};
  cJSON *params = cJSON_CreateObject();
  cJSON_AddNumberToObject(params, "type", type);
  json_add_string(params, "message", arena_printf(&scratch, "cudalens: %s", message));
  server_notify(server, "window/showMessage", params);
  arena_release(&scratch);
}

void server_refuse(Server *server, const cJSON *id, RpcCode code, const char *message) {
  transport_send(&server->transport, rpc_error(id, code, message));
}
