#include "base/file.h"
#include "base/platform.h"

#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <uv.h>

static uv_pid_t parent;

void platform_start(void) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

void platform_start_worker(void) {
  enum { KEPT_HEAP_BYTES = 32 << 20 };
  parent = uv_os_getppid();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  /* Each parse would otherwise fault in afresh the pages that the last one gave back. */
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
  mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES / 4);
  mallopt(M_TOP_PAD, KEPT_HEAP_BYTES / 8);
}

void release_free_memory(void) {
  malloc_trim(0);
}

bool is_orphaned(void) {
  return uv_os_getppid() != parent;
}

void process_lower_priority(int process) {
  Arena scratch = {0};
  /* On Linux each thread has a priority of its own. */
  FolderEntries threads = folder_list(&scratch, arena_printf(&scratch, "/proc/%d/task", process));
  EACH (thread, threads)
    uv_os_setpriority((uv_pid_t)strtol(thread.name, NULL, 10), UV_PRIORITY_BELOW_NORMAL);
  arena_release(&scratch);
}

void hold_interruptions(bool are_held) {
  static sigset_t before;
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, are_held ? &all : &before, are_held ? &before : NULL);
}

const char *crash_name(int64_t status, int signal_number) {
  return signal_number ? strsignal(signal_number) : NULL;
}

bool lacked_a_library(int64_t status) {
  return status == 127;
}
