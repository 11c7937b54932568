#include "protocol/lsp/framing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char length_name[] = "Content-Length:";
enum { LENGTH_NAME_SIZE = sizeof length_name - 1 };

void frames_feed(FrameReader *reader, const char *bytes, size_t length) {
  buffer_consume(&reader->input, reader->start);
  reader->start = 0;
  buffer_append(&reader->input, bytes, length);
}

/* Just after the first "Content-Length:", in any case, or NULL. */
static const char *find_length(const char *at, const char *end) {
  for (; end - at >= LENGTH_NAME_SIZE; at++)
    if (strncasecmp(at, length_name, LENGTH_NAME_SIZE) == 0)
      return at + LENGTH_NAME_SIZE;
  return NULL;
}

static bool recover(FrameReader *reader) {
  const char *bytes = reader->input.bytes;
  const char *found = find_length(bytes + reader->start, bytes + reader->input.length);
  if (found)
    reader->start = (size_t)(found - bytes) - LENGTH_NAME_SIZE;
  else if (reader->input.length - reader->start > LENGTH_NAME_SIZE)
    reader->start = reader->input.length - LENGTH_NAME_SIZE;
  reader->is_recovering = !found;
  return found;
}

/* Just after the empty line that ends the header, or NULL. */
static const char *find_body(const char *at, const char *end) {
  for (; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
    const char *next = at + 1 < end && at[1] == '\r' ? at + 2 : at + 1;
    if (next < end && *next == '\n')
      return next + 1;
  }
  return NULL;
}

static bool read_length(const char *header, const char *body, uint64_t *length) {
  const char *value = find_length(header, body);
  if (!value)
    return false;
  value += strspn(value, " \t");
  const char *rest = value + strspn(value, "0123456789");
  *length = strtoull(value, NULL, 10);
  return rest > value && strspn(rest + strspn(rest, " \t"), "\r\n") > 0;
}

static bool refuse(FrameReader *reader, Frame *frame, const char *resume, const char *problem) {
  *frame = (Frame){.problem = problem};
  reader->start = (size_t)(resume - reader->input.bytes);
  reader->is_recovering = true;
  return true;
}

bool frames_next(FrameReader *reader, Frame *frame) {
  if (reader->start == reader->input.length || (reader->is_recovering && !recover(reader)))
    return false;
  reader->start += strspn(reader->input.bytes + reader->start, "\r\n");
  const char *header = reader->input.bytes + reader->start, *end = reader->input.bytes + reader->input.length;
  bool is_long = end - header > HEADER_SIZE_LIMIT;
  const char *body = find_body(header, is_long ? header + HEADER_SIZE_LIMIT : end);
  if (!body)
    return is_long && refuse(reader, frame, header + 1, "the message's header is longer than 8 KiB");
  uint64_t length;
  if (!read_length(header, body, &length))
    return refuse(reader, frame, body, "the message's header has no valid Content-Length");
  /* The length may be wrong, so the body is passed over as any other junk is. */
  if (length > MESSAGE_SIZE_LIMIT)
    return refuse(reader, frame, body, "the message is larger than 64 MiB");
  if ((size_t)(end - body) < length)
    return false;
  *frame = (Frame){.body = body, .length = (size_t)length};
  reader->start = (size_t)(body - reader->input.bytes) + frame->length;
  return true;
}

void frames_release(FrameReader *reader) {
  buffer_release(&reader->input);
  *reader = (FrameReader){0};
}

void frame_write(Buffer *output, const char *body, size_t length) {
  buffer_printf(output, "%s %zu\r\n\r\n", length_name, length);
  buffer_append(output, body, length);
}
