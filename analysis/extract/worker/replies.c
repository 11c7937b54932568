#include "analysis/extract/worker/replies.h"

#include <stdio.h>

bool send_reply(ReplyStatus status, Buffer result) {
  uint32_t length = (uint32_t)result.length + 1;
  /* In one write, since the watchdog's thread sends notices too. */
  Buffer message = {0};
  buffer_append(&message, &length, sizeof length);
  buffer_putc(&message, (char)status);
  if (result.length)
    buffer_append(&message, result.bytes, result.length);
  bool is_sent = fwrite(message.bytes, 1, message.length, stdout) == message.length && fflush(stdout) == 0;
  buffer_release(&message);
  return is_sent;
}

void send_notice(ReplyStatus status) {
  send_reply(status, (Buffer){0});
}
