#include "protocol/lsp/rpc.h"

#include "base/strings.h"
#include "protocol/lsp/fields.h"

/* The UTF-16 unit that a \uXXXX stands for, or -1. */
static long escaped_unit(const char *text) {
  char digits[5] = "";
  if (!starts_with(text, "\\u") || strspn(strncpy(digits, text + 2, 4), "0123456789abcdefABCDEF") < 4)
    return -1;
  return strtol(digits, NULL, 16);
}

/* cJSON would cut a string short at \u0000 and refuse half a surrogate pair, and the document would drift
 * from the client's. A space, and U+FFFD, take the same room in every encoding. */
static void mend_escapes(char *text) {
  enum { ESCAPE = 6, KIND_MASK = 0xFC00, HIGH = 0xD800, LOW = 0xDC00 };
  for (; (text = strchr(text, '\\')) && text[1]; text += 2) {
    long unit = escaped_unit(text);
    if ((unit & KIND_MASK) == HIGH && (escaped_unit(text + ESCAPE) & KIND_MASK) == LOW)
      text += ESCAPE;
    else if (!unit || (unit & KIND_MASK) == HIGH || (unit & KIND_MASK) == LOW)
      for (int digit = 0; digit < 4; digit++)
        text[2 + digit] = (unit ? "FFFD" : "0020")[digit];
  }
}

static cJSON *parse_whole(const char *body, size_t length) {
  if (memchr(body, '\0', length))
    return NULL;
  Buffer text = {0};
  buffer_append(&text, body, length);
  mend_escapes(text.bytes);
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
