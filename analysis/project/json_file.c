#include "analysis/project/json_file.h"

#include "base/file.h"
#include "base/text.h"

static void explain(const char *path, Buffer contents, size_t offset, Error *error) {
  Arena scratch = {0};
  const Text *text = text_create(&scratch, contents.bytes, contents.length);
  Position position = text_position(text, (uint32_t)offset, COLUMNS_CHARACTERS);
  fail(error, "%s:%u:%u: not valid JSON (comments and trailing commas are not allowed)", path,
       position.line + 1, position.column + 1);
  arena_release(&scratch);
}

cJSON *json_file_read(const char *path, const Text *edited, Error *error) {
  Buffer contents = {0};
  cJSON *json = NULL;
  if (edited)
    buffer_append(&contents, edited->bytes, edited->length);
  if (edited || file_read(path, &contents, error)) {
    const char *end = contents.bytes;
    json = cJSON_ParseWithLengthOpts(contents.bytes, contents.length + 1, &end, true);
    if (!json)
      explain(path, contents, (size_t)(end - contents.bytes), error);
  }
  buffer_release(&contents);
  return json;
}
