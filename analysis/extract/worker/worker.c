/* cudalens-worker MEGABYTES: answers jobs on its standard streams until they close. See job.h for the
 * messages. With no argument it says which libclang it has: see identity.h. */
#include "analysis/extract/completion/suggestions.h"
#include "analysis/extract/dialect/windows.h"
#include "analysis/extract/parse/disk.h"
#include "analysis/extract/parse/parse.h"
#include "analysis/extract/worker/extract.h"
#include "analysis/extract/worker/identity.h"
#include "analysis/extract/worker/replies.h"
#include "analysis/extract/worker/watchdog.h"
#include "analysis/project/include_variables.h"

#include "analysis/extract/parse/trace.h"
#include "analysis/extract/worker/flow_job.h"
#include "analysis/extract/worker/preambles.h"
#include "base/platform.h"
#include <stdio.h>
#include <uv.h>

/* The flow of one this large can leave hundreds of megabytes in a worker that lingers. */
enum { LARGE_PROGRAM_BYTES = 1 << 20 };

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

static void follow_libraries(const Job *job) {
  static uint64_t library_changes;
  if (job->library_changes == library_changes)
    return;
  library_changes = job->library_changes;
  suggestions_release();
  precompiled_release();
  preambles_release();
  forget_disk();
}

static void suggest(CXIndex index, const Job *job, Buffer *result) {
  Arena scratch = {0};
  Respelling respelling = respelling_start(&scratch, job);
  if (job->is_written_for_windows)
    respell_for_linux(&respelling, NULL);
  own_files_by_text(&respelling);
  (job->kind == JOB_CATALOG ? suggest_library_names : suggest_at_cursor)(index, &respelling.job, result);
  arena_release(&scratch);
}

static bool answer(CXIndex index, const Job *job) {
  Error error = {0};
  Buffer result = {0};
  watchdog_set_busy(true);
  follow_libraries(job);
  file_declare_twins(job->twins);
  Facts *facts = job->kind == JOB_EXTRACT ? extract_unit(index, job, &error) : NULL;
  if (facts)
    facts_encode(facts, job->root, &result);
  else if (error.message)
    buffer_puts(&result, error.message);
  else
    suggest(index, job, &result);
  trace_step(job, "answer");
  watchdog_set_busy(false);
  bool is_sent = send_reply(error.message ? REPLY_FAILED : REPLY_DONE, result);
  facts_free(facts);
  buffer_release(&result);
  error_release(&error);
  return is_sent;
}

static bool answer_flow(const Job *job) {
  Error error = {0};
  Buffer result = {0};
  watchdog_set_busy(true);
  watchdog_tell_if_slow();
  bool is_sent = send_reply(REPLY_PARSING, result);
  follow_flow(job->program, &result, &error);
  trace_step(job, "flow");
  if (error.message)
    buffer_puts(&result, error.message);
  watchdog_set_busy(false);
  is_sent = is_sent && send_reply(error.message ? REPLY_FAILED : REPLY_DONE, result);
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
    goes_on = read_request(&arena, &job) && (job.kind == JOB_FLOW ? answer_flow(&job) : answer(index, &job));
    arena_release(&arena);
    if (job.program.length > LARGE_PROGRAM_BYTES)
      release_free_memory();
  }
  suggestions_release();
  precompiled_release();
  preambles_release();
  forget_disk();
  clang_disposeIndex(index);
  watchdog_stop();
}

int main(int count, char **arguments) {
  platform_start_worker();
  if (count < 2) {
    print_identity();
    return 0;
  }
  /* A crash ends the process. clang runs on our thread, whose stack is deep. */
  uv_os_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1");
  uv_os_setenv("LIBCLANG_NOTHREADS", "1");
  unset_include_variables();
  uv_thread_t thread;
  if (uv_thread_create_ex(&thread, &(uv_thread_options_t){UV_THREAD_HAS_STACK_SIZE, PARSER_STACK_BYTES},
                          answer_jobs, NULL))
    return EXIT_OUT_OF_MEMORY;
  watchdog_run(strtoul(arguments[1], NULL, 10));
  return uv_thread_join(&thread);
}
