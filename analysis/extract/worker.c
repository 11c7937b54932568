/* cudalens-worker: answers jobs on its standard streams until they close. See job.h for the messages. */
#include "analysis/extract/extract.h"

#include <stdio.h>

static bool read_request(Arena *arena, Job *job) {
  uint32_t length;
  if (fread(&length, sizeof length, 1, stdin) != 1)
    return false;
  char *bytes = arena_alloc(arena, length);
  if (fread(bytes, 1, length, stdin) != length)
    return false;
  Codec codec = codec_decoder(arena, bytes, length, NULL);
  codec_job(&codec, job);
  return codec_finish(&codec);
}

static bool write_reply(ReplyStatus status, Buffer result) {
  uint32_t length = (uint32_t)result.length + 1;
  return fwrite(&length, sizeof length, 1, stdout) == 1 && fputc((int)status, stdout) != EOF &&
         fwrite(result.bytes, 1, result.length, stdout) == result.length && fflush(stdout) == 0;
}

static bool answer(CXIndex index, const Job *job) {
  Error error = {0};
  Buffer result = {0};
  Facts *facts = extract_unit(index, job, &error);
  if (facts)
    facts_encode(facts, job->root, &result);
  else
    buffer_puts(&result, error.message);
  bool is_sent = write_reply(facts ? REPLY_DONE : REPLY_FAILED, result);
  facts_free(facts);
  buffer_release(&result);
  error_release(&error);
  return is_sent;
}

int main(void) {
  /* With 1, the unit's top-level cursors leave out the precompiled header and include instantiations. */
  CXIndex index = clang_createIndex(1, 0);
  for (bool goes_on = true; goes_on;) {
    Arena arena = {0};
    Job job = {0};
    goes_on = read_request(&arena, &job) && answer(index, &job);
    arena_release(&arena);
  }
  clang_disposeIndex(index);
  return 0;
}
