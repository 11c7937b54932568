#include "protocol/lsp/fields.h"

#include "base/strings.h"

static const cJSON *member(const cJSON *object, const char *name, size_t length) {
  const cJSON *item;
  if (cJSON_IsObject(object))
    cJSON_ArrayForEach (item, object)
      if (strncmp(item->string, name, length) == 0 && !item->string[length])
        return item;
  return NULL;
}

const cJSON *field(const cJSON *json, const char *path) {
  size_t length = strcspn(path, ".");
  const cJSON *found = member(json, path, length);
  return path[length] ? field(found, path + length + 1) : found;
}

const char *field_string(const cJSON *json, const char *path) {
  return cJSON_GetStringValue(field(json, path));
}

bool field_is_true(const cJSON *json, const char *path) {
  return cJSON_IsTrue(field(json, path));
}

const cJSON *field_array(const cJSON *json, const char *path) {
  const cJSON *array = field(json, path);
  return cJSON_IsArray(array) ? array : NULL;
}

bool field_lists(const cJSON *json, const char *path, const char *word) {
  const cJSON *item, *array = field_array(json, path);
  cJSON_ArrayForEach (item, array)
    if (string_equal(cJSON_GetStringValue(item), word))
      return true;
  return false;
}

static bool read_index(const cJSON *number, uint32_t *index) {
  if (!cJSON_IsNumber(number) || number->valueint < 0)
    return false;
  *index = (uint32_t)number->valueint;
  return true;
}

bool read_position(const cJSON *object, Position *position) {
  return read_index(field(object, "line"), &position->line) &&
         read_index(field(object, "character"), &position->column);
}

bool field_position(const cJSON *json, const char *path, Position *position) {
  return read_position(field(json, path), position);
}

bool field_range(const cJSON *json, const char *path, const Text *text, ColumnUnit unit, uint32_t *begin,
                 uint32_t *end) {
  const cJSON *range = field(json, path);
  Position first, last;
  if (!field_position(range, "start", &first) || !field_position(range, "end", &last))
    return false;
  uint32_t from = text_offset(text, first, unit), to = text_offset(text, last, unit);
  *begin = from < to ? from : to;
  *end = from < to ? to : from;
  return true;
}
