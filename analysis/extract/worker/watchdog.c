#include "analysis/extract/worker/watchdog.h"

#include "analysis/project/job.h"
#include "base/platform.h"

#include <stdatomic.h>
#include <uv.h>

enum { TICK_MILLISECONDS = 100, BLOCKED_TICKS = 100 };

static atomic_bool busy, stopped;

void watchdog_set_busy(bool is_busy) {
  busy = is_busy;
}

void watchdog_stop(void) {
  stopped = true;
}

static int64_t busy_milliseconds(void) {
  uv_rusage_t usage;
  uv_getrusage(&usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

void watchdog_run(size_t most_megabytes) {
  enum { OWN_MILLISECONDS = 150 }; /* more than this loop itself uses in BLOCKED_TICKS */
  int64_t last_progress = 0;
  for (int idle_ticks = 0; !stopped; idle_ticks++) {
    uv_sleep(TICK_MILLISECONDS);
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    if (!busy || busy_milliseconds() > last_progress + OWN_MILLISECONDS) {
      last_progress = busy_milliseconds();
      idle_ticks = 0;
    }
    if (is_orphaned())
      _Exit(0);
    if (busy && resident >> 20 > most_megabytes)
      _Exit(EXIT_OUT_OF_MEMORY);
    if (idle_ticks >= BLOCKED_TICKS)
      _Exit(EXIT_BLOCKED);
  }
}
