/* cudalens-worker MEGABYTES: answers jobs on its standard streams until they close. See job.h for the
 * messages. With no argument it prints the version of libclang. */
#include "analysis/extract/completion/suggestions.h"
#include "analysis/extract/parse/precompiled.h"
#include "analysis/extract/worker/extract.h"
#include "analysis/extract/worker/watchdog.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>
#include <uv.h>

enum { STACK_BYTES = 64 << 20, KEPT_HEAP_BYTES = 32 << 20 };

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
  watchdog_set_busy(true);
  Facts *facts = job->kind == JOB_EXTRACT ? extract_unit(index, job, &error) : NULL;
  if (facts)
    facts_encode(facts, job->root, &result);
  else if (error.message)
    buffer_puts(&result, error.message);
  else
    (job->kind == JOB_CATALOG ? suggest_library_names : suggest_at_cursor)(index, job, &result);
  watchdog_set_busy(false);
  bool is_sent = write_reply(error.message ? REPLY_FAILED : REPLY_DONE, result);
  facts_free(facts);
  buffer_release(&result);
  error_release(&error);
  return is_sent;
}

static void answer_jobs(void *unused) {
  /* With 1, the unit's top-level cursors leave out the precompiled header and include instantiations. */
  CXIndex index = clang_createIndex(1, 0);
  for (bool goes_on = true; goes_on;) {
    Arena arena = {0};
    Job job = {0};
    goes_on = read_request(&arena, &job) && answer(index, &job);
    arena_release(&arena);
  }
  suggestions_release();
  precompiled_release();
  clang_disposeIndex(index);
  watchdog_stop();
}

int main(int count, char **arguments) {
  if (count < 2) {
    CXString version = clang_getClangVersion();
    puts(clang_getCString(version));
    clang_disposeString(version);
    return 0;
  }
  /* A crash ends the process, and leaves no core file. clang runs on our thread, whose stack is deep. */
  uv_os_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1");
  uv_os_setenv("LIBCLANG_NOTHREADS", "1");
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  /* Each parse would otherwise fault in afresh the pages that the last one gave back. */
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
  mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES / 4);
  mallopt(M_TOP_PAD, KEPT_HEAP_BYTES / 8);
  uv_thread_t thread;
  if (uv_thread_create_ex(&thread, &(uv_thread_options_t){UV_THREAD_HAS_STACK_SIZE, STACK_BYTES}, answer_jobs,
                          NULL))
    return EXIT_OUT_OF_MEMORY;
  watchdog_run(strtoul(arguments[1], NULL, 10));
  return uv_thread_join(&thread);
}
