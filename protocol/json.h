/* Writing JSON that is always valid UTF-8. */
#pragma once
#include "base/buffer.h"

#include <cjson/cJSON.h>

cJSON *json_string(const char *text); /* bytes that are not UTF-8 become U+FFFD */
void json_add_string(cJSON *object, const char *key, const char *text); /* NULL gives null */
void json_add_size(cJSON *object, const char *key, int64_t size);       /* a negative one gives null */
cJSON *json_append_object(cJSON *array);
void json_print(Buffer *output, const cJSON *json, bool is_indented);
