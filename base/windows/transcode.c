#include "base/encoding.h"
#include "base/strings.h"

#include <stdlib.h>
#include <windows.h>

static void swap_if_big_endian(char *bytes, size_t length, const char *encoding) {
  if (string_equal(encoding, "UTF-16BE"))
    _swab(bytes, bytes, (int)length);
}

bool transcode(Buffer *text, const char *from, const char *to) {
  Arena scratch = {0};
  /* Between UTF-8 and UTF-16, text at most doubles. */
  int length = (int)text->length, made = 0;
  char *input = arena_strndup(&scratch, text->bytes, text->length),
       *output = arena_alloc(&scratch, 2 * text->length);
  swap_if_big_endian(input, text->length, from);
  if (string_equal(from, "UTF-8"))
    made = 2 * MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, input, length, (WCHAR *)output, length);
  else if (length % 2 == 0)
    made = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (WCHAR *)input, length / 2, output, 2 * length,
                               NULL, NULL);
  swap_if_big_endian(output, (size_t)made, to);
  if (made) {
    text->length = 0;
    buffer_append(text, output, (size_t)made);
  }
  arena_release(&scratch);
  return made || !length;
}
