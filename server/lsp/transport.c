#include "server/lsp/transport.h"

#include "protocol/json.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
  uv_write_t request; /* first, so that the callback can get back here */
  Buffer bytes;
  Transport *transport;
} Write;

static void take(Transport *transport, ssize_t length) {
  if (length < 0) {
    transport->on_end(transport->owner);
    return;
  }
  frames_feed(&transport->frames, transport->chunk, (size_t)length);
  for (Frame frame; !transport->is_closed && frames_next(&transport->frames, &frame);)
    transport->on_frame(transport->owner, frame);
  if (!transport->is_closed)
    transport->on_drained(transport->owner);
}

static void lend_chunk(uv_handle_t *input, size_t wanted, uv_buf_t *buffer) {
  *buffer = uv_buf_init(((Transport *)input->data)->chunk, READ_BYTES);
}

static void on_pipe_read(uv_stream_t *input, ssize_t length, const uv_buf_t *buffer) {
  take(input->data, length);
}

/* libuv cannot wait on a file, whose reads never block anyway. */
static void read_file(uv_idle_t *reader) {
  Transport *transport = reader->data;
  ssize_t length = read(STDIN_FILENO, transport->chunk, READ_BYTES);
  take(transport, length ? length : UV_EOF);
}

void transport_open(Transport *transport) {
  uv_loop_t *loop = uv_default_loop();
  uv_handle_type input = uv_guess_handle(STDIN_FILENO);
  transport->reads_pipe = input != UV_FILE && input != UV_UNKNOWN_HANDLE;
  transport->writes_pipe = uv_guess_handle(STDOUT_FILENO) == UV_NAMED_PIPE;
  uv_pipe_init(loop, &transport->input, 0);
  uv_pipe_init(loop, &transport->output, 0);
  uv_idle_init(loop, &transport->file_reader);
  transport->input.data = transport->output.data = transport->file_reader.data = transport;
  if (transport->writes_pipe)
    uv_pipe_open(&transport->output, STDOUT_FILENO);
  if (!transport->reads_pipe || uv_pipe_open(&transport->input, STDIN_FILENO) ||
      uv_read_start((uv_stream_t *)&transport->input, lend_chunk, on_pipe_read))
    uv_idle_start(&transport->file_reader, read_file);
}

static void on_written(uv_write_t *request, int status) {
  Write *write = (Write *)request;
  Transport *transport = write->transport;
  buffer_release(&write->bytes);
  free(write);
  if (status < 0 && !transport->is_closed)
    transport->on_end(transport->owner);
}

void transport_send(Transport *transport, cJSON *message) {
  Buffer body = {0};
  Write *write = checked_calloc(sizeof *write);
  write->transport = transport;
  json_print(&body, message, false);
  cJSON_Delete(message);
  frame_write(&write->bytes, body.bytes, body.length);
  buffer_release(&body);
  uv_buf_t bytes = uv_buf_init(write->bytes.bytes, (unsigned)write->bytes.length);
  if (!transport->writes_pipe) {
    fwrite(bytes.base, 1, bytes.len, stdout);
    fflush(stdout);
  }
  if (!transport->writes_pipe ||
      uv_write(&write->request, (uv_stream_t *)&transport->output, &bytes, 1, on_written))
    on_written(&write->request, 0);
}

static void on_flushed(uv_shutdown_t *request, int status) {
  uv_close((uv_handle_t *)request->handle, NULL);
}

void transport_close(Transport *transport) {
  static uv_shutdown_t flush;
  transport->is_closed = true;
  uv_close((uv_handle_t *)&transport->input, NULL);
  uv_close((uv_handle_t *)&transport->file_reader, NULL);
  if (!uv_stream_get_write_queue_size((uv_stream_t *)&transport->output) ||
      uv_shutdown(&flush, (uv_stream_t *)&transport->output, on_flushed))
    uv_close((uv_handle_t *)&transport->output, NULL);
  frames_release(&transport->frames);
}
