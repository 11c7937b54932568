/* JSON-RPC 2.0 messages. */
#pragma once
#include "protocol/json.h"

typedef enum {
  RPC_OK = 0,
  RPC_PARSE_ERROR = -32700,
  RPC_INVALID_REQUEST = -32600,
  RPC_METHOD_NOT_FOUND = -32601,
  RPC_INVALID_PARAMS = -32602,
  RPC_NOT_INITIALIZED = -32002,
  RPC_REQUEST_CANCELLED = -32800,
  RPC_CONTENT_MODIFIED = -32801,
  RPC_REQUEST_FAILED = -32803,
} RpcCode;

typedef enum { MESSAGE_INVALID, MESSAGE_REQUEST, MESSAGE_NOTIFICATION, MESSAGE_RESPONSE } MessageKind;

typedef struct {
  MessageKind kind;
  cJSON *json;     /* owns the rest; the caller frees it */
  const cJSON *id; /* a number or a string, else NULL */
  const char *method;
  const cJSON *params, *result; /* either may be NULL; a response that is an error has no result */
  RpcCode code;                 /* why it is invalid */
  const char *problem;
} Message;

Message rpc_parse(const char *body, size_t length);

/* These take over `params` and `result`, which may be NULL, and copy `id`. */
cJSON *rpc_notification(const char *method, cJSON *params);
cJSON *rpc_request(int id, const char *method, cJSON *params);
cJSON *rpc_result(const cJSON *id, cJSON *result);
cJSON *rpc_error(const cJSON *id, RpcCode code, const char *message);
