/* Text in memory is UTF-8, or bytes that are passed through as they are. Only a byte order mark makes a file
 * anything else: no encoding is guessed. */
#pragma once
#include "base/buffer.h"

/* "UTF-16LE" or "UTF-16BE" if the bytes start with that mark, else NULL. */
const char *marked_encoding(const char *bytes, size_t length);

/* Converts the whole buffer, mark included. False, with the buffer as it was, if it is not valid in `from`.
 */
bool transcode(Buffer *text, const char *from, const char *to);

bool is_ascii(const char *bytes, size_t length);
bool is_utf8(const char *bytes, size_t length);
const char *past_byte_order_mark(const char *text);
