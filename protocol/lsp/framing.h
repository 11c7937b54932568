/* Content-Length frames on a stream of bytes. A broken frame costs that frame alone. */
#pragma once
#include "base/buffer.h"

enum { HEADER_SIZE_LIMIT = 8 << 10, MESSAGE_SIZE_LIMIT = 64 << 20 };

/* A zeroed FrameReader is ready. */
typedef struct {
  Buffer input;
  size_t start;       /* of what is not read yet */
  bool is_recovering; /* looking for the next header, after a broken one */
} FrameReader;

typedef struct {
  const char *body; /* borrowed until the next feed; NULL if the frame is refused */
  size_t length;
  const char *problem;
} Frame;

void frames_feed(FrameReader *reader, const char *bytes, size_t length);
bool frames_next(FrameReader *reader, Frame *frame); /* false when more input is needed */
void frames_release(FrameReader *reader);

void frame_write(Buffer *output, const char *body, size_t length);
