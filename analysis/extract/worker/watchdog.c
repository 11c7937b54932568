#include "analysis/extract/worker/watchdog.h"

#include "analysis/extract/worker/replies.h"
#include "base/platform.h"

#include <stdatomic.h>
#include <uv.h>

enum { TICK_MILLISECONDS = 100, BLOCKED_TICKS = 100 };

static atomic_bool busy, stopped;
static atomic_int_fast64_t slow_from; /* by busy_milliseconds; or 0 */

void watchdog_set_busy(bool is_busy) {
  busy = is_busy;
  slow_from = 0;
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

void watchdog_tell_if_slow(void) {
  enum { SLOW_MILLISECONDS = 80 };
  slow_from = busy_milliseconds() + SLOW_MILLISECONDS;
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
    if (slow_from && busy_milliseconds() > slow_from && atomic_exchange(&slow_from, 0))
      send_notice(REPLY_SLOW);
    if (is_orphaned())
      _Exit(0);
    if (busy && resident >> 20 > most_megabytes)
      _Exit(EXIT_OUT_OF_MEMORY);
    if (idle_ticks >= BLOCKED_TICKS)
      _Exit(EXIT_BLOCKED);
  }
}
