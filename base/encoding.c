#include "base/encoding.h"

#include <string.h>
#include <utf8proc.h>

const char *marked_encoding(const char *bytes, size_t length) {
  if (length < 2)
    return NULL;
  return memcmp(bytes, "\xFF\xFE", 2) == 0   ? "UTF-16LE"
         : memcmp(bytes, "\xFE\xFF", 2) == 0 ? "UTF-16BE"
                                             : NULL;
}

bool is_ascii(const char *bytes, size_t length) {
  unsigned char bits = 0;
  for (size_t i = 0; i < length; i++)
    bits |= (unsigned char)bytes[i];
  return bits < 0x80;
}

bool is_utf8(const char *bytes, size_t length) {
  if (is_ascii(bytes, length))
    return true;
  for (const char *end = bytes + length; bytes < end;) {
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)bytes, end - bytes, &character);
    if (size <= 0)
      return false;
    bytes += size;
  }
  return true;
}

const char *past_byte_order_mark(const char *text) {
  return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}
