/* Messages on stdin and stdout, whether those are pipes, terminals or files. */
#pragma once
#include "protocol/lsp/framing.h"

#include <cjson/cJSON.h>
#include <uv.h>

enum { READ_BYTES = 64 << 10 };

typedef struct {
  void (*on_frame)(void *owner, Frame frame);
  void (*on_drained)(void *owner); /* all that has arrived is handled */
  void (*on_end)(void *owner);     /* the client is gone */
  void *owner;
  /* Private. */
  uv_pipe_t input, output;
  uv_idle_t file_reader;
  bool reads_pipe, writes_pipe, is_closed;
  FrameReader frames;
  char chunk[READ_BYTES];
} Transport;

void transport_open(Transport *transport);                 /* set the callbacks first */
void transport_send(Transport *transport, cJSON *message); /* frees it */
void transport_close(Transport *transport);                /* run the loop afterwards, to finish writing */
