#include "base/encoding.h"

#include <iconv.h>
#include <stdlib.h>

bool transcode(Buffer *text, const char *from, const char *to) {
  iconv_t converter = iconv_open(to, from);
  if ((intptr_t)converter == -1)
    return false;
  /* Between UTF-8 and UTF-16, text at most doubles. */
  size_t left = text->length, room = 2 * left + 1;
  char *converted = checked_calloc(room), *input = text->bytes, *output = converted;
  bool is_valid = iconv(converter, &input, &left, &output, &room) != (size_t)-1;
  iconv_close(converter);
  if (is_valid) {
    text->length = 0;
    buffer_append(text, converted, (size_t)(output - converted));
  }
  free(converted);
  return is_valid;
}
