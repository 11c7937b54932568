#include "analysis/extract/worker/replies.h"

#include <stdio.h>

bool send_reply(ReplyStatus status, Buffer result) {
  uint32_t length = (uint32_t)result.length + 1;
  return fwrite(&length, sizeof length, 1, stdout) == 1 && fputc((int)status, stdout) != EOF &&
         (!result.length || fwrite(result.bytes, 1, result.length, stdout) == result.length) &&
         fflush(stdout) == 0;
}

void send_notice(ReplyStatus status) {
  send_reply(status, (Buffer){0});
}
