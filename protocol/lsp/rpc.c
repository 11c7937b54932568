#include "protocol/lsp/rpc.h"

#include "base/strings.h"
#include "protocol/lsp/fields.h"

/* cJSON would cut a string short at \u0000, and the document would drift from the client's.
 * A space takes the same room in every encoding, and means the same to the compiler. */
static void blank_nuls(char *text) {
  for (; (text = strchr(text, '\\')) && text[1]; text += 2)
    if (starts_with(text, "\\u0000"))
      text[4] = '2';
}

static cJSON *parse_whole(const char *body, size_t length) {
  if (memchr(body, '\0', length))
    return NULL;
  Buffer text = {0};
  buffer_append(&text, body, length);
  blank_nuls(text.bytes);
  cJSON *json = cJSON_ParseWithLengthOpts(text.bytes, length + 1, NULL, true);
  buffer_release(&text);
  return json;
}

static Message invalid(Message message, RpcCode code, const char *problem) {
  message.code = code;
  message.problem = problem;
  return message;
}

Message rpc_parse(const char *body, size_t length) {
  cJSON *json = parse_whole(body, length);
  const cJSON *id = field(json, "id"), *params = field(json, "params");
  Message message = {.json = json,
                     .id = cJSON_IsNumber(id) || cJSON_IsString(id) ? id : NULL,
                     .method = field_string(json, "method"),
                     .params = params,
                     .result = field(json, "result")};
  if (!json)
    return invalid(message, RPC_PARSE_ERROR, "the message is not valid JSON");
  if (!field(json, "method") && (message.result || field(json, "error")))
    message.kind = MESSAGE_RESPONSE;
  else if (!message.method)
    return invalid(message, RPC_INVALID_REQUEST, "a message must be an object whose \"method\" is a string");
  else if (id && !message.id)
    return invalid(message, RPC_INVALID_REQUEST, "\"id\" must be a number or a string");
  else
    message.kind = id ? MESSAGE_REQUEST : MESSAGE_NOTIFICATION;
  return message;
}

static cJSON *envelope(void) {
  cJSON *message = cJSON_CreateObject();
  cJSON_AddStringToObject(message, "jsonrpc", "2.0");
  return message;
}

cJSON *rpc_notification(const char *method, cJSON *params) {
  cJSON *message = envelope();
  cJSON_AddStringToObject(message, "method", method);
  if (params)
    cJSON_AddItemToObject(message, "params", params);
  return message;
}

cJSON *rpc_request(int id, const char *method, cJSON *params) {
  cJSON *message = rpc_notification(method, params);
  cJSON_AddNumberToObject(message, "id", id);
  return message;
}

static cJSON *response(const cJSON *id, const char *key, cJSON *content) {
  cJSON *message = envelope();
  cJSON_AddItemToObject(message, "id",
                        cJSON_IsString(id)   ? json_string(id->valuestring)
                        : cJSON_IsNumber(id) ? cJSON_CreateNumber(id->valuedouble)
                                             : cJSON_CreateNull());
  cJSON_AddItemToObject(message, key, content ? content : cJSON_CreateNull());
  return message;
}

cJSON *rpc_result(const cJSON *id, cJSON *result) {
  return response(id, "result", result);
}

cJSON *rpc_error(const cJSON *id, RpcCode code, const char *message) {
  cJSON *error = cJSON_CreateObject();
  cJSON_AddNumberToObject(error, "code", code);
  json_add_string(error, "message", message);
  return response(id, "error", error);
}
