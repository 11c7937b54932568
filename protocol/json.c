#include "protocol/json.h"

#include "base/text.h"

cJSON *json_string(const char *text) {
  Arena scratch = {0};
  cJSON *string = cJSON_CreateString(utf8_repair(&scratch, text));
  arena_release(&scratch);
  return string;
}

void json_add_string(cJSON *object, const char *key, const char *text) {
  cJSON_AddItemToObject(object, key, text ? json_string(text) : cJSON_CreateNull());
}

void json_add_size(cJSON *object, const char *key, int64_t size) {
  cJSON_AddItemToObject(object, key, size < 0 ? cJSON_CreateNull() : cJSON_CreateNumber((double)size));
}

cJSON *json_append_object(cJSON *array) {
  cJSON *object = cJSON_CreateObject();
  cJSON_AddItemToArray(array, object);
  return object;
}

void json_print(Buffer *output, const cJSON *json, bool is_indented) {
  char *text = is_indented ? cJSON_Print(json) : cJSON_PrintUnformatted(json);
  buffer_puts(output, text);
  cJSON_free(text);
}
