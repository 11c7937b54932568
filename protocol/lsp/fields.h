/* Reading nested members by a dotted path, such as "context.includeDeclaration".
 * `json` may be NULL; a member that is missing or of another type reads as NULL or false. */
#pragma once
#include "base/text.h"

#include <cjson/cJSON.h>

const cJSON *field(const cJSON *json, const char *path);
const char *field_string(const cJSON *json, const char *path);
const cJSON *field_array(const cJSON *json, const char *path);
bool field_is_true(const cJSON *json, const char *path);
bool field_lists(const cJSON *json, const char *path, const char *word); /* it is an array with that string */
bool read_position(const cJSON *object, Position *position);
bool field_position(const cJSON *json, const char *path, Position *position);

/* A range as offsets into `text`, clamped to it and put in order. */
bool field_range(const cJSON *json, const char *path, const Text *text, ColumnUnit unit, uint32_t *begin,
                 uint32_t *end);
